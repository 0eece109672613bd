// Stock Firefox, which Playwright cannot drive, so this speaks WebDriver BiDi through Puppeteer.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { test } from "node:test";
import puppeteer from "puppeteer-core";
import { HOST } from "./browser.js";
import { Server } from "./server.js";

/** Only there to end a test that hangs. */
const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 120_000);

/** On top of Puppeteer's own, which turn off updates and telemetry. */
const ONLY_THIS_MACHINE = {
  // The test's name is answered without DNS, and every other name fails.
  "network.dns.localDomains": HOST,
  "network.dns.disabled": true,
  "network.dns.disableIPv6": true,
  "network.trr.mode": 5,
  "network.proxy.type": 0,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
  "dom.push.connection.enabled": false,
  "dom.security.https_first": false,
  "app.normandy.enabled": false,
  "browser.region.network.url": "",
  "extensions.systemAddon.update.enabled": false,
  "media.gmp-manager.updateEnabled": false,
};

function launchFirefox() {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const executablePath = folders.map((folder) => join(folder, "firefox-esr")).find(existsSync);
  assert(executablePath, "This test needs firefox-esr on the PATH.");
  return puppeteer.launch({
    browser: "firefox",
    executablePath,
    extraPrefsFirefox: ONLY_THIS_MACHINE,
    defaultViewport: { width: 1280, height: 760 },
    timeout: 2 * PATIENCE_MS,
  });
}

/** Clicks with the mouse, once the control takes a click. Returns false if the game ends first.
 * @type {(page: import("puppeteer-core").Page, selector: string, text?: string) => Promise<boolean>} */
async function click(page, selector, text = "") {
  const found = await page.waitForFunction((selector, text) => {
    if (document.querySelector(".result")) return { over: true };
    const control = [...document.querySelectorAll(selector)].findLast((one) => one.textContent.includes(text));
    if (!control || control.matches("[data-settling]")) return undefined;
    const { x, y, width, height } = control.getBoundingClientRect();
    return { x: x + width / 2, y: y + height / 2 };
  }, { polling: 50 }, selector, text);
  const { over, x, y } = await found.jsonValue();
  if (!over) await page.mouse.click(x, y);
  return !over;
}

test("a whole game against bots in Firefox", { timeout: 8 * PATIENCE_MS }, async (context) => {
  // Chests all the way, so that the bots cannot take every drop.
  const server = await new Server({ board: ".".padEnd(30, "C") }).start();
  context.after(() => server.remove());
  const browser = await launchFirefox();
  context.after(() => browser.close());
  const page = await browser.newPage();
  page.setDefaultTimeout(PATIENCE_MS);
  /** @type {string[]} */
  const errors = [];
  page.on("pageerror", (error) => errors.push(String(error.stack)));
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  const textsOf = (/** @type {string} */ selector) => page.$$eval(selector, (all) => all.map((one) => one.textContent));

  await page.goto(`http://${HOST}:${server.port}/`);
  await click(page, "button", "Play against bots");
  await page.waitForSelector(".table");
  const heard = new Set();
  while (await click(page, ".throw:enabled")) {
    await page.waitForSelector(".throw:enabled, .result");
    // The bots' claims can empty a pile at any moment, so this aims at whatever is there, and may miss.
    const pile = await page.$(".pile:enabled:not([data-empty], [data-blocked])");
    if (pile) await click(page, `#${await pile.evaluate(({ id }) => id)}`);
    for (const line of await textsOf(".log li")) heard.add(line);
  }

  assert.match([...heard].join("\n"), /^You took the \d/m);
  assert.match([...heard].join("\n"), /^You claimed /m);
  assert.match((await textsOf(".result h2"))[0], / won!$/);
  const squares = await textsOf(".result li small");
  assert.equal(squares.length, 3);
  assert.equal(squares[0], "square 30");

  // The key, the seat and the record are in Firefox's storage.
  const places = await textsOf(".result li");
  await page.reload();
  await page.waitForSelector(".result");
  assert.deepEqual(await textsOf(".result li"), places);
  assert.match((await textsOf(".result"))[0], /You have won [01] of 1 against normal bots\./);
  assert.deepEqual(errors, []);
});
