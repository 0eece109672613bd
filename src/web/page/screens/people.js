// Muting and reporting the people whom the player has met lately.

import { listed, t } from "../model/language.js";
import { openSheet } from "../model/model.js";
import { acquaintance, isMuted, report, setMuted } from "../model/people.js";
import { button, h, verbatim } from "../ui/dom.js";
import { question } from "../ui/sheet.js";

/** Their last line shows who is who, also after the room's chat is gone.
 * @type {(m: Model, person: Acquaintance) => Tag} */
function personRow(m, { speaker, name, said, until, reported }) {
  const muted = isMuted(m, speaker);
  const isSending = m.requests.some(({ kind, text }) => kind === "report" && text === speaker);
  return h("li.entry.person", { key: speaker },
    h("span.grow", {},
      h("b", {}, verbatim(name)),
      h("small", {}, listed([until !== undefined && t("remark-left"), reported && t("remark-reported")])),
      !muted && said && h("small", {}, verbatim(said))),
    button(muted ? t("page-unmute") : t("page-mute"), (m) => setMuted(m, speaker, !muted),
      { "aria-label": muted ? t("page-unmute-player", { name }) : t("page-mute-player", { name }) }),
    button(t("page-report"), (m) => openSheet(m, "report", speaker),
      { "aria-label": t("page-report-player", { name }), disabled: reported || isSending }));
}

/** Those who have spoken come first, and among them the latest to arrive. */
export function peopleList(/** @type {Model} */ m) {
  const people = [...m.kept.met].reverse().sort((one, other) => Number(!one.said) - Number(!other.said));
  return people.length > 0 && h("ul", {}, people.map((person) => personRow(m, person)));
}

/** @type {SheetView} */
export const peopleSheet = (m) =>
  ({ title: t("title-people"), body: peopleList(m) || h("p", {}, t("page-nobody-met")) });

/** @type {SheetView} */
export const reportSheet = (m, { subject = "" }) => question(
  t("ask-report", { name: acquaintance(m, subject)?.name ?? subject }),
  t("report-cost"),
  t("page-send-report"),
  (m) => report(m, subject));
