import assert from "node:assert/strict";
import { assertAccessible, buttonNamed, myTurn, playToTheEnd, press, see, sitDown } from "./browser.js";
import { SPRINT, scenario } from "./rig.js";

/** @import { Page } from "playwright-core" */

const KEY = "00112233445566778899aabbccddeeff";

const storedKey = (/** @type {Page} */ page) => page.evaluate(() => localStorage.getItem("lootrace.key"));

/** Gives the page a name and a key, and returns the key. @type {(page: Page, name: string) => Promise<string>} */
async function become(page, name) {
  await page.getByLabel("Your name").fill(name);
  await press(page, "You");
  await press(page, "Show my key");
  return page.getByLabel("Your key").inputValue();
}

/** The text of the next QR code that the page asks for. Call it before the page loads. */
const nextKeyLink = (/** @type {Page} */ page) =>
  new Promise((resolve) => page.on("websocket", (socket) =>
    socket.on("framesent", ({ payload }) => /^qr#.*#key=/.test(payload) && resolve(payload.split("\n")[0].slice(3)))));

scenario("a record survives a new name, and moves to a second device", { board: SPRINT }, async (rig) => {
  const tom = rig.tcp("Tom");
  const phone = await (await rig.device()).newPage();
  const link = nextKeyLink(phone);
  await phone.goto(rig.url(await tom.create()));
  await sitDown(phone, "Ann");
  tom.playOn();
  tom.send("open");
  await playToTheEnd(phone);
  await press(phone, "Leave");
  await press(phone, "Leave");
  await press(phone, "You");
  const tag = await rig.server.tagOf("Ann");
  await see(phone, `You are Ann, #${tag}`);
  await phone.getByLabel("Name", { exact: true }).fill("Zoë & Co+");
  await press(phone, "Change name");
  await see(phone, `You are Zoë & Co+, #${tag}`);

  const key = await storedKey(phone);
  assert.equal(await phone.locator(".key, .qr").count(), 0);
  await press(phone, "Show my key");
  await see(phone, "Whoever has your key can play as you.");
  assert.equal(await phone.getByLabel("Your key").inputValue(), key);
  assert.equal(await link, rig.url(`#key=${key}&name=Zo%C3%AB%20%26%20Co%2B`));
  await phone.locator(".qr path[d^=M]").waitFor();
  await press(phone, "Copy key");
  await see(phone, "The key is copied.");
  assert.equal(await phone.evaluate(() => getSelection()?.toString()), await link);
  await assertAccessible(phone);

  const laptop = await (await rig.device()).newPage();
  /** @type {string[]} */
  const requests = [];
  laptop.on("request", (request) => requests.push(request.url(), JSON.stringify(request.headers())));
  laptop.on("websocket", (socket) => requests.push(socket.url()));
  await laptop.goto(await link);
  await see(laptop, "This link holds a key for Zoë & Co+.");
  assert.equal(laptop.url(), rig.url());
  assert.equal(await storedKey(laptop), null);
  await assertAccessible(laptop);
  await press(laptop, "Use this key");
  await see(laptop, "You now play as Zoë & Co+");
  await press(laptop, "You");
  await see(laptop, `You are Zoë & Co+, #${tag}`);
  await see(phone, "Your key has connected from somewhere else.");
  assert.deepEqual(requests.filter((text) => text.includes(key)), []);
});

scenario("an entered key keeps the one that was there", {}, async (rig) => {
  const page = await rig.open();
  const first = await become(page, "Ann");
  const enter = async (/** @type {string} */ text) => {
    await page.getByLabel("Key or link").fill(text);
    await press(page, "Use this key");
  };
  await enter(KEY.slice(1));
  await see(page, "A key has 32 characters");
  await enter(` ${rig.url()}#KEY=${KEY.toUpperCase()}&name=Bob `);
  await see(page, "You now play as Bob");
  await page.reload();
  await press(page, "You");
  assert.equal(await storedKey(page), KEY);
  await assertAccessible(page);
  await press(page, "Switch back to Ann");
  await see(page, "You now play as Ann");
  assert.equal(await storedKey(page), first);

  await press(page, "You");
  await enter(KEY.toUpperCase().replace(/..../g, "$& "));
  await see(page, "You now play as Bob");
  await press(page, "You");
  await see(page, "Earlier keys");
  assert.equal(await buttonNamed(page, /Switch back/).count(), 1);
  await press(page, "Forget Ann");
  await press(page, "Forget");
  await see(page, "Enter a key");
  assert.equal(await buttonNamed(page, /Switch back/).count(), 0);
});

scenario("a link in an open page asks, and is refused during a game", { board: SPRINT }, async (rig) => {
  const page = await rig.open();
  const follow = (/** @type {string} */ hash) => page.evaluate((hash) => void (location.hash = hash), hash);
  const first = await become(page, "Ann");
  await follow("key=0011");
  await see(page, "The key in that link is not whole.");
  await follow(`key=${KEY}&name=Bob`);
  await see(page, "Your key as Ann is kept");
  await press(page, "Not now");
  await press(page, "Play against bots");
  await myTurn(page);
  await follow(`key=${KEY}&name=Bob`);
  await see(page, "You cannot change keys during a game.");
  await press(page, "Back to the game");
  await playToTheEnd(page);
  assert.equal(await storedKey(page), first);

  await follow(`key=${KEY}&name=Bob%0Acreate`);
  await see(page, "You will leave room");
  await press(page, "Use this key");
  await see(page, "You now play as Ann");
  assert.equal(await storedKey(page), KEY);
  await follow(`key=${first}&name=a,b`);
  await press(page, "Use this key");
  await see(page, "You now play as Ann");
  assert.equal(await storedKey(page), first);

  const session = await page.context().newCDPSession(page);
  const { entries } = await session.send("Page.getNavigationHistory");
  assert.deepEqual(entries.filter(({ url }) => url.includes("key=")), []);
});

scenario("a page on https never puts its key in an http link", {}, async (rig) => {
  const page = await (await rig.device()).newPage();
  await page.route("https://secure.test/**", async (route) => {
    const url = rig.url(new URL(route.request().url()).pathname.slice(1), "127.0.0.1");
    await route.fulfill({ response: await route.fetch({ url }) });
  });
  await page.routeWebSocket(/play$/, () => {});
  await page.goto("https://secure.test/", { waitUntil: "networkidle" });
  const links = await page.evaluate(async () => {
    const { keyLink } = await import("https://secure.test/app/main.js");
    const own = { ownUrl: location.href, key: "ab", me: "" };
    return ["http://club.test", "https://club.test", ""].map((publicUrl) => keyLink({ ...own, publicUrl }));
  });
  assert.deepEqual(links, ["secure", "club", "secure"].map((host) => `https://${host}.test/#key=ab`));
});
