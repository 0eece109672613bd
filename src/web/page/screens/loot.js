// The loot, as one pile for each item. A pile never moves, so a late tap cannot claim something else.

import { bagWeight } from "../model/game.js";
import { myPlayer } from "../model/model.js";
import { request } from "../model/requests.js";
import { ITEM_USES, count, goods } from "../model/words.js";
import { art, h } from "../ui/dom.js";

/** @type {(m: Model, game: Game, item: string, index: number) => Tag} */
function pile(m, game, item, index) {
  const me = m.room && myPlayer(m, game);
  const lying = [...game.drops.values()].filter((drop) => drop.item === item && !drop.owner);
  lying.sort((one, other) => other.quantity - one.quantity);
  const fitting = lying.find((drop) => !me || bagWeight(game, me) + drop.weight <= game.capacity);
  // The drop that the server would judge.
  const drop = fitting ?? lying.at(-1);
  const facts = drop ?? game.units.get(item);
  const [brief, use] = (game.tactics && ITEM_USES.get(item)) || [item];
  const label = drop
    ? `Claim ${goods(drop)} of ${drop.weight} kg, worth ${drop.value} gold. `
      + `The pile has ${count(lying.length, "drop")}.`
    : `No ${item} is here.`;
  const props = {
    id: `pile-${item}`,
    title: `${label}${use ? ` The ${item} ${use}.` : ""}`,
    "aria-keyshortcuts": String(index + 1),
    "data-means": item,
    "data-empty": !drop,
    "data-blocked": Boolean(drop && (!fitting || me?.hasGrabbed)),
    disabled: !me || game.over,
    onclick: (/** @type {Model} */ m) => drop && request(m, "claim", [`claim#${item}`]),
  };
  const seen = { "aria-hidden": true };
  return h("button.pile", props,
    h("span.heap", seen, art(item), h("b", {}, String(lying.length))),
    h("span.use", seen, drop && !fitting ? "heavy" : brief),
    h("span.facts", seen, facts && [h("span", {}, `${facts.weight} kg`), h("span", {}, `${facts.value} gold`)]),
    h("span.unseen", {}, label));
}

/** @type {(m: Model, game: Game) => string} */
function grabNote(m, game) {
  const me = m.room && !game.over && myPlayer(m, game);
  if (!me) return "Loot";
  if (!game.tactics) return "Tap a pile to claim";
  if (!me.hasGrabbed) return "You have your grab";
  return game.firstEdition ? "Grab after any move" : "Grab after you move";
}

/** @type {(m: Model, game: Game) => Tag} */
export const lootTray = (m, game) =>
  h("section.tray", { "aria-label": "Loot" },
    [...ITEM_USES.keys()].map((item, index) => pile(m, game, item, index)),
    h("p.grab", { "data-used": myPlayer(m, game)?.hasGrabbed }, grabNote(m, game)));
