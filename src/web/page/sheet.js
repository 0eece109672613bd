// The dialog that lies over a screen.

import { art, button, byId, h, render } from "./dom.js";
import { PRIMARY } from "./home.js";
import { showSheet, state } from "./state.js";

/** @import { Props, Tag } from "./dom.js" */

const dialog = /** @type {HTMLDialogElement} */ (byId("sheet"));
dialog.addEventListener("close", () => {
  if (!dialog.open && state.sheet) showSheet();
});
dialog.addEventListener("click", (event) => {
  if (event.target === dialog) showSheet();
});

/** @type {(picture: string, label: string, action: () => void, props?: Props) => Tag} */
export const iconButton = (picture, label, action, props) =>
  button(art(picture), action, { "aria-label": label, title: label, "data-icon": true, ...props });

/** @param {Tag} notices They are drawn here too, because a dialog hides all else. */
export function drawSheet(notices) {
  const { sheet } = state;
  render(dialog, sheet && h("div.sheet", { key: sheet.title },
    h("header.bar", {},
      h("h2", { id: "sheet-title" }, sheet.title),
      iconButton("close", "Close", () => showSheet())),
    notices,
    h("div.stack", { tabindex: 0, role: "group", "aria-labelledby": "sheet-title" }, sheet.body())));
  if (sheet && !dialog.open) dialog.showModal();
  if (!sheet && dialog.open) dialog.close();
}

/** @type {(title: string, sentence: string, yes: string, action: () => void) => void} */
export function confirm(title, sentence, yes, action) {
  const agree = () => {
    showSheet();
    action();
  };
  const body = () => [
    h("p", {}, sentence),
    h("div.row", {}, button(yes, agree), button("Cancel", () => showSheet(), PRIMARY)),
  ];
  showSheet({ title, body });
}
