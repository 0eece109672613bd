import assert from "node:assert/strict";
import { assertAccessible, move, myTurn, playToTheEnd, press, see } from "./browser.js";
import { CHEST_FIRST, SPRINT, scenario } from "./rig.js";

/** @import { Page } from "playwright-core" */

/** Plays one move alone, so that nothing changes until the next. */
async function startAlone(/** @type {Page} */ page) {
  await press(page, "Create a room");
  await press(page, "Create the room");
  await press(page, "Start the game");
  await myTurn(page);
  await move(page);
  await page.locator(".pile:not([data-empty])").first().tap();
  await page.locator(".player .bag .art").waitFor();
}

async function position(/** @type {Page} */ page) {
  await myTurn(page);
  return Promise.all([".players", ".throw >> nth=0", ".tray"].map((part) => page.locator(part).ariaSnapshot()));
}

scenario("a reload and a killed server both return to the seat", { board: CHEST_FIRST }, async (rig) => {
  const page = await rig.open();
  await startAlone(page);
  const before = await position(page);
  await page.reload();
  assert.deepEqual(await position(page), before);

  rig.expectedErrors = /WebSocket connection|ERR_CONNECTION_/;
  await rig.server.kill();
  await see(page, "The server is out of reach");
  await rig.server.start();
  await page.getByText("The server is out of reach").waitFor({ state: "detached" });
  assert.deepEqual(await position(page), before);
  await playToTheEnd(page);
  await see(page, "You won!");
});

scenario("a lost server offers no move, and no false way out", { board: CHEST_FIRST }, async (rig) => {
  const page = await rig.open();
  await startAlone(page);
  await myTurn(page);
  rig.expectedErrors = /ERR_CONNECTION_/;
  await rig.server.kill();
  await see(page, "check your network or ask the host");
  assert.equal(await page.locator(".lit, [data-lit], .throw:enabled").count(), 0);
  await page.goBack();
  await press(page, "Resign");
  await see(page, "What you asked for waits until it is back.");
  await rig.server.start();
  await see(page, "Play against bots");
});

scenario("a friend who is slow to give a name sees no error", {}, async (rig) => {
  const code = await rig.tcp("Tom").create();
  const page = await (await rig.device()).newPage();
  let sockets = 0;
  let dialledAgain = () => {};
  const again = new Promise((resolve) => (dialledAgain = () => resolve(undefined)));
  // The real wait is two minutes, so its end is put in on the way.
  await page.routeWebSocket(/play$/, (socket) => {
    const server = socket.connectToServer();
    if (++sockets > 1) return dialledAgain();
    server.onMessage((message) => {
      socket.send(`${message}\nerror#timeout#No name came in time.`);
      socket.close();
    });
  });
  await page.goto(rig.url(code));
  await again;
  assert.equal(await page.getByRole("alert").innerText(), "");
  await press(page, "Take a seat");
  await see(page, "Tom starts the game.");
});

scenario("a connection that falls silent is replaced", { board: CHEST_FIRST }, async (rig) => {
  const page = await (await rig.device()).newPage();
  let [sockets, silenced] = [0, 0];
  await page.routeWebSocket(/play$/, (socket) => {
    const number = ++sockets;
    socket.connectToServer().onMessage((message) => number > silenced && socket.send(message));
  });
  await page.goto(rig.url());
  await startAlone(page);
  const before = await position(page);
  silenced = sockets;
  await page.evaluate(() => dispatchEvent(new Event("online")));
  await page.getByRole("log").getByText("Your turn").nth(2).waitFor();
  assert(sockets > silenced);
  assert.deepEqual(await position(page), before);
});

scenario("a second tab takes over, and the first does not fight", { board: CHEST_FIRST }, async (rig) => {
  const first = await rig.open();
  await startAlone(first);
  const before = await position(first);
  let dialled = 0;
  first.on("websocket", () => dialled++);
  const second = await rig.open("", first.context());
  await see(first, "Your key has connected from somewhere else.");
  await first.evaluate(() => dispatchEvent(new Event("online")));
  await assertAccessible(first);
  assert.deepEqual(await position(second), before);
  assert.equal(dialled, 0);

  await press(first, "Play here instead");
  await see(second, "Your key has connected from somewhere else.");
  assert.deepEqual(await position(first), before);
});

scenario("a page that reconnects by itself leaves the seat to another device", { board: CHEST_FIRST }, async (rig) => {
  const device = await rig.device();
  const first = await device.newPage();
  let deaf = false;
  let cut = async () => {};
  await first.routeWebSocket(/play$/, (socket) => {
    deaf = false;
    cut = () => socket.close();
    const server = socket.connectToServer();
    server.onMessage((message) => deaf || socket.send(message));
    server.onClose(() => {});
  });
  await first.goto(rig.url());
  await startAlone(first);
  const before = await position(first);
  deaf = true;
  const second = await rig.open("", device);
  await myTurn(second);
  await cut();
  await see(first, "Your key has connected from somewhere else.");
  assert.deepEqual(await position(second), before);
});

scenario("a lone player follows the server to another quick match", {}, async (rig) => {
  const [tom, eye] = [rig.tcp("Tom"), rig.tcp("Eye")];
  await tom.ask("join#mode=tactics");
  const [[, , key], [, code]] = [await tom.hear("welcome"), await tom.hear("room")];
  await eye.ask(`watch#${code}`);
  tom.hangUp();
  await eye.hear("away");
  const page = await rig.open();
  await press(page, "Quick match");
  await page.locator(".waiting").waitFor();
  rig.tcp(`Tom#${key}`);
  await see(page, "Tom");
  await page.waitForURL(rig.url(code));
  assert.equal(await page.getByLabel("Link to this room").inputValue(), rig.url(code));
});

scenario("Back asks before it resigns", { board: CHEST_FIRST }, async (rig) => {
  const page = await rig.open();
  await startAlone(page);
  const before = await position(page);
  await page.goBack();
  await see(page, "Leave the game?");
  await assertAccessible(page);
  await page.goBack();
  await page.locator("dialog").waitFor({ state: "hidden" });
  assert.deepEqual(await position(page), before);
  await page.goBack();
  await press(page, "Resign");
  await see(page, "Play against bots");
  await page.waitForURL(rig.url());
});

scenario("with storage blocked it still plays", { board: SPRINT }, async (rig) => {
  const device = await rig.device();
  await device.addInitScript(() => {
    const get = () => {
      throw new DOMException("Storage is blocked.", "SecurityError");
    };
    Object.defineProperty(window, "localStorage", { get });
  });
  const page = await rig.open("", device);
  await press(page, "Play against bots");
  await playToTheEnd(page);
  assert.match(await page.locator(".result").innerText(), /of 1 against normal bots/);
});
