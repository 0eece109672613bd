// Input and browsers as they come.

import assert from "node:assert/strict";
import { myTurn, press, see, sitDown } from "./browser.js";
import { scenario } from "./rig.js";

scenario("the code box takes a link as it is pasted, and the name box stops at 16", {}, async (rig) => {
  const code = await rig.tcp("Tom").create();
  const page = await rig.open();
  await page.getByLabel("Your name").fill("🦊".repeat(20));
  assert.equal(await page.getByLabel("Your name").inputValue(), "🦊".repeat(16));
  for (const typed of [`${rig.url(code)}/`, `${rig.url(code)}?fbclid=x`, `${code.slice(0, 3)} ${code.slice(3)}.`]) {
    await page.getByLabel("Room code").fill(typed);
    await press(page, "Join");
    await see(page, "Tom starts the game.");
    await press(page, "Leave");
    await press(page, "Leave");
  }
});

scenario("chat from right to left keeps its order", {}, async (rig) => {
  const tom = rig.tcp("דן");
  const page = await rig.open(await tom.create());
  await sitDown(page, "Ann");
  tom.send("say#שלום 12!");
  await see(page, "שלום 12!");
  const [name, text] = await page.locator(".chat bdi").evaluateAll((all) =>
    all.map((one) => ({ x: one.getBoundingClientRect().x, direction: getComputedStyle(one).direction })));
  assert(name.x < text.x && text.direction === "rtl");
});

scenario("a browser's translator does not double the text", {}, async (rig) => {
  const tom = rig.tcp("Tom");
  const page = await rig.open(await tom.create());
  await sitDown(page, "Ann");
  await page.evaluate(() => {
    const walker = document.createTreeWalker(document.getElementById("screen"), NodeFilter.SHOW_TEXT);
    const texts = [];
    while (walker.nextNode()) texts.push(walker.currentNode);
    const translated = (/** @type {Text} */ { data }) =>
      Object.assign(document.createElement("font"), { textContent: data.toUpperCase() });
    for (const text of texts) text.replaceWith(translated(text));
  });
  tom.send("bot");
  await see(page, "Pip");
  assert.equal(await page.locator("h2:has(small)").innerText(), "PLAYERS 3 of 8");
  assert.equal(await page.locator("footer p").innerText(), "TOM STARTS THE GAME.");
});

scenario("a browser that is too old gets a sentence", {}, async (rig) => {
  const device = await rig.device();
  await device.addInitScript(() => (CSS.supports = () => false));
  const page = await rig.open("", device);
  await page.getByText("This browser is too old").waitFor();
  assert.equal(await page.getByRole("button").count(), 0);
});

scenario("a wake lock that is refused is asked for again after a tap", {}, async (rig) => {
  const device = await rig.device();
  await device.addInitScript(() => {
    const request = async () => {
      if (!(globalThis.event instanceof MouseEvent)) throw new DOMException("Not after a tap.", "NotAllowedError");
      globalThis.locks = (globalThis.locks ?? 0) + 1;
      return { release() {} };
    };
    Object.defineProperty(navigator, "wakeLock", { value: { request } });
  });
  const page = await rig.open("", device);
  await press(page, "Play against bots");
  await myTurn(page);
  assert.equal(await page.evaluate(() => globalThis.locks), undefined);
  await press(page, "Menu");
  await press(page, "Close");
  assert.equal(await page.evaluate(() => globalThis.locks), 1);
});
