// The server's lists: public rooms, standings, the stash and past games.

import { art, button, h } from "./dom.js";
import { openReplay } from "./replay.js";
import { join, request, watch } from "./session.js";
import { showSheet, state } from "./state.js";
import { count, who } from "./words.js";

/** @import { Child } from "./dom.js" */

/**
 * @param {string} command It is also the word that ends the list.
 * @param {string} title
 * @param {string} whenEmpty
 * @param {(fields: string[]) => Child} drawRow
 * @param {() => Child} [above]
 */
function openList(command, title, whenEmpty, drawRow, above) {
  state.lists[command] = undefined;
  const body = () => {
    const rows = state.lists[command];
    if (!rows) return h("p", {}, "Asking the server…");
    const entries = rows.map((row) => h("li.entry", {}, drawRow(row)));
    return [above?.(), rows.length ? h("ol", {}, entries) : h("p", {}, whenEmpty)];
  };
  showSheet({ title, body });
  request(command);
}

/** @type {(main: string, detail: string) => Child} */
const twoLines = (main, detail) => h("span.grow", {}, h("b", {}, main), h("small", {}, detail));

const RANKED = "A game counts when two people or more play it on the usual board, with the usual bags.";

export const openRooms = () =>
  openList("rooms", "Public rooms", "There is no public room now. Try a quick match, or create a room.",
    ([code, phase, players, seats, host, mode]) => [
      twoLines(`${host}'s room`, `${mode}, ${players} of ${seats}, ${phase}`),
      button("Watch", () => watch(code)),
      button("Join", () => join(code)),
    ],
    () => button("Look again", openRooms));

export const openStandings = () =>
  openList("standings", "Standings", `Nobody has won gold here yet. ${RANKED}`,
    ([rank, name, tag, gold, wins, games]) => [
      h("b.rank", {}, rank),
      twoLines(name, `#${tag}, ${count(wins, "win")} in ${count(games, "game")}`),
      h("b.score", {}, `${gold} gold`),
    ]);

export const openStash = () =>
  openList("stash", "Your stash", `Your stash has no items yet. ${RANKED}`,
    ([, item, quantity]) => [art(item), h("b", {}, count(quantity, item))],
    () => {
      const { gold, wins, games } = state.totals;
      return h("p", {}, h("b", {}, `You have ${gold} gold, and ${count(wins, "win")} in ${count(games, "game")}.`));
    });

const localTime = (/** @type {string} */ seconds) =>
  new Date(Number(seconds) * 1000).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });

export const openGames = () =>
  openList("games", "Past games", "You have not finished a game here yet.",
    ([id, seconds, winner, gold]) => [
      twoLines(`${winner ? who(winner) : "Nobody"} won. You got ${gold} gold.`, localTime(seconds)),
      button("Replay", () => openReplay(id)),
    ]);
