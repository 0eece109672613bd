// All that the page knows, and the questions that are asked of it everywhere.

import { playerNamed } from "./game.js";

const NOTICE_MS = 6000;
export const LEVELS = ["easy", "normal", "hard"];

/** `kept` is from before a reload. @type {(start: Pick<Model, "now" | "saved" | "ownUrl" | "insisting">,
 *   suggestedName: string, kept?: Kept) => Model} */
export const newModel = (start, suggestedName, kept) => ({
  ...start,
  effects: [],
  kept: {
    device: String(start.now),
    suggestedName,
    drafts: { name: start.saved.name || suggestedName },
    chat: { code: "", lines: [], unread: false },
    met: [],
    operatorNotices: [],
    dismissedNotices: [],
    ...kept,
  },
  link: "dialling",
  farewell: "",
  greeted: false,
  named: false,
  requests: [],
  asked: [],
  publicUrl: "",
  me: start.saved.name ?? "",
  key: start.saved.key ?? "",
  stale: true,
  rows: [],
  lists: {},
  listsVersion: 0,
  totals: { gold: 0, wins: 0, games: 0 },
  boardShape: 1,
});

/** A watcher is nobody in the room, even one with a player's name. @type {(m: Model, name?: string) => boolean} */
export const isMe = (m, name) => name === m.me && !m.room?.watching;
export const isMyTurn = (/** @type {Model} */ m) => isMe(m, m.room?.turn?.name);
export const isPlaying = (/** @type {Model} */ m) => m.room?.game?.over === false;

/** Whether the page has stopped dialling until the player says otherwise. */
export const isStopped = (/** @type {Model} */ m) => m.link === "replaced" || m.link === "banned";

/** @type {(m: Model, game?: Game) => Player | undefined} */
export const myPlayer = (m, game) => (game && !m.room?.watching ? playerNamed(game, m.me) : undefined);

export const otherPeople = (/** @type {Model} */ m) =>
  m.room?.members.filter((member) => !member.level && !isMe(m, member.name)) ?? [];

export const chosenLevel = (/** @type {Model} */ m) => m.saved.level || "normal";
export const chosenMode = (/** @type {Model} */ m) => m.saved.mode || "tactics";

/** @type {(m: Model, level: string) => {wins: number, games: number}} */
export const recordAgainst = (m, level) =>
  ({ wins: Number(m.saved[`wins.${level}`] ?? 0), games: Number(m.saved[`games.${level}`] ?? 0) });

/** The bots' level, if the player made a move in tactics against bots of one level and nobody else.
 * @type {(m: Model, game: Game) => string | undefined} */
export function soloLevel(m, game) {
  const rivals = game.players.filter(({ name }) => !isMe(m, name));
  const levels = [...new Set(rivals.map(({ name }) => m.room?.members.find((one) => one.name === name)?.level))];
  const counts = game.tactics && !m.room?.daily && myPlayer(m, game)?.hasMoved;
  return counts && levels.length === 1 ? levels[0] : undefined;
}

/** The date where the player is, such as 2027-01-31. */
export const today = (/** @type {Model} */ { now }) =>
  new Date(now - new Date(now).getTimezoneOffset() * 60000).toISOString().slice(0, 10);

export const dayBefore = (/** @type {string} */ date) =>
  new Date(Date.parse(date) - 24 * 60 * 60000).toISOString().slice(0, 10);

/** This device's first try of its latest daily race. @type {(m: Model) => DailyTry | undefined} */
export function firstTry(m) {
  try {
    return JSON.parse(m.saved.daily);
  } catch {
    return undefined;
  }
}

/** Shows a sentence. In a room it fades; elsewhere it stays until the player's next step.
 * @type {(m: Model, text: string) => void} */
export function tell(m, text) {
  m.kept.notice = text ? { text, until: m.room && m.now + NOTICE_MS } : undefined;
}

/** All that a tap or a question of this kind depends on. When it changes, so does their meaning.
 * @type {(m: Model, kind: string) => string} */
export function situation(m, kind) {
  const { room } = m;
  if (kind === "report") return "anywhere";
  if (!room) return "";
  const facts = /** @type {unknown[]} */ ([room.code, room.watching, room.game?.id, isPlaying(m)]);
  if (["dice", "claim"].includes(kind)) {
    facts.push(room.game?.log.filter(([word, ...names]) => word !== "caught" && names.includes(m.me)).length);
  }
  if (kind === "set") facts.push(room.host, room.rules);
  if (["open", "bot", "kick"].includes(kind)) facts.push(room.host, room.members.map((one) => [one.name, one.away]));
  return JSON.stringify(kind === "say" ? room.code : facts);
}

/** Opens a sheet over the screen. One that is `about` a kind of request closes when that changes its meaning.
 * @type {(m: Model, kind: string, subject?: string, about?: string) => void} */
export function openSheet(m, kind, subject, about) {
  m.kept.sheet = { kind, subject, about, when: about && situation(m, about) };
  m.lists = {};
  m.defaults = undefined;
  m.listsVersion++;
  tell(m, "");
}

export function closeSheet(/** @type {Model} */ m) {
  m.kept.sheet = undefined;
}
