// The address bar and the Back button. One extra history entry catches Back, so that it closes
// the topmost thing, and asks before it leaves a room.

import { goBack, offerKeyIn } from "../model/actions.js";
import { isStopped } from "../model/model.js";

export class Navigation {
  #droppingEntry = false;

  constructor(/** @type {Dispatch} */ dispatch) {
    // A new fragment comes as a popstate too, which must not count as Back.
    addEventListener("popstate", () => dispatch((m) => {
      if (offerKeyIn(m, location.hash)) return history.replaceState(history.state, "", location.pathname);
      if (!this.#droppingEntry && !isStopped(m)) goBack(m);
      this.#droppingEntry = false;
    }));
  }

  follow(/** @type {Model} */ m) {
    if (this.#droppingEntry || isStopped(m)) return;
    const url = m.ownUrl + (m.kept.place?.code ?? m.invitation?.code ?? "");
    const inside = Boolean(m.kept.place || m.kept.sheet || m.replay);
    if (inside && !history.state?.inside) {
      history.pushState({ inside }, "", url);
    } else if (!inside && history.state?.inside) {
      this.#droppingEntry = true;
      history.back();
    } else if (url !== location.href) {
      history.replaceState({ inside }, "", url);
    }
  }
}
