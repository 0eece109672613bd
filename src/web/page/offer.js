// A link with a key in it: taking the key out of the address, and asking before it is used.

import { button, h } from "./dom.js";
import { PRIMARY, titlePage } from "./home.js";
import { identityIn } from "./identity.js";
import { leave, useKey } from "./session.js";
import { changed, isPlaying, isStopped, myPlayer, showSheet, state, tell } from "./state.js";

/** @import { Identity } from "./identity.js" */

/** @type {Identity | undefined} */
let offered;

/** Returns whether the address had a key in it. */
export function takeKeyFromAddress() {
  const { hash, pathname, search } = location;
  if (!/[#&]key=/i.test(hash)) return false;
  history.replaceState(history.state, "", pathname + search);
  offered = identityIn(hash);
  showSheet();
  if (!offered) tell("The key in that link is not whole. Copy or scan the link again.");
  return true;
}

addEventListener("hashchange", takeKeyFromAddress);
// A new fragment comes as a popstate first, which must not count as Back.
addEventListener("popstate", (event) => takeKeyFromAddress() && event.stopImmediatePropagation());

function dismiss() {
  offered = undefined;
  changed();
}

function question(/** @type {Identity} */ identity) {
  const room = isStopped() ? undefined : state.room;
  if (room?.game && isPlaying(room) && myPlayer(room.game)) {
    return [
      h("p", {}, "You cannot change keys during a game. Finish or leave it, and open the link again."),
      button("Back to the game", dismiss, PRIMARY),
    ];
  }
  const use = () => {
    dismiss();
    useKey(identity);
  };
  return [
    h("p", {}, "Use it only if it is your own. Whoever made the link can play with it too."),
    state.key && state.key !== identity.key
      && h("p", {}, "Your key as ", h("bdi", {}, state.me), " is kept, and you can switch back under You."),
    room && h("p", {}, `You will leave room ${room.code}.`),
    h("div.row", {},
      // Until the server has answered, the present key may turn out to be in a game.
      button("Use this key", room ? () => leave(use) : use, { disabled: state.link === "dialling" }),
      button("Not now", dismiss, PRIMARY)),
  ];
}

export const offerScreen = () =>
  offered && titlePage(h("section.card", {},
    h("h2", {}, "This link holds a key", offered.name && [" for ", h("bdi", {}, offered.name)], "."),
    question(offered)));
