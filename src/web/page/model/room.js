// One room, folded from its events.

import { foldGame, newGame, showDice } from "./game.js";

/** @type {(frame: Frame) => Room} */
export const newRoom = ([, code, role, seats, quick]) => ({
  code,
  watching: role === "watcher",
  seats: Number(seats),
  quick: quick === "quick",
  members: [],
  looks: new Map(),
  host: "",
  champion: "",
  watchers: 0,
  wanting: 0,
  opensAt: 0,
  moves: [],
  movesVersion: 0,
});

/** @type {(room: Room, name: string) => Member | undefined} */
export const memberNamed = (room, name) => room.members.find((member) => member.name === name);

/** @type {(fields: string[]) => Options} */
export const readOptions = (fields) => Object.fromEntries(fields.map((field) => field.split("=")));

/** @type {(fields: string[]) => Move} */
export const readMove = ([steps, item, to, fired, victims]) =>
  ({ steps: Number(steps), item, to: Number(to), fired, victims: victims ? victims.split(",") : [] });

/** Frames that it does not know change nothing. @type {(room: Room, frame: Frame, now: number) => void} */
export function foldRoom(room, frame, now) {
  const [word, name, ...fields] = frame;
  const change = (/** @type {Partial<Member>} */ changes) => Object.assign(memberNamed(room, name) ?? {}, changes);
  if (room.game) foldGame(room.game, frame);
  if (["turn", "bag", "resigned"].includes(word)) room.movesVersion++;
  switch (word) {
    case "joined": {
      const [level, tag] = fields[0] === "bot" ? [fields[1] || "normal", ""] : ["", fields[1] ?? ""];
      room.members.push({ name, level, tag, away: false, ready: false, wins: 0, gold: 0 });
      break;
    }
    case "face":
      room.looks.set(name, Number(fields[0]));
      break;
    case "left":
      room.members = room.members.filter((member) => member.name !== name);
      room.looks.delete(name);
      break;
    case "away":
    case "returned":
      change({ away: word === "away" });
      break;
    case "ready":
      change({ ready: fields[0] === "yes" });
      break;
    case "tally":
      change({ wins: Number(fields[0]), gold: Number(fields[1]) });
      break;
    case "host":
      room.host = name;
      break;
    case "watchers":
      [room.watchers, room.wanting] = [Number(name), Number(fields[0])];
      break;
    case "opening":
      room.opensAt = Number(name) && now + Number(name);
      break;
    case "rules":
      room.rules = readOptions(frame.slice(1));
      Object.assign(room, { seats: Number(room.rules.seats), hasOldRules: false });
      break;
    case "champion":
      room.champion = name ?? "";
      break;
    case "daily":
      room.daily = { date: name, par: Number(fields[0]) };
      break;
    case "start":
      Object.assign(room, { game: newGame(frame, room.looks), moves: [], opensAt: 0, champion: "" });
      for (const member of room.members) member.ready = false;
      break;
    case "turn": {
      const dice = room.game?.tactics ? fields.slice(1, 3).map(Number) : [];
      room.turn = { name, dice, milliseconds: Number(fields[0]), since: now };
      if (room.game && dice.length) showDice(room.game, dice);
      break;
    }
    case "moved":
    case "rested":
    case "over":
      room.turn = undefined;
      room.moves = [];
      break;
  }
}
