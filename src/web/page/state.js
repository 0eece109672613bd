// All that the page knows, folded from what the server has said.

import { foldGame, newGame, playerNamed } from "./game.js";
import { recall } from "./storage.js";

/**
 * @import { Child } from "./dom.js"
 * @import { Game } from "./game.js"
 *
 * @typedef {object} Member
 * @property {string} name
 * @property {string} level A bot's level. It is empty for a person.
 * @property {boolean} away
 * @property {boolean} ready
 * @property {number} wins
 * @property {number} gold
 *
 * @typedef {{name: string, dice: number[], milliseconds: number, since: number}} Turn
 * @typedef {{steps: number, item: string, to: number, fired: string, victims: string[]}} Move
 * @typedef {{title: string, body: () => Child}} Sheet
 * @typedef {ReturnType<typeof newRoom>} Room
 * @typedef {ReturnType<typeof readStanding>} Standing
 */

const newRoom = (/** @type {string[]} */ [code, role, seats, quick]) => ({
  code,
  watching: role === "watcher",
  seats: Number(seats),
  quick: quick === "quick",
  catchingUp: true,
  members: /** @type {Member[]} */ ([]),
  host: "",
  watchers: 0,
  rules: /** @type {Record<string, string> | undefined} */ (undefined),
  game: /** @type {Game | undefined} */ (undefined),
  turn: /** @type {Turn | undefined} */ (undefined),
  moves: /** @type {Move[]} */ ([]),
});

export const state = {
  link: /** @type {"dialling" | "online" | "lost" | "replaced" | "banned"} */ ("dialling"),
  /** What the server said when it sent us away. */
  farewell: "",
  publicUrl: "",
  /** The name that the server last accepted. */
  me: recall("name"),
  /** This tab's own, so that a switch in another tab does not cost it its seat. */
  key: recall("key"),
  typedName: recall("name"),
  /** The code in the link that opened the page, until the player has answered it. */
  invitation: "",
  /** Whether a watcher has asked for a seat in the next game. */
  wantsSeat: false,
  room: /** @type {Room | undefined} */ (undefined),
  /** The fields of each row in the latest whole list of each kind, by the word after `end`. */
  lists: /** @type {Record<string, string[][] | undefined>} */ ({}),
  /** The player's own row of the standings. */
  standing: /** @type {Standing | undefined} */ (undefined),
  totals: { gold: 0, wins: 0, games: 0 },
  defaults: /** @type {Record<string, string> | undefined} */ (undefined),
  sheet: /** @type {Sheet | undefined} */ (undefined),
  notice: "",
  /** The newest first, until they are dismissed. */
  operatorNotices: /** @type {string[]} */ ([]),
};

/** The list to which each kind of row belongs. */
const LIST_OF = new Map([
  ["table", "rooms"],
  ["item", "stash"],
  ["standing", "standings"],
  ["game", "games"],
  ["move", "moves"],
]);

/** The rows of the list that has not ended yet. @type {string[][]} */
let rows = [];
/** Kept across reconnections, so that a server cannot retell a game with other dice. */
let running = /** @type {{code: string, game: Game} | undefined} */ (undefined);

const options = (/** @type {string[]} */ fields) =>
  Object.fromEntries(fields.map((field) => field.split("=")));

/** Only the player's own row has a change. */
export const readStanding = (/** @type {string[]} */ [rank, name, tag, gold, wins, games, rating, ...rest]) =>
  ({ rank, name, tag, gold, wins, games, rating, change: Number(rest[0]), provisional: rest.includes("provisional") });

/** Frames that it does not know change nothing. */
export function fold(/** @type {string[]} */ frame) {
  const [word, ...fields] = frame;
  if (LIST_OF.has(word)) rows.push(fields);
  if (word === "end" && [...LIST_OF.values()].includes(fields[0])) {
    state.lists[fields[0]] = rows;
    rows = [];
  }
  if (word === "hello") {
    state.publicUrl = fields[2] ?? "";
    rows = [];
  }
  if (word === "welcome") {
    if (state.key !== fields[1]) state.standing = undefined;
    state.me = state.typedName = fields[0];
    state.key = fields[1];
  }
  if (word === "rank") state.standing = fields[0] ? readStanding(fields) : undefined;
  if (word === "notice") state.operatorNotices = [...new Set([fields.join("#"), ...state.operatorNotices])];
  if (word === "defaults") state.defaults = options(fields);
  if (word === "stash") {
    const [gold, wins, games] = fields.map(Number);
    state.totals = { gold, wins, games };
  }
  if (word === "room") state.room = newRoom(fields);
  if (state.room?.game) foldGame(state.room.game, frame);
  if (state.room) foldRoom(state.room, frame);
}

