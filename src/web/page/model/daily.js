// A device's first try of the daily race, its streak, and the result that it shares.

import { foldGame, newGame, playerNamed } from "./game.js";
import { t } from "./language.js";
import { dayBefore, firstTry, myPlayer } from "./model.js";

const SQUARES = ["🟩", "🟨", "🟥"];
const TURNS_PER_LINE = 10;

/** @type {(whole: Game, me: string) => number[]} */
function placesAfterTurns({ frames }, me) {
  const game = newGame(frames[0]);
  const places = [];
  let isMine = false;
  for (const frame of frames) {
    foldGame(game, frame);
    const isTurn = ["moved", "rested"].includes(frame[0]);
    if (isTurn) isMine = frame[1] === me;
    // A catch follows its move, and belongs to that turn.
    if (!isMine || !(isTurn || frame[0] === "caught")) continue;
    if (!isTurn) places.pop();
    places.push(1 + game.players.filter(({ square }) => square > (playerNamed(game, me)?.square ?? 0)).length);
  }
  return places;
}

/** The room's race as it stands, if the player is in one. @type {(m: Model) => DailyTry | undefined} */
export function thisTry(m) {
  const { room } = m;
  if (!room?.daily || !room.game || !myPlayer(m, room.game)) return undefined;
  const { id, winner } = room.game;
  const outcome = winner ? (winner === m.me ? "won" : "lost") : "left";
  return { ...room.daily, game: `${room.code} ${id}`, outcome, places: placesAfterTurns(room.game, m.me), streak: 1 };
}

export const isFirstTry = (/** @type {Model} */ m) => Boolean(thisTry(m)) && thisTry(m)?.game === firstTry(m)?.game;

/** What the device should hold now, as it is stored. */
export function tryToKeep(/** @type {Model} */ m) {
  const [kept, now] = [firstTry(m), thisTry(m)];
  // A tab that has lost its seat to another holds an older race.
  if (m.stale || m.link !== "online") return m.saved.daily;
  if (!now || (kept && kept.game !== now.game && kept.date >= now.date)) return m.saved.daily;
  if (kept?.game === now.game) now.streak = kept.streak;
  else if (kept?.date === dayBefore(now.date)) now.streak = kept.streak + 1;
  return JSON.stringify(now);
}

export const describeTry = (/** @type {DailyTry} */ { outcome, places, par }) =>
  t("daily-outcome", { outcome, turns: places.length, par });

/** A square for each turn shows the player's place, and nothing of the board or the dice.
 * @type {(m: Model, first: DailyTry) => string} */
export function toShare(m, first) {
  const track = first.places.map((place, turn) =>
    (turn && turn % TURNS_PER_LINE === 0 ? "\n" : "") + SQUARES[place - 1]);
  return [
    `🎲 ${t("daily-share-title", { date: first.date })}`,
    `${first.outcome === "won" ? "🏆 " : ""}${describeTry(first)}`,
    track.join(""),
    first.streak > 1 && `🔥 ${t("daily-streak", { days: first.streak })}`,
    m.publicUrl ? `${m.publicUrl}/` : m.ownUrl,
  ].filter(Boolean).join("\n");
}
