// The address bar and the Back button. One extra history entry catches Back, so that it closes
// the topmost thing, and asks before it leaves a room.

import { closeReplay, isReplaying } from "./replay.js";
import { leave } from "./session.js";
import { confirm } from "./sheet.js";
import { changed, isPlaying, isStopped, showSheet, state } from "./state.js";

let droppingEntry = false;

export function askToLeave() {
  const { room } = state;
  if (!room || room.watching) return leave();
  if (!isPlaying(room)) return confirm("Leave the room?", "You give up your seat.", "Leave", leave);
  confirm("Leave the game?", "You resign, and cannot come back into this game.", "Resign", leave);
}

export function goBack() {
  if (state.sheet) showSheet();
  else if (state.room) askToLeave();
  else closeReplay();
  changed();
}

export function syncHistory() {
  if (droppingEntry || isStopped()) return;
  const { room, invitation, wantsSeat } = state;
  const url = new URL(room?.code ?? (invitation || "./"), location.href).href;
  const inside = Boolean(room || state.sheet || isReplaying());
  const entry = { inside, watching: Boolean(room?.watching), wantsSeat };
  if (inside && !history.state?.inside) {
    history.pushState(entry, "", url);
  } else if (!inside && history.state?.inside) {
    // After a reload, the room is still on its way.
    if (state.link !== "online") return;
    droppingEntry = true;
    history.back();
  } else if (url !== location.href || JSON.stringify(entry) !== JSON.stringify(history.state)) {
    history.replaceState(entry, "", url);
  }
}

addEventListener("popstate", () => {
  if (!droppingEntry && !isStopped()) goBack();
  droppingEntry = false;
  changed();
});
