// The sheets in which a player changes their name, sees their key, or enters another.

import { useKey } from "../model/actions.js";
import { earlierKeys, identityIn, keyLink, saveEarlierKeys } from "../model/input.js";
import { rich, t } from "../model/language.js";
import { openSheet, tell } from "../model/model.js";
import { request } from "../model/requests.js";
import { button, draftInput, form, h, verbatim } from "../ui/dom.js";
import { copyButton, qrCode } from "../ui/share.js";
import { question } from "../ui/sheet.js";
import { nameField } from "./home.js";

function summary(/** @type {Model} */ { key, me, standing }) {
  if (!key) return t("page-never-played");
  const name = h("b", {}, verbatim(me));
  if (!standing) return rich("page-you-are", { name });
  return rich("page-you-are-ranked", { name, tag: standing.tag, rating: standing.rating, rank: Number(standing.rank) });
}

/** The link holds the name too, as the QR code does. @type {(m: Model, more?: Child) => Child} */
const ownKey = (m, more) => [
  h("p.warning", {}, t("key-warning")),
  h("input.key", { readonly: true, value: m.key, "aria-label": t("title-your-key") }),
  h("div.invite", {},
    qrCode(m),
    h("div.stack", {},
      h("p", {}, t("page-scan-key")),
      copyButton(t("page-copy-key"), "key-link", t("page-key-copied")),
      more),
    h("input", { id: "key-link", readonly: true, value: keyLink(m), "aria-label": t("page-key-link") })),
];

/** @type {SheetView} */
export const keySheet = (m) => ({ title: t("page-save-your-key"), body: ownKey(m) });

function enterKey(/** @type {Model} */ m) {
  const identity = identityIn(m, m.kept.drafts.key ?? "");
  if (identity) useKey(m, identity);
  else tell(m, t("page-bad-key"));
}

/** @type {SheetView} */
export function forgetSheet(m, { subject = "" }) {
  const forget = (/** @type {Model} */ m) => {
    saveEarlierKeys(m, earlierKeys(m), subject);
    openSheet(m, "you");
  };
  const name = earlierKeys(m).find(({ key }) => key === subject)?.name ?? "";
  const warning = t("page-forget-cost");
  return question(t("page-ask-forget", { name }), warning, t("page-forget"), forget);
}

function earlierKey(/** @type {Identity} */ identity) {
  const { key, name } = identity;
  return h("li.entry", { key },
    h("span.grow", {}, h("b", {}, verbatim(name)), h("small", {}, t("page-key-ending", { digits: key.slice(-4) }))),
    button(t("page-switch-back"), (m) => useKey(m, identity), { "aria-label": t("page-switch-back-to", { name }) }),
    button(t("page-forget"), (m) => openSheet(m, "forget", key), { "aria-label": t("page-forget-key-of", { name }) }));
}

/** @type {SheetView} */
export function youSheet(m, { subject }) {
  const earlier = earlierKeys(m).filter(({ key }) => key !== m.key);
  const label = t("page-key-or-link");
  const input = { placeholder: label, "aria-label": label, autocapitalize: "none", spellcheck: "false" };
  // Any request makes the server take the typed name.
  const changeName = (/** @type {Model} */ m) => request(m, "rank", ["rank"]);
  const body = [
    h("p", { role: "status" }, summary(m)),
    form(changeName, h("div.row", {}, nameField(m, t("label-name")), h("button.button", {}, t("page-change-name")))),
    h("small", {}, t("page-record-stays")),
    h("h3", {}, t("page-other-device")),
    subject && m.key
      ? ownKey(m, button(t("page-hide-key"), (m) => openSheet(m, "you")))
      : button(t("page-show-key"), (m) => openSheet(m, "you", "key shown")),
    h("h3", {}, t("page-enter-key")),
    form(enterKey, h("div.row", {}, draftInput(m, "key", input), h("button.button", {}, t("page-use-key")))),
    m.key && h("small", {}, t("page-present-key-kept")),
    earlier.length > 0 && [h("h3", {}, t("page-earlier-keys")), h("ol", {}, earlier.map(earlierKey))],
  ];
  return { title: t("page-you"), body };
}
