// Saying who we are, getting back to our place after a loss, and what the server's refusals mean.

import { forgetConnection, leave, useKey, watch } from "./actions.js";
import { earlierKeys, saveEarlierKeys } from "./input.js";
import { sentences, t } from "./language.js";
import { closeSheet, isPlaying, isStopped, openSheet, tell } from "./model.js";
import { followRedirect } from "./redirect.js";
import { openReplay } from "./replay.js";
import { giveBack, introduce, isPending } from "./requests.js";

/** The request that the server is answering. */
export const answering = (/** @type {Model} */ m) => (m.requests[0]?.sent ? m.requests[0] : undefined);

export function greet(/** @type {Model} */ m) {
  Object.assign(m, { greeted: true, farewell: "" });
  if (m.switching) introduce(m, m.switching.name, m.switching.key);
  else if (m.me && m.key) introduce(m, m.me, m.key);
  else Object.assign(m, { link: "online", stale: false, kept: { ...m.kept, place: undefined } });
}

/** With `why`, the server or a proxy has said why it cannot be reached. @type {(m: Model, why?: string) => void} */
export function loseConnection(m, why) {
  if (isStopped(m)) return;
  if (m.redirect) return followRedirect(m, m.redirect);
  // By the time it is back, the person may be playing somewhere else.
  Object.assign(m, { link: "lost", insisting: false, farewell: why || m.farewell });
  forgetConnection(m);
}

/** Dialling again would take the seat back, and two tabs would never stop. Nor would it lift a ban.
 * @type {(m: Model, link: "replaced" | "banned", farewell: string) => void} */
export function stop(m, link, farewell) {
  forgetConnection(m);
  Object.assign(m, { link, farewell, switching: undefined, redirect: undefined, requests: [] });
  if (link === "banned") m.room = m.kept.place = undefined;
  closeSheet(m);
  m.effects.push({ kind: "hangUp" });
}

/** @type {(m: Model, name: string, key: string) => void} */
export function welcome(m, name, key) {
  const asked = answering(m)?.kind === "name" ? answering(m)?.text : undefined;
  if (asked === undefined && name !== m.me) tell(m, t("page-renamed", { name }));
  // A name that is half typed stays.
  if (m.switching || [m.me, asked].includes(m.kept.drafts.name.trim())) m.kept.drafts.name = name;
  if (key !== m.key) m.standing = m.kept.rated = undefined;
  // The key that was there is kept, since it may be the only way to its record.
  saveEarlierKeys(m, [{ key: m.saved.key, name: m.saved.name }, ...earlierKeys(m)], key);
  Object.assign(m, { named: true, me: name, key, saved: { ...m.saved, key, name } });
  m.effects.push({ kind: "copyKey" });
}

/** All that the oldest request brings has come. */
export function finishRequest(/** @type {Model} */ m) {
  const request = answering(m) && m.requests.shift();
  m.farewell = "";
  if (request?.kind === "name") arrive(m, request.text ?? "");
  if (request?.identity && !m.room) useKey(m, request.identity);
  if (request?.heard && !request.failed) {
    closeSheet(m);
    openReplay(m, request.heard);
  }
  const { place } = m.kept;
  if (request?.kind === "watch" && place?.watching) place.wantsSeat ||= wantsSeat(request) && !request.failed;
}

const wantsSeat = (/** @type {ServerRequest} */ { frames }) => frames[0].endsWith("#next");

/** Only the end of the answer to `name` shows whether the key still holds a seat.
 * @type {(m: Model, asked: string) => void} */
function arrive(m, asked) {
  const { switching, kept: { place } } = m;
  const ownName = m.me || m.kept.drafts.name.trim();
  // A link's bad name should not cost the player its key.
  if (switching && !m.named && asked !== ownName) {
    m.insisting = true;
    return introduce(m, ownName, switching.key);
  }
  Object.assign(m, { link: "online", switching: undefined });
  if (!m.named) {
    m.room = m.kept.place = undefined;
    return void (m.requests = m.requests.filter(({ sent }) => sent));
  }
  if (m.stale && place) {
    m.room = undefined;
    if (isPending(m, "go")) m.kept.place = undefined;
    else watch(m, place.code, place.wantsSeat);
  }
  m.stale = false;
  // The server tidies a name, and that is no refusal.
  const plain = (/** @type {string} */ name) => name.replace(/[\s\p{DI}]/gu, "").normalize();
  if (switching) {
    m.uncheckedKey = m.key;
    tell(m, t("page-key-in-use", { name: m.me }));
  } else if (plain(asked) !== plain(m.me)) {
    tell(m, m.room ? t("page-name-fixed-by-seat", { name: m.me }) : t("page-name-fixed-by-operator", { name: m.me }));
  }
}

