// The form for a new room, filled in with the server's defaults.

import { form, h } from "./dom.js";
import { PRIMARY } from "./home.js";
import { request } from "./session.js";
import { showSheet, state } from "./state.js";
import { chosenMode } from "./storage.js";

/** @import { Tag } from "./dom.js" */

function fields(/** @type {Record<string, string>} */ defaults) {
  /** @type {(label: string, name: string, min: number, max: number) => Tag} */
  const number = (label, name, min, max) =>
    h("label.field", {}, label,
      h("input", { type: "number", name, min, max, required: true, value: defaults[name] ?? 0 }));
  /** @type {(label: string, name: string, choices: Record<string, string>) => Tag} */
  const select = (label, name, choices) =>
    h("label.field", {}, label, h("select", { name, value: defaults[name] },
      Object.entries(choices).map(([value, text]) => h("option", { value }, text))));
  return h("div.stack.options", {},
    select("Who can join", "public", { no: "Friends only", yes: "Anyone" }),
    number("Seats", "seats", 1, 8),
    !defaults.board && number("Squares", "size", 10, 100),
    number("Seconds a turn (0 is no limit)", "turn", 0, 86400),
    number("Kilograms in a bag", "capacity", 1, 1000),
    select("After a catch", "catch", { ignore: "The move ends", apply: "The square acts" }),
    h("small", {}, "With other squares or bags, games do not count in the standings."));
}

function create(/** @type {HTMLFormElement} */ filled) {
  // Naming a size or a bag makes the games casual, even if it is the usual one.
  const options = [...new FormData(filled)]
    .filter(([name, value]) => value !== (state.defaults?.[name] ?? "0"))
    .map(([name, value]) => `${name}=${value}`);
  request(["create", `mode=${chosenMode()}`, ...options].join("#"));
}

export function openCreate() {
  state.defaults = undefined;
  const body = () => (state.defaults
    ? form(create, fields(state.defaults), h("button.button", PRIMARY, "Create the room"))
    : h("p", {}, "Asking the server…"));
  showSheet({ title: `A new ${chosenMode()} room`, body });
  request(`defaults#mode=${chosenMode()}`);
}
