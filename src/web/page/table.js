// The screen of a running game.

import { board } from "./board.js";
import { chatButton, chatPanel, latestChat } from "./chat.js";
import { logPanel, newsLine } from "./commentary.js";
import { button, h } from "./dom.js";
import { lootTray } from "./loot.js";
import { roomButtons } from "./menu.js";
import { hand, itemMoves, litSquares } from "./moves.js";
import { playerStrip } from "./players.js";
import { leave, quickMatch } from "./session.js";
import { isMyTurn, memberNamed, myPlayer, otherPeople, state } from "./state.js";
import { recall } from "./storage.js";
import { outcome } from "./words.js";

/**
 * @import { Tag } from "./dom.js"
 * @import { Game } from "./game.js"
 * @import { Room } from "./state.js"
 */

/** @type {(room: Room, game: Game) => string} */
function headline({ turn }, game) {
  if (game.over) return outcome(game);
  if (isMyTurn()) return "Your turn!";
  return turn ? `${turn.name}'s turn` : "";
}

/** A bar that runs out with the turn. */
function clock(/** @type {Room} */ { turn }) {
  if (!turn?.milliseconds) return undefined;
  return h("div.clock", { key: turn.since, vars: { time: `${turn.milliseconds}ms` } });
}

/** What to do next, for those who may not know. @type {(room: Room, game: Game) => string} */
function advice(room, game) {
  const me = myPlayer(game);
  if (!me || game.over || state.link !== "online") return "";
  if (memberNamed(room, me.name)?.away) return "You count as away. Move or chat to come back.";
  if (isMyTurn() && !me.hasMoved) {
    return `Tap ${game.tactics ? "a lit square, or a die," : "Roll"} to move. Race to the flag!`;
  }
  if (recall("finished")) return "";
  const drops = [...game.drops.values()];
  if (drops.some((drop) => !drop.owner) && !drops.some((drop) => drop.owner === me.name)) {
    return "Tap the loot below before someone else does!";
  }
  const canSpend = isMyTurn() && room.moves.some((move) => move.item);
  return canSpend && !me.hasSpent ? "A lit square with an item on it spends that item to get there." : "";
}

/** Whether every other person has left a quick match before this player's first move. */
const isLeftAlone = (/** @type {Room} */ room, /** @type {Game} */ game) =>
  room.quick && !otherPeople(room).length && myPlayer(game)?.hasMoved === false
  && game.players.some((player) => player.resigned);

function anotherTable(/** @type {Game} */ game) {
  const find = () => leave(() => quickMatch(game.tactics ? "tactics" : "simple"));
  return h("section.tray.offer", {},
    h("span", {}, "The other players left before your first move."),
    button("Find another table", find));
}

function watchingNote(/** @type {Room} */ room) {
  if (!room.watching) return room.watchers > 0 && `${room.watchers} watching`;
  if (!state.wantsSeat) return "You are watching.";
  return room.members.length < room.seats ? "You get a seat after this game." : "You get a seat if one comes free.";
}

/** @type {(room: Room, game: Game) => Tag} */
export function tableScreen(room, game) {
  return h("main.table", { "data-my-turn": isMyTurn() },
    h("header.bar", {},
      h("h1", {}, h("span", {}, headline(room, game)), h("small", {}, watchingNote(room))),
      chatButton(),
      roomButtons(room),
      clock(room)),
    playerStrip(game),
    board(game, litSquares(room, game)),
    newsLine(game, advice(room, game)),
    hand(room, game),
    isLeftAlone(room, game) ? anotherTable(game) : lootTray(game),
    latestChat(),
    h("div.side", {}, itemMoves(room, game), logPanel(game)),
    otherPeople(room).length > 0 && h("div.side-chat", {}, chatPanel(room)));
}
