// What a chat and a phone's home screen make of a link.

import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer, get } from "node:http";
import { chromium } from "playwright-core";
import { launchOptions, press, see } from "./browser.js";
import { scenario } from "./rig.js";

scenario("Chromium can install the game from a room's link, also under a proxy's prefix", {}, async (rig) => {
  const proxy = createServer(({ url, headers }, answer) => {
    if (!url.startsWith("/dice/")) return answer.writeHead(404).end();
    get(rig.url(url.slice("/dice/".length), "127.0.0.1"), { headers }, (response) =>
      response.pipe(answer.writeHead(response.statusCode, response.headers)));
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  // It installs nothing in a private window.
  const profile = await chromium.launchPersistentContext("", launchOptions());
  try {
    for (const home of [rig.url("", "127.0.0.1"), `http://127.0.0.1:${proxy.address().port}/dice/`]) {
      const page = await profile.newPage();
      await page.goto(`${home}K7QM2X`);
      const tools = await profile.newCDPSession(page);
      const { errors, manifest } = await tools.send("Page.getAppManifest");
      assert.deepEqual([errors, manifest.startUrl, manifest.scope], [[], home, home]);
      // With any other, an iPhone would open the game without the player's key.
      assert.equal(manifest.display, "kBrowser");
      assert.deepEqual(await tools.send("Page.getInstallabilityErrors"), { installabilityErrors: [] });
      const icon = await page.locator("link[rel=apple-touch-icon]").evaluate((link) => link.href);
      assert.equal((await fetch(icon)).headers.get("content-type"), "image/png");
    }
  } finally {
    await profile.close();
    proxy.close().closeAllConnections();
  }
});

scenario("a chat can fetch a link's picture, and the first screen fetches none", {}, async (rig) => {
  const [page, fetched] = [await (await rig.device()).newPage(), []];
  page.on("request", (request) => fetched.push(request.url()));
  await page.goto(rig.url("K7QM2X", "127.0.0.1"));
  await see(page, "Play against bots");
  assert.deepEqual(fetched.filter((url) => url.includes("pictures/")), []);
  const picture = await fetch(await page.locator("meta[property='og:image']").getAttribute("content"));
  assert.deepEqual([picture.status, picture.headers.get("content-type")], [200, "image/png"]);
});

scenario("an iPhone's home-screen app says that it has its own key, until it has one", {}, async (rig) => {
  const device = await rig.device();
  await device.addInitScript(() => (navigator.standalone = true));
  const page = await rig.open("", device);
  await see(page, "This app keeps its own key.");
  await press(page, "Quick match");
  await page.locator(".waiting").waitFor();
  await page.reload();
  await page.locator(".waiting").waitFor();
  assert.equal(await page.locator(".notice").innerText(), "");
});
