// The sheets in which a player changes their name, sees their key, or enters another.

import { useKey } from "../model/actions.js";
import { earlierKeys, identityIn, keyLink, saveEarlierKeys } from "../model/input.js";
import { openSheet, tell } from "../model/model.js";
import { request } from "../model/requests.js";
import { button, draftInput, form, h, verbatim } from "../ui/dom.js";
import { copyButton, qrCode } from "../ui/share.js";
import { question } from "../ui/sheet.js";
import { nameField } from "./home.js";

function summary(/** @type {Model} */ { key, me, standing }) {
  if (!key) return "You have not played here yet.";
  const record = standing && `, #${standing.tag}, with rating ${standing.rating} and rank ${standing.rank}`;
  return ["You are ", h("b", {}, verbatim(me)), record, "."];
}

/** The link holds the name too, as the QR code does. @type {(m: Model, more?: Child) => Child} */
const ownKey = (m, more) => [
  h("p.warning", {}, "This key is your password. Anyone who sees it or its QR code can play as you."),
  h("input.key", { readonly: true, value: m.key, "aria-label": "Your key" }),
  h("div.invite", {},
    qrCode(m),
    h("div.stack", {},
      h("p", {}, "Scan this with your other device, or keep the link in a safe place."),
      copyButton("Copy key", "key-link", "key", "Keep it secret."),
      more),
    h("input", { id: "key-link", readonly: true, value: keyLink(m), "aria-label": "Link with key and name" })),
];

/** @type {SheetView} */
export const keySheet = (m) => ({ title: "Save your key", body: ownKey(m) });

function enterKey(/** @type {Model} */ m) {
  const identity = identityIn(m, m.kept.drafts.key ?? "");
  if (identity) useKey(m, identity);
  else tell(m, "A key has 32 characters, 0 to 9 and a to f. Check it, and try again.");
}

/** @type {SheetView} */
export function forgetSheet(m, { subject = "" }) {
  const forget = (/** @type {Model} */ m) => {
    saveEarlierKeys(m, earlierKeys(m), subject);
    openSheet(m, "you");
  };
  const name = earlierKeys(m).find(({ key }) => key === subject)?.name;
  const warning = "Unless you have a copy of this key, its record is lost to you.";
  return question(`Forget ${name}?`, warning, "Forget", forget);
}

function earlierKey(/** @type {Identity} */ identity) {
  const { key, name } = identity;
  return h("li.entry", { key },
    h("span.grow", {}, h("b", {}, verbatim(name)), h("small", {}, `ends in ${key.slice(-4)}`)),
    button("Switch back", (m) => useKey(m, identity), { "aria-label": `Switch back to ${name}` }),
    button("Forget", (m) => openSheet(m, "forget", key), { "aria-label": `Forget ${name}` }));
}

/** @type {SheetView} */
export function youSheet(m, { subject }) {
  const earlier = earlierKeys(m).filter(({ key }) => key !== m.key);
  const label = "Key or link";
  const input = { placeholder: label, "aria-label": label, autocapitalize: "none", spellcheck: "false" };
  // Any request makes the server take the typed name.
  const changeName = (/** @type {Model} */ m) => request(m, "rank", ["rank"]);
  const body = [
    h("p", { role: "status" }, summary(m)),
    form(changeName, h("div.row", {}, nameField(m, "Name"), h("button.button", {}, "Change name"))),
    h("small", {}, "Your record belongs to your key, so it stays when your name changes."),
    h("h3", {}, "Play on another device"),
    subject && m.key
      ? ownKey(m, button("Hide my key", (m) => openSheet(m, "you")))
      : button("Show my key", (m) => openSheet(m, "you", "key shown")),
    h("h3", {}, "Enter a key"),
    form(enterKey, h("div.row", {}, draftInput(m, "key", input), h("button.button", {}, "Use this key"))),
    m.key && h("small", {}, "Your present key is kept here, so you can switch back."),
    earlier.length > 0 && [h("h3", {}, "Earlier keys"), h("ol", {}, earlier.map(earlierKey))],
  ];
  return { title: "You", body };
}
