// How to play.

import { sentences, t } from "../model/language.js";
import { ITEMS, grabRule } from "../model/words.js";
import { art, die, h } from "../ui/dom.js";

/** @type {(picture: Child, title: string, text: string, kind?: string) => Tag} */
const entry = (picture, title, text, kind) =>
  h("li.entry", {}, h("span.sample", { "data-kind": kind }, picture), h("span", {}, h("b", {}, title), ` ${text}`));

export const itemGuide = (/** @type {string[]} */ items) =>
  h("ul", {}, items.map((item) =>
    entry(art(item), t("page-help-item-title", { item }), t("page-help-item", { item }))));

const tileEntry = (/** @type {string} */ tile) =>
  entry(art(tile), t("page-help-tile-title", { tile }), t("page-help-tile", { tile }), tile);

const body = (/** @type {Game | undefined} */ game) => [
  h("ul", {},
    entry(art("finish"), t("page-help-race-title"), t("page-help-race"), "finish"),
    entry(die(4), t("page-help-move-title"), t("page-help-move")),
    entry(art("hit"), t("page-help-catch-title"),
      sentences(t("page-help-catch"), !game?.firstEdition && t("page-help-safe"), t("page-help-catch-simple"))),
    entry(art("bag"), t("page-help-loot-title"),
      sentences(t("page-help-loot"), grabRule(game), t("page-help-loot-simple"), t("page-help-gold")))),
  h("h3", {}, t("page-help-squares")),
  h("ul", {}, ["jump", "back", "skip", "chest"].map(tileEntry)),
  h("p", {}, t("page-help-one-effect")),
  h("h3", {}, t("page-help-items")),
  h("p", {}, t("page-help-spend")),
  itemGuide(ITEMS),
  h("h3", {}, t("page-help-keys-title")),
  h("p", {}, t("page-help-keys")),
];

/** @type {SheetView} */
export const helpSheet = (m) => ({ title: t("title-help"), body: body(m.room?.game) });
