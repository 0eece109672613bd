// Who is racing, and what each of them carries.

import { art, face, h } from "./dom.js";
import { itemGuide } from "./help.js";
import { isMe, memberNamed, showSheet, state } from "./state.js";
import { count, listed } from "./words.js";

/**
 * @import { Game, Player } from "./game.js"
 */

function describeBag(/** @type {Player} */ { bag }) {
  const stacks = [...bag].map(([item, quantity]) => count(quantity, item));
  return stacks.length ? `The bag holds ${listed(stacks)}.` : "The bag is empty.";
}

export const bagPictures = (/** @type {Player} */ player) =>
  h("span.bag", { role: "img", "aria-label": describeBag(player), title: describeBag(player) },
    [...player.bag].map(([item, quantity]) => [art(item), quantity > 1 && h("i", {}, String(quantity))]));

function condition(/** @type {Player} */ player) {
  if (player.resigned) return "resigned";
  if (state.room && memberNamed(state.room, player.name)?.away) return "away";
  return player.resting ? "resting" : "";
}

export function playerStrip(/** @type {Game} */ game) {
  const chip = (/** @type {Player} */ player) =>
    h("li.player", {
      id: `player-${player.look}`,
      "aria-current": state.room?.turn?.name === player.name,
      "data-me": isMe(player.name),
    },
    face(player.look),
    h("b", {}, player.name),
    h("span.unseen", {}, ` is on square ${player.square}.`),
    bagPictures(player),
    condition(player) && h("em", {}, condition(player)));
  const vars = { across: Math.min(game.players.length, 4) };
  return h("ol.players", { "aria-label": "Players", vars }, game.players.map(chip));
}

/** @type {(game: Game, player: Player) => void} */
export function openBag(game, player) {
  const body = () => [
    h("p", {}, describeBag(player), " What is in it at the end becomes gold."),
    game.tactics && itemGuide([...player.bag.keys()]),
  ];
  showSheet({ title: "Your bag", body });
}
