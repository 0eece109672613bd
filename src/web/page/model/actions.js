// What a person can do that takes more than one line.

import { codeIn, identityIn } from "./input.js";
import { t } from "./language.js";
import { chosenLevel, chosenMode, closeSheet, isPlaying, isStopped, openSheet, tell, today } from "./model.js";
import { giveBack, request } from "./requests.js";

/** Going from one place to another. It may begin by leaving a room.
 * @type {(m: Model, frames: string[], more?: object) => void} */
export function go(m, frames, more) {
  m.insisting ||= m.link !== "lost" && !m.named;
  request(m, "go", m.room ? ["leave", ...frames] : frames, more);
}

export const leave = (/** @type {Model} */ m) => go(m, []);

export function playBots(/** @type {Model} */ m) {
  const bot = `bot#${chosenLevel(m)}`;
  go(m, [`create#mode=${chosenMode(m)}#turn=0`, bot, bot, "open"]);
}

export const playDaily = (/** @type {Model} */ m) => go(m, [`create#daily=${today(m)}`]);

/** @type {(m: Model, mode?: string) => void} */
export const quickMatch = (m, mode = chosenMode(m)) => go(m, [`join#mode=${mode}`]);

/** @type {(m: Model, code: string) => void} */
export const join = (m, code) => go(m, [`join#${code}`], { code });

/** @type {(m: Model, code: string, wantsSeat?: boolean) => void} */
export const watch = (m, code, wantsSeat) =>
  request(m, "watch", [wantsSeat ? `watch#${code}#next` : `watch#${code}`], { code });

/** Connects again because a person has asked, so another device that has the key gives way. */
export function redial(/** @type {Model} */ m) {
  Object.assign(m, { link: "dialling", farewell: "", insisting: true });
  forgetConnection(m);
  m.effects.push({ kind: "dial" });
}

/** A tap that may not have arrived is kept. Chat and reports are not sent again, as they could count twice. */
export function forgetConnection(/** @type {Model} */ m) {
  const lines = m.requests.filter(({ kind, sent }) => kind === "say" && sent);
  for (const line of [...lines].reverse()) giveBack(m, line);
  if (lines.length) tell(m, t("page-chat-given-back"));
  const reports = m.requests.filter(({ kind, sent }) => kind === "report" && sent);
  if (reports.length) tell(m, t("report-unanswered"));
  const dropped = [...lines, ...reports];
  m.requests = m.requests.filter((one) => one.when !== undefined && !one.failed && !dropped.includes(one));
  for (const one of m.requests) Object.assign(one, { sent: false, introduced: false, heard: undefined });
  Object.assign(m, { greeted: false, named: false, stale: true, arriving: undefined, asked: [], rows: [] });
}

/** Becomes another player, after leaving any room. @type {(m: Model, identity: Identity) => void} */
export function useKey(m, identity) {
  m.kept.offered = undefined;
  if (m.room && !isStopped(m)) return go(m, [], { identity });
  m.switching = { key: identity.key, name: identity.name || m.kept.drafts.name.trim().replaceAll("#", "") || m.me };
  m.room = m.kept.place = undefined;
  m.requests = [];
  m.kept.drafts.key = "";
  closeSheet(m);
  redial(m);
}

/** Returns whether the text was a link with a key. @type {(m: Model, link: string) => boolean} */
export function offerKeyIn(m, link) {
  if (!/[#&]key=/i.test(link)) return false;
  m.kept.offered = identityIn(m, link);
  closeSheet(m);
  tell(m, m.kept.offered ? "" : t("page-key-link-cut"));
  return true;
}

/** Starts from the last part of the page's address. @type {(m: Model, segment: string) => void} */
export function openAddress(m, segment) {
  const code = codeIn(segment);
  const isBack = code && m.kept.place?.code === code;
  if (!isBack && (code || m.kept.place)) {
    m.kept.place = undefined;
    closeSheet(m);
    tell(m, "");
  }
  m.requests = m.kept.unanswered?.filter(({ kind }) => isBack || kind === "report") ?? [];
  forgetConnection(m);
  if (isBack) return;
  // Looking at a link is not asking to take a seat from another device.
  if (code) Object.assign(m, { invitation: { code }, insisting: false });
  else if (segment) tell(m, t("page-link-without-code"));
}

export function askToLeave(/** @type {Model} */ m) {
  if (m.room?.watching) leave(m);
  else openSheet(m, isPlaying(m) ? "resign" : "leave", undefined, "go");
}

/** Closes the topmost thing. */
export function goBack(/** @type {Model} */ m) {
  if (m.kept.sheet) closeSheet(m);
  else if (m.replay) m.replay = undefined;
  else if (m.room) askToLeave(m);
}
