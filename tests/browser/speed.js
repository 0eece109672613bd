// Times the page on a slow phone network, with an empty cache.

import { HOST, PHONE, launch } from "./browser.js";
import { Server } from "./server.js";

const SLOW = { offline: false, latency: 150, downloadThroughput: 1.6e6 / 8, uploadThroughput: 750e3 / 8 };
const RUNS = 7;

const server = await new Server().start();
const browser = await launch();
const runs = [];
for (let run = 0; run < RUNS; run++) {
  const page = await browser.newPage(PHONE);
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Network.enable");
  await devtools.send("Network.emulateNetworkConditions", SLOW);
  // Taps "Play against bots" the moment that it takes a tap.
  await page.addInitScript(() => {
    const times = (globalThis.times = {});
    new MutationObserver(() => {
      const play = document.querySelector(".home [data-primary]");
      if (play && !times.firstScreenMs) {
        times.firstScreenMs = Math.round(performance.now());
      }
      if (play && !play.hasAttribute("data-settling")) play.click();
      if (document.querySelector(".lit")) times.firstMoveMs ??= Math.round(performance.now());
    }).observe(document, { childList: true, subtree: true, attributes: true });
  });
  await page.goto(`http://${HOST}:${server.port}/`);
  await page.locator(".lit").first().waitFor();
  runs.push(await page.evaluate(() => {
    const files = performance.getEntries().filter((entry) => "decodedBodySize" in entry);
    const total = (/** @type {string} */ size) => files.reduce((sum, file) => sum + file[size], 0);
    return { ...globalThis.times, bytes: total("decodedBodySize"), gzipped: total("encodedBodySize") };
  }));
  await page.close();
}
console.table(runs);
await browser.close();
await server.remove();
