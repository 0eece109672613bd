// Watching a past game again, a move at a time.

import { board } from "./board.js";
import { logPanel, newsLine, note } from "./commentary.js";
import { button, h } from "./dom.js";
import { animate } from "./effects.js";
import { foldGame, newGame } from "./game.js";
import { lootTray } from "./loot.js";
import { playerStrip } from "./players.js";
import { resultCard } from "./result.js";
import { onFrame, request } from "./session.js";
import { iconButton } from "./sheet.js";
import { changed, showSheet, state } from "./state.js";

/** @import { Game } from "./game.js" */

const STEP_MS = 1100;

/** The frames of the game, in groups that each begin with a move or a claim. @type {string[][][]} */
let steps = [];
let stepsShown = 0;
/** @type {Game | undefined} */
let game;
let timer = 0;

export const isReplaying = () => Boolean(game);
export const openReplay = (/** @type {string} */ id) => request(`replay#${id}`);

export function closeReplay() {
  game = undefined;
  setPlaying(false);
}

onFrame((frame) => {
  const [word, list] = frame;
  if (word === "room") closeReplay();
  if (state.room || game) return;
  if (word === "end" && list === "replay") {
    showSheet();
    rewindTo(1);
    setPlaying(true);
  } else if (word === "start") {
    steps = [[frame]];
  } else if (word === "moved" || word === "claimed") {
    steps.push([frame]);
  } else {
    steps.at(-1)?.push(frame);
  }
});

function setPlaying(/** @type {boolean} */ playing) {
  clearInterval(timer);
  timer = playing ? setInterval(stepForward, STEP_MS) : 0;
  changed();
}

function rewindTo(/** @type {number} */ step) {
  game = newGame(steps[0][0], []);
  for (const frame of steps.slice(0, step).flat()) {
    foldGame(game, frame);
    note(game, frame);
  }
  stepsShown = step;
}

function stepForward() {
  if (!game || stepsShown === steps.length) return setPlaying(false);
  for (const frame of steps[stepsShown++]) {
    foldGame(game, frame);
    note(game, frame);
    animate(game, frame);
  }
  changed();
}

function openResult() {
  rewindTo(steps.length);
  showSheet({ title: "Result", body: () => game && resultCard(game) });
}

export function replayScreen() {
  if (!game) return undefined;
  const paused = (/** @type {() => void} */ action) => () => {
    action();
    setPlaying(false);
  };
  return h("main.table", {},
    h("header.bar", {},
      h("h1", {}, h("span", {}, "Replay"), h("small", {}, `Step ${stepsShown} of ${steps.length}`)),
      iconButton("close", "Close the replay", closeReplay)),
    playerStrip(game),
    board(game),
    newsLine(game),
    h("div.hand", {},
      button("Back", paused(() => rewindTo(Math.max(1, stepsShown - 1))), { "aria-keyshortcuts": "ArrowLeft" }),
      button(timer ? "Pause" : "Play", () => setPlaying(!timer)),
      button("Next", paused(stepForward), { "aria-keyshortcuts": "ArrowRight" }),
      button("Result", paused(openResult))),
    lootTray(game),
    h("div.side", {}, logPanel(game)));
}
