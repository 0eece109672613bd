// The first screen, and all else that must show before the rest of the page has arrived.

import { join, offerKeyIn, playBots, quickMatch, redial, useKey, watch } from "../model/actions.js";
import { clip, codeIn } from "../model/input.js";
import {
  LEVELS, chosenLevel, chosenMode, isPlaying, isStopped, myPlayer, openSheet, recordAgainst, tell,
} from "../model/model.js";
import { cancel } from "../model/requests.js";
import { PRIMARY, art, button, die, draftInput, face, form, h, verbatim } from "../ui/dom.js";

const LONGEST_NAME = 16;

export function suggestName() {
  const pick = (/** @type {string[]} */ words) => words[Math.floor(Math.random() * words.length)];
  const manners = "Bold Lucky Sly Swift Merry Brave Tiny Wild Sunny Keen Jolly Dizzy".split(" ");
  const animals = "Otter Fox Newt Crow Yak Mole Lynx Toad Wren Hare Moth Seal".split(" ");
  return `${pick(manners)} ${pick(animals)}`;
}

/** @type {(...children: Child[]) => Tag} */
const titlePage = (...children) =>
  h("main.home", {},
    h("header.hero", {},
      h("div.parade", {}, face(1), face(2), die(5), face(0), art("chest")),
      h("h1", { translate: "no" }, "loot", h("span", {}, "race")),
      h("p", {}, "Race to the flag, and grab the loot first.")),
    h("div.stack", {}, children));

/** @type {(sentence: string, label: string, action: Handler) => Tag} */
const deadEnd = (sentence, label, action) =>
  titlePage(h("section.card", {}, h("h2", {}, sentence), button(label, action, PRIMARY)));

export const failedScreen = () => deadEnd("Part of the game did not load.", "Load it again", () => location.reload());

/** @type {(setting: string, legend: string, chosen: string, choices: string[][]) => Tag} */
function picker(setting, legend, chosen, choices) {
  const option = (/** @type {string[]} */ [value, detail]) => {
    const onchange = (/** @type {Model} */ m) => (m.saved[setting] = value);
    return h("label", {},
      h("input", { type: "radio", name: setting, checked: value === chosen, onchange }),
      h("b", {}, value),
      h("small", {}, detail));
  };
  return h("fieldset.picker", { "aria-label": legend }, choices.map(option));
}

function levelPicker(/** @type {Model} */ m) {
  const choices = LEVELS.map((level) => {
    const { wins, games } = recordAgainst(m, level);
    return [level, games ? `Won ${wins} of ${games}` : "Not played"];
  });
  return picker("level", "Level of the bots", chosenLevel(m), choices);
}

/** @type {(m: Model, label?: string) => Tag} */
export const nameField = (m, label = "Your name") =>
  h("label.field", {}, label, draftInput(m, "name", { autocomplete: "nickname" }, (text) => clip(text, LONGEST_NAME)));

function joinByCode(/** @type {Model} */ m) {
  const typed = m.kept.drafts.code ?? "";
  if (offerKeyIn(m, typed)) m.kept.drafts.code = "";
  else if (codeIn(typed)) join(m, codeIn(typed));
  else tell(m, "A room code has six letters and digits. Check it, and try again.");
}

/** @type {(label: string, kind: string) => Tag} */
const sheetButton = (label, kind) => button(label, (m) => {
  m.insisting ||= m.link === "online" && !m.named;
  openSheet(m, kind);
});

/** @type {(m: Model, invitation: {code: string, host?: string}) => Tag} */
function invitationScreen(m, { code, host }) {
  const decline = (/** @type {Model} */ m) => {
    m.invitation = undefined;
    for (const kind of ["go", "watch"]) cancel(m, kind);
    tell(m, "");
  };
  return titlePage(
    h("section.card", {},
      h("h2", {}, host ? `You are invited to room ${code}.` : `Looking for room ${code}…`),
      form((m) => join(m, code), nameField(m), h("button.button", PRIMARY, "Take a seat"))),
    h("nav.row", {},
      button("Watch", (m) => watch(m, code)),
      sheetButton("How to play", "help"),
      button("Not now", decline)));
}

