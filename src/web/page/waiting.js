// The screen between games: the last result, the seats, the invitation and the chat.

import { chatButton, chatPanel } from "./chat.js";
import { button, face, h } from "./dom.js";
import { PRIMARY } from "./home.js";
import { invitation } from "./invite.js";
import { roomButtons, seatButton } from "./menu.js";
import { askToLeave } from "./navigation.js";
import { resultCard } from "./result.js";
import { leave, send } from "./session.js";
import { confirm, iconButton } from "./sheet.js";
import { isMe, memberNamed, otherPeople, state } from "./state.js";
import { LEVELS } from "./storage.js";
import { count, describeRules, listed } from "./words.js";

/**
 * @import { Tag } from "./dom.js"
 * @import { Member, Room } from "./state.js"
 */

const MAIN_ACTION = { ...PRIMARY, "aria-keyshortcuts": "R" };

/** @type {(room: Room, member: Member, look: number) => Tag} */
function seat(room, { name, level, away, ready, wins, gold }, look) {
  const facts = [isMe(name) && "you", name === room.host && "host", level && `${level} bot`, away && "away"];
  const remove = () => send(`kick#${name}`);
  const ask = () => confirm(`Remove ${name}?`, "They cannot come back into this room.", "Remove", remove);
  return h("li.entry", { key: name },
    face(look),
    h("span.grow", {}, h("b", {}, name), h("small", {}, facts.filter(Boolean).join(", "))),
    ready && h("span.ready", {}, "✓ Ready"),
    (room.game || wins + gold > 0)
      && h("span.score", {}, h("b", {}, count(wins, "win")), h("small", {}, `${gold} gold`)),
    isMe(room.host) && !isMe(name) && iconButton("close", `Remove ${name}`, level ? remove : ask));
}

function seats(/** @type {Room} */ room) {
  const full = room.members.length >= room.seats;
  const addBot = (/** @type {string} */ level) =>
    button(level, () => send(`bot#${level}`), { "aria-label": `Add a bot: ${level}`, disabled: full });
  return h("section.card", {},
    h("h2", {}, "Players ", h("small", {}, `${room.members.length} of ${room.seats}`,
      room.watchers > 0 && `, and ${room.watchers} watching`)),
    isMe(room.host) && h("div.row.bots", {}, "Add a bot", LEVELS.map(addBot)),
    h("ol", {}, room.members.map((member, look) => seat(room, member, look))),
    room.rules && h("small", {}, describeRules(room.rules)));
}

function start(/** @type {Room} */ room) {
  const away = otherPeople(room).filter((member) => member.away).map((member) => member.name);
  const open = () => send("open");
  if (!away.length) return open();
  const sentence = `${listed(away)} ${away.length > 1 ? "are" : "is"} away, and will lose the seat if you start now.`;
  confirm("Start without them?", sentence, "Start anyway", open);
}

function mainAction(/** @type {Room} */ room) {
  if (room.watching) return seatButton(room);
  if (isMe(room.host)) return button(room.game ? "Play again" : "Start the game", () => start(room), MAIN_ACTION);
  const ready = memberNamed(room, state.me)?.ready;
  return button(ready ? "I am not ready" : "I am ready", () => send(ready ? "ready#no" : "ready"), MAIN_ACTION);
}

function whatNext(/** @type {Room} */ room) {
  const seconds = room.rules?.opens;
  if (seconds) return `The game starts by itself once two people have waited ${seconds} seconds.`;
  if (!isMe(room.host)) return `${room.host} starts the game.`;
  return room.members.length === 1 && "Invite a friend or add a bot, or race alone.";
}

export function waitingScreen(/** @type {Room} */ room) {
  const hasCompany = otherPeople(room).length > 0;
  const invite = h("section.card", {}, h("h2", {}, "Invite friends"), invitation(room, "room-link"));
  return h("main.waiting", { key: room.game?.id },
    h("header.bar", {}, h("h1", {}, room.quick ? "Quick match" : `Room ${room.code}`), chatButton(), roomButtons(room)),
    h("div.cards", {},
      room.game ? resultCard(room.game) : isMe(room.host) && !room.quick && invite,
      seats(room),
      h("section.card.talk", {}, h("h2", {}, "Chat"), chatPanel(room)),
      (room.game || !isMe(room.host) || room.quick) && invite),
    h("footer", {},
      h("p", {}, whatNext(room)),
      h("div.row", {}, button("Leave", hasCompany ? askToLeave : () => leave()), mainAction(room))));
}