/** Any 32 digits make a key, so only its record shows a mistake. @type {(m: Model, games: Frame[]) => void} */
export function checkKey(m, games) {
  if (m.uncheckedKey && !games.length && !m.room) tell(m, t("page-key-unknown", { name: m.me }));
  m.uncheckedKey = undefined;
}

/** A catch-up is whole. @type {(m: Model, room: Room) => void} */
export function enter(m, room) {
  const { room: before, kept: { place } } = m;
  const request = answering(m);
  const isSame = place?.code === room.code;
  if (before?.code === room.code) Object.assign(room, { rules: before.rules, hasOldRules: true });
  room.movesVersion += before?.movesVersion ?? 0;
  Object.assign(m, { room, arriving: undefined, stale: false, replay: undefined });
  m.kept.place = { code: room.code, watching: room.watching, wantsSeat: room.watching && isSame && place.wantsSeat };
  if (m.kept.chat.code !== room.code) m.kept.chat = { code: room.code, lines: [], unread: false };
  if (!isSame) closeSheet(m);
  if (m.kept.notice) tell(m, m.kept.notice.text);
  if (before?.quick && !isSame) tell(m, t("room-moved"));
  if (m.invitation?.code === room.code || request?.kind !== "name") m.invitation = undefined;
  if (isSame && !place.watching && room.watching) {
    // A game has started without the player. If none has, they may have left on another device.
    if (isPlaying(m)) watch(m, room.code, true);
    else tell(m, t("page-seat-gone"));
  }
  // A taken name is refused now, while it is easy to change, and not when the game ends.
  const hasTwin = room.members.some(({ name }) => name.toLowerCase() === m.me.toLowerCase());
  if (request?.kind === "watch" && wantsSeat(request) && room.watching && isPlaying(m) && hasTwin) {
    leave(m);
    m.invitation = { code: room.code };
    m.kept.notice = { text: t("page-name-taken") };
  }
}

/** The server has found the room of an invitation. @type {(m: Model, host: string) => void} */
export function confirmInvitation(m, host) {
  if (!m.invitation) return;
  m.invitation.host = host;
  if (!m.room) return;
  openSheet(m, "switch", m.invitation.code, "go");
  m.invitation = undefined;
}

/** @type {(m: Model, room: Room, why: string) => void} */
export function exit(m, room, why) {
  m.room = m.kept.place = m.tip = m.replay = undefined;
  closeSheet(m);
  if (why === "absent") m.invitation = { code: room.code };
  // A room that closes takes its result off the screen.
  const casual = why === "closed" && room.game?.whyCasual && t("casual-because", { reason: room.game.whyCasual });
  const advice = why === "absent" ? t("page-join-again") : t("page-join-another");
  const news = ["kicked", "absent", "closed"].includes(why) ? sentences(casual, t("room-left", { why }), advice) : "";
  if (news || m.kept.notice?.until) tell(m, news);
}

/** The server's own sentence is what the player sees. @type {(m: Model, error: string, sentence: string) => void} */
export function refuse(m, error, sentence) {
  const request = answering(m);
  if (error === "replaced" || error === "banned") return stop(m, error, sentence);
  if (error === "elsewhere" && m.redirect) return followRedirect(m, Object.assign(m.redirect, { sentence }));
  if (error === "timeout") {
    // The server hangs up on a page that has sent no name, but reading the rules is no fault.
    forgetConnection(m);
    Object.assign(m, { link: "dialling", insisting: false });
    return void m.effects.push({ kind: "dial" });
  }
  if (error === "shutdown" || error === "server_full") m.farewell = sentence;
  if (error === "shutdown" || !m.greeted) return;
  // A query of the page's own can be overtaken by leaving, and a first refusal explains those after it.
  if (request?.failed || (request && request.when === undefined && error === "no_room")) return;
  if (error === "in_progress" && request?.code) return watch(m, request.code, true);
  // A watcher's wish outlasts a full room.
  if (request) request.failed = error !== "room_full" || request.kind !== "watch";
  if (request) giveBack(m, request);
  if (m.kept.place && error === "name_taken") m.kept.place.wantsSeat = false;
  if (!m.room && request?.kind === "watch") m.kept.place = undefined;
  if (error === "not_found" && (request?.kind === "find" || request?.code)) m.invitation = undefined;
  if (!m.room && request?.code && ["name_taken", "room_full"].includes(error)) m.invitation ??= { code: request.code };
  if (!m.room && ["bad_name", "name_taken", "room_full"].includes(error)) closeSheet(m);
  if (request && request.when === undefined) m.lists[request.kind] ??= [];
  tell(m, sentence);
}
