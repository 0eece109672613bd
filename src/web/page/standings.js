// The standings, and what a game did to the player's place in them.

import { h } from "./dom.js";
import { openList, RANKED } from "./lists.js";
import { connection, onFrame } from "./session.js";
import { myPlayer, readStanding, state } from "./state.js";
import { count } from "./words.js";

/**
 * @import { Game } from "./game.js"
 * @import { Standing } from "./state.js"
 */

/** The player's latest rated game, and their standing after it once the server has told it. */
let rated = /** @type {{id: string, standing?: Standing} | undefined} */ (undefined);
/** The game that we last saw running. A change may not belong to one that was over when we came. */
let running = "";

onFrame(([word]) => {
  const game = state.room?.game;
  if (word === "rank" && rated) rated.standing ??= state.standing;
  if (word === "turn" && game) running = game.id;
  if (word !== "over" || game?.id !== running || !game.ranked || !game.tactics || !myPlayer(game)) return;
  rated = { id: game.id };
  connection.send("rank");
});

export function ratingChange(/** @type {Game} */ game) {
  if (!state.room || !game.ranked || rated?.id !== game.id || !rated.standing) return undefined;
  const { rating, change, rank } = rated.standing;
  const signed = `${change < 0 ? "−" : "+"}${Math.abs(change)}`;
  return h("p.rating", {}, "Your rating is ", h("b", {}, `${rating} (${signed})`), `. Your rank is ${rank}.`);
}

function row(/** @type {Standing} */ { rank, name, tag, gold, wins, games, rating, provisional }) {
  const mine = tag === state.standing?.tag;
  return h("tr", { "aria-current": mine },
    h("td", {}, rank),
    h("td.grow", {},
      h("b", {}, h("bdi", {}, name)),
      h("small", {}, mine && "you, ", `#${tag}, ${count(wins, "win")} in ${count(games, "game")}`)),
    h("td", {}, gold),
    h("td", {}, h("b", {}, rating), provisional && h("small", {}, "provisional")));
}

function table(/** @type {string[][]} */ rows) {
  const top = rows.map(readStanding);
  const own = state.standing;
  return h("table.standings", {},
    h("thead", {}, h("tr", {}, ["Rank", "Player", "Gold", "Rating"].map((title) => h("th", {}, title)))),
    h("tbody", {}, top.map(row)),
    own && !top.some(({ tag }) => tag === own.tag) && h("tfoot", {}, row(own)));
}

export const openStandings = () =>
  openList(["standings", "rank"], "Standings", `Nobody has won gold here yet. ${RANKED}`, table);