/** @type {(room: Room, frame: string[]) => void} */
function foldRoom(room, frame) {
  const [word, ...fields] = frame;
  const [name] = fields;
  const change = (/** @type {Partial<Member>} */ changes) =>
    Object.assign(memberNamed(room, name) ?? {}, changes);
  switch (word) {
    case "joined": {
      const level = fields[1] === "bot" ? fields[2] || "normal" : "";
      room.members.push({ name, level, away: false, ready: false, wins: 0, gold: 0 });
      break;
    }
    case "left":
      if (!name || isMe(name)) state.room = undefined;
      room.members = room.members.filter((member) => member.name !== name);
      break;
    case "away":
    case "returned":
      change({ away: word === "away" });
      break;
    case "ready":
      change({ ready: fields[1] === "yes" });
      break;
    case "tally":
      change({ wins: Number(fields[1]), gold: Number(fields[2]) });
      break;
    case "host":
      room.host = name;
      break;
    case "watchers":
      room.watchers = Number(fields[0]);
      break;
    case "rules":
      room.rules = options(fields);
      break;
    case "start":
      startGame(room, frame);
      break;
    case "turn": {
      const dice = room.game?.tactics ? fields.slice(2, 4).map(Number) : [];
      room.turn = { name, dice, milliseconds: Number(fields[1]), since: performance.now() };
      if (dice.length) room.game?.diceShown.push([room.game.rolls.length, dice]);
      break;
    }
    case "over":
      running = room.turn = undefined;
      break;
    case "moved":
    case "rested":
      room.turn = undefined;
      room.moves = [];
      break;
    case "end":
      if (fields[0] === "room") room.catchingUp = false;
      if (fields[0] === "moves") room.moves = (state.lists.moves ?? []).map(readMove);
      break;
  }
}

/** @type {(room: Room, frame: string[]) => void} */
function startGame(room, frame) {
  const game = newGame(frame, room.members.map((member) => member.name));
  if (running?.code === room.code && running.game.id === game.id) {
    game.commitment = running.game.commitment;
    game.diceShown = running.game.diceShown;
  }
  running = { code: room.code, game };
  room.game = game;
  room.moves = [];
  for (const member of room.members) member.ready = false;
}

/** @type {(fields: string[]) => Move} */
const readMove = ([steps, item, to, fired, victims]) =>
  ({ steps: Number(steps), item, to: Number(to), fired, victims: victims ? victims.split(",") : [] });

/** @type {(room: Room, name: string) => Member | undefined} */
export const memberNamed = (room, name) => room.members.find((member) => member.name === name);

/** A watcher is nobody in the room, even one with a player's name. */
export const isMe = (/** @type {string | undefined} */ name) =>
  name === state.me && !state.room?.watching;

/** Whether the page has stopped dialling until the player says otherwise. */
export const isStopped = () => state.link === "replaced" || state.link === "banned";

export const isMyTurn = () => isMe(state.room?.turn?.name);
export const isPlaying = (/** @type {Room} */ room) => room.game?.over === false;

export const myPlayer = (/** @type {Game} */ game) =>
  state.room?.watching ? undefined : playerNamed(game, state.me);

export const otherPeople = (/** @type {Room} */ room) =>
  room.members.filter((member) => !member.level && !isMe(member.name));

/** Asks for a redraw. Call it after changing anything that a screen shows. */
export const changed = () => void dispatchEvent(new Event("statechange"));

/** Opens a sheet over the screen, or closes the one that is open. */
export function showSheet(/** @type {Sheet | undefined} */ sheet = undefined) {
  state.sheet = sheet;
  tell("");
}

const NOTICE_MS = 6000;
let noticeTimer = 0;

/** Shows a sentence. In a room it fades; elsewhere it stays until the player's next step. */
export function tell(/** @type {string} */ notice) {
  state.notice = notice;
  clearTimeout(noticeTimer);
  if (notice && state.room) noticeTimer = setTimeout(() => tell(""), NOTICE_MS);
  changed();
}
