// Movement. The screen always holds the final state, and these animations only lead the eye there.

import { buzz } from "./attention.js";
import { centreOf } from "./board.js";
import { art, byId, h, render } from "./dom.js";
import { playerNamed } from "./game.js";
import { onFrame } from "./session.js";
import { changed, isMe, state } from "./state.js";

/** @import { Game, Player } from "./game.js" */

const HOP_MS = 110;
const LONGEST_TRIP_MS = 700;
const KNOCK_MS = 600;
const CELEBRATION_MS = 1800;
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** How long the latest move travels. What it causes waits for it to land. */
let tripMs = 0;
let celebrating = false;

/** Whether the board is still showing the winning move. */
export const isCelebrating = () => celebrating;

const pieceOf = (/** @type {Player} */ player) => document.getElementById(`piece-${player.look}`);

/** A keyframe that puts a piece on a square. @type {(game: Game, square: number) => Keyframe} */
function on(game, square) {
  const { x, y } = centreOf(game, Math.min(square, game.board.length));
  return { left: `${x}%`, top: `${y}%` };
}

/** @type {(game: Game, player: Player, fields: string[]) => void} */
function travel(game, player, [steps, from, to]) {
  const path = Array.from({ length: Number(steps) + 1 }, (_, step) => Number(from) + step);
  // A Jump or a Back is one long leap from where the piece first landed.
  if (path.at(-1) !== Number(to)) path.push(path[path.length - 1], Number(to));
  const hops = path.length - 1;
  tripMs = Math.min(hops * HOP_MS, LONGEST_TRIP_MS);
  const piece = pieceOf(player);
  piece?.animate(path.map((square) => on(game, square)), tripMs);
  const hop = { transform: ["none", "translateY(-35%) scale(1.15)", "none"] };
  piece?.animate(hop, { duration: tripMs / hops, iterations: hops });
}

/** Shows a picture over an element, and plays the keyframes on it.
 * @type {(picture: string, over: Element | null, keyframes: Keyframe[], delay?: number) => void} */
function flash(picture, over, keyframes, delay = 0) {
  if (!over) return;
  const { x, y, width, height } = over.getBoundingClientRect();
  const holder = byId("effects").appendChild(document.createElement("div"));
  render(holder, h("div.flash", { vars: { left: `${x + width / 2}px`, top: `${y + height / 2}px` } }, art(picture)));
  const animation = holder.children[0].animate(keyframes, { duration: KNOCK_MS, delay, easing: "ease-out" });
  animation.onfinish = () => holder.remove();
}

const BURST = [{ scale: 0.4, opacity: 1 }, { scale: 2.2, opacity: 1 }, { scale: 2.6, opacity: 0 }];
const RISE = [{ opacity: 1 }, { opacity: 1, scale: 1.6, translate: "0 -40px" }, { opacity: 0, translate: "0 -60px" }];
const FALL = [
  { opacity: 1, scale: 2, translate: "0 -140px" },
  { opacity: 1, translate: "0 -10px", offset: 0.4 },
  { opacity: 0 },
];

const tileAt = (/** @type {number | string} */ square) => document.querySelector(`[data-square="${Number(square)}"]`);

function shakeBoard() {
  const shake = { translate: ["0 0", "-6px 3px", "5px -3px", "-3px 1px", "0 0"] };
  document.querySelector(".board")?.animate(shake, { duration: 280, delay: tripMs });
}

/** @type {(game: Game, id: string) => void} */
function flyToOwner(game, id) {
  const drop = game.drops.get(id);
  const owner = drop && playerNamed(game, drop.owner);
  const source = document.getElementById(`drop-${id}`);
  const target = owner && document.getElementById(`player-${owner.look}`);
  if (!drop || !source || !target) return;
  const [from, to] = [source, target].map((element) => element.getBoundingClientRect());
  const translate = `${to.x - from.x}px ${to.y - from.y}px`;
  flash(drop.item, source, [{ opacity: 1, scale: 1.3 }, { opacity: 1, scale: 0.5, translate }]);
}

/** Plays a frame that is folded but not yet drawn. @type {(game: Game, frame: string[]) => void} */
export function animate(game, [word, name, ...fields]) {
  if (reducedMotion.matches || document.hidden) return;
  if (word === "claimed") return flyToOwner(game, name);
  if (word === "drop") return flash(fields[1], tileAt(fields[6]), RISE, tripMs);
  const player = playerNamed(game, name);
  if (!player) return;
  if (word === "moved") {
    if (game.tactics && fields[4]) flash(fields[4], pieceOf(player), RISE);
    travel(game, player, fields);
  } else if (word === "caught") {
    const flight = [on(game, Number(fields[1])), { ...on(game, player.square), rotate: "-2turn" }];
    pieceOf(player)?.animate(flight, { duration: KNOCK_MS, delay: tripMs, fill: "backwards", easing: "ease-out" });
    flash("hit", tileAt(fields[1]), BURST, tripMs);
    shakeBoard();
  } else if (word === "blocked") {
    flash("shield", tileAt(player.square), BURST, tripMs);
  } else if (word === "stunned") {
    flash("anvil", tileAt(player.square), FALL, tripMs);
    shakeBoard();
  } else if (word === "over") {
    flash("crown", tileAt(player.square), BURST, tripMs);
  }
}

onFrame((frame) => {
  const { room } = state;
  if (!room?.game || room.catchingUp) return;
  const [word, name] = frame;
  animate(room.game, frame);
  if (["caught", "stunned"].includes(word) && isMe(name)) buzz(80, 40, 160);
  if (word !== "over" || !name) return;
  // The pause also keeps a last grab from landing on a button of the result.
  celebrating = true;
  setTimeout(() => {
    celebrating = false;
    changed();
  }, CELEBRATION_MS);
});
