// From one model to the next. Nothing here or below touches the page, the network or a clock.

import { sentences, t } from "./language.js";
import { closeSheet, isMe, myPlayer, recordAgainst, situation, soloLevel, tell } from "./model.js";
import { followPeople, isMuted, meet, speakerOf, thank } from "./people.js";
import { noteRedirect } from "./redirect.js";
import { stepForward } from "./replay.js";
import { sendRequests } from "./requests.js";
import { foldRoom, memberNamed, newRoom, readMove, readOptions } from "./room.js";
import {
  answering, checkKey, confirmInvitation, enter, exit, finishRequest, greet, refuse, welcome,
} from "./session.js";
import { describeNewRules } from "./words.js";

const TIP_MS = 3500;
const CELEBRATION_MS = 1800;
const CHAT_LINES_KEPT = 100;
const NOTICES_KEPT = 20;
const ROWS = ["table", "item", "standing", "game", "move", "reviewed"];

/** The model after `change`, which is given a copy. @type {(model: Model, change: Change, now: number) => Model} */
export function afterChange(model, change, now) {
  const m = structuredClone({ ...model, now, effects: [] });
  change(m);
  passTime(m);
  countGame(m);
  followPeople(m);
  const { sheet } = m.kept;
  const isArriving = m.kept.place && !m.room;
  if (sheet?.about && !isArriving && sheet.when !== situation(m, sheet.about)) closeSheet(m);
  sendRequests(m);
  if (m.link === "online" && !m.requests.length) m.redirect = undefined;
  m.kept.unanswered = m.requests.filter(({ when }) => when);
  return m;
}

/** When the model would next change by itself, if ever. */
export function nextDeadline(/** @type {Model} */ m) {
  const tick = m.room && m.room.opensAt > m.now && !m.waitingSince ? m.now + 1000 : undefined;
  const slowAt = m.requests.find((request) => (request.slowAt ?? 0) > m.now)?.slowAt;
  const times = [m.kept.notice?.until, m.tip?.until, m.celebratingUntil, m.replay?.nextAt, tick, slowAt];
  return Math.min(...[...times, ...m.kept.met.map(({ until }) => until)].map((time) => time ?? Infinity));
}

function passTime(/** @type {Model} */ m) {
  const isPast = (/** @type {number | undefined} */ time) => time !== undefined && time <= m.now;
  if (isPast(m.kept.notice?.until)) tell(m, "");
  if (isPast(m.tip?.until)) m.tip = undefined;
  if (isPast(m.celebratingUntil)) m.celebratingUntil = undefined;
  if (isPast(m.replay?.nextAt)) stepForward(m, true);
}

/** The server's clocks stand still while it waits for its database. @type {(m: Model, isWaiting: boolean) => void} */
export function setWaiting(m, isWaiting) {
  if (m.waitingSince && m.room?.opensAt) m.room.opensAt += m.now - m.waitingSince;
  m.waitingSince = isWaiting ? m.now : undefined;
}

/** Remembers a running game, and counts it once when it is over, even if that was during a reload. */
function countGame(/** @type {Model} */ m) {
  const { room, kept } = m;
  if (!room?.game) return;
  const { game, game: { id, commitment, diceShown, autoMoves } } = room;
  const wasSeen = kept.seen?.code === room.code && kept.seen.id === id;
  if (kept.seen?.counted && wasSeen) return;
  if (game.over && !wasSeen) return;
  kept.seen = { code: room.code, id, commitment, diceShown, autoMoves, counted: game.over };
  if (!game.over || !myPlayer(m, game)) return;
  const level = soloLevel(m, game);
  if (level) {
    const { wins, games } = recordAgainst(m, level);
    m.saved[`wins.${level}`] = String(wins + Number(isMe(m, game.winner)));
    m.saved[`games.${level}`] = String(games + 1);
  }
  if (game.winner) m.saved.finished = "yes";
  if (game.ranked && game.tactics) kept.rated = { id };
}

/** Only the player's own row has a change. @type {(fields: string[]) => Standing} */
export const readStanding = ([rank, name, tag, gold, wins, games, rating, ...rest]) =>
  ({ rank, name, tag, gold, wins, games, rating, change: Number(rest[0]), provisional: rest.includes("provisional") });

/** A row of a review, with the fields of its `move` after its own. @type {(fields: string[]) => Verdict} */
const readVerdict = ([number, name, luck, loss, , , ...better]) =>
  ({ number: +number, name, luck: +luck, loss: +loss, better: better.length ? readMove(better) : undefined });

/** Takes in one frame from the server. Those that it does not know change nothing.
 * @type {(m: Model, frame: Frame) => void} */
