// Chat, and hiding someone's chat.

import { announce } from "./attention.js";
import { button, form, h } from "./dom.js";
import { onFrame, send } from "./session.js";
import { iconButton } from "./sheet.js";
import { changed, otherPeople, showSheet, state } from "./state.js";

/** @import { Room } from "./state.js" */

const LINES_KEPT = 100;

/** @type {{name: string, text: string}[]} */
let lines = [];
let roomCode = "";
/** @type {Set<string>} */
const muted = new Set();

onFrame(([word, name, ...rest]) => {
  if (word === "room" && state.room?.code !== roomCode) {
    roomCode = state.room?.code ?? "";
    lines = [];
  }
  if (word !== "said") return;
  const text = rest.join("#");
  lines = [...lines, { name, text }].slice(-LINES_KEPT);
  if (!muted.has(name)) announce(`${name} says: ${text}`);
});

const shown = () => lines.filter(({ name }) => !muted.has(name));
const drawLine = (/** @type {typeof lines[0]} */ { name, text }) => [h("b", {}, h("bdi", {}, name), ": "), text];

function say(/** @type {HTMLFormElement} */ fields) {
  const text = fields.line.value.trim();
  if (text && send(`say#${text}`)) fields.reset();
}

export function chatPanel(/** @type {Room} */ room, autofocus = false) {
  const input = { name: "line", maxlength: 200, autocomplete: "off", autofocus };
  return [
    // The list is laid out from the bottom, which keeps the newest line in view.
    h("ol.chat", { "aria-label": "Chat", tabindex: 0 }, shown().reverse().map((line) => h("li", {}, drawLine(line)))),
    !room.watching && form(say, h("div.row", {},
      h("input", { ...input, "aria-label": "Message", placeholder: "Say something" }),
      h("button.button", {}, "Send"))),
  ];
}

function muteButton(/** @type {string} */ name) {
  const toggle = () => {
    if (!muted.delete(name)) muted.add(name);
    changed();
  };
  return button(`${muted.has(name) ? "Unmute" : "Mute"} ${name}`, toggle);
}

export function openChat() {
  const body = () => state.room && [
    chatPanel(state.room, true),
    h("div.row.links", {}, otherPeople(state.room).map(({ name }) => muteButton(name))),
  ];
  showSheet({ title: "Chat", body });
}

export const chatButton = () => iconButton("chat", "Chat", openChat, { "aria-keyshortcuts": "T" });

export function latestChat() {
  const line = shown().at(-1);
  return h("p.latest-chat", {}, line && drawLine(line));
}
