// Gives each test its own server, and fails it on any error in a page's console.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { HOST, PHONE, launch } from "./browser.js";
import { Server, TcpPlayer } from "./server.js";

/** @import { BrowserContext, BrowserContextOptions, Page } from "playwright-core" */

/** Only there to end a test that hangs. */
const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 120_000);

const browser = await launch();
after(() => browser.close());

export class Rig {
  /** @type {string[]} */
  errors = [];
  /** Console errors that the test brings about on purpose. @type {RegExp | undefined} */
  expectedErrors;

  constructor(/** @type {Server} */ server) {
    this.server = server;
  }

  url(path = "", host = HOST) {
    return `http://${host}:${this.server.port}/${path}`;
  }

  /** A browser with storage of its own. */
  async device(/** @type {BrowserContextOptions} */ options = {}) {
    const context = await browser.newContext({ ...PHONE, reducedMotion: "reduce", ...options });
    context.setDefaultTimeout(PATIENCE_MS);
    context.on("weberror", (error) => this.errors.push(String(error.error().stack)));
    context.on("console", (message) => {
      if (message.type() === "error" && !this.expectedErrors?.test(message.text())) this.errors.push(message.text());
    });
    return context;
  }

  /** @param {BrowserContext} [device] */
  async open(path = "", device) {
    const page = await (device ?? (await this.device())).newPage();
    await page.goto(this.url(path));
    return page;
  }

  tcp(/** @type {string} */ name) {
    return new TcpPlayer(this.server, name);
  }
}

/** @type {(title: string, flags: Record<string, string | number>, body: (rig: Rig) => Promise<void>) => void} */
export function scenario(title, flags, body) {
  test(title, { timeout: 5 * PATIENCE_MS }, async (context) => {
    const rig = new Rig(await new Server(flags).start());
    context.after(async () => {
      await Promise.all(browser.contexts().map((each) => each.close()));
      await rig.server.remove();
    });
    await body(rig);
    assert.deepEqual(rig.errors, []);
  });
}

/** A board on which the first move opens a chest, and nothing else happens. */
export const CHEST_FIRST = ".C".padEnd(40, ".");
/** The same, but short. */
export const SPRINT = CHEST_FIRST.slice(0, 13);

/** In this day's race, always taking the last lit square makes a costly move, and someone is caught. */
export const COSTLY_DAY = "2026-03-03";

/** A page whose line to the server is slow, and can be cut or fall silent. */
export class BadLine {
  /** Every command that has reached the server. @type {string[]} */
  sent = [];
  silent = false;
  /** While it is set, no new connection gets through. */
  down = false;
  cut = async () => {};

  /** @type {(rig: Rig, path?: string, lagMs?: number, options?: BrowserContextOptions) => Promise<Page>} */
  async open(rig, path = "", lagMs = 0, options = {}) {
    const device = await rig.device(options);
    await device.routeWebSocket(/play$/, (socket) => {
      if (this.down) return socket.close();
      const server = socket.connectToServer();
      this.silent = false;
      this.cut = () => Promise.all([socket.close(), server.close()]);
      socket.onMessage((message) => {
        if (this.silent) return;
        this.sent.push(...String(message).split("\n"));
        server.send(message);
      });
      server.onMessage((message) => this.silent || setTimeout(() => socket.send(message), lagMs));
    });
    return rig.open(path, device);
  }
}
