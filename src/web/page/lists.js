// The server's lists: public rooms, the stash and past games.

import { art, button, h } from "./dom.js";
import { openReplay } from "./replay.js";
import { join, request, watch } from "./session.js";
import { showSheet, state } from "./state.js";
import { count } from "./words.js";

/** @import { Child } from "./dom.js" */

/**
 * @param {string[]} commands The first is also the word that ends the list.
 * @param {string} title
 * @param {string} whenEmpty
 * @param {(rows: string[][]) => Child} draw
 * @param {() => Child} [above]
 */
export function openList(commands, title, whenEmpty, draw, above) {
  state.lists[commands[0]] = undefined;
  const body = () => {
    const rows = state.lists[commands[0]];
    if (!rows) return h("p", {}, "Asking the server…");
    return [above?.(), rows.length ? draw(rows) : h("p", {}, whenEmpty)];
  };
  showSheet({ title, body });
  request(...commands);
}

/** @type {(drawRow: (fields: string[]) => Child) => (rows: string[][]) => Child} */
const entries = (drawRow) => (rows) => h("ol", {}, rows.map((row) => h("li.entry", {}, drawRow(row))));

/** @type {(main: string, detail: string) => Child} */
const twoLines = (main, detail) => h("span.grow", {}, h("b", {}, main), h("small", {}, detail));

export const RANKED = "A game counts when two people or more play it on the usual board, with the usual bags.";

const clock = (/** @type {string} */ seconds) =>
  (Number(seconds) ? `${count(seconds, "second")} a turn` : "no time limit");

export const openRooms = () =>
  openList(["rooms"], "Public rooms", "There is no public room now. Try a quick match, or create a room.",
    entries(([code, phase, players, seats, host, mode, turn]) => [
      twoLines(`${host}'s room`, `${mode}, ${players} of ${seats}, ${phase}, ${clock(turn)}`),
      button("Watch", () => watch(code)),
      button("Join", () => join(code)),
    ]),
    () => button("Look again", openRooms));

export const openStash = () =>
  openList(["stash"], "Your stash", `Your stash has no items yet. ${RANKED}`,
    entries(([, item, quantity]) => [art(item), h("b", {}, count(quantity, item))]),
    () => {
      const { gold, wins, games } = state.totals;
      return h("p", {}, h("b", {}, `You have ${gold} gold, and ${count(wins, "win")} in ${count(games, "game")}.`));
    });

const localTime = (/** @type {string} */ seconds) =>
  new Date(Number(seconds) * 1000).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });

/** @type {(ranking: string, gold: string) => string} */
const pay = (ranking, gold) => (ranking === "ranked" ? `You got ${gold} gold.` : "It was casual, so it paid no gold.");

export const openGames = () =>
  openList(["games"], "Past games", "You have not finished a game here yet.",
    entries(([id, seconds, winner, gold, ranking, result]) => [
      twoLines(`${result === "won" ? "You" : winner || "Nobody"} won. ${pay(ranking, gold)}`, localTime(seconds)),
      button("Replay", () => openReplay(id)),
    ]));