function homeScreen(/** @type {Model} */ m) {
  const code = { placeholder: "Room code", "aria-label": "Room code", autocapitalize: "characters" };
  const modes = [["tactics", "Two dice and items"], ["simple", "One die, pure luck"]];
  return titlePage(
    h("section.card", {}, nameField(m), picker("mode", "Rules", chosenMode(m), modes)),
    h("section.card", {}, button("Play against bots", playBots, PRIMARY), levelPicker(m)),
    h("section.card", {},
      h("div.row", {}, sheetButton("Create a room", "create"), button("Quick match", (m) => quickMatch(m))),
      form(joinByCode, h("div.row", {}, draftInput(m, "code", code), h("button.button", {}, "Join")))),
    h("nav.row.links", {},
      sheetButton("You", "you"),
      sheetButton("Public rooms", "rooms"),
      sheetButton("Standings", "standings"),
      sheetButton("Stash", "stash"),
      sheetButton("Past games", "games"),
      sheetButton("How to play", "help")));
}

/** Anyone could have sent a link with a key, so the player is asked. @type {(m: Model, identity: Identity) => Tag} */
function offerScreen(m, identity) {
  const room = isStopped(m) ? undefined : m.room;
  const dismiss = (/** @type {Model} */ m) => (m.kept.offered = undefined);
  const question = room && isPlaying(m) && myPlayer(m, room.game) ? [
    h("p", {}, "You cannot change keys during a game. Finish or leave it, and open the link again."),
    button("Back to the game", dismiss, PRIMARY),
  ] : [
    h("p", {}, "Use it only if it is your own. Whoever made the link can play with it too."),
    m.key && m.key !== identity.key
      && h("p", {}, "Your key as ", verbatim(m.me), " is kept, and you can switch back under You."),
    room && h("p", {}, `You will leave room ${room.code}.`),
    h("div.row", {},
      // Until the server has answered, the present key may turn out to be in a game.
      button("Use this key", (m) => useKey(m, identity), { disabled: m.link === "dialling" }),
      button("Not now", dismiss, PRIMARY)),
  ];
  return titlePage(h("section.card", {},
    h("h2", {}, "This link holds a key", identity.name && [" for ", verbatim(identity.name)], "."),
    question));
}

/** `later` is a room's or a replay's screen, if there is one. @type {(m: Model, later?: Tag) => Tag} */
export function firstScreen(m, later) {
  if (m.kept.offered) return offerScreen(m, m.kept.offered);
  if (isStopped(m)) return deadEnd(m.farewell, m.link === "replaced" ? "Play here instead" : "Try again", redial);
  if (later) return later;
  if (m.kept.place) return titlePage(h("section.card", {}, h("h2", {}, `Returning to room ${m.kept.place.code}…`)));
  return m.invitation ? invitationScreen(m, m.invitation) : homeScreen(m);
}

function linkNews(/** @type {Model} */ m) {
  const isSlow = m.requests.some(({ slowAt }) => slowAt && slowAt <= m.now);
  if (m.link !== "lost") return isSlow && !isStopped(m) && "The server has not answered yet…";
  const advice = m.farewell ? "" : " If this lasts, check your network or ask the host.";
  const waiting = m.requests.some(({ sent }) => !sent) ? " What you asked for waits until it is back." : "";
  return `${m.farewell.trim() || "The server is out of reach."} Trying again…${waiting || advice}`;
}

/** The operator's banner is drawn like nothing that a player writes. */
export function notices(/** @type {Model} */ m) {
  const { operatorNotices, notice } = m.kept;
  const dismiss = (/** @type {Model} */ { kept }) =>
    Object.assign(kept, { dismissedNotices: kept.operatorNotices, operatorNotices: [] });
  const sentences = [linkNews(m), notice?.text].filter(Boolean).join(" ");
  return h("div.notices", {},
    operatorNotices.length > 0 && h("div.banner", {},
      h("div", { role: "alert", tabindex: 0 },
        h("b", {}, "From the server's operator"),
        operatorNotices.map((text) => h("p", { key: text, dir: "auto" }, text))),
      button(art("close"), dismiss, { "aria-label": "Dismiss the notice" })),
    h("div.notice", { role: "alert" }, sentences && h("p", {}, sentences)));
}
