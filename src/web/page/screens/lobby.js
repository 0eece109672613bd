// The sheets that show what the server has: a new room's defaults, public rooms, and the records.

import { go, join, watch } from "../model/actions.js";
import { chosenMode, openSheet } from "../model/model.js";
import { readStanding } from "../model/update.js";
import { count, inSentence } from "../model/words.js";
import { PRIMARY, art, button, draftInput, form, h, verbatim } from "../ui/dom.js";

const ASKING = h("p", {}, "Asking the server…");
const RANKED = "A game counts when two people or more play it on the usual board, with the usual bags.";

/** @type {(m: Model, defaults: Options) => Tag} */
function optionFields(m, defaults) {
  /** @type {(label: string, name: string, min: number, max: number) => Tag} */
  const number = (label, name, min, max) => h("label.field", {}, label,
    draftInput(m, `option.${name}`, { type: "number", min, max, required: true, value: defaults[name] ?? "0" }));
  /** @type {(label: string, name: string, choices: Options) => Tag} */
  const select = (label, name, choices) => {
    /** @type {Handler} */
    const onchange = (m, { target }) => (m.kept.drafts[`option.${name}`] = target.value);
    const value = m.kept.drafts[`option.${name}`] ?? defaults[name];
    return h("label.field", {}, label, h("select", { onchange, value },
      Object.entries(choices).map(([value, text]) => h("option", { value }, text))));
  };
  return h("div.stack.options", {},
    select("Who can join", "public", { no: "Friends only", yes: "Anyone" }),
    number("Seats", "seats", 1, 8),
    !defaults.board && number("Squares", "size", 10, 100),
    number("Seconds a turn (0 is no limit)", "turn", 0, 86400),
    number("Kilograms in a bag", "capacity", 1, 1000),
    select("After a catch", "catch", { ignore: "The move ends", apply: "The square acts" }),
    h("small", {}, "With other squares or bags, games do not count in the standings."));
}

function create(/** @type {Model} */ m) {
  const typed = Object.entries(m.kept.drafts).filter(([name]) => name.startsWith("option."));
  // Naming a size or a bag makes the games casual, even if it is the usual one.
  const options = typed.map(([name, value]) => [name.slice("option.".length), value])
    .filter(([name, value]) => value !== (m.defaults?.[name] ?? "0"));
  go(m, [["create", `mode=${chosenMode(m)}`, ...options.map((option) => option.join("="))].join("#")]);
}

/** @type {SheetView} */
export const createSheet = (m) => ({
  title: `A new ${chosenMode(m)} room`,
  body: m.defaults ? form(create, optionFields(m, m.defaults), h("button.button", PRIMARY, "Create the room")) : ASKING,
});

/** @type {(rows: Frame[] | undefined, whenEmpty: string, draw: (rows: Frame[]) => Child, above?: Child) => Child} */
const list = (rows, whenEmpty, draw, above) =>
  (rows ? [above, rows.length ? draw(rows) : h("p", {}, whenEmpty)] : ASKING);

/** @type {(drawRow: (fields: string[]) => Child) => (rows: Frame[]) => Child} */
const entries = (drawRow) => (rows) => h("ol", {}, rows.map((row) => h("li.entry", { key: row[0] }, drawRow(row))));

/** @type {(main: string, detail: string) => Child} */
const twoLines = (main, detail) => h("span.grow", {}, h("b", {}, main), h("small", {}, detail));

const clock = (/** @type {string} */ seconds) =>
  (Number(seconds) ? `${count(seconds, "second")} a turn` : "no time limit");

/** @type {SheetView} */
export const roomsSheet = (m) => ({
  title: "Public rooms",
  body: list(m.lists.rooms, "There is no public room now. Try a quick match, or create a room.",
    entries(([code, phase, players, seats, host, mode, turn]) => [
      twoLines(`${inSentence(host)}'s room`, `${mode}, ${players} of ${seats}, ${phase}, ${clock(turn)}`),
      button("Watch", (m) => watch(m, code)),
      button("Join", (m) => join(m, code)),
    ]),
    button("Look again", (m) => openSheet(m, "rooms"))),
});

/** @type {SheetView} */
export const stashSheet = ({ lists, totals: { gold, wins, games } }) => ({
  title: "Your stash",
  body: list(lists.stash, `Your stash has no items yet. ${RANKED}`,
    entries(([, item, quantity]) => [art(item), h("b", {}, count(quantity, item))]),
    h("p", {}, h("b", {}, `You have ${gold} gold, and ${count(wins, "win")} in ${count(games, "game")}.`))),
});

const localTime = (/** @type {string} */ seconds) =>
  new Date(Number(seconds) * 1000).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });

/** @type {(ranking: string, gold: string) => string} */
const pay = (ranking, gold) => (ranking === "ranked" ? `You got ${gold} gold.` : "It was casual, so it paid no gold.");

/** @type {SheetView} */
export const gamesSheet = (m) => ({
  title: "Past games",
  body: list(m.lists.games, "You have not finished a game here yet.",
    entries(([id, seconds, winner, gold, ranking, result]) => [
      twoLines(`${result === "won" ? "You" : inSentence(winner) || "Nobody"} won. ${pay(ranking, gold)}`,
        localTime(seconds)),
      button("Replay", (m) => go(m, [`replay#${id}`])),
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
        h("small", {}, tag === own?.tag && "you, ", `#${tag}, ${count(wins, "win")} in ${count(games, "game")}`)),
      h("td", {}, gold),
      h("td", {}, h("b", {}, rating), provisional && h("small", {}, "provisional")));
  return h("table.standings", {},
    h("thead", {}, h("tr", {}, ["Rank", "Player", "Gold", "Rating"].map((title) => h("th", {}, title)))),
    h("tbody", {}, top.map(row)),
    own && !top.some(({ tag }) => tag === own.tag) && h("tfoot", {}, row(own)));
}

/** @type {SheetView} */
export const standingsSheet = (m) => ({
  title: "Standings",
  body: list(m.lists.standings, `Nobody has won gold here yet. ${RANKED}`, (rows) => standingsTable(rows, m.standing)),
});
