// Getting a text off the page: as a QR code, or through the clipboard.

import { qrLink } from "../model/input.js";
import { t } from "../model/language.js";
import { tell } from "../model/model.js";
import { button, byId, h } from "./dom.js";

const QUIET_ZONE = 4;

export function qrCode(/** @type {Model} */ m) {
  if (!qrLink(m)) return undefined;
  const rows = m.qr && m.qr.link === qrLink(m) ? m.qr.rows : [];
  const size = rows.length + 2 * QUIET_ZONE;
  const modules = rows.flatMap((row, y) => [...row].map((bit, x) => (bit === "1" ? `M${x} ${y}h1v1h-1z` : "")));
  const viewBox = `${-QUIET_ZONE} ${-QUIET_ZONE} ${size} ${size}`;
  return h("svg.qr", { viewBox, role: "img", "aria-label": t("page-qr-code") },
    h("path", { d: modules.join("") }));
}

/** Copies a field's text. @type {(label: string, fieldId: string, done: string, props?: Props) => Tag} */
export const copyButton = (label, fieldId, done, props) =>
  button(label, async (_m, _event, dispatch) => {
    const field = /** @type {HTMLInputElement} */ (byId(fieldId));
    let sentence = done;
    try {
      await navigator.clipboard.writeText(field.value);
    } catch {
      // Plain http has no clipboard, but the older way still works there.
      field.select();
      if (!document.execCommand("copy")) sentence = t("page-copy-by-hand");
    }
    dispatch((m) => tell(m, sentence));
  }, props);
