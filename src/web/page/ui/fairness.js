// Checking that the dice were settled before the game began.

import { t } from "../model/language.js";
import { myPlayer } from "../model/model.js";

/** The largest multiple of six that a byte holds. */
const FAIR_BYTES = 252;

const sha256 = async (/** @type {string} */ text) =>
  [...new Uint8Array(await crypto.subtle.digest("SHA-256", new TextEncoder().encode(text)))];

/** @type {(seed: string, number: number) => Promise<number>} */
async function dieOf(seed, number) {
  const byte = (await sha256(`${seed}:${number}`)).find((each) => each < FAIR_BYTES) ?? 0;
  return (byte % 6) + 1;
}

/** Only a room of classic clients goes without a commitment, and this page is none of them.
 * @type {(game: Game, hasPlayed: boolean) => Promise<Fairness>} */
async function check({ commitment, seed, diceShown }, hasPlayed) {
  if (!commitment) return hasPlayed ? "no commitment" : "own dice";
  if (!crypto.subtle) return "unchecked";
  const hash = (await sha256(seed)).map((byte) => byte.toString(16).padStart(2, "0")).join("");
  if (hash !== commitment) return "changed seed";
  for (const [move, dice] of Object.values(diceShown)) {
    for (const [index, pips] of dice.entries()) {
      if (pips !== await dieOf(seed, move * dice.length + index)) return "changed dice";
    }
  }
  return "fair";
}

export const describeFairness = (/** @type {Game} */ { fairness }) => ({
  "checking": t("page-dice-checking"),
  "unchecked": t("page-dice-unchecked"),
  "fair": t("fairness-fair"),
  "own dice": t("fairness-own-dice"),
  "no commitment": t("fairness-no-commitment"),
  "changed seed": t("fairness-changed-seed"),
  "changed dice": t("fairness-changed-dice"),
})[fairness ?? "checking"];

/** Starts the check of a finished game that is on show. @type {(m: Model, dispatch: Dispatch) => void} */
export function checkDice(m, dispatch) {
  const shown = (/** @type {Model} */ m) => m.replay?.game ?? m.room?.game;
  const game = shown(m);
  if (!game?.over || game.fairness) return;
  const say = (/** @type {Fairness} */ fairness) => dispatch((m) => {
    const now = shown(m);
    if (now?.id === game.id && now.over) now.fairness = fairness;
  });
  say("checking");
  check(game, Boolean(myPlayer(m, game))).then(say);
}
