// The keyboard. A key presses the button that names it in `aria-keyshortcuts`.

import { goBack } from "../model/actions.js";
import { request } from "../model/requests.js";

/** The letter on the key, or the one in its place while another script is being typed. */
function keyOf(/** @type {KeyboardEvent} */ { key, code }) {
  if (code.startsWith("Digit") && key !== "?") return code.slice(-1);
  return /^[ -~]$/.test(key) ? key.toUpperCase() : code.replace("Key", "");
}

/** @type {(dispatch: Dispatch, taps: import("./taps.js").TapGuard) => void} */
export function listenToKeys(dispatch, taps) {
  addEventListener("keydown", (event) => {
    const target = /** @type {HTMLElement} */ (event.target);
    if (event.ctrlKey || event.metaKey || event.altKey || event.repeat || event.isComposing) return;
    if (document.querySelector("dialog[open]")) return;
    const key = keyOf(event);
    if (target.matches("input:not([type=radio]), select")) return key === "Escape" ? target.blur() : undefined;
    const pressed = [...document.querySelectorAll("button")]
      .find((one) => one.getAttribute("aria-keyshortcuts") === key);
    const die = document.querySelector(".throw:enabled");
    if (pressed) pressed.click();
    else if (key === "Escape") dispatch(goBack);
    else if (key !== " " || !die || target.matches("button")) return;
    else if (taps.isArmed(die)) dispatch((m) => request(m, "dice", ["dice"]));
    event.preventDefault();
  });

  // A clicked button would keep the focus, and the next Space would press it and not move.
  addEventListener("mousedown", (event) => {
    if (/** @type {Element} */ (event.target).closest(".table button")) event.preventDefault();
  });
}
