// Watching a past game again.

import { sentences, t } from "../model/language.js";
import { openSheet } from "../model/model.js";
import { seek, stepForward } from "../model/replay.js";
import { nextMove } from "../model/review.js";
import { describeEvent } from "../model/words.js";
import { button, h } from "../ui/dom.js";
import { iconButton } from "../ui/sheet.js";
import { board } from "./board.js";
import { lootTray } from "./loot.js";
import { playerStrip } from "./players.js";
import { resultCard } from "./result.js";
import { choiceList, choices, markedSquare } from "./review.js";
import { logPanel, newsButton } from "./table.js";

/** @type {SheetView} */
export const replayResultSheet = (m) => ({ title: t("page-result"), body: m.replay && resultCard(m, m.replay.game) });

function openResult(/** @type {Model} */ m) {
  seek(m, Infinity);
  openSheet(m, "result");
}

/** All that happened in the latest step. @type {(m: Model, replay: Replay) => string} */
function describeStep(m, { game, steps, shown }) {
  const first = Math.max(0, game.log.indexOf(steps[shown - 1][0]));
  return sentences(...[...game.log.keys()].slice(first).map((index) => describeEvent(m, game, index)));
}

/** @type {(m: Model, replay: Replay) => Tag} */
export function replayScreen(m, replay) {
  const { game, shown, steps, nextAt } = replay;
  const next = nextMove(m, replay);
  const marked = next ? choices(next.played, next.better) : [];
  const step = (/** @type {string} */ key) => ({ "aria-keyshortcuts": key, "data-repeats": true });
  return h("main.table", {},
    h("header.bar", {},
      h("h1", {},
        h("span", {}, t("title-replay")),
        h("small", {}, t("page-replay-step", { step: shown, steps: steps.length }))),
      iconButton("close", t("page-replay-close"), (m) => (m.replay = undefined))),
    playerStrip(m, game),
    board(m, game, marked.map(({ move }) => move), (to, centre) => markedSquare(marked, to, centre)),
    newsButton(next?.text ?? describeStep(m, replay), Boolean(next?.better)),
    h("div.hand", {},
      button(t("page-replay-back"), (m) => seek(m, shown - 1), step("ArrowLeft")),
      button(nextAt ? t("page-replay-pause") : t("page-replay-play"),
        (m) => (nextAt ? seek(m, shown) : stepForward(m, true))),
      button(t("page-replay-next"), (m) => stepForward(m, false), step("ArrowRight")),
      button(t("page-result"), openResult)),
    lootTray(m, game),
    next && choiceList(game, next.dice, marked),
    h("div.side", {}, logPanel(m, game)));
}