export function hear(m, frame) {
  const [word, ...fields] = frame;
  const request = answering(m);
  if (word === "table" && request?.kind === "find") return confirmInvitation(m, fields[4]);
  if (word === "move" && m.rows.at(-1)?.[0] === "reviewed") return void m.rows.at(-1)?.push(...fields);
  if (ROWS.includes(word)) return void m.rows.push(frame);
  switch (word) {
    case "pong":
      return finishRequest(m);
    case "hello":
      m.publicUrl = fields[2] ?? "";
      return greet(m);
    case "welcome":
      return welcome(m, fields[0], fields[1]);
    case "redirect":
      return noteRedirect(m, fields[0], request);
    case "error":
      return refuse(m, fields[0], fields.slice(1).join("#"));
    case "notice": {
      const { operatorNotices, dismissedNotices } = m.kept;
      // After a welcome, the latest notices are told again.
      if (request?.kind === "name" && dismissedNotices.includes(fields.join("#"))) return;
      m.kept.operatorNotices = [...new Set([fields.join("#"), ...operatorNotices])].slice(0, NOTICES_KEPT);
      return;
    }
    case "reported":
      return thank(m, request?.text, fields[0]);
    case "rank":
      m.standing = fields[0] ? readStanding(fields) : undefined;
      if (m.kept.rated) m.kept.rated.standing ??= m.standing;
      return;
    case "defaults":
      return void (m.defaults = readOptions(fields));
    case "stash":
      return void (m.totals = { gold: Number(fields[0]), wins: Number(fields[1]), games: Number(fields[2]) });
    case "qr":
      return void (m.qr = { link: request?.frames[0].slice("qr#".length) ?? "", rows: fields[0].split(",") });
    case "room":
      return void (m.arriving = newRoom(frame));
    case "end":
      return endList(m, fields[0]);
  }
  const room = m.arriving ?? m.room;
  if (room) hearInRoom(m, room, frame);
  else if (request?.frames[0].startsWith("replay#")) (request.heard ??= []).push(frame);
}

/** @type {(m: Model, list: string) => void} */
function endList(m, list) {
  if (list === "room") return m.arriving && enter(m, m.arriving);
  const rows = m.rows.splice(0).map((frame) => frame.slice(1));
  // In a room, a review may come after the pong that ends its request.
  const id = m.asked.find((query) => query.startsWith("review#"))?.split("#")[1] ?? "";
  if (list === "moves" && m.room) m.room.moves = rows.map(readMove);
  else if (list === "review") m.review = { id, verdicts: rows.map(readVerdict) };
  else m.lists[list] = rows;
  if (list === "games") checkKey(m, rows);
}

/** @type {(m: Model, room: Room, frame: Frame) => void} */
function hearInRoom(m, room, frame) {
  const [word, name, ...fields] = frame;
  const { kept, kept: { seen } } = m;
  // A game can end and the next begin within one message.
  if (word === "start") countGame(m);
  const rulesBefore = room.rules;
  foldRoom(room, frame, m.now);
  if (word === "start" && room.game && seen?.code === room.code && seen.id === room.game.id) {
    // So a server cannot retell a game with other dice.
    Object.assign(room.game, { commitment: seen.commitment, diceShown: seen.diceShown, autoMoves: seen.autoMoves });
  }
  const member = memberNamed(room, name);
  const isOther = member && !member.level && (room.watching || name !== m.me);
  if (isOther && word === "joined") meet(m, member);
  if (isOther && word === "said") meet(m, member, fields.join("#"));
  if (m.arriving) return;
  m.effects.push({ kind: "show", frame });
  if (word === "start" || word === "over") countGame(m);
  if (word === "start") m.tip = m.celebratingUntil = m.replay = undefined;
  if (word === "rules" && rulesBefore && room.rules && JSON.stringify(rulesBefore) !== JSON.stringify(room.rules)) {
    tell(m, sentences(!isMe(m, room.host) && t("rules-changed"), describeNewRules(rulesBefore, room.rules)));
  }
  if (word === "over" && name) m.celebratingUntil = m.now + CELEBRATION_MS;
  if (word === "rejected" || (word === "claimed" && isMe(m, fields[0]))) m.tip = { frame, until: m.now + TIP_MS };
  if (word === "casual") tell(m, t("casual-because", { reason: name }));
  if (word === "left" && (!name || isMe(m, name))) exit(m, room, fields[0]);
  if (word === "said") {
    const line = { name, speaker: member ? speakerOf(member) : name, text: fields.join("#") };
    kept.chat.lines = [...kept.chat.lines, line].slice(-CHAT_LINES_KEPT);
    kept.chat.unread ||= !isMe(m, name) && kept.sheet?.kind !== "chat" && !isMuted(m, line.speaker);
  }
}
