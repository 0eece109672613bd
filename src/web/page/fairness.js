// Checking that the dice were fixed before the game began.

import { changed } from "./state.js";

/** @import { Game } from "./game.js" */

/** The largest multiple of six that a byte holds. */
const FAIR_BYTES = 252;

/** @type {WeakMap<Game, string>} */
const verdicts = new WeakMap();

const sha256 = async (/** @type {string} */ text) =>
  [...new Uint8Array(await crypto.subtle.digest("SHA-256", new TextEncoder().encode(text)))];

/** @type {(seed: string, number: number) => Promise<number>} */
async function dieOf(seed, number) {
  const byte = (await sha256(`${seed}:${number}`)).find((each) => each < FAIR_BYTES) ?? 0;
  return (byte % 6) + 1;
}

async function check(/** @type {Game} */ { commitment, seed, diceShown }) {
  if (!commitment) return "The dice were not fixed in advance, so they cannot be checked.";
  if (!crypto.subtle) return "The dice were not checked, because a browser can only do that over https.";
  const hash = (await sha256(seed)).map((byte) => byte.toString(16).padStart(2, "0")).join("");
  if (hash !== commitment) return "This was NOT a fair game: the server changed its seed.";
  for (const [move, dice] of diceShown) {
    for (const [index, pips] of dice.entries()) {
      const expected = await dieOf(seed, move * dice.length + index);
      if (pips !== expected) return `This was NOT a fair game: the server changed the dice of move ${move + 1}.`;
    }
  }
  return "The dice were fair: every roll was fixed before the game began.";
}

/** A sentence about a finished game. The first call starts the check. */
export function fairness(/** @type {Game} */ game) {
  if (!verdicts.has(game)) {
    verdicts.set(game, "The dice are being checked.");
    check(game).then((verdict) => {
      verdicts.set(game, verdict);
      changed();
    });
  }
  return verdicts.get(game);
}
