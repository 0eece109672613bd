// How to play.

import { ITEM_USES, grabRule } from "../model/words.js";
import { art, die, h } from "../ui/dom.js";

/** @type {(picture: Child, title: string, text: string, kind?: string) => Tag} */
const entry = (picture, title, text, kind) =>
  h("li.entry", {}, h("span.sample", { "data-kind": kind }, picture), h("span", {}, h("b", {}, title), ` ${text}`));

export const itemGuide = (/** @type {string[]} */ items) =>
  h("ul", {}, items.map((item) => entry(art(item), `The ${item}`, `${ITEM_USES.get(item)?.[1] ?? "is worth gold"}.`)));

const body = (/** @type {Model} */ m) => [
  h("ul", {},
    entry(art("finish"), "Reach the flag first", "to win.", "finish"),
    entry(die(4), "Move by one of two dice.",
      "Tap the lit square where you want to end. In simple, you just roll one die."),
    entry(art("hit"), "Land on a rival",
      "to catch them. They fall back 10 squares and spill their best item. "
      + (m.room?.game?.firstEdition ? "" : "Nobody is caught on the blue road, squares 1 to 10. ")
      + "In simple, no square is safe, and they go back to the start."),
    entry(art("bag"), "Tap a pile of loot at any time.",
      `The first to tap gets it, if it fits in their bag. ${grabRule(m.room?.game)} `
      + "In simple, you never have to wait. "
      + "At the end your bag becomes gold, and the winner gets 50 more.")),
  h("h3", {}, "Squares"),
  h("ul", {},
    entry(art("jump"), "Jump", "moves you the same distance again.", "jump"),
    entry(art("back"), "Back", "returns you to where your move began.", "back"),
    entry(art("skip"), "Skip", "makes you miss your next turn.", "skip"),
    entry(art("chest"), "A chest", "drops loot when the first piece reaches or passes it.")),
  h("p", {}, "Only the square that a die brings you to acts, and not the one where a Jump ends."),
  h("h3", {}, "Items"),
  h("p", {}, "In tactics you may spend one item a turn, and give up its gold."),
  itemGuide([...ITEM_USES.keys()]),
  h("h3", {}, "Keys"),
  h("p", {}, "Z and X take a die, and Space takes the one that goes furthest. C, V, B and so on spend an item. ",
    "1 to 7 claim from the piles. T opens the chat, R starts a game or says that you are ready, and Esc leaves."),
];

/** @type {SheetView} */
export const helpSheet = (m) => ({ title: "How to play", body: body(m) });
