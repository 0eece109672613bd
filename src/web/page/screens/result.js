// How a game ended, and what it did to the player's record.

import { openSheet, recordAgainst, soloLevel } from "../model/model.js";
import { outcome } from "../model/words.js";
import { art, button, face, h, verbatim } from "../ui/dom.js";
import { bagPictures } from "./players.js";

/** Those who raced on come first, by their squares, and then those who resigned, the last of them first. */
const progress = (/** @type {Player} */ { resigned, square }) => (resigned ? resigned - 100 : square);

/** @type {(m: Model, game: Game) => Child} */
function record(m, game) {
  const level = m.room && soloLevel(m, game);
  if (!level) return undefined;
  const { wins, games } = recordAgainst(m, level);
  return h("p", {}, `You have won ${wins} of ${games} against ${level} bots.`);
}

function saveKey(/** @type {Model} */ m) {
  m.saved.keyOffered = m.key;
  openSheet(m, "key", "key shown");
}

/** @type {(m: Model, game: Game) => Child} */
function ratingChange(m, game) {
  const { rated } = m.kept;
  if (!m.room || !game.ranked || rated?.id !== game.id || !rated.standing) return undefined;
  const { rating, change, rank } = rated.standing;
  const signed = `${change < 0 ? "−" : "+"}${Math.abs(change)}`;
  return [
    h("p.rating", {}, "Your rating is ", h("b", {}, `${rating} (${signed})`), `. Your rank is ${rank}.`),
    m.saved.keyOffered !== m.key && [
      h("small", {}, "It belongs to a key in this browser, which can forget it. Keep a copy."),
      h("div.row", {}, button("Save my key", saveKey), button("No, thanks", (m) => (m.saved.keyOffered = m.key))),
    ],
  ];
}

/** @type {(m: Model, game: Game) => Tag} */
export function resultCard(m, game) {
  const places = [...game.players].sort((one, other) => progress(other) - progress(one));
  const row = (/** @type {Player} */ player) =>
    h("li.entry", {},
      h("b.rank", {}, String(1 + places.findIndex((other) => progress(other) === progress(player)))),
      face(player.look),
      h("span.grow", {},
        h("b", {}, verbatim(player.name)),
        h("small", {}, player.resigned ? "resigned" : `square ${player.square}`)),
      bagPictures(player),
      h("b.score", {}, `${player.gold} gold`));
  return h("section.card.result", { key: game.id },
    h("div.winner", {}, game.winner && [art("crown"), face(places[0].look)], h("h2", {}, outcome(m, game))),
    h("ol", {}, places.map(row)),
    record(m, game),
    ratingChange(m, game),
    game.whyCasual && h("p", {}, game.whyCasual),
    h("small", {},
      game.ranked ? "This game counts in the standings. " : "This game was casual, so it adds nothing to a stash. ",
      game.fairness));
}
