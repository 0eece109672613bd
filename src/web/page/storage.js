// What the browser remembers. With storage blocked, it lasts as long as the page.

/** @type {Map<string, string>} */
const unsaved = new Map();

export function recall(/** @type {string} */ name) {
  try {
    return unsaved.get(name) ?? localStorage.getItem(`lootrace.${name}`) ?? "";
  } catch {
    return "";
  }
}

/** @type {(name: string, value: string) => void} */
export function remember(name, value) {
  try {
    localStorage.setItem(`lootrace.${name}`, value);
  } catch {
    unsaved.set(name, value);
  }
}

export const LEVELS = ["easy", "normal", "hard"];
export const chosenLevel = () => recall("level") || "normal";
export const chosenMode = () => recall("mode") || "tactics";

/** The player's results against bots of one level. */
export const recordAgainst = (/** @type {string} */ level) => ({
  wins: Number(recall(`wins.${level}`)),
  games: Number(recall(`games.${level}`)),
});

/** @type {(level: string, won: boolean) => void} */
export function addToRecord(level, won) {
  const { wins, games } = recordAgainst(level);
  remember(`wins.${level}`, String(won ? wins + 1 : wins));
  remember(`games.${level}`, String(games + 1));
}
