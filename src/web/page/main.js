// Starts the page. This holds the one model, draws it, and does what it asks of the world outside.

import { offerKeyIn, openAddress } from "./model/actions.js";
import { identityIn, keyFields } from "./model/input.js";
import { t, useLanguage } from "./model/language.js";
import { newModel, tell } from "./model/model.js";
import { loseConnection, stop } from "./model/session.js";
import { afterChange, hear, nextDeadline, setWaiting } from "./model/update.js";
import { Connection } from "./net/connection.js";
import { keyCopy, loadKept, loadSaved, store } from "./net/storage.js";
import { failedScreen, firstScreen, notices } from "./screens/home.js";
import { suggestName } from "./screens/language.js";
import { byId, render } from "./ui/dom.js";
import { TapGuard } from "./ui/taps.js";

class App {
  #model = newModel({
    now: Date.now(),
    saved: loadSaved(),
    ownUrl: new URL("./", location.href).href,
    // A browser also loads a tab that nobody has asked for.
    insisting: !document.hidden && !("wasDiscarded" in document && document.wasDiscarded),
  }, suggestName(), loadKept());
  #taps = new TapGuard();
  #timer = 0;
  /** Everything but the first screen, once it has arrived. */
  #rest = /** @type {import("./rest.js").Rest | "failed" | undefined} */ (undefined);
  #connection = new Connection({
    heard: (frames) => this.dispatch((m) => frames.forEach((frame) => hear(m, frame))),
    lost: (why) => this.dispatch((m) => loseConnection(m, why)),
    waiting: (isWaiting) => this.dispatch((m) => setWaiting(m, isWaiting)),
    banned: (why) => this.dispatch((m) => stop(m, "banned", why)),
  });
  /** Drawing can cause events, such as a field's loss of focus. Their changes wait their turn. @type {Change[]} */
  #changes = [];

  /** @type {Dispatch} */
  dispatch = (change) => {
    if (this.#changes.push(change) > 1) return;
    try {
      for (const next of this.#changes) this.#apply(next);
    } finally {
      this.#changes = [];
    }
  };

  async start() {
    addEventListener("storage", () => this.dispatch((m) => (m.saved = loadSaved())));
    this.dispatch((m) => {
      openAddress(m, location.pathname.slice(location.pathname.lastIndexOf("/") + 1));
      if (offerKeyIn(m, location.hash)) history.replaceState(history.state, "", location.pathname);
    });
    this.#loadRest();
    const copy = this.#model.key ? undefined : identityIn(this.#model, await keyCopy());
    if (copy) this.dispatch((m) => Object.assign(m, { key: copy.key, me: (m.kept.drafts.name = copy.name) }));
    // iOS gives a home-screen app its own storage. The manifest asks it for none, but from version 26 it makes one.
    const isNewApp = !this.#model.key && "standalone" in navigator && navigator.standalone;
    if (isNewApp) this.dispatch((m) => tell(m, t("page-own-storage")));
    this.#connection.dial();
  }

  async #loadRest() {
    const styles = new Promise((onload, onerror) => {
      const link = { rel: "stylesheet", href: "app/room.css", onload, onerror };
      document.head.append(Object.assign(document.createElement("link"), link));
    });
    try {
      // Its library is asked for now, which saves a round trip.
      const [{ Rest }] = await Promise.all([import("./rest.js"), import("./vendor/sha256.js"), styles]);
      this.#rest = new Rest(this.dispatch, this.#taps);
    } catch (error) {
      console.error(error);
      this.#rest = "failed";
    }
    this.dispatch(() => {});
  }

  #apply(/** @type {Change} */ change) {
    const before = this.#model;
    const m = (this.#model = afterChange(before, change, Date.now()));
    const rest = this.#rest === "failed" ? undefined : this.#rest;
    store(m, before);
    for (const effect of m.effects) {
      if (effect.kind === "send") this.#connection.send(effect.frames);
      if (effect.kind === "dial") this.#connection.dial(effect.server, effect.failures);
      if (effect.kind === "hangUp") this.#connection.stop();
      if (effect.kind === "copyKey") keyCopy(keyFields({ key: m.key, name: m.me }));
    }
    rest?.beforeDraw(m);
    this.#taps.around(() => {
      const screen = this.#rest === "failed" ? failedScreen() : firstScreen(m, rest?.screen(m));
      const news = notices(m);
      render(byId("screen"), [!rest?.hasSheet(m) && news, screen], this.dispatch);
      rest?.drawSheet(m, news);
    });
    rest?.afterDraw(m, before);
    clearTimeout(this.#timer);
    const wait = nextDeadline(m) - m.now;
    if (wait < Infinity) this.#timer = setTimeout(() => this.dispatch(() => {}), wait);
  }
}

if (!document.documentElement.matches(".too-old")) {
  useLanguage(document.documentElement.lang, byId("catalogue").textContent);
  new App().start();
}
