// The choices of a turn, as the server lists them: lit squares, the dice, and a list in words.

import { bagWeight } from "../model/game.js";
import { sentences, t } from "../model/language.js";
import { closeSheet, isMyTurn, myPlayer, openSheet } from "../model/model.js";
import { isPending, request } from "../model/requests.js";
import { memberNamed } from "../model/room.js";
import { describeMove, hasShield } from "../model/words.js";
import { art, button, die, h } from "../ui/dom.js";
import { itemGuide } from "./help.js";
import { describeBag } from "./players.js";

const DIE_KEYS = "ZX";
const ITEM_KEYS = "CVBNMADFGHJKL";

const canMove = (/** @type {Model} */ m) => m.link === "online" && isMyTurn(m) && !isPending(m, "dice");
export const offeredMoves = (/** @type {Model} */ m) => (canMove(m) && m.room?.moves) || [];

/** @type {(move: Move) => Change} */
const make = ({ steps, item }) => (m) => {
  closeSheet(m);
  request(m, "dice", [item ? `dice#${steps}#${item}` : `dice#${steps}`]);
};

const cost = (/** @type {Move} */ { item, steps }) => (item ? art(item) : die(steps));

/** @type {(game: Game, victims: string[]) => Child} */
const hitMark = (game, victims) =>
  victims.length > 0 && art(victims.every((name) => hasShield(game, name)) ? "shield" : "hit");

/** @type {(game: Game, move: Move, key?: string) => Tag} */
const moveButton = (game, move, key) =>
  h("button.button.move", { onclick: make(move), "aria-keyshortcuts": key },
    cost(move), h("span", {}, describeMove(game, move)), hitMark(game, move.victims));

/** @type {SheetView} */
export function waysSheet(m, { subject = "" }) {
  const [game, ways] = [m.room?.game, offeredMoves(m).filter(({ to }) => String(to) === subject)];
  return { title: t("page-ways", { square: subject }), body: game && ways.map((move) => moveButton(game, move)) };
}

/** @type {(m: Model, game: Game, to: number, centre: Props) => Tag} */
export function litSquare(m, game, to, centre) {
  const moves = offeredMoves(m).filter((move) => move.to === to);
  const told = moves.map((move) => describeMove(game, move));
  const alone = moves.length === 1;
  const props = {
    key: to,
    vars: centre,
    title: told.join("\n"),
    "aria-label": alone ? told[0] : t("page-choose-way", { count: moves.length, square: to }),
    "data-free": moves.some((move) => !move.item),
    onclick: alone ? make(moves[0]) : (/** @type {Model} */ m) => openSheet(m, "ways", String(to), "dice"),
  };
  return h("button.lit", props,
    h("span.costs", {}, moves.slice(0, 3).map(cost)),
    h("span.hits", {}, hitMark(game, moves.flatMap((move) => move.victims))));
}

/** The moves that spend an item. @type {(m: Model, game: Game, keys?: string) => Tag} */
export function itemMoves(m, game, keys = ITEM_KEYS) {
  const moves = offeredMoves(m).filter((move) => move.item);
  return h("div.item-moves", {}, moves.map((move, index) => moveButton(game, move, keys[index])));
}

/** @type {SheetView} */
export function bagSheet(m) {
  const game = m.room?.game;
  const me = myPlayer(m, game);
  const body = game && me && [
    h("p", {}, sentences(describeBag(me), t("page-bag-becomes-gold"))),
    itemMoves(m, game, ""),
    game.tactics && itemGuide([...me.bag.keys()]),
  ];
  return { title: t("page-your-bag"), body };
}

/** @type {(m: Model, game: Game, pips: number, index: number) => Tag} */
function dieButton(m, game, pips, index) {
  const move = offeredMoves(m).find(({ steps, item }) => steps === pips && !item);
  const label = move ? describeMove(game, move) : t("page-die-shows", { pips });
  const props = {
    disabled: !move,
    title: label,
    "aria-keyshortcuts": DIE_KEYS[index],
    onclick: move && make(move),
  };
  return h("button.button.throw", props,
    h("span.tumble", { key: game.rolls.length }, die(pips)),
    h("span.unseen", {}, label),
    move && [
      h("span", { "aria-hidden": true },
        move.to === game.board.length ? t("page-die-wins") : t("page-die-to", { square: move.to })),
      move.fired === "skip" ? art("skip") : hitMark(game, move.victims) || (move.fired !== "go" && art(move.fired)),
    ]);
}

/** @type {(m: Model, game: Game) => Tag} */
function rollButton(m, game) {
  const label = myPlayer(m, game)?.resting ? t("page-miss-turn") : t("page-roll");
  const onclick = (/** @type {Model} */ m) => request(m, "dice", ["dice"]);
  return h("button.button.throw", { disabled: !canMove(m), "aria-label": label, "aria-keyshortcuts": "Z", onclick },
    h("span.tumble", { key: game.rolls.length }, die(game.rolls.at(-1)?.[0] ?? 6)),
    canMove(m) && label);
}

/** The dice and the player's bag. @type {(m: Model, room: Room, game: Game) => Tag} */
export function hand(m, room, game) {
  const me = myPlayer(m, game);
  if (me && !game.over && m.link === "online" && memberNamed(room, me.name)?.away) {
    return h("div.hand", {}, button(t("page-come-back"), (m) => request(m, "here", ["here"])));
  }
  const dice = room.turn?.dice ?? game.rolls.at(-1) ?? [];
  const canSpend = offeredMoves(m).some((move) => move.item);
  return h("div.hand", {},
    game.tactics ? dice.map((pips, index) => dieButton(m, game, pips, index)) : rollButton(m, game),
    me && button(
      [art("bag"), h("span", {}, canSpend ? t("page-spend") : t("title-bag"),
        h("small", {}, t("bag-load", { weight: bagWeight(game, me), capacity: game.capacity })))],
      (m) => openSheet(m, "bag", undefined, "go"),
      { "data-means": "bag" },
    ));
}
