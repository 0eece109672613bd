// A room's link, as text, as a QR code and through the phone's share menu.

import { button, byId, h } from "./dom.js";
import { onFrame, send } from "./session.js";
import { state, tell } from "./state.js";

/** @import { Room } from "./state.js" */

const QUIET_ZONE = 4;
const LONGEST_QR_TEXT = 200;

let qr = { link: "", rows: /** @type {string[]} */ ([]) };

onFrame(([word, rows]) => {
  if (word === "qr") qr.rows = rows.split(",");
  if (word === "hello" && !qr.rows.length) qr.link = "";
});

function qrCode(/** @type {string} */ link) {
  if (link.length > LONGEST_QR_TEXT) return undefined;
  if (qr.link !== link) qr = { link: send(`qr#${link}`) ? link : "", rows: [] };
  const size = qr.rows.length + 2 * QUIET_ZONE;
  const modules = qr.rows.flatMap((row, y) => [...row].map((bit, x) => (bit === "1" ? `M${x} ${y}h1v1h-1z` : "")));
  const viewBox = `${-QUIET_ZONE} ${-QUIET_ZONE} ${size} ${size}`;
  return h("svg.qr", { viewBox, role: "img", "aria-label": "The link as a QR code" },
    h("path", { d: modules.join("") }));
}

/** @type {(link: string, fieldId: string) => Promise<void>} */
async function copy(link, fieldId) {
  const copied = "The link is copied. Send it to your friends.";
  try {
    await navigator.clipboard.writeText(link);
    tell(copied);
  } catch {
    // Plain http has no clipboard, but the older way still works there.
    /** @type {HTMLInputElement} */ (byId(fieldId)).select();
    tell(document.execCommand("copy") ? copied : "The link is selected. Copy it, and send it to your friends.");
  }
}

export function invitation(/** @type {Room} */ { code }, fieldId = "link") {
  const link = state.publicUrl ? `${state.publicUrl}/${code}` : new URL(code, location.href).href;
  // Closing the share menu counts as a failure, and needs no answer.
  const share = () => navigator.share({ title: "Join my lootrace game", url: link }).catch(() => {});
  return h("div.invite", {},
    qrCode(link),
    h("div.stack", {},
      h("p", {}, "Friends scan this, or use the code ", h("b.code", {}, code)),
      "share" in navigator && button("Share", share),
      button("Copy link", () => copy(link, fieldId))),
    h("input", { id: fieldId, readonly: true, value: link, "aria-label": "Link to this room" }));
}
