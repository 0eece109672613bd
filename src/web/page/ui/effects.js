// Movement. The screen always holds the final state, and these animations only lead the eye there.

import { playerNamed } from "../model/game.js";
import { art, byId, h, render } from "./dom.js";

const HOP_MS = 110;
const LONGEST_TRIP_MS = 700;
const KNOCK_MS = 600;
const BURST = [{ scale: 0.4, opacity: 1 }, { scale: 2.2, opacity: 1 }, { scale: 2.6, opacity: 0 }];
const RISE = [{ opacity: 1 }, { opacity: 1, scale: 1.6, translate: "0 -40px" }, { opacity: 0, translate: "0 -60px" }];
const FALL = [
  { opacity: 1, scale: 2, translate: "0 -140px" },
  { opacity: 1, translate: "0 -10px", offset: 0.4 },
  { opacity: 0 },
];

const pieceOf = (/** @type {Player} */ player) => document.getElementById(`piece-${player.look}`);

/** @type {(square: number | string) => HTMLElement | null} */
const tileAt = (square) => document.querySelector(`[data-square="${Number(square)}"]`);

/** A keyframe that puts a piece on a square. @type {(square: number | string) => Keyframe} */
function on(square) {
  const [left, top] = ["--x", "--y"].map((part) => `${tileAt(square)?.style.getPropertyValue(part) || 0}%`);
  return { left, top };
}

/** Returns how long it takes. @type {(game: Game, player: Player, fields: string[]) => number} */
function travel(game, player, [steps, from, to]) {
  const path = Array.from({ length: Number(steps) + 1 }, (_, step) => Math.min(Number(from) + step, game.board.length));
  // A Jump or a Back is one long leap from where the piece first landed.
  if (path.at(-1) !== Number(to)) path.push(path[path.length - 1], Number(to));
  const hops = Math.max(1, path.length - 1);
  const tripMs = Math.min(hops * HOP_MS, LONGEST_TRIP_MS);
  const piece = pieceOf(player);
  piece?.animate(path.map(on), tripMs);
  const hop = { transform: ["none", "translateY(-35%) scale(1.15)", "none"] };
  piece?.animate(hop, { duration: tripMs / hops, iterations: hops });
  return tripMs;
}

/** Shows a picture over an element, and plays the keyframes on it.
 * @type {(picture: string, over: Element | null, keyframes: Keyframe[], delay?: number) => void} */
function flash(picture, over, keyframes, delay = 0) {
  if (!over) return;
  const { x, y, width, height } = over.getBoundingClientRect();
  const holder = byId("effects").appendChild(document.createElement("div"));
  const vars = { left: `${x + width / 2}px`, top: `${y + height / 2}px` };
  render(holder, h("div.flash", { vars }, art(picture)), () => {});
  const animation = holder.children[0].animate(keyframes, { duration: KNOCK_MS, delay, easing: "ease-out" });
  animation.onfinish = () => holder.remove();
}

function shakeBoard(/** @type {number} */ delay) {
  const shake = { translate: ["0 0", "-6px 3px", "5px -3px", "-3px 1px", "0 0"] };
  document.querySelector(".ground")?.animate(shake, { duration: 280, delay });
}

/** @type {(game: Game, id: string) => void} */
function flyToOwner(game, id) {
  const drop = game.drops.get(id);
  const owner = drop && playerNamed(game, drop.owner);
  const source = document.getElementById(`pile-${drop?.item}`);
  const target = owner && document.getElementById(`player-${owner.look}`);
  if (!drop || !source || !target) return;
  const [from, to] = [source, target].map((element) => element.getBoundingClientRect());
  const translate = `${to.x - from.x}px ${to.y - from.y}px`;
  flash(drop.item, source, [{ opacity: 1, scale: 1.3 }, { opacity: 1, scale: 0.5, translate }]);
}

/** Plays the frames that the model has just taken in. */
export function animate(/** @type {Model} */ m) {
  const game = m.room?.game ?? m.replay?.game;
  if (!game || matchMedia("(prefers-reduced-motion: reduce)").matches || document.hidden) return;
  // What a move causes waits for it to land.
  let tripMs = 0;
  for (const [word, name, ...fields] of m.effects.flatMap((effect) => (effect.kind === "show" ? [effect.frame] : []))) {
    const player = playerNamed(game, name);
    if (word === "claimed") flyToOwner(game, name);
    if (word === "drop") flash(fields[1], tileAt(fields[6]), RISE, tripMs);
    if (!player) continue;
    if (word === "moved") {
      if (game.tactics && fields[4]) flash(fields[4], pieceOf(player), RISE);
      tripMs = travel(game, player, fields);
    } else if (word === "caught") {
      const flight = [on(fields[1]), { ...on(player.square), rotate: "-2turn" }];
      pieceOf(player)?.animate(flight, { duration: KNOCK_MS, delay: tripMs, fill: "backwards", easing: "ease-out" });
      flash("hit", tileAt(fields[1]), BURST, tripMs);
      shakeBoard(tripMs);
    } else if (word === "blocked") {
      flash("shield", tileAt(player.square), BURST, tripMs);
    } else if (word === "stunned") {
      flash("anvil", tileAt(player.square), FALL, tripMs);
      shakeBoard(tripMs);
    } else if (word === "over") {
      flash("crown", tileAt(player.square), BURST, tripMs);
    }
  }
}
