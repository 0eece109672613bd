// How a game ended, and what it did to the player's record.

import { describeFairness } from "../model/fairness.js";
import { rich, sentences, t } from "../model/language.js";
import { openSheet, recordAgainst, soloLevel } from "../model/model.js";
import { memberNamed } from "../model/room.js";
import { about, outcome } from "../model/words.js";
import { art, button, face, h, verbatim } from "../ui/dom.js";
import { dailyResult } from "./daily.js";
import { bagPictures, levelOf, whereabouts } from "./players.js";
import { reviewLines } from "./review.js";

/** Those who raced on come first, by their squares, and then those who resigned, the last of them first. */
const progress = (/** @type {Player} */ { resigned, square }) => (resigned ? resigned - 100 : square);

/** @type {(m: Model, game: Game) => Child} */
function record(m, game) {
  const level = m.room && soloLevel(m, game);
  if (!level) return undefined;
  const { wins, games } = recordAgainst(m, level);
  return h("p", {}, t("page-solo-record", { wins, games, level }));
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
    h("p.rating", {}, rich("page-new-rating", { rating: h("b", {}, `${rating} (${signed})`), rank: Number(rank) })),
    m.saved.keyOffered !== m.key && [
      h("small", {}, t("page-keep-key")),
      h("div.row", {},
        button(t("page-save-key"), saveKey),
        button(t("page-no-thanks"), (m) => (m.saved.keyOffered = m.key))),
    ],
  ];
}

/** A champion who has left keeps the top step. @type {(m: Model, room: Room, look: number) => Tag} */
function podium(m, room, look) {
  const others = room.members.filter(({ name }) => name !== room.champion)
    .sort((one, other) => other.wins - one.wins || other.gold - one.gold);
  const best = [{ name: room.champion, wins: Number(room.rules?.wins ?? 1) }, ...others.slice(0, 2)];
  const step = (/** @type {{name: string, wins: number}} */ { name, wins }) =>
    h("li", {},
      name === room.champion ? [art("crown"), face(look)] : face(room.looks.get(name) ?? 0),
      h("div", {}, h("b", {}, verbatim(name)), h("span", {}, t("count-wins", { wins }))));
  return h("div.winner.match", {},
    h("h2", {}, t("match-champion", about(m, room.champion))),
    h("ol.podium", { "aria-label": t("page-podium") }, best.map(step)));
}

/** How near the winner is to the end of a match. @type {(m: Model, game: Game) => Child} */
function matchScore({ room }, game) {
  const [wins, goal] = [room && memberNamed(room, game.winner)?.wins, Number(room?.rules?.wins)];
  return wins && goal ? h("small", {}, t("page-match-score", { wins, goal })) : undefined;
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
        levelOf(m, game, player.name),
        h("small", {}, whereabouts(player))),
      bagPictures(player),
      h("b.score", {}, t("count-gold", { gold: player.gold })));
  return h("section.card.result", { key: game.id },
    m.room?.champion
      ? podium(m, m.room, places[0].look)
      : h("div.winner", {},
        game.winner && [art("crown"), face(places[0].look)],
        h("h2", {}, outcome(m, game), matchScore(m, game))),
    !m.replay && dailyResult(m),
    reviewLines(m, game),
    h("ol", { key: "places" }, places.map(row)),
    record(m, game),
    ratingChange(m, game),
    game.whyCasual && h("p", {}, t("casual-because", { reason: game.whyCasual })),
    h("small", {}, sentences(
      game.ranked ? t("result-ranked") : !game.whyCasual && t("casual-because", { reason: "other" }),
      describeFairness(m, game))));
}
