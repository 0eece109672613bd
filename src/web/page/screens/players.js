// Who is racing, and what each of them carries.

import { listed, t } from "../model/language.js";
import { isMe } from "../model/model.js";
import { memberNamed } from "../model/room.js";
import { art, face, h, verbatim } from "../ui/dom.js";

export function describeBag(/** @type {Player} */ { bag }) {
  const stacks = [...bag].map(([item, quantity]) => t("item-count", { item, quantity }));
  return stacks.length ? t("page-bag-holds", { items: listed(stacks) }) : t("page-bag-empty");
}

export const bagPictures = (/** @type {Player} */ player) =>
  h("span.bag", { role: "img", "aria-label": describeBag(player), title: describeBag(player) },
    [...player.bag].map(([item, quantity]) => [art(item), quantity > 1 && h("i", {}, String(quantity))]));

export const whereabouts = (/** @type {Player} */ { resigned, square }) =>
  (resigned ? t("page-resigned") : t("page-square", { square }));

/** @type {(m: Model, player: Player) => string} */
function condition({ room }, player) {
  if (player.resigned) return t("page-resigned");
  if (room && memberNamed(room, player.name)?.away) return t("remark-away");
  return player.resting ? t("page-resting") : "";
}

/** A bot's level, in a game where that makes a difference. @type {(m: Model, game: Game, name: string) => Child} */
export function levelOf({ room }, game, name) {
  const level = room && game.tactics && memberNamed(room, name)?.level;
  return level && h("span.level", {}, ` ${t("level-name", { level })}`);
}

/** @type {(m: Model, game: Game) => Tag} */
export function playerStrip(m, game) {
  const chip = (/** @type {Player} */ player) =>
    h("li.player", {
      id: `player-${player.look}`,
      "aria-current": m.room?.turn?.name === player.name,
      "data-me": isMe(m, player.name),
    },
    face(player.look),
    h("b", { title: player.name }, verbatim(player.name), levelOf(m, game, player.name)),
    h("span.unseen", {}, ` ${t("page-square", { square: player.square })}`),
    bagPictures(player),
    condition(m, player) && h("em", {}, condition(m, player)));
  const vars = { across: Math.min(game.players.length, 4) };
  return h("ol.players", { "aria-label": t("title-players"), vars }, game.players.map(chip));
}

/** Everyone's square and bag, for screens whose strip has no room for them. */
export const playerList = (/** @type {Game} */ game) =>
  h("ol", {}, game.players.map((player) => h("li.entry", {},
    face(player.look),
    h("span.grow", {},
      h("b", {}, verbatim(player.name)),
      h("small", {}, whereabouts(player))),
    bagPictures(player))));
