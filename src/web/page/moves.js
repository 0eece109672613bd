// The choices of a turn, as the server lists them: lit squares, the dice, and a list in words.

import { centreOf } from "./board.js";
import { art, button, die, h } from "./dom.js";
import { bagWeight } from "./game.js";
import { openBag } from "./players.js";
import { onFrame, send } from "./session.js";
import { changed, isMyTurn, myPlayer, showSheet, state } from "./state.js";
import { describeMove, hasShield } from "./words.js";

/**
 * @import { Child, Tag } from "./dom.js"
 * @import { Game } from "./game.js"
 * @import { Move, Room, Sheet } from "./state.js"
 */

const DIE_KEYS = "ZX";
const ITEM_KEYS = "CVBNMADFGHJKL";

/** @type {Sheet | undefined} */
let chooser;
/** The turn that has been answered, so that a double tap moves once. */
let answered = /** @type {Room["turn"]} */ (undefined);

const canMove = () => state.link === "online" && isMyTurn() && state.room?.turn !== answered;
const offered = (/** @type {Room} */ room) => (canMove() ? room.moves : []);

function answer(/** @type {string} */ frame) {
  if (canMove() && send(frame)) answered = state.room?.turn;
  changed();
}

export const rollOrTakeFurthest = () => answer("dice");
const make = (/** @type {Move} */ { steps, item }) => answer(item ? `dice#${steps}#${item}` : `dice#${steps}`);

onFrame(([word]) => {
  if (word === "error") answered = undefined;
  if (state.sheet && state.sheet === chooser && !canMove()) showSheet();
});

const cost = (/** @type {Move} */ { item, steps }) => (item ? art(item) : die(steps));

/** @type {(game: Game, victims: string[]) => Child} */
const hitMark = (game, victims) =>
  victims.length > 0 && art(victims.every((name) => hasShield(game, name)) ? "shield" : "hit");

/** @type {(game: Game, move: Move, key?: string) => Tag} */
const moveButton = (game, move, key) =>
  h("button.button.move", { onclick: () => make(move), "aria-keyshortcuts": key },
    cost(move), h("span", {}, describeMove(game, move)), hitMark(game, move.victims));

/** @type {(game: Game, title: string, moves: Move[]) => void} */
function choose(game, title, moves) {
  chooser = { title, body: () => moves.map((move) => moveButton(game, move)) };
  showSheet(chooser);
}

/** @type {(room: Room, game: Game) => Tag[]} */
export function litSquares(room, game) {
  const squares = [...new Set(offered(room).map((move) => move.to))];
  return squares.map((to) => {
    const moves = room.moves.filter((move) => move.to === to);
    const [first] = moves;
    const alone = moves.length === 1;
    const props = {
      key: to,
      vars: centreOf(game, to),
      title: moves.map((move) => describeMove(game, move)).join("\n"),
      "aria-label": alone ? describeMove(game, first) : `Choose one of ${moves.length} ways to square ${to}.`,
      "data-free": moves.some((move) => !move.item),
      onclick: () => (alone ? make(first) : choose(game, `Ways to square ${to}`, moves)),
    };
    return h("button.lit", props,
      h("span.costs", {}, moves.slice(0, 3).map(cost)),
      h("span.hits", {}, hitMark(game, moves.flatMap((move) => move.victims))));
  });
}

/** The moves that spend an item, for a screen with room to list them. @type {(room: Room, game: Game) => Tag} */
export function itemMoves(room, game) {
  const moves = offered(room).filter((move) => move.item);
  return h("div.item-moves", {}, moves.map((move, index) => moveButton(game, move, ITEM_KEYS[index])));
}

/** @type {(room: Room, game: Game, pips: number, index: number) => Tag} */
function dieButton(room, game, pips, index) {
  const move = offered(room).find(({ steps, item }) => steps === pips && !item);
  const props = {
    disabled: !move,
    title: move && describeMove(game, move),
    "aria-keyshortcuts": DIE_KEYS[index],
    onclick: () => move && make(move),
  };
  return h("button.button.throw", props,
    h("span.tumble", { key: game.rolls.length }, die(pips)),
    h("span.unseen", {}, move ? `Go ${pips}` : `A die shows ${pips}.`),
    move && [
      h("span", {}, move.to === game.board.length ? "Win!" : `to ${move.to}`),
      hitMark(game, move.victims) || (move.fired !== "go" && art(move.fired)),
    ]);
}

function rollButton(/** @type {Game} */ game) {
  const label = myPlayer(game)?.resting ? "Miss your turn" : "Roll";
  const props = { disabled: !canMove(), "aria-label": label, "aria-keyshortcuts": "Z", onclick: rollOrTakeFurthest };
  return h("button.button.throw", props,
    h("span.tumble", { key: game.rolls.length }, die(game.rolls.at(-1)?.[0] ?? 6)),
    canMove() && label);
}

/** The dice and the player's bag, which opens the list of all moves. @type {(room: Room, game: Game) => Tag} */
export function hand(room, game) {
  const me = myPlayer(game);
  const dice = room.turn?.dice ?? game.rolls.at(-1) ?? [];
  const canSpend = offered(room).some((move) => move.item);
  return h("div.hand", {},
    game.tactics ? dice.map((pips, index) => dieButton(room, game, pips, index)) : rollButton(game),
    me && button(
      [art("bag"), h("span", {}, canSpend ? "Spend" : "Bag",
        h("small", {}, `${bagWeight(game, me)}/${game.capacity} kg`))],
      () => (canSpend ? choose(game, "Your moves", room.moves) : openBag(game, me)),
    ));
}
