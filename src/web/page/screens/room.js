// What both screens of a room have: the chat, the menu, the invitation, and the questions.

import { askToLeave, join, leave, watch } from "../model/actions.js";
import { isFirstTry } from "../model/daily.js";
import { clip, roomLink } from "../model/input.js";
import { listed, rich, sentences, t } from "../model/language.js";
import { isPlaying, openSheet, otherPeople } from "../model/model.js";
import { isMuted } from "../model/people.js";
import { request } from "../model/requests.js";
import { describeRules } from "../model/words.js";
import { button, draftInput, form, h, verbatim } from "../ui/dom.js";
import { copyButton, qrCode } from "../ui/share.js";
import { iconButton, question } from "../ui/sheet.js";
import { languageSwitch } from "./language.js";
import { peopleList } from "./people.js";

const LONGEST_LINE = 200;

const chatLines = (/** @type {Model} */ m) => m.kept.chat.lines
  .filter(({ speaker }) => !isMuted(m, speaker))
  .map(({ name, text }) => [h("b", {}, verbatim(name), ": "), h("bdi", {}, text)]);

function say(/** @type {Model} */ m) {
  const text = m.kept.drafts.chat?.trim();
  if (text) request(m, "say", [`say#${text}`], { text });
  m.kept.drafts.chat = "";
  m.kept.chat.unread = false;
}

/** @type {(m: Model, autofocus?: boolean) => Child} */
function chatPanel(m, autofocus = false) {
  const input = { autofocus, "aria-label": t("page-message"), placeholder: t("page-say-something") };
  return [
    // The list is laid out from the bottom, which keeps the newest line in view.
    h("ol.chat", { "aria-label": t("title-chat"), tabindex: 0 },
      chatLines(m).reverse().map((line) => h("li", {}, line))),
    !m.room?.watching && form(say, h("div.row", {},
      draftInput(m, "chat", input, (text) => clip(text, LONGEST_LINE)),
      h("button.button", {}, t("page-send")))),
  ];
}

export const latestChat = (/** @type {Model} */ m) => h("p.latest-chat", {}, chatLines(m).at(-1));

/** @type {SheetView} */
export const chatSheet = (m) => ({ title: t("title-chat"), body: [chatPanel(m, true), peopleList(m)] });

function openChat(/** @type {Model} */ m) {
  m.kept.chat.unread = false;
  openSheet(m, "chat");
}

function soundButton(/** @type {Model} */ m) {
  const toggle = (/** @type {Model} */ m) => (m.saved.silent = m.saved.silent ? "" : "yes");
  const props = { "aria-pressed": String(!m.saved.silent), "data-means": "sound" };
  return iconButton(m.saved.silent ? "silent" : "sound", t("page-sound"), toggle, props);
}

/** Both screens put the chat in the same place, so its box keeps the focus when a game starts or ends.
 * @type {(m: Model, props: Props, heading: Child, above: Child, below: Child) => Tag} */
export const roomScreen = (m, props, heading, above, below) =>
  h("main", props,
    h("header.bar", {},
      heading,
      iconButton("chat", t("title-chat"), openChat, { "aria-keyshortcuts": "T", "data-unread": m.kept.chat.unread }),
      soundButton(m),
      button("?", (m) => openSheet(m, "help"),
        { "aria-label": t("title-help"), "aria-keyshortcuts": "?", "data-icon": true }),
      iconButton("menu", t("page-menu"), (m) => openSheet(m, "menu"))),
    above,
    h("section.card.talk", {}, h("h2", {}, t("title-chat")), chatPanel(m)),
    below);

/** @type {(m: Model, fieldId: string) => Tag} */
export function invitation(m, fieldId) {
  // Closing the share menu counts as a failure, and needs no answer.
  const share = () => navigator.share({ title: t("page-share-title"), url: roomLink(m) }).catch(() => {});
  return h("div.invite", {},
    qrCode(m),
    h("div.stack", {},
      h("p", {}, rich("page-invitation", { code: h("b.code", { translate: "no" }, m.room?.code) })),
      "share" in navigator && button(t("page-share"), share),
      copyButton(t("page-copy-link"), fieldId, t("page-link-copied"))),
    h("input", { id: fieldId, readonly: true, value: roomLink(m), "aria-label": t("page-room-link") }));
}

/** @type {SheetView} */
export const inviteSheet = (m) => ({ title: t("page-invite"), body: invitation(m, "link") });

export function seatButton(/** @type {Model} */ { kept: { place } }) {
  return place?.watching && !place.wantsSeat && button(t("page-ask-for-seat"), (m) => watch(m, place.code, true));
}

/** @type {SheetView} */
export const menuSheet = (m) => ({
  title: m.room?.daily ? t("title-daily") : t("page-room", { code: m.room?.code ?? "" }),
  body: [
    m.room?.rules && h("p", {}, describeRules(m.room.rules)),
    seatButton(m),
    m.room?.game && button(t("page-log"), (m) => openSheet(m, "log")),
    !m.room?.daily && button(t("page-invite"), (m) => openSheet(m, "invite")),
    m.kept.met.length > 0 && button(t("title-people"), (m) => openSheet(m, "people")),
    button(t("title-standings"), (m) => openSheet(m, "standings")),
    languageSwitch(m),
    button(t("page-leave-room"), askToLeave),
  ],
});

export const awayNames = (/** @type {Model} */ m) =>
  otherPeople(m).filter(({ away }) => away).map(({ name }) => name);

/** @type {Record<string, SheetView>} */
export const questionSheets = {
  leave: () => question(t("ask-leave"), t("page-leave-cost"), t("page-leave"), leave),
  resign: (m) => question(
    t("page-ask-resign"),
    sentences(t("page-resign-cost"), isFirstTry(m) && t("page-daily-leave-cost")),
    t("page-resign"),
    leave),
  switch: (m, { subject = "" }) => question(
    t("page-ask-switch", { code: subject }),
    isPlaying(m)
      ? t("page-switch-resigns", { code: m.room?.code ?? "" })
      : t("page-switch-leaves", { code: m.room?.code ?? "" }),
    isPlaying(m) ? t("page-resign-and-go") : t("page-leave-and-go"),
    (m) => join(m, subject)),
  start: (m) => question(
    t("page-ask-start"),
    t("ask-start-without", { names: listed(awayNames(m)), count: awayNames(m).length }),
    t("page-start-anyway"),
    (m) => request(m, "open", ["open"])),
  remove: (_, { subject = "" }) => question(
    t("page-ask-remove", { name: subject }),
    t("page-remove-cost"),
    t("page-remove"),
    (m) => request(m, "kick", [`kick#${subject}`])),
};
