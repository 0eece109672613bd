// Checking that the dice were settled before the game began.

// A browser's own SHA-256 is there only over https, and the link that a host shows is plain http.
import { sha256 } from "../vendor/sha256.js";
import { t } from "./language.js";
import { myPlayer } from "./model.js";

/** The largest multiple of six that a byte holds. */
const FAIR_BYTES = 252;

const hashOf = (/** @type {string} */ text) => [...sha256(new TextEncoder().encode(text))];

/** @type {(seed: string, number: number) => number} */
function dieOf(seed, number) {
  const byte = hashOf(`${seed}:${number}`).find((each) => each < FAIR_BYTES) ?? 0;
  return (byte % 6) + 1;
}

/** For a finished game. @type {(m: Model, game: Game) => string} */
export function describeFairness(m, game) {
  const { commitment, seed, diceShown } = game;
  // Only a room of classic clients goes without a commitment, and this page is none of them.
  if (!commitment) return myPlayer(m, game) ? t("fairness-no-commitment") : t("fairness-own-dice");
  const hash = hashOf(seed).map((byte) => byte.toString(16).padStart(2, "0")).join("");
  if (hash !== commitment) return t("fairness-changed-seed");
  const isFair = Object.values(diceShown).every(([move, dice]) =>
    dice.every((pips, index) => pips === dieOf(seed, move * dice.length + index)));
  return isFair ? t("fairness-fair") : t("fairness-changed-dice");
}
