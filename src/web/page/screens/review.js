// What decided a game: three lines on its result, and both choices on the replay's board.

import { t } from "../model/language.js";
import { showMove, summary } from "../model/review.js";
import { describeMove } from "../model/words.js";
import { art, die, h } from "../ui/dom.js";

const PICTURES = [art("hit"), die(5), art("back")];

/** @type {(m: Model, game: Game) => Child} */
export function reviewLines(m, game) {
  const lines = summary(m, game);
  return lines.length > 0 && h("div.review", { role: "group", "aria-label": t("page-review") },
    lines.map(({ text, number }, index) => {
      const content = [PICTURES.at(index - lines.length), h("span", {}, text)];
      if (number === undefined) return h("p.move", {}, content);
      return h("button.button.move", { onclick: (/** @type {Model} */ m) => showMove(m, game, number) }, content);
    }));
}

const SIGNS = { worse: "✗", better: "✓", played: "➜" };

/** The move that was played, and the better one if there was one. A move without one need not have been the best.
 * @type {(played: Move, better?: Move) => {move: Move, kind: keyof SIGNS}[]} */
export const choices = (played, better) =>
  (better ? [{ move: played, kind: "worse" }, { move: better, kind: "better" }] : [{ move: played, kind: "played" }]);

const sign = (/** @type {keyof SIGNS} */ kind) => h("b.mark", { "data-choice": kind }, SIGNS[kind]);

/** @type {(all: ReturnType<choices>, to: number, centre: Props) => Tag} */
export function markedSquare(all, to, centre) {
  const kinds = all.filter(({ move }) => move.to === to).map(({ kind }) => kind);
  return h("div.marks", { key: to, vars: centre, "data-choice": kinds.at(-1) }, h("span", {}, kinds.map(sign)));
}

/** @type {(game: Game, dice: number[], all: ReturnType<choices>) => Tag} */
export const choiceList = (game, dice, all) =>
  h("section.choices", {},
    h("span", {}, dice.map(die)),
    h("ul", {}, all.map(({ move, kind }) => h("li", {}, sign(kind), h("span", {}, describeMove(game, move))))));
