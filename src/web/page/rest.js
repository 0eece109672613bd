// Everything after the first screen. It is fetched while the player reads that one.

import { tryToKeep } from "./model/daily.js";
import { isPlaying } from "./model/model.js";
import { dailySheet } from "./screens/daily.js";
import { helpSheet } from "./screens/help.js";
import { gamesSheet, roomsSheet, standingsSheet, stashSheet } from "./screens/lobby.js";
import { bagSheet, waysSheet } from "./screens/moves.js";
import { createSheet, rulesSheet } from "./screens/options.js";
import { peopleSheet, reportSheet } from "./screens/people.js";
import { replayResultSheet, replayScreen } from "./screens/replay.js";
import { chatSheet, inviteSheet, menuSheet, questionSheets } from "./screens/room.js";
import { logSheet, tableScreen } from "./screens/table.js";
import { waitingScreen } from "./screens/waiting.js";
import { forgetSheet, keySheet, youSheet } from "./screens/you.js";
import { Attention } from "./ui/attention.js";
import { animate } from "./ui/effects.js";
import { listenToKeys } from "./ui/keys.js";
import { Navigation } from "./ui/navigation.js";
import { drawSheet, listenToSheet } from "./ui/sheet.js";
import { Sounds } from "./ui/sounds.js";

/** @type {Record<string, SheetView>} */
const SHEETS = {
  ...questionSheets,
  bag: bagSheet,
  chat: chatSheet,
  create: createSheet,
  daily: dailySheet,
  forget: forgetSheet,
  games: gamesSheet,
  help: helpSheet,
  invite: inviteSheet,
  key: keySheet,
  log: logSheet,
  menu: menuSheet,
  people: peopleSheet,
  report: reportSheet,
  result: replayResultSheet,
  rooms: roomsSheet,
  rules: rulesSheet,
  standings: standingsSheet,
  stash: stashSheet,
  ways: waysSheet,
  you: youSheet,
};

export class Rest {
  #attention = new Attention();
  #sounds = new Sounds();
  #navigation;
  #dispatch;
  #boardSize;

  /**
   * @param {Dispatch} dispatch
   * @param {import("./ui/taps.js").TapGuard} taps
   */
  constructor(dispatch, taps) {
    this.#dispatch = dispatch;
    this.#navigation = new Navigation(dispatch);
    this.#boardSize = new ResizeObserver((entries) => {
      const { width, height } = entries[entries.length - 1].contentRect;
      if (height) requestAnimationFrame(() => dispatch((m) => (m.boardShape = width / height)));
    });
    listenToSheet(dispatch);
    listenToKeys(dispatch, taps);
  }

  /** The screen to show, unless it is the first one. */
  screen(/** @type {Model} */ m) {
    const { room, replay } = m;
    if (replay || !room) return replay && replayScreen(m, replay);
    return room.game && (isPlaying(m) || m.celebratingUntil) ? tableScreen(m, room, room.game) : waitingScreen(m, room);
  }

  /** After a reload, a room's sheet waits for its room. */
  hasSheet(/** @type {Model} */ m) {
    return Boolean(SHEETS[m.kept.sheet?.kind ?? ""] && (m.room || !m.kept.place));
  }

  /** @type {(m: Model, notices: Tag) => void} */
  drawSheet(m, notices) {
    const { sheet } = m.kept;
    drawSheet(sheet && this.hasSheet(m) ? SHEETS[sheet.kind](m, sheet) : undefined, notices, this.#dispatch);
  }

  /** Movement starts from where things are before they are redrawn. */
  beforeDraw(/** @type {Model} */ m) {
    animate(m);
  }

  /** Brings what lies outside the screen up to date. @type {(m: Model, before: Model) => void} */
  afterDraw(m, before) {
    const board = document.querySelector(".board:not([data-measured])");
    if (board) {
      this.#boardSize.disconnect();
      this.#boardSize.observe(board);
      board.setAttribute("data-measured", "");
    }
    if (before.celebratingUntil && !m.celebratingUntil && !document.activeElement?.matches("input")) scrollTo(0, 0);
    this.#navigation.follow(m);
    this.#attention.follow(m, before);
    this.#sounds.follow(m);
    if (tryToKeep(m) !== m.saved.daily) this.#dispatch((m) => (m.saved.daily = tryToKeep(m)));
  }
}
