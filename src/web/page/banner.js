// What the operator says to everyone. Nothing that a player writes is ever drawn like this.

import { art, button, h } from "./dom.js";
import { changed, state } from "./state.js";

function dismiss() {
  state.operatorNotices = [];
  changed();
}

export const operatorBanner = () =>
  state.operatorNotices.length > 0 && h("div.banner", {},
    h("div", { role: "alert", tabindex: 0 },
      h("b", {}, "From the server's operator"),
      state.operatorNotices.map((text) => h("p", { key: text }, text))),
    button(art("close"), dismiss, { "aria-label": "Dismiss the notice" }));
