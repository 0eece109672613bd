// Getting a text off the page: as a QR code, or through the clipboard.

import { button, byId, h } from "./dom.js";
import { onFrame, send } from "./session.js";
import { tell } from "./state.js";

/** @import { Tag } from "./dom.js" */

const QUIET_ZONE = 4;
const LONGEST_QR_TEXT = 200;

let qr = { link: "", rows: /** @type {string[]} */ ([]) };

onFrame(([word, rows]) => {
  if (word === "qr") qr.rows = rows.split(",");
  if (word === "hello" && !qr.rows.length) qr.link = "";
});

export const fitsQrCode = (/** @type {string} */ link) => link.length <= LONGEST_QR_TEXT;

export function qrCode(/** @type {string} */ link) {
  if (!fitsQrCode(link)) return undefined;
  if (qr.link !== link) qr = { link: send(`qr#${link}`) ? link : "", rows: [] };
  const size = qr.rows.length + 2 * QUIET_ZONE;
  const modules = qr.rows.flatMap((row, y) => [...row].map((bit, x) => (bit === "1" ? `M${x} ${y}h1v1h-1z` : "")));
  const viewBox = `${-QUIET_ZONE} ${-QUIET_ZONE} ${size} ${size}`;
  return h("svg.qr", { viewBox, role: "img", "aria-label": "The link as a QR code" },
    h("path", { d: modules.join("") }));
}

/** Copies a field's text. @type {(label: string, fieldId: string, thing: string, advice: string) => Tag} */
export const copyButton = (label, fieldId, thing, advice) =>
  button(label, async () => {
    const field = /** @type {HTMLInputElement} */ (byId(fieldId));
    const copied = `The ${thing} is copied. ${advice}`;
    try {
      await navigator.clipboard.writeText(field.value);
      tell(copied);
    } catch {
      // Plain http has no clipboard, but the older way still works there.
      field.select();
      tell(document.execCommand("copy") ? copied : `The ${thing} is selected. Copy it. ${advice}`);
    }
  });
