// What decided a game, picked out of the server's verdict on each move.

import { t } from "./language.js";
import { closeSheet } from "./model.js";
import { openReplay, seek } from "./replay.js";
import { about, describeMoved } from "./words.js";

/** Less luck than this, in tenths of a square, is not worth naming. */
const NOTABLE_LUCK = 10;
const HITS = ["caught", "stunned", "blocked"];

/** @type {(m: Model, game: Game) => Verdict[]} */
const verdictsOn = ({ review }, game) => (review?.id === game.id ? review.verdicts : []);

/** @type {(verdicts: Verdict[], measure: (verdict: Verdict) => number) => Verdict | undefined} */
const greatest = (verdicts, measure) => [...verdicts].sort((one, other) => measure(one) - measure(other)).at(-1);

/** The `moved` frame of a move, and those that follow it. @type {(game: Game, number: number) => Frame[]} */
function framesFrom({ frames }, number) {
  return frames.slice(frames.indexOf(frames.filter(([word]) => word === "moved")[number]));
}

/** @type {(game: Game, number: number) => Move} */
function movePlayed(game, number) {
  const [[, , steps, , to, fired, item], ...later] = framesFrom(game, number);
  const hits = later.slice(0, later.findIndex(([word]) => !HITS.includes(word)));
  return { steps: Number(steps), item, to: Number(to), fired, victims: [...new Set(hits.map(([, name]) => name))] };
}

/** The places of a sentence about some luck or loss. */
const amount = (/** @type {number} */ tenths) => ({
  luck: Math.abs(tenths) < NOTABLE_LUCK ? "even" : tenths > 0 ? "good" : "bad",
  squares: (Math.abs(tenths) / 10).toFixed(1),
});

const way = (/** @type {Move} */ { steps, item }) =>
  (item ? t("review-item-way", { steps, item }) : t("review-plain-way", { steps }));

/** A hit says more than the move that made it. @type {(m: Model, game: Game, number: number) => string} */
function headline(m, game, number) {
  const [[, ...moved], [word, name, other, square]] = framesFrom(game, number);
  if (word === "caught") return t("event-caught", { ...about(m, name, other), square });
  return word === "stunned" ? t("event-stunned", about(m, name, other)) : describeMoved(m, game, moved);
}

/** Up to three sentences, each with the number of the move that it is about.
 * @type {(m: Model, game: Game) => {text: string, number?: number}[]} */
export function summary(m, game) {
  const verdicts = verdictsOn(m, game);
  const own = verdicts.filter(({ name }) => name === m.me);
  const total = own.reduce((sum, { luck }) => sum + luck, 0);
  // The last move only ends the game.
  const turn = greatest(game.winner ? verdicts.slice(0, -1) : [],
    ({ name, luck, loss }) => (name === game.winner ? luck - loss : loss - luck));
  const roll = greatest(own, ({ luck }) => luck * Math.sign(total));
  const worst = greatest(own, ({ loss }) => loss);
  const costliest = worst?.better && {
    number: worst.number,
    text: t("review-costliest", {
      ...amount(worst.loss),
      move: worst.number + 1,
      played: way(movePlayed(game, worst.number)),
      better: way(worst.better),
    }),
  };
  const event = turn ? headline(m, game, turn.number) : "";
  const cause = !turn || turn.loss > Math.abs(turn.luck) ? "choice" : amount(turn.luck).luck;
  return [
    turn && { number: turn.number, text: t("review-turning-point", { move: turn.number + 1, cause, event }) },
    roll && { number: roll.number, text: t("review-luck", amount(total)) },
    worst && (costliest ?? { text: t("review-flawless") }),
  ].filter((line) => line !== undefined);
}

/** Stops the replay just before that move. @type {(m: Model, game: Game, number: number) => void} */
export function showMove(m, game, number) {
  closeSheet(m);
  if (!m.replay) openReplay(m, game.frames);
  const moves = m.replay?.steps.flatMap(([[word]], step) => (word === "moved" ? [step] : []));
  seek(m, moves?.[number] ?? 1);
  if (m.replay) m.replay.asked = number;
}

/** While a replay stands before a costly move, or the one that was asked for. Other steps tell what has happened.
 * @type {(m: Model, replay: Replay) => {text: string, dice: number[], played: Move, better?: Move} | undefined} */
export function nextMove(m, { steps, shown, game, whole, nextAt, asked }) {
  const verdict = !nextAt && steps[shown]?.[0][0] === "moved" && verdictsOn(m, whole)[game.rolls.length];
  if (!verdict || !(verdict.better || verdict.number === asked)) return undefined;
  const { number, name, luck, loss, better } = verdict;
  const text = better
    ? t("review-choice", { ...amount(loss), move: number + 1, name })
    : t("review-roll", { ...amount(luck), move: number + 1, name });
  return { text, dice: whole.rolls[number], played: movePlayed(whole, number), better };
}
