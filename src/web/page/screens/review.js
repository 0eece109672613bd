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

/** The move that was played, and the better one if there was one.
 * @type {(played: Move, better?: Move) => {move: Move, mark: string}[]} */
export const choices = (played, better) =>
  (better ? [{ move: played, mark: "✗" }, { move: better, mark: "✓" }] : [{ move: played, mark: "✓" }]);

const sign = (/** @type {string} */ mark) => h("b.mark", { "data-right": mark === "✓" }, mark);

/** @type {(all: ReturnType<choices>, to: number, centre: Props) => Tag} */
export const markedSquare = (all, to, centre) =>
  h("div.marks", { key: to, vars: centre }, all.filter(({ move }) => move.to === to).map(({ mark }) => sign(mark)));

/** @type {(game: Game, dice: number[], all: ReturnType<choices>) => Tag} */
export const choiceList = (game, dice, all) =>
  h("section.choices", {},
    h("span", {}, dice.map(die)),
    h("ul", {}, all.map(({ move, mark }) => h("li", {}, sign(mark), h("span", {}, describeMove(game, move))))));
