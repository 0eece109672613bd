// Reaching a player who is not looking: the screen reader, the title, a buzz and a lit screen.

import { byId } from "./dom.js";
import { isMyTurn, isPlaying, otherPeople, state } from "./state.js";

const ANNOUNCEMENTS_KEPT = 20;

let lastTurn = /** @type {import("./state.js").Turn | undefined} */ (undefined);
let wakeLock = /** @type {Promise<WakeLockSentinel | void> | undefined} */ (undefined);

export function announce(/** @type {string} */ sentence) {
  const announcer = byId("announcer");
  announcer.append(Object.assign(document.createElement("p"), { textContent: sentence }));
  if (announcer.childElementCount > ANNOUNCEMENTS_KEPT) announcer.firstChild?.remove();
}

export function buzz(/** @type {number[]} */ ...pattern) {
  if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(pattern);
}

export function announceTurn() {
  const { room } = state;
  document.title = isMyTurn() && state.link === "online" ? "Your turn! · lootrace" : "lootrace";
  if (!room?.turn || room.turn === lastTurn) return;
  lastTurn = room.turn;
  const { name, dice } = room.turn;
  if (!isMyTurn()) return announce(`It is ${name}'s turn.`);
  announce(dice.length ? `It is your turn. The dice show ${dice.join(" and ")}.` : "It is your turn.");
  if (otherPeople(room).length) buzz(40);
}

/** Keeps the screen on during a game, where the browser allows it. */
export function keepAwake() {
  if (state.room && isPlaying(state.room) && !document.hidden) {
    wakeLock ??= navigator.wakeLock?.request("screen").catch(() => {});
  } else {
    wakeLock?.then((lock) => lock?.release());
    wakeLock = undefined;
  }
}

document.addEventListener("visibilitychange", keepAwake);
