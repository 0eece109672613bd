// The screen between games: the last result, the seats, the invitation and the chat.

import { askToLeave, leave } from "../model/actions.js";
import { listed, t } from "../model/language.js";
import { LEVELS, isMe, openSheet, otherPeople } from "../model/model.js";
import { request } from "../model/requests.js";
import { memberNamed } from "../model/room.js";
import { describeRules } from "../model/words.js";
import { PRIMARY, button, face, h, verbatim } from "../ui/dom.js";
import { iconButton } from "../ui/sheet.js";
import { openRules } from "./options.js";
import { resultCard } from "./result.js";
import { awayNames, invitation, latestChat, roomScreen, seatButton } from "./room.js";

const MAIN_ACTION = { ...PRIMARY, "aria-keyshortcuts": "R" };

/** @type {(m: Model, room: Room, member: Member) => Tag} */
function seat(m, room, { name, level, away, ready, wins, gold }) {
  const facts = [
    isMe(m, name) && t("remark-you"),
    name === room.host && t("remark-host"),
    level && t("page-bot-of-level", { level }),
    away && t("remark-away"),
  ];
  const remove = (/** @type {Model} */ m) =>
    (level ? request(m, "kick", [`kick#${name}`]) : openSheet(m, "remove", name, "kick"));
  return h("li.entry", { key: name },
    face(room.looks.get(name) ?? 0),
    h("span.grow", {}, h("b", {}, verbatim(name)), h("small", {}, listed(facts))),
    ready && h("span.ready", {}, t("page-is-ready")),
    (room.game || wins + gold > 0)
      && h("span.score", {}, h("b", {}, t("count-wins", { wins })), h("small", {}, t("count-gold", { gold }))),
    isMe(m, room.host) && !isMe(m, name) && (level || !room.quick)
      && iconButton("close", t("page-remove-player", { name }), remove));
}

/** @type {(m: Model, room: Room) => Tag} */
function seats(m, room) {
  const disabled = room.members.length >= room.seats;
  const addBot = (/** @type {string} */ level) =>
    button(t("level-name", { level }), (m) => request(m, "bot", [`bot#${level}`]),
      { "aria-label": t("page-add-bot-of-level", { level }), disabled });
  return h("section.card", { key: "seats" },
    h("h2", {}, t("title-players"), " ",
      h("small", {},
        t("page-seats-taken", { players: room.members.length, seats: room.seats, watchers: room.watchers }))),
    room.wanting > 0 && h("p", {}, t("room-seat-wishes", { count: room.wanting })),
    isMe(m, room.host) && h("div.row.bots", {}, t("page-add-bot"), LEVELS.map(addBot)),
    h("ol", {}, room.members.map((member) => seat(m, room, member))),
    room.rules && h("small", {}, describeRules(room.rules)),
    isMe(m, room.host) && !room.quick && button(t("title-change-rules"), openRules));
}

function start(/** @type {Model} */ m) {
  if (awayNames(m).length) openSheet(m, "start", undefined, "open");
  else request(m, "open", ["open"]);
}

function startLabel(/** @type {Room} */ { game, daily, champion, rules }) {
  if (!game) return t("page-start-game");
  if (daily) return t("page-daily-again");
  if (champion) return t("page-new-match");
  return rules?.wins ? t("page-next-game") : t("page-play-again");
}

/** @type {(m: Model, room: Room) => Child} */
function mainAction(m, room) {
  if (room.watching) return seatButton(m);
  // Its key makes it another button, which does not inherit the keyboard's focus from "I am ready".
  const starts = { ...MAIN_ACTION, key: "start", "data-primary": !room.daily };
  if (isMe(m, room.host)) return button(startLabel(room), start, starts);
  const ready = memberNamed(room, m.me)?.ready;
  const toggle = (/** @type {Model} */ m) => request(m, "ready", [ready ? "ready#no" : "ready"]);
  return button(ready ? t("page-unready") : t("page-ready"), toggle, MAIN_ACTION);
}

/** @type {(m: Model, room: Room) => Child} */
function whatNext(m, room) {
  const seconds = Math.ceil((room.opensAt - (m.waitingSince ?? m.now)) / 1000);
  if (seconds > 0) return t("room-starts-in", { seconds });
  if (m.kept.place?.wantsSeat) return t("room-next-free-seat");
  if (!isMe(m, room.host)) return t("page-host-starts", { name: room.host });
  if (room.quick && !otherPeople(m).length) return t("page-nobody-yet");
  if (room.game && room.rules?.wins && !room.champion) return t("rule-wins", { wins: Number(room.rules.wins) });
  return room.members.length === 1 && t("page-alone");
}

/** @type {(m: Model, room: Room) => Tag} */
export function waitingScreen(m, room) {
  const invite = h("section.card", { key: "invite" },
    h("h2", {}, t("page-invite-friends")), invitation(m, "room-link"));
  const invitesFirst = !room.game && isMe(m, room.host) && !room.quick;
  const footer = h("footer", {},
    m.kept.chat.unread && latestChat(m),
    h("p", {}, whatNext(m, room)),
    h("div.row", {},
      button(t("page-leave"), otherPeople(m).length ? askToLeave : leave),
      mainAction(m, room)));
  if (room.daily) {
    return roomScreen(m, { class: "waiting", "data-daily": true }, h("h1", {}, t("title-daily")),
      room.game && resultCard(m, room.game), footer);
  }
  const title = room.quick ? t("title-quick-match") : t("page-room", { code: room.code });
  return roomScreen(m, { class: "waiting" }, h("h1", {}, title),
    [room.game && resultCard(m, room.game), invitesFirst && invite, seats(m, room)],
    // A card that changed sides with the chat would take its focus.
    [!invitesFirst && { ...invite, props: { key: "later invite" } }, footer]);
}
