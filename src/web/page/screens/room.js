// What both screens of a room have: the chat, the menu, the invitation, and the questions.

import { askToLeave, join, leave, watch } from "../model/actions.js";
import { clip, roomLink } from "../model/input.js";
import { isPlaying, openSheet, otherPeople } from "../model/model.js";
import { request } from "../model/requests.js";
import { isMuted } from "../model/update.js";
import { describeRules, inSentence, listed } from "../model/words.js";
import { button, draftInput, form, h, verbatim } from "../ui/dom.js";
import { copyButton, qrCode } from "../ui/share.js";
import { iconButton, question } from "../ui/sheet.js";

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
  const input = { autofocus, "aria-label": "Message", placeholder: "Say something" };
  return [
    // The list is laid out from the bottom, which keeps the newest line in view.
    h("ol.chat", { "aria-label": "Chat", tabindex: 0 }, chatLines(m).reverse().map((line) => h("li", {}, line))),
    !m.room?.watching && form(say, h("div.row", {},
      draftInput(m, "chat", input, (text) => clip(text, LONGEST_LINE)),
      h("button.button", {}, "Send"))),
  ];
}

export const latestChat = (/** @type {Model} */ m) => h("p.latest-chat", {}, chatLines(m).at(-1));

/** @type {SheetView} */
export function chatSheet(m) {
  const muteButton = (/** @type {Member} */ { name, tag }) => {
    const speaker = tag || name;
    const toggle = (/** @type {Model} */ m) => {
      const others = (m.saved.muted ?? "").split(",").filter((one) => one && one !== speaker);
      m.saved.muted = String(isMuted(m, speaker) ? others : [...others, speaker]);
    };
    return button(`${isMuted(m, speaker) ? "Unmute" : "Mute"} ${name}`, toggle);
  };
  return { title: "Chat", body: [chatPanel(m, true), h("div.row.links", {}, otherPeople(m).map(muteButton))] };
}

function openChat(/** @type {Model} */ m) {
  m.kept.chat.unread = false;
  openSheet(m, "chat");
}

/** Both screens put the chat in the same place, so its box keeps the focus when a game starts or ends.
 * @type {(m: Model, props: Props, heading: Child, above: Child, below: Child) => Tag} */
export const roomScreen = (m, props, heading, above, below) =>
  h("main", props,
    h("header.bar", {},
      heading,
      iconButton("chat", "Chat", openChat, { "aria-keyshortcuts": "T", "data-unread": m.kept.chat.unread }),
      button("?", (m) => openSheet(m, "help"),
        { "aria-label": "How to play", "aria-keyshortcuts": "?", "data-icon": true }),
      iconButton("menu", "Menu", (m) => openSheet(m, "menu"))),
    above,
    h("section.card.talk", {}, h("h2", {}, "Chat"), chatPanel(m)),
    below);

/** @type {(m: Model, fieldId: string) => Tag} */
export function invitation(m, fieldId) {
  // Closing the share menu counts as a failure, and needs no answer.
  const share = () => navigator.share({ title: "Join my lootrace game", url: roomLink(m) }).catch(() => {});
  return h("div.invite", {},
    qrCode(m),
    h("div.stack", {},
      h("p", {}, "Friends scan this, or use the code ", h("b.code", { translate: "no" }, m.room?.code)),
      "share" in navigator && button("Share", share),
      copyButton("Copy link", fieldId, "link", "Send it to your friends.")),
    h("input", { id: fieldId, readonly: true, value: roomLink(m), "aria-label": "Link to this room" }));
}

/** @type {SheetView} */
export const inviteSheet = (m) => ({ title: "Invite a friend", body: invitation(m, "link") });

export function seatButton(/** @type {Model} */ { kept: { place } }) {
  return place?.watching && !place.wantsSeat && button("Ask for a seat", (m) => watch(m, place.code, true));
}

/** @type {SheetView} */
export const menuSheet = (m) => ({
  title: `Room ${m.room?.code}`,
  body: [
    m.room?.rules && h("p", {}, describeRules(m.room.rules)),
    seatButton(m),
    m.room?.game && button("What happened", (m) => openSheet(m, "log")),
    button("Invite a friend", (m) => openSheet(m, "invite")),
    button("Chat and mute", openChat),
    button("Standings", (m) => openSheet(m, "standings")),
    button("Leave the room", askToLeave),
  ],
});

export const awayNames = (/** @type {Model} */ m) =>
  otherPeople(m).filter(({ away }) => away).map(({ name }) => inSentence(name));

/** @type {Record<string, SheetView>} */
export const questionSheets = {
  leave: () => question("Leave the room?", "You give up your seat.", "Leave", leave),
  resign: () => question("Leave the game?", "You resign, and cannot come back into this game.", "Resign", leave),
  switch: (m, { subject = "" }) => question(
    `Go to room ${subject}?`,
    `You are in room ${m.room?.code}. ${isPlaying(m) ? "You would resign its game." : "You would give up your seat."}`,
    isPlaying(m) ? "Resign and go" : "Leave and go",
    (m) => join(m, subject)),
  start: (m) => question(
    "Start without them?",
    `${listed(awayNames(m))} ${awayNames(m).length > 1 ? "are" : "is"} away, and will lose the seat if you start now.`,
    "Start anyway",
    (m) => request(m, "open", ["open"])),
  remove: (_, { subject }) => question(
    `Remove ${subject}?`,
    "They cannot come back into this room.",
    "Remove",
    (m) => request(m, "kick", [`kick#${subject}`])),
};
