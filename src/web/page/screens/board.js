// The board: a road that winds up from the start to the flag, with its squares and pieces.

import { t } from "../model/language.js";
import { isMe } from "../model/model.js";
import { endsOnIdleSquare } from "../model/words.js";
import { art, face, h } from "../ui/dom.js";

const TILES = new Map([["J", "jump"], ["B", "back"], ["S", "skip"], ["C", "chest"]]);
const LAST_SAFE_SQUARE = 10;

/** The grid with the largest squares in the room that the board has. @type {(m: Model, game: Game) => Props} */
function gridOf({ boardShape }, game) {
  const squares = game.board.length + 1;
  const grids = Array.from({ length: 20 }, (_, more) => ({ columns: 3 + more, rows: Math.ceil(squares / (3 + more)) }));
  const cell = (/** @type {Props} */ { columns, rows }) => Math.min(boardShape / columns, 1 / rows);
  return grids.reduce((best, grid) => (cell(grid) > cell(best) ? grid : best));
}

/** A square's centre, in hundredths of the board. @type {(grid: Props, square: number) => {x: number, y: number}} */
function centreOf({ columns, rows }, square) {
  const row = Math.floor(square / columns);
  const column = row % 2 ? columns - 1 - (square % columns) : square % columns;
  return { x: ((column + 0.5) / columns) * 100, y: ((rows - row - 0.5) / rows) * 100 };
}

/** @type {(game: Game, grid: Props, square: number, moves: Move[]) => Tag} */
function tile(game, grid, square, moves) {
  const ways = moves.filter((move) => move.to === square);
  let kind = TILES.get(game.board[square]);
  if (square === game.board.length) kind = "finish";
  if (game.openChests.has(square)) kind = "opened";
  // A trap that would not spring is not shown as one.
  if (ways.length && ways.every((move) => endsOnIdleSquare(game, move))) kind = undefined;
  const marks = { "data-kind": kind, "data-square": square, "data-lit": ways.length > 0 };
  return h("div.tile", { ...marks, vars: centreOf(grid, square) },
    kind && art(kind),
    h("span", {}, square ? String(square) : t("page-start-square")));
}

/** @type {(m: Model, game: Game, grid: Props, player: Player) => Tag} */
function piece(m, game, grid, player) {
  // Pieces that share a square stand in rows, so that none hides another.
  const crowd = game.players.filter((each) => each.square === player.square && !each.resigned);
  const across = Math.ceil(Math.sqrt(crowd.length));
  const [place, size] = [crowd.indexOf(player), [0.8, 0.54, 0.4][across - 1]];
  const offset = (/** @type {number} */ index, /** @type {number} */ of) => (index - (of - 1) / 2) * size * 0.9;
  const vars = {
    ...centreOf(grid, player.square),
    dx: offset(place % across, across),
    dy: offset(Math.floor(place / across), Math.ceil(crowd.length / across)),
    size,
  };
  const marks = { "data-me": isMe(m, player.name), "data-turn": m.room?.turn?.name === player.name };
  return h("div.piece", { key: player.name, id: `piece-${player.look}`, vars, ...marks },
    face(player.look),
    player.resting && art("skip"),
    isMe(m, player.name) && crowd.length < 3 && h("b", {}, t("page-my-piece")));
}

/** `lit` makes the button for each square where some of `moves` end.
 * @type {(m: Model, game: Game, moves?: Move[], lit?: (to: number, centre: Props) => Tag) => Tag} */
export function board(m, game, moves = [], lit) {
  const grid = gridOf(m, game);
  const squares = Array.from({ length: game.board.length + 1 }, (_, square) => square);
  const line = (/** @type {number[]} */ along) =>
    ({ points: along.map((square) => centreOf(grid, square)).map(({ x, y }) => `${x},${y}`).join(" ") });
  return h("section.board", { key: game.id, "aria-label": t("page-board"), vars: grid },
    h("div.ground", { "aria-hidden": true },
      h("svg.road", { viewBox: "0 0 100 100", preserveAspectRatio: "none" },
        game.tactics && !game.firstEdition && h("polyline.safe", line(squares.slice(1, LAST_SAFE_SQUARE + 1))),
        h("polyline.verge", line(squares)),
        h("polyline", line(squares))),
      squares.map((square) => tile(game, grid, square, moves)),
      game.players.filter((player) => !player.resigned).map((player) => piece(m, game, grid, player))),
    [...new Set(moves.map((move) => move.to))].map((to) => lit?.(to, centreOf(grid, to))));
}
