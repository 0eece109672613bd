// The screen between games: the last result, the seats, the invitation and the chat.

import { askToLeave, leave } from "../model/actions.js";
import { LEVELS, isMe, openSheet, otherPeople } from "../model/model.js";
import { request } from "../model/requests.js";
import { memberNamed } from "../model/room.js";
import { count, describeRules, inSentence } from "../model/words.js";
import { PRIMARY, button, face, h, verbatim } from "../ui/dom.js";
import { iconButton } from "../ui/sheet.js";
import { resultCard } from "./result.js";
import { awayNames, invitation, latestChat, roomScreen, seatButton } from "./room.js";

const MAIN_ACTION = { ...PRIMARY, "aria-keyshortcuts": "R" };

/** @type {(m: Model, room: Room, member: Member) => Tag} */
function seat(m, room, { name, level, away, ready, wins, gold }) {
  const facts = [isMe(m, name) && "you", name === room.host && "host", level && `${level} bot`, away && "away"];
  const remove = (/** @type {Model} */ m) =>
    (level ? request(m, "kick", [`kick#${name}`]) : openSheet(m, "remove", name, "kick"));
  return h("li.entry", { key: name },
    face(room.looks.get(name) ?? 0),
    h("span.grow", {}, h("b", {}, verbatim(name)), h("small", {}, facts.filter(Boolean).join(", "))),
    ready && h("span.ready", {}, "✓ Ready"),
    (room.game || wins + gold > 0)
      && h("span.score", {}, h("b", {}, count(wins, "win")), h("small", {}, `${gold} gold`)),
    isMe(m, room.host) && !isMe(m, name) && (level || !room.quick) && iconButton("close", `Remove ${name}`, remove));
}

/** @type {(m: Model, room: Room) => Tag} */
function seats(m, room) {
  const disabled = room.members.length >= room.seats;
  const addBot = (/** @type {string} */ level) =>
    button(level, (m) => request(m, "bot", [`bot#${level}`]), { "aria-label": `Add a bot: ${level}`, disabled });
  return h("section.card", { key: "seats" },
    h("h2", {}, "Players ", h("small", {}, `${room.members.length} of ${room.seats}`,
      room.watchers > 0 && `, and ${room.watchers} watching`)),
    room.wanting > 0 && h("p", {}, `${count(room.wanting, "watcher")} would like a seat.`),
    isMe(m, room.host) && h("div.row.bots", {}, "Add a bot", LEVELS.map(addBot)),
    h("ol", {}, room.members.map((member) => seat(m, room, member))),
    room.rules && h("small", {}, describeRules(room.rules)));
}

function start(/** @type {Model} */ m) {
  if (awayNames(m).length) openSheet(m, "start", undefined, "open");
  else request(m, "open", ["open"]);
}

/** @type {(m: Model, room: Room) => Child} */
function mainAction(m, room) {
  if (room.watching) return seatButton(m);
  // Its key makes it another button, which does not inherit the keyboard's focus from "I am ready".
  const starts = { ...MAIN_ACTION, key: "start" };
  if (isMe(m, room.host)) return button(room.game ? "Play again" : "Start the game", start, starts);
  const ready = memberNamed(room, m.me)?.ready;
  const toggle = (/** @type {Model} */ m) => request(m, "ready", [ready ? "ready#no" : "ready"]);
  return button(ready ? "I am not ready" : "I am ready", toggle, MAIN_ACTION);
}

/** @type {(m: Model, room: Room) => Child} */
function whatNext(m, room) {
  const seconds = Math.ceil((room.opensAt - m.now) / 1000);
  if (seconds > 0) return `The game starts by itself in ${count(seconds, "second")}.`;
  if (m.kept.place?.wantsSeat) return "You get a seat if one comes free.";
  if (!isMe(m, room.host)) return `${inSentence(room.host)} starts the game.`;
  if (room.quick && !otherPeople(m).length) return "Nobody else is here yet. Wait, invite a friend or add a bot.";
  return room.members.length === 1 && "Invite a friend or add a bot, or race alone.";
}

/** @type {(m: Model, room: Room) => Tag} */
export function waitingScreen(m, room) {
  const invite = h("section.card", { key: "invite" }, h("h2", {}, "Invite friends"), invitation(m, "room-link"));
  const invitesFirst = !room.game && isMe(m, room.host) && !room.quick;
  const footer = h("footer", {},
    m.kept.chat.unread && latestChat(m),
    h("p", {}, whatNext(m, room)),
    h("div.row", {},
      button("Leave", otherPeople(m).length ? askToLeave : leave),
      mainAction(m, room)));
  return roomScreen(m, { class: "waiting" }, h("h1", {}, room.quick ? "Quick match" : `Room ${room.code}`),
    [room.game && resultCard(m, room.game), invitesFirst && invite, seats(m, room)],
    // A card that changed sides with the chat would take its focus.
    [!invitesFirst && { ...invite, props: { key: "later invite" } }, footer]);
}
