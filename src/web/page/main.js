// Starts the page, and redraws it when the state changes.

import { operatorBanner } from "./banner.js";
import { button, byId, h, render } from "./dom.js";
import { PRIMARY, codeIn, homeScreen, suggestName, titlePage } from "./home.js";
import { offerScreen, takeKeyFromAddress } from "./offer.js";
import { connection, redial, watch } from "./session.js";
import { changed, state } from "./state.js";

const OUT_OF_REACH = "The server is out of reach. Trying again… If this lasts, check your network or ask the host.";

/** Everything but the first screen, once it has arrived. */
let screens = /** @type {typeof import("./screens.js") | undefined} */ (undefined);
let screensFailed = false;
let drawPending = false;

/** @type {(sentence: string, label: string, action: () => void) => import("./dom.js").Tag} */
const deadEnd = (sentence, label, action) =>
  titlePage(h("section.card", {}, h("h2", {}, sentence), button(label, action, PRIMARY)));

function currentScreen() {
  if (screensFailed) {
    return deadEnd("Part of the game did not load.", "Load it again", () => location.reload());
  }
  const offer = offerScreen();
  if (offer) return offer;
  if (state.link === "replaced") return deadEnd(state.farewell, "Play here instead", redial);
  if (state.link === "banned") return deadEnd(state.farewell, "Try again", redial);
  return screens?.currentScreen() ?? (state.room ? titlePage() : homeScreen());
}

function draw() {
  drawPending = false;
  if (state.room?.catchingUp && state.link === "online") return;
  const sentence = state.link === "lost" ? OUT_OF_REACH : state.notice;
  const notices = h("div.notices", {},
    operatorBanner(),
    h("div.notice", { role: "alert" }, sentence && h("p", {}, sentence)));
  render(byId("screen"), [!state.sheet && notices, currentScreen()]);
  screens?.afterDraw(notices);
}

// One message holds many frames, and they share one redraw.
addEventListener("statechange", () => {
  if (!drawPending) queueMicrotask(draw);
  drawPending = true;
});

takeKeyFromAddress();
const lastSegment = location.pathname.slice(location.pathname.lastIndexOf("/") + 1);
state.typedName ||= suggestName();
state.invitation = codeIn(lastSegment);
if (lastSegment && !state.invitation) {
  state.notice = "That link has no room code in it. Type the code, or ask for a new link.";
}
if (state.invitation && history.state?.watching) watch(state.invitation, history.state.wantsSeat);
connection.dial();
draw();

const styles = new Promise((onload, onerror) => {
  const link = { rel: "stylesheet", href: "app/room.css", onload, onerror };
  document.head.append(Object.assign(document.createElement("link"), link));
});
try {
  [screens] = await Promise.all([import("./screens.js"), styles]);
} catch (error) {
  console.error(error);
  screensFailed = true;
}
changed();
