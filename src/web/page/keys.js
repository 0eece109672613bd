// The keyboard. A key presses the button that names it in `aria-keyshortcuts`.

import { rollOrTakeFurthest } from "./moves.js";
import { goBack } from "./navigation.js";
import { isMyTurn, state } from "./state.js";

/** The letter on the key, or the one in its place while another script is being typed. */
function keyOf(/** @type {KeyboardEvent} */ { key, code }) {
  if (code.startsWith("Digit") && key !== "?") return code.slice(-1);
  return /^[ -~]$/.test(key) ? key.toUpperCase() : code.replace("Key", "");
}

addEventListener("keydown", (event) => {
  const target = /** @type {Element} */ (event.target);
  if (event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
  if (state.sheet || target.matches("input:not([type=radio]), select")) return;
  const key = keyOf(event);
  const pressed = [...document.querySelectorAll("button")]
    .find((button) => button.getAttribute("aria-keyshortcuts") === key);
  if (pressed) pressed.click();
  else if (key === "Escape") goBack();
  else if (key === " " && isMyTurn() && !target.matches("button")) rollOrTakeFurthest();
  else return;
  event.preventDefault();
});

// A clicked button would keep the focus, and the next Space would press it and not move.
addEventListener("mousedown", (event) => {
  if (/** @type {Element} */ (event.target).closest(".table button")) event.preventDefault();
});
