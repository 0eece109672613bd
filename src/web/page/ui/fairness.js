// Checking that the dice were settled before the game began.

/** The largest multiple of six that a byte holds. */
const FAIR_BYTES = 252;

const sha256 = async (/** @type {string} */ text) =>
  [...new Uint8Array(await crypto.subtle.digest("SHA-256", new TextEncoder().encode(text)))];

/** @type {(seed: string, number: number) => Promise<number>} */
async function dieOf(seed, number) {
  const byte = (await sha256(`${seed}:${number}`)).find((each) => each < FAIR_BYTES) ?? 0;
  return (byte % 6) + 1;
}

async function check(/** @type {Game} */ { commitment, seed, diceShown }) {
  if (!commitment) return "The players brought their own dice, which cannot be checked.";
  if (!crypto.subtle) return "The dice were not checked, because a browser can only do that over https.";
  const hash = (await sha256(seed)).map((byte) => byte.toString(16).padStart(2, "0")).join("");
  if (hash !== commitment) return "This was NOT a fair game: the server changed its seed.";
  for (const [move, dice] of Object.values(diceShown)) {
    for (const [index, pips] of dice.entries()) {
      const expected = await dieOf(seed, move * dice.length + index);
      if (pips !== expected) return `This was NOT a fair game: the server changed the dice of move ${move + 1}.`;
    }
  }
  return "The dice were fair: they were drawn before the game, and nobody changed them.";
}

/** Starts the check of a finished game that is on show. @type {(m: Model, dispatch: Dispatch) => void} */
export function checkDice(m, dispatch) {
  const shown = (/** @type {Model} */ m) => m.room?.game ?? m.replay?.game;
  const game = shown(m);
  if (!game?.over || game.fairness) return;
  const say = (/** @type {string} */ fairness) => dispatch((m) => {
    const now = shown(m);
    if (now?.id === game.id && now.over) now.fairness = fairness;
  });
  say("The dice are being checked.");
  check(game).then(say);
}
