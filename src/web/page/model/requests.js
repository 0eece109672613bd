// What is sent to the server. A tap is sent once, and again after a reconnection only if it still means the same.

import { qrLink } from "./input.js";
import { language, t } from "./language.js";
import { chosenMode, closeSheet, isMyTurn, myPlayer, situation, tell } from "./model.js";

const SLOW_MS = 1500;
/** Of these kinds, a second request would contradict the first. */
const ONE_AT_A_TIME = ["go", "dice", "ready", "set"];

const NEED_NO_NAME = ["find", "language"];

/** The lists that each sheet shows. @type {Record<string, string[] | undefined>} */
const QUERIES = {
  rooms: ["rooms"],
  stash: ["stash"],
  games: ["games"],
  standings: ["standings", "rank"],
};

/** @type {(m: Model, kind: string) => boolean} */
export const isPending = (m, kind) => m.requests.some((request) => request.kind === kind);

/** What a person has asked for. It is ignored while the same is unanswered.
 * @type {(m: Model, kind: string, frames: string[], more?: object) => void} */
export function request(m, kind, frames, more) {
  const excludesOthers = ONE_AT_A_TIME.includes(kind);
  if (excludesOthers) cancel(m, kind);
  const isSame = (/** @type {ServerRequest} */ other) =>
    other.kind === kind && (excludesOthers || String(other.frames) === String(frames));
  if (kind !== "say" && m.requests.some(isSame)) return;
  if (!["dice", "claim"].includes(kind)) tell(m, "");
  const name = m.kept.drafts.name.trim();
  m.requests.push({ kind, frames, name, when: situation(m, kind), slowAt: m.now + SLOW_MS, ...more });
}

/** Takes back what has not been sent yet. @type {(m: Model, kind: string) => void} */
export function cancel(m, kind) {
  m.requests = m.requests.filter((other) => other.kind !== kind || other.sent);
}

/** @type {(m: Model, name: string, key: string) => void} */
export function introduce(m, name, key) {
  m.named = false;
  const frames = [`name#${name}#${key}#${m.kept.device}${m.insisting ? "" : "#resume"}`];
  m.insisting = false;
  send(m, { kind: "name", frames, text: name });
}

/** The answers come in the order of sending, so those that are sent come first in the list.
 * @type {(m: Model, request: ServerRequest) => void} */
function send(m, request) {
  m.requests = m.requests.filter((other) => other !== request);
  m.requests.splice(m.requests.filter((other) => other.sent).length, 0, request);
  request.sent = request.tried = true;
  m.effects.push({ kind: "send", frames: request.frames });
}

/** A line of chat that did not arrive goes back into its box. @type {(m: Model, request: ServerRequest) => void} */
export function giveBack(m, { kind, text }) {
  if (kind === "say") m.kept.drafts.chat = [text, m.kept.drafts.chat].filter(Boolean).join(" ");
}

/** What the screen needs and does not have: each command, and what makes its answer out of date.
 * @type {(m: Model) => [string, unknown?][]} */
function queries(m) {
  const { room, invitation, kept: { sheet, rated } } = m;
  const link = qrLink(m);
  const finished = m.replay?.whole ?? room?.game;
  const isReviewable = m.named && finished?.tactics && finished.over && (!room || myPlayer(m, finished)?.hasMoved);
  const wanted = [
    [`language#${language()}`],
    invitation && [`find#${invitation.code}`],
    link && m.qr?.link !== link && [`qr#${link}`],
    room && (!room.rules || room.hasOldRules) && ["rules", room.code],
    isReviewable && m.review?.id !== finished?.id && [`review#${finished?.id}#moves`],
    room?.game?.tactics && isMyTurn(m) && ["moves", `${room.game.id} ${room.movesVersion}`],
    m.named && rated && !rated.standing && ["rank", rated.id],
    m.named && m.uncheckedKey && ["games", m.uncheckedKey],
    sheet?.kind === "create" && [`defaults#mode=${chosenMode(m)}`, m.listsVersion],
    sheet?.kind === "you" && (m.key || sheet.subject) && ["rank", m.listsVersion],
    ...(QUERIES[sheet?.kind ?? ""] ?? []).map((command) => [command, m.listsVersion]),
  ];
  return /** @type {[string, unknown?][]} */ (wanted.filter(Boolean));
}

/** Sends all that can be sent now. */
export function sendRequests(/** @type {Model} */ m) {
  if (m.link !== "online" || m.arriving || isPending(m, "name")) return;
  const wanted = queries(m);
  for (const query of wanted) {
    if (!m.asked.includes(String(query))) m.requests.push({ kind: query[0].split("#")[0], frames: [query[0]] });
  }
  m.asked = wanted.map(String);
  for (const next of m.requests.filter(({ sent }) => !sent)) {
    const name = m.room ? m.me : (next.name ?? m.kept.drafts.name.trim());
    if (next.when !== undefined && next.when !== situation(m, next.kind)) {
      m.requests = m.requests.filter((other) => other !== next);
      giveBack(m, next);
      if (m.room && next.when && !next.tried) tell(m, t("page-tap-outdated"));
    } else if (NEED_NO_NAME.includes(next.kind) || (m.named && (name === m.me || next.introduced))) {
      send(m, next);
    } else if (name && !name.includes("#")) {
      next.introduced = true;
      return introduce(m, name, m.key || (m.saved.key ?? ""));
    } else {
      m.requests = m.requests.filter(({ sent }) => sent);
      closeSheet(m);
      return tell(m, t("page-bad-name"));
    }
  }
}
