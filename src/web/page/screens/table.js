// The screen of a running game.

import { quickMatch } from "../model/actions.js";
import { thisTry } from "../model/daily.js";
import { sentences, t } from "../model/language.js";
import { isMyTurn, myPlayer, openSheet, otherPeople } from "../model/model.js";
import { memberNamed } from "../model/room.js";
import { describeEvent, describeVerdict, latestBlow, outcome } from "../model/words.js";
import { button, h } from "../ui/dom.js";
import { board } from "./board.js";
import { lootTray } from "./loot.js";
import { hand, itemMoves, litSquare, offeredMoves } from "./moves.js";
import { playerList, playerStrip } from "./players.js";
import { latestChat, roomScreen } from "./room.js";

const LINES_BESIDE_BOARD = 20;
const LINES_IN_SHEET = 300;

/** @type {(m: Model, room: Room, game: Game) => string} */
function headline(m, { turn }, game) {
  if (game.over) return outcome(m, game);
  if (isMyTurn(m)) return t("title-your-turn");
  return turn ? t("page-turn-of", { name: turn.name }) : "";
}

/** What to do next, for those who may not know. @type {(m: Model, game: Game) => string} */
function advice(m, game) {
  const me = myPlayer(m, game);
  if (!m.room || !me || game.over || m.link !== "online") return "";
  if (m.room.daily && !me.hasMoved) return t("daily-goal", { par: m.room.daily.par });
  if (isMyTurn(m) && !me.hasMoved) return t("page-first-move", { mode: game.tactics ? "tactics" : "simple" });
  if (m.saved.finished || (m.room.daily && !isMyTurn(m))) return "";
  const drops = [...game.drops.values()];
  if (drops.some((drop) => !drop.owner) && !drops.some((drop) => drop.owner === me.name)) {
    return t("page-first-loot");
  }
  const canSpend = offeredMoves(m).some((move) => move.item);
  return canSpend && !me.hasSpent ? t("page-first-item") : "";
}

/** It opens the log. @type {(news: string, isPersonal: boolean) => Tag} */
export function newsButton(news, isPersonal) {
  const props = {
    title: t("page-show-log"),
    "data-means": "log",
    "data-personal": isPersonal,
    onclick: (/** @type {Model} */ m) => openSheet(m, "log"),
  };
  return h("button.news", props, h("span", {}, news));
}

/** The latest news. What was done to the player comes first. @type {(m: Model, game: Game) => Tag} */
function newsLine(m, game) {
  const blow = latestBlow(m, game);
  const verdict = m.tip ? describeVerdict(m, game, m.tip.frame, Boolean(blow)) : "";
  const personal = sentences(blow, verdict) || advice(m, game);
  return newsButton(personal || describeEvent(m, game, game.log.length - 1), Boolean(personal));
}

/** The newest first. @type {(m: Model, game: Game, lines?: number) => Tag} */
export const logPanel = (m, game, lines = LINES_BESIDE_BOARD) =>
  h("ol.log", { "aria-label": t("page-log") },
    [...game.log.keys()].slice(-lines).reverse().map((key) => h("li", { key }, describeEvent(m, game, key))));

/** @type {SheetView} */
export function logSheet(m) {
  const game = m.replay?.game ?? m.room?.game;
  const body = game && [logPanel(m, game, LINES_IN_SHEET), h("h3", {}, t("title-players")), playerList(game)];
  return { title: t("page-log"), body };
}

/** Whether every other person has left a quick match before this player's first move.
 * @type {(m: Model, room: Room, game: Game) => boolean} */
const isLeftAlone = (m, room, game) =>
  room.quick && !otherPeople(m).length && myPlayer(m, game)?.hasMoved === false
  && game.players.some((player) => player.resigned);

const anotherTable = (/** @type {Game} */ game) =>
  h("section.tray.offer", {},
    h("span", {}, t("room-left-alone")),
    button(t("page-another-table"), (m) => quickMatch(m, game.tactics ? "tactics" : "simple")));

/** @type {(m: Model, room: Room) => Child} */
function subtitle(m, room) {
  if (room.daily && !room.watching) {
    return t("daily-progress", { turn: (thisTry(m)?.places.length ?? 0) + Number(isMyTurn(m)), par: room.daily.par });
  }
  if (room.rules?.wins && !room.watching) {
    return t("page-match-score", { wins: memberNamed(room, m.me)?.wins ?? 0, goal: Number(room.rules.wins) });
  }
  if (!room.watching) return room.watchers > 0 && t("page-watchers", { count: room.watchers });
  if (!m.kept.place?.wantsSeat) return t("page-watching");
  return room.members.length < room.seats ? t("page-seat-after-game") : t("room-next-free-seat");
}

/** @type {(m: Model, room: Room, game: Game) => Tag} */
export function tableScreen(m, room, game) {
  const { turn } = room;
  const heading = [
    h("h1", {}, h("span", {}, headline(m, room, game)), h("small", {}, subtitle(m, room))),
    turn && turn.milliseconds > 0 && h("div.clock", {
      key: turn.since,
      vars: { time: `${turn.milliseconds}ms`, state: m.waitingSince ? "paused" : "running" },
    }),
  ];
  const props = { class: "table", "data-my-turn": isMyTurn(m), "data-company": otherPeople(m).length > 0 };
  return roomScreen(m, props, heading, [
    playerStrip(m, game),
    board(m, game, offeredMoves(m), (to, centre) => litSquare(m, game, to, centre)),
    newsLine(m, game),
    hand(m, room, game),
    isLeftAlone(m, room, game) ? anotherTable(game) : lootTray(m, game),
    latestChat(m),
    h("div.side", {}, itemMoves(m, game), logPanel(m, game)),
  ], undefined);
}
