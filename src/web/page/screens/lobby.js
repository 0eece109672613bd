// The sheets that show what the server has: public rooms, and the records.

import { go, join, watch } from "../model/actions.js";
import { language, listed, sentences, t } from "../model/language.js";
import { openSheet } from "../model/model.js";
import { readStanding } from "../model/update.js";
import { art, button, h, verbatim } from "../ui/dom.js";

export const asking = () => h("p", {}, t("page-asking"));

/** @type {(rows: Frame[] | undefined, whenEmpty: string, draw: (rows: Frame[]) => Child, above?: Child) => Child} */
const list = (rows, whenEmpty, draw, above) =>
  (rows ? [above, rows.length ? draw(rows) : h("p", {}, whenEmpty)] : asking());

/** @type {(drawRow: (fields: string[]) => Child) => (rows: Frame[]) => Child} */
const entries = (drawRow) => (rows) => h("ol", {}, rows.map((row) => h("li.entry", { key: row[0] }, drawRow(row))));

/** @type {(main: string, detail: string) => Child} */
const twoLines = (main, detail) => h("span.grow", {}, h("b", {}, main), h("small", {}, detail));

/** @type {SheetView} */
export const roomsSheet = (m) => ({
  title: t("title-public-rooms"),
  body: list(m.lists.rooms, t("page-no-rooms"),
    entries(([code, phase, players, seats, host, mode, turn]) => [
      twoLines(t("page-room-of", { name: host }),
        t("page-room-facts", { mode, players, seats, phase, seconds: Number(turn) })),
      button(t("page-watch"), (m) => watch(m, code)),
      button(t("page-join"), (m) => join(m, code)),
    ]),
    button(t("page-look-again"), (m) => openSheet(m, "rooms"))),
});

/** @type {SheetView} */
export const stashSheet = ({ lists, totals: { gold, wins, games } }) => ({
  title: t("title-stash"),
  body: list(lists.stash, games ? t("page-no-items") : t("nothing-ranked-yet"),
    entries(([, item, quantity]) => [art(item), h("b", {}, t("item-count", { item, quantity: Number(quantity) }))]),
    h("p", {}, h("b", {}, t("page-totals", { gold, wins, games })))),
});

/** The browser's own way with dates, such as en-GB, as long as that is in the page's language. */
const locale = () => navigator.languages.find((tag) => tag.startsWith(`${language()}-`)) ?? language();

const localTime = (/** @type {string} */ seconds) =>
  new Date(Number(seconds) * 1000).toLocaleString(locale(), { dateStyle: "medium", timeStyle: "short" });

/** @type {(ranking: string, gold: string) => string} */
const pay = (ranking, gold) =>
  (ranking === "ranked" ? t("page-past-gold", { gold: Number(gold) }) : t("page-past-casual"));

/** @type {(name: string, isMine: boolean) => string} */
const victory = (name, isMine) =>
  (isMine || name ? t("page-past-winner", { name, me: isMine ? "name" : "nobody" }) : t("page-past-no-winner"));

/** @type {SheetView} */
export const gamesSheet = (m) => ({
  title: t("title-past-games"),
  body: list(m.lists.games, t("no-past-games"),
    entries(([id, seconds, winner, gold, ranking, result]) => [
      twoLines(sentences(victory(winner, result === "won"), pay(ranking, gold)), localTime(seconds)),
      button(t("title-replay"), (m) => go(m, [`replay#${id}`])),
    ])),
});

/** @type {(rows: Frame[], own?: Standing) => Tag} */
function standingsTable(rows, own) {
  const top = rows.map(readStanding);
  const row = (/** @type {Standing} */ { rank, name, tag, gold, wins, games, rating, provisional }) =>
    h("tr", { "aria-current": tag === own?.tag },
      h("td", {}, rank),
      h("td.grow", {},
        h("b", {}, verbatim(name)),
        h("small", {}, listed([
          tag === own?.tag && t("remark-you"),
          `#${tag}`,
          t("page-wins-in-games", { wins: Number(wins), games: Number(games) }),
        ]))),
      h("td", {}, Number(gold).toLocaleString(language())),
      h("td", {}, h("b", {}, rating), provisional && h("small", {}, t("page-provisional"))));
  const titles = [t("page-rank"), t("page-player"), t("label-gold"), t("label-rating")];
  return h("table.standings", {},
    h("thead", {}, h("tr", {}, titles.map((title) => h("th", {}, title)))),
    h("tbody", {}, top.map(row)),
    own && !top.some(({ tag }) => tag === own.tag) && h("tfoot", {}, row(own)));
}

/** @type {SheetView} */
export const standingsSheet = (m) => ({
  title: t("title-standings"),
  body: list(m.lists.standings, t("nothing-ranked-yet"), (rows) => standingsTable(rows, m.standing)),
});
