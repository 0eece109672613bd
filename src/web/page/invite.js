// A room's link, as text, as a QR code and through the phone's share menu.

import { button, h } from "./dom.js";
import { copyButton, qrCode } from "./share.js";
import { state } from "./state.js";

/** @import { Room } from "./state.js" */

export function invitation(/** @type {Room} */ { code }, fieldId = "link") {
  const link = state.publicUrl ? `${state.publicUrl}/${code}` : new URL(code, location.href).href;
  // Closing the share menu counts as a failure, and needs no answer.
  const share = () => navigator.share({ title: "Join my lootrace game", url: link }).catch(() => {});
  return h("div.invite", {},
    qrCode(link),
    h("div.stack", {},
      h("p", {}, "Friends scan this, or use the code ", h("b.code", {}, code)),
      "share" in navigator && button("Share", share),
      copyButton("Copy link", fieldId, "link", "Send it to your friends.")),
    h("input", { id: fieldId, readonly: true, value: link, "aria-label": "Link to this room" }));
}
