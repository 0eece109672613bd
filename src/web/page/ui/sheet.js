// The dialog that lies over a screen.

import { t } from "../model/language.js";
import { closeSheet } from "../model/model.js";
import { PRIMARY, art, button, byId, h, render } from "./dom.js";

const dialog = () => /** @type {HTMLDialogElement} */ (byId("sheet"));

export function listenToSheet(/** @type {Dispatch} */ dispatch) {
  dialog().addEventListener("close", () => dialog().open || dispatch(closeSheet));
  dialog().addEventListener("click", ({ target }) => target === dialog() && dispatch(closeSheet));
}

/** @type {(picture: string, label: string, action: Handler, props?: Props) => Tag} */
export const iconButton = (picture, label, action, props) =>
  button(art(picture), action, { "aria-label": label, title: label, "data-icon": true, ...props });

/** The notices are drawn here too, because a dialog hides all else.
 * @type {(sheet: ReturnType<SheetView> | undefined, notices: Tag, dispatch: Dispatch) => void} */
export function drawSheet(sheet, notices, dispatch) {
  render(dialog(), sheet && h("div.sheet", { key: sheet.title },
    h("header.bar", {}, h("h2", { id: "sheet-title" }, sheet.title), iconButton("close", t("page-close"), closeSheet)),
    notices,
    h("div.stack", { tabindex: 0, role: "group", "aria-labelledby": "sheet-title" }, sheet.body)), dispatch);
  if (sheet && !dialog().open) dialog().showModal();
  if (!sheet && dialog().open) dialog().close();
}

/** @type {(title: string, sentence: string, yes: string, action: Change) => ReturnType<SheetView>} */
export function question(title, sentence, yes, action) {
  const agree = (/** @type {Model} */ m) => {
    closeSheet(m);
    action(m);
  };
  const answers = h("div.row", {}, button(yes, agree), button(t("page-cancel"), closeSheet, PRIMARY));
  return { title, body: [h("p", {}, sentence), answers] };
}
