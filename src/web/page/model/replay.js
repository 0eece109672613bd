// A past game, a step at a time. Each step begins with a move or a claim.

import { foldGame, newGame } from "./game.js";

const STEP_MS = 1100;

/** @type {(m: Model, frames: Frame[]) => void} */
export function openReplay(m, frames) {
  /** @type {Frame[][]} */
  const steps = [];
  for (const frame of frames) {
    if (["start", "moved", "claimed"].includes(frame[0])) steps.push([]);
    steps.at(-1)?.push(frame);
  }
  if (!steps.length) return;
  const [game, whole] = [1, steps.length].map((count) => gameAfter(m, steps, count));
  m.replay = { steps, shown: 1, game, whole, nextAt: m.now + STEP_MS };
}

/** @type {(m: Model, steps: Frame[][], count: number) => Game} */
function gameAfter(m, steps, count) {
  const game = newGame(steps[0][0], new Map(m.room?.game?.players.map(({ name, look }) => [name, look])));
  for (const frame of steps.slice(0, count).flat()) foldGame(game, frame);
  return game;
}

/** Pauses there. @type {(m: Model, step: number) => void} */
export function seek(m, step) {
  const { replay } = m;
  if (!replay) return;
  replay.shown = Math.min(Math.max(1, step), replay.steps.length);
  Object.assign(replay, { game: gameAfter(m, replay.steps, replay.shown), nextAt: undefined });
}

/** @type {(m: Model, playOn: boolean) => void} */
export function stepForward(m, playOn) {
  const { replay } = m;
  if (!replay) return;
  const step = replay.steps[replay.shown];
  for (const frame of step ?? []) {
    foldGame(replay.game, frame);
    m.effects.push({ kind: "show", frame });
  }
  if (step) replay.shown++;
  replay.nextAt = step && playOn ? m.now + STEP_MS : undefined;
}
