// The running account of a game, and the tips that are only for this player.

import { announce } from "./attention.js";
import { h } from "./dom.js";
import { onFrame } from "./session.js";
import { changed, isMe, state } from "./state.js";
import { ITEM_USES, describeEvent, goods, grabRule } from "./words.js";

/** @import { Game } from "./game.js" */

const TIP_MS = 3500;
const LINES_SHOWN = 30;

/** @type {WeakMap<Game, string[]>} */
const logs = new WeakMap();
let tip = "";
let tipTimer = 0;

/** Returns the sentence for the frame, if it has one. @type {(game: Game, frame: string[]) => string} */
export function note(game, frame) {
  const sentence = describeEvent(game, frame);
  if (sentence) logs.set(game, [...(logs.get(game) ?? []), sentence]);
  return sentence;
}

function showTip(/** @type {string} */ sentence) {
  tip = sentence;
  clearTimeout(tipTimer);
  if (sentence) {
    announce(sentence);
    tipTimer = setTimeout(() => showTip(""), TIP_MS);
  }
  changed();
}

/** @type {(game: Game, frame: string[]) => string | undefined} */
function tipFor(game, [word, id, ...fields]) {
  const drop = game.drops.get(id);
  if (!drop) return;
  if (word === "claimed" && isMe(drop.owner)) {
    const use = game.tactics ? ITEM_USES.get(drop.item)?.[1] : undefined;
    const worth = use ? `${drop.quantity > 1 ? "Each" : "It"} ${use}.` : `That is worth ${drop.value} gold.`;
    return `You got ${goods(drop)}! ${worth}`;
  }
  if (word !== "rejected") return;
  const [why, owner] = fields;
  if (why === "overweight") return `Your bag has no room for ${goods(drop)} of ${drop.weight} kg.`;
  if (why === "one_per_move") return grabRule(game);
  if (why === "already_claimed" && !isMe(owner)) return `${owner} was faster, and got ${goods(drop)}.`;
}

onFrame((frame) => {
  const { room } = state;
  if (!room?.game) return;
  const sentence = note(room.game, frame);
  if (room.catchingUp) return;
  const hitMe = ["caught", "stunned", "blocked"].includes(frame[0]) && isMe(frame[1]);
  const personal = hitMe ? sentence : tipFor(room.game, frame);
  if (personal) showTip(personal);
  else if (sentence) announce(sentence);
  if (frame[0] === "drop") {
    const drop = room.game.drops.get(frame[1]);
    if (drop) announce(`There is loot to claim: ${goods(drop)}.`);
  }
});

/** The latest news. A tip comes first, and then advice.
 * @type {(game: Game, advice?: string) => import("./dom.js").Tag} */
export function newsLine(game, advice = "") {
  const personal = tip || advice;
  return h("p.news", { "data-personal": Boolean(personal) }, personal || logs.get(game)?.at(-1));
}

export function logPanel(/** @type {Game} */ game) {
  const newestFirst = (logs.get(game) ?? []).slice(-LINES_SHOWN).reverse();
  return h("ol.log", { "aria-label": "What happened" }, newestFirst.map((line) => h("li", {}, line)));
}
