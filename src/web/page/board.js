// The board: a road that winds up from the start to the flag, with its squares and pieces.

import { art, face, h } from "./dom.js";
import { isMe, state } from "./state.js";

/**
 * @import { Child, Tag } from "./dom.js"
 * @import { Game, Player } from "./game.js"
 */

const TILES = new Map([["J", "jump"], ["B", "back"], ["S", "skip"], ["C", "chest"]]);
/** Columns for each row, which suits both a phone and a desktop. */
const SHAPE = 7 / 6;

function gridOf(/** @type {Game} */ game) {
  const squares = game.board.length + 1;
  const columns = Math.ceil(Math.sqrt(squares * SHAPE));
  return { columns, rows: Math.ceil(squares / columns) };
}

/** A square's centre, in hundredths of the board. @type {(game: Game, square: number) => {x: number, y: number}} */
export function centreOf(game, square) {
  const { columns, rows } = gridOf(game);
  const row = Math.floor(square / columns);
  const column = row % 2 ? columns - 1 - (square % columns) : square % columns;
  return { x: ((column + 0.5) / columns) * 100, y: ((rows - row - 0.5) / rows) * 100 };
}

/** @type {(game: Game, square: number) => Tag} */
function tile(game, square) {
  let kind = TILES.get(game.board[square]);
  if (square === game.board.length) kind = "finish";
  if (game.openChests.has(square)) kind = "opened";
  const lit = state.link === "online" && state.room?.moves.some((move) => move.to === square);
  return h("div.tile", { "data-kind": kind, "data-square": square, "data-lit": lit, vars: centreOf(game, square) },
    kind && art(kind),
    h("span", {}, square ? String(square) : "Start"));
}

/** @type {(game: Game, player: Player) => Tag} */
function piece(game, player) {
  // Pieces that share a square stand in a ring.
  const crowd = game.players.filter((each) => each.square === player.square && !each.resigned);
  const angle = (crowd.indexOf(player) / crowd.length) * 2 * Math.PI;
  const spread = crowd.length > 1 ? 0.24 : 0;
  const vars = {
    ...centreOf(game, player.square),
    dx: -Math.cos(angle) * spread,
    dy: Math.sin(angle) * spread,
    size: crowd.length > 3 ? 0.5 : 0.8 - spread / 2,
  };
  const marks = { "data-me": isMe(player.name), "data-turn": state.room?.turn?.name === player.name };
  return h("div.piece", { key: player.name, id: `piece-${player.look}`, vars, ...marks },
    face(player.look),
    player.resting && art("skip"),
    isMe(player.name) && h("b", {}, "You"));
}

/** @type {(game: Game, litSquares?: Child) => Tag} */
export function board(game, litSquares) {
  const squares = Array.from({ length: game.board.length + 1 }, (_, square) => square);
  const points = squares.map((square) => centreOf(game, square)).map(({ x, y }) => `${x},${y}`).join(" ");
  return h("section.board", { key: game.id, "aria-label": "Board", vars: gridOf(game) },
    h("div.ground", { "aria-hidden": true },
      h("svg.road", { viewBox: "0 0 100 100", preserveAspectRatio: "none" },
        h("polyline", { points }), h("polyline", { points })),
      squares.map((square) => tile(game, square)),
      game.players.filter((player) => !player.resigned).map((player) => piece(game, player))),
    litSquares);
}
