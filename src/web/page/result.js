// How a game ended, and the record against bots.

import { art, face, h } from "./dom.js";
import { fairness } from "./fairness.js";
import { bagPictures } from "./players.js";
import { onFrame } from "./session.js";
import { ratingChange } from "./standings.js";
import { isMe, memberNamed, myPlayer, state } from "./state.js";
import { addToRecord, recordAgainst, remember } from "./storage.js";
import { outcome } from "./words.js";

/**
 * @import { Game, Player } from "./game.js"
 * @import { Room } from "./state.js"
 */

/** The bots' level, if the player made a move in tactics against bots of one level and nobody else.
 * @type {(room: Room, game: Game) => string | undefined} */
function soloLevel(room, game) {
  const rivals = game.players.filter(({ name }) => !isMe(name));
  const levels = [...new Set(rivals.map(({ name }) => memberNamed(room, name)?.level))];
  return game.tactics && myPlayer(game)?.hasMoved && levels.length === 1 ? levels[0] : undefined;
}

onFrame(([word, winner]) => {
  const { room } = state;
  if (word !== "over" || !room?.game || room.catchingUp) return;
  const level = soloLevel(room, room.game);
  if (level) addToRecord(level, isMe(winner));
  if (winner && !room.watching) remember("finished", "yes");
});

function byPlace(/** @type {Game} */ { players }) {
  const racing = players.filter((player) => !player.resigned).sort((a, b) => b.square - a.square);
  const resigned = players.filter((player) => player.resigned).sort((a, b) => b.resigned - a.resigned);
  return [...racing, ...resigned];
}

function record(/** @type {Game} */ game) {
  const level = state.room && soloLevel(state.room, game);
  if (!level) return undefined;
  const { wins, games } = recordAgainst(level);
  return h("p", {}, `You have won ${wins} of ${games} against ${level} bots.`);
}

export function resultCard(/** @type {Game} */ game) {
  const places = byPlace(game);
  const row = (/** @type {Player} */ player, /** @type {number} */ index) =>
    h("li.entry", {},
      h("b.rank", {}, String(index + 1)),
      face(player.look),
      h("span.grow", {},
        h("b", {}, player.name),
        h("small", {}, player.resigned ? "resigned" : `square ${player.square}`)),
      bagPictures(player),
      h("b.score", {}, `${player.gold} gold`));
  return h("section.card.result", {},
    h("div.winner", {}, game.winner && [art("crown"), face(places[0].look)], h("h2", {}, outcome(game))),
    h("ol", {}, places.map(row)),
    record(game),
    ratingChange(game),
    game.whyCasual && h("p", {}, game.whyCasual),
    h("small", {},
      game.ranked ? "This game counts in the standings. " : "This game was casual, so it adds nothing to a stash. ",
      fairness(game)));
}
