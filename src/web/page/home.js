// The first screen: a name, and the ways into a game.

import { art, button, die, face, form, h } from "./dom.js";
import { join, playBots, quickMatch, watch } from "./session.js";
import { changed, state, tell } from "./state.js";
import { LEVELS, chosenLevel, chosenMode, recordAgainst, remember } from "./storage.js";

/** @import { Child, Tag } from "./dom.js" */

export const PRIMARY = { "data-primary": true };

export function suggestName() {
  const pick = (/** @type {string[]} */ words) => words[Math.floor(Math.random() * words.length)];
  const manners = "Bold Lucky Sly Swift Merry Brave Tiny Wild Sunny Keen Jolly Dizzy".split(" ");
  const animals = "Otter Fox Newt Crow Yak Mole Lynx Toad Wren Hare Moth Seal".split(" ");
  return `${pick(manners)} ${pick(animals)}`;
}

/** The room code at the end of a code or a link, or nothing. */
export const codeIn = (/** @type {string} */ text) =>
  /(?:^|\/)([a-z0-9]{6})$/i.exec(text.trim())?.[1].toUpperCase() ?? "";

/** @type {(...children: Child[]) => Tag} */
export const titlePage = (...children) =>
  h("main.home", {},
    h("header.hero", {},
      h("div.parade", {}, face(1), face(2), die(5), face(0), art("chest")),
      h("h1", {}, "loot", h("span", {}, "race")),
      h("p", {}, "Race to the flag, and grab the loot first.")),
    h("div.stack", {}, children));

/** @type {(setting: string, legend: string, chosen: string, choices: string[][]) => Tag} */
function picker(setting, legend, chosen, choices) {
  const option = (/** @type {string[]} */ [value, detail]) => {
    const onchange = () => {
      remember(setting, value);
      changed();
    };
    return h("label", {},
      h("input", { type: "radio", name: setting, checked: value === chosen, onchange }),
      h("b", {}, value),
      h("small", {}, detail));
  };
  return h("fieldset.picker", { "aria-label": legend }, choices.map(option));
}

export function levelPicker() {
  const choices = LEVELS.map((level) => {
    const { wins, games } = recordAgainst(level);
    return [level, games ? `Won ${wins} of ${games}` : "Not played"];
  });
  return picker("level", "Level of the bots", chosenLevel(), choices);
}

const modePicker = () =>
  picker("mode", "Rules", chosenMode(), [["tactics", "Two dice and items"], ["simple", "One die, pure luck"]]);

export function nameField(label = "Your name") {
  const oninput = (/** @type {{target: HTMLInputElement}} */ { target }) => {
    state.typedName = target.value;
    changed();
  };
  return h("label.field", {}, label,
    h("input", { value: state.typedName, maxlength: 32, autocomplete: "nickname", oninput }));
}

function joinByCode(/** @type {HTMLFormElement} */ fields) {
  const code = codeIn(fields.code.value);
  if (code) join(code);
  else tell("A room code has six letters and digits. Check it, and try again.");
}

/** @type {(label: string, name: keyof typeof import("./screens.js").sheets) => Tag} */
const sheetButton = (label, name) =>
  button(label, async () => (await import("./screens.js")).sheets[name]());

function invitationScreen(/** @type {string} */ code) {
  const decline = () => {
    state.invitation = "";
    tell("");
  };
  return titlePage(
    h("section.card", {},
      h("h2", {}, `You are invited to room ${code}.`),
      form(() => join(code), nameField(), h("button.button", PRIMARY, "Take a seat"))),
    h("nav.row", {},
      button("Watch", () => watch(code)),
      sheetButton("How to play", "help"),
      button("Not now", decline)));
}

export function homeScreen() {
  if (state.invitation) return invitationScreen(state.invitation);
  const code = { name: "code", placeholder: "Room code", "aria-label": "Room code" };
  return titlePage(
    h("section.card", {}, nameField(), modePicker()),
    h("section.card", {}, button("Play against bots", playBots, PRIMARY), levelPicker()),
    h("section.card", {},
      h("div.row", {}, sheetButton("Create a room", "create"), button("Quick match", () => quickMatch())),
      form(joinByCode, h("div.row", {},
        h("input", { ...code, autocapitalize: "characters", autocomplete: "off" }),
        h("button.button", {}, "Join")))),
    h("nav.row.links", {},
      sheetButton("You", "you"),
      sheetButton("Public rooms", "rooms"),
      sheetButton("Standings", "standings"),
      sheetButton("Stash", "stash"),
      sheetButton("Past games", "games"),
      sheetButton("How to play", "help")));
}
