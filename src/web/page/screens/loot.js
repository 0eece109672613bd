// The loot, as one pile for each item. A pile never moves, so a late tap cannot claim something else.

import { bagWeight } from "../model/game.js";
import { sentences, t } from "../model/language.js";
import { isMyTurn, myPlayer } from "../model/model.js";
import { request } from "../model/requests.js";
import { ITEMS, goods } from "../model/words.js";
import { art, h } from "../ui/dom.js";

/** In a daily race, a grab must wait for its owner's turn. */
const awaitsTurn = (/** @type {Model} */ m) => Boolean(m.room?.daily) && !m.replay && !isMyTurn(m);

/** @type {(m: Model, game: Game, item: string, index: number) => Tag} */
function pile(m, game, item, index) {
  const me = m.replay ? undefined : myPlayer(m, game);
  const lying = [...game.drops.values()].filter((drop) => drop.item === item && !drop.owner);
  lying.sort((one, other) => other.quantity - one.quantity);
  const fitting = lying.find((drop) => !me || bagWeight(game, me) + drop.weight <= game.capacity);
  // The drop that the server would judge.
  const drop = fitting ?? lying.at(-1);
  const facts = drop ?? game.units.get(item);
  const caption = game.tactics ? t("item-caption", { item }) : t("item-name", { item });
  const label = drop
    ? t("page-pile", { ...goods(drop), weight: drop.weight, gold: drop.value, drops: lying.length })
    : t("page-empty-pile", { item });
  const props = {
    id: `pile-${item}`,
    title: sentences(label, game.tactics && t("item-explained", { item })),
    "aria-keyshortcuts": String(index + 1),
    "data-means": item,
    "data-empty": !drop,
    "data-blocked": Boolean(drop && (!fitting || me?.hasGrabbed || awaitsTurn(m))),
    disabled: !me || game.over,
    onclick: (/** @type {Model} */ m) => drop && request(m, "claim", [`claim#${item}`]),
  };
  const seen = { "aria-hidden": true };
  return h("button.pile", props,
    h("span.heap", seen, art(item), h("b", {}, String(lying.length))),
    h("span.use", seen, drop && !fitting ? t("page-heavy") : caption),
    h("span.facts", seen, facts && [
      h("span", {}, t("count-kilograms", { weight: facts.weight })),
      h("span", {}, t("count-gold", { gold: facts.value })),
    ]),
    h("span.unseen", {}, label));
}

/** @type {(m: Model, game: Game) => string} */
function grabNote(m, game) {
  const me = !m.replay && !game.over && myPlayer(m, game);
  if (!me) return t("title-loot");
  if (!game.tactics) return t("page-grab-freely");
  if (awaitsTurn(m)) return t("daily-grab-on-turn");
  if (!me.hasGrabbed) return t("page-grab-ready");
  return game.firstEdition ? t("page-grab-after-any-move") : t("page-grab-after-own-move");
}

/** @type {(m: Model, game: Game) => Tag} */
export const lootTray = (m, game) =>
  h("section.tray", { "aria-label": t("title-loot") },
    ITEMS.map((item, index) => pile(m, game, item, index)),
    h("p.grab", { "data-used": myPlayer(m, game)?.hasGrabbed }, grabNote(m, game)));
