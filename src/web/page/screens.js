// Everything after the first screen. It is fetched while the player reads that one.

import { announceTurn, keepAwake } from "./attention.js";
import { openCreate } from "./create.js";
import { isCelebrating } from "./effects.js";
import { openHelp } from "./help.js";
import "./keys.js";
import { openGames, openRooms, openStash } from "./lists.js";
import { syncHistory } from "./navigation.js";
import { replayScreen } from "./replay.js";
import { drawSheet } from "./sheet.js";
import { openStandings } from "./standings.js";
import { isPlaying, state } from "./state.js";
import { tableScreen } from "./table.js";
import { waitingScreen } from "./waiting.js";
import { openYou } from "./you.js";

/** The sheets that the first screen can open. */
export const sheets = {
  create: openCreate,
  rooms: openRooms,
  standings: openStandings,
  stash: openStash,
  games: openGames,
  help: openHelp,
  you: openYou,
};

/** The screen to show, unless it is the first one. */
export function currentScreen() {
  const { room } = state;
  if (!room) return replayScreen();
  if (room.game && (isPlaying(room) || isCelebrating())) return tableScreen(room, room.game);
  return waitingScreen(room);
}

/** Brings what lies outside the screen up to date. */
export function afterDraw(/** @type {import("./dom.js").Tag} */ notices) {
  drawSheet(notices);
  syncHistory();
  announceTurn();
  keepAwake();
}
