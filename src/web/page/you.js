// The sheet in which a player changes their name, sees their key, or enters another.

import { button, form, h } from "./dom.js";
import { nameField } from "./home.js";
import { earlierKeys, forgetKey, identityIn, keyLink } from "./identity.js";
import { request, useKey } from "./session.js";
import { copyButton, fitsQrCode, qrCode } from "./share.js";
import { confirm } from "./sheet.js";
import { changed, showSheet, state, tell } from "./state.js";

/** @import { Identity } from "./identity.js" */

/** Whether the player has asked to see their key since the sheet opened. */
let shown = false;

/** It also makes the server take the typed name, and give a key to a player who has none. */
const askWhoWeAre = () => request("rank");

function summary() {
  const { key, me, standing } = state;
  if (!key) return "You have not played here yet.";
  const record = standing && `, #${standing.tag}, with rating ${standing.rating} and rank ${standing.rank}`;
  return ["You are ", h("b", {}, h("bdi", {}, me)), record, "."];
}

function ownKey() {
  const { key, me, publicUrl } = state;
  const toggle = () => {
    shown = !shown || !key;
    if (!key) askWhoWeAre();
    changed();
  };
  if (!shown || !key) return button("Show my key", toggle);
  const link = keyLink(publicUrl, { key, name: me });
  return [
    h("p.warning", {}, "This key is your password. Anyone who sees it or its QR code can play as you."),
    h("input.key", { id: "own-key", readonly: true, value: key, "aria-label": "Your key" }),
    h("div.invite", {},
      // A long name in another script may not fit, and the key matters more.
      qrCode(fitsQrCode(link) ? link : keyLink(publicUrl, { key, name: "" })),
      h("div.stack", {},
        h("p", {}, "Scan this with your other device."),
        copyButton("Copy key", "own-key", "key", "Keep it secret."),
        button("Hide my key", toggle))),
  ];
}

function enterKey(/** @type {HTMLFormElement} */ fields) {
  const identity = identityIn(fields.entered.value);
  if (identity) useKey(identity);
  else tell("A key has 32 characters, 0 to 9 and a to f. Check it, and try again.");
}

function earlierKey(/** @type {Identity} */ identity) {
  const { key, name } = identity;
  const forget = () => {
    forgetKey(key);
    openYou();
  };
  const warning = "Unless you have a copy of this key, its record is lost to you.";
  return h("li.entry", { key },
    h("span.grow", {}, h("b", {}, name), h("small", {}, `ends in ${key.slice(-4)}`)),
    button("Switch back", () => useKey(identity), { "aria-label": `Switch back to ${name}` }),
    button("Forget", () => confirm(`Forget ${name}?`, warning, "Forget", forget), { "aria-label": `Forget ${name}` }));
}

function body() {
  const earlier = earlierKeys().filter(({ key }) => key !== state.key);
  const input = { id: "entered", placeholder: "Key or link", "aria-label": "Key or link" };
  return [
    h("p", { role: "status" }, summary()),
    form(askWhoWeAre, h("div.row", {}, nameField("Name"), h("button.button", {}, "Change name"))),
    h("small", {}, "Your record belongs to your key, so it stays when your name changes."),
    h("h3", {}, "Play on another device"),
    ownKey(),
    h("h3", {}, "Enter a key"),
    form(enterKey, h("div.row", {},
      h("input", { ...input, autocapitalize: "none", autocomplete: "off", spellcheck: "false" }),
      h("button.button", {}, "Use this key"))),
    state.key && h("small", {}, "Your present key is kept here, so you can switch back."),
    earlier.length > 0 && [h("h3", {}, "Earlier keys"), h("ol", {}, earlier.map(earlierKey))],
  ];
}

export function openYou() {
  shown = false;
  showSheet({ title: "You", body });
  if (state.key) askWhoWeAre();
}
