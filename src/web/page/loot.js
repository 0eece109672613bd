// The tray of drops. A drop keeps its place until it is claimed, and that place then shows who got
// it for a while, so that a late tap never claims something else.

import { art, face, h } from "./dom.js";
import { bagWeight, playerNamed } from "./game.js";
import { send } from "./session.js";
import { changed, myPlayer, state } from "./state.js";
import { ITEM_USES, goods, who } from "./words.js";

/**
 * @import { Tag } from "./dom.js"
 * @import { Drop, Game } from "./game.js"
 * @typedef {{drops: Drop[], clearing: boolean}} Place Equal drops pile up when places run short.
 */

const PLACES = 21;
/** Seven items, of which coins come in three quantities. */
const KINDS = 9;
const KEYED_PLACES = 9;
const SHOW_OWNER_MS = 1500;

/** @type {WeakMap<Game, Place[]>} */
const trays = new WeakMap();

const topOf = (/** @type {Place} */ place) => place.drops.find((drop) => !drop.owner);

function arrange(/** @type {Game} */ game) {
  /** @type {Place[]} */
  const places = trays.get(game) ?? Array.from({ length: PLACES }, () => ({ drops: [], clearing: false }));
  trays.set(game, places);
  for (const drop of game.drops.values()) {
    if (drop.owner || places.some((place) => place.drops.includes(drop))) continue;
    const free = places.filter((place) => !place.drops.length);
    const pile = places.find((place) => topOf(place)?.item === drop.item && topOf(place)?.quantity === drop.quantity);
    // A place is kept for each kind of drop that is not on the tray yet.
    const kindsShown = new Set(places.flatMap((place) => topOf(place) ?? []).map(goods)).size;
    (free.length > KINDS - kindsShown ? free[0] : (pile ?? free[0]))?.drops.push(drop);
  }
  for (const place of places) {
    if (!place.drops.length || topOf(place) || place.clearing) continue;
    place.clearing = true;
    setTimeout(() => {
      Object.assign(place, { drops: [], clearing: false });
      changed();
    }, SHOW_OWNER_MS);
  }
  return places;
}

/** @type {(game: Game, place: Place, index: number) => Tag} */
function drawPlace(game, place, index) {
  const drop = topOf(place);
  if (!drop) {
    const owner = playerNamed(game, place.drops.at(-1)?.owner ?? "");
    return h("div.place", { key: index }, owner && [face(owner.look), h("span.caption", {}, who(owner.name))]);
  }
  const me = state.room && myPlayer(game);
  const heavy = me && bagWeight(game, me) + drop.weight > game.capacity;
  const [brief, use] = (game.tactics && ITEM_USES.get(drop.item)) || [`${drop.value} gold`];
  const title = `Claim ${goods(drop)}, worth ${drop.value} gold.${use ? ` The ${drop.item} ${use}.` : ""}`;
  const piled = place.drops.filter((each) => !each.owner).length;
  const props = {
    key: drop.id,
    id: `drop-${drop.id}`,
    title,
    "aria-keyshortcuts": index < KEYED_PLACES && String(index + 1),
    "data-blocked": heavy || me?.hasGrabbed,
    "data-pile": piled > 1,
    disabled: !me || game.over,
    onclick: () => send(`claim#${drop.id}`),
  };
  return h("div.place", { key: index }, h("button.drop", props,
    art(drop.item),
    h("span.unseen", {}, `Claim the ${drop.item}:`),
    drop.quantity > 1 && h("b", {}, `×${drop.quantity}`),
    h("i", {}, `${drop.weight}kg`),
    h("span.caption", {}, heavy ? "heavy" : brief)));
}

export function lootTray(/** @type {Game} */ game) {
  const places = arrange(game);
  const empty = places.every((place) => !place.drops.length);
  return h("section.tray", { "aria-label": "Loot" },
    places.map((place, index) => drawPlace(game, place, index)),
    empty && h("p", {}, art("chest"), "Chests and catches drop loot here. The first to tap it keeps it."));
}
