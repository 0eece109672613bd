import assert from "node:assert/strict";
import {
  DESKTOP, assertAccessible, buttonNamed, key, move, myTurn, playToTheEnd, press, see, sitDown,
} from "./browser.js";
import { CHEST_FIRST, SPRINT, scenario } from "./rig.js";

/** @import { Page } from "playwright-core" */

scenario("a whole game by touch, its record and its replay", {}, async (rig) => {
  const page = await rig.open("", await rig.device({ reducedMotion: "no-preference" }));
  assert.equal(await page.evaluate(() => isSecureContext), false);
  await page.getByRole("radio", { name: /easy/ }).tap();
  await buttonNamed(page, "Play against bots").tap();
  await see(page, "Tap a lit square");
  assert.match(await page.getByRole("log").innerText(), /Your turn\. The dice show \d and \d\./);
  assert.equal(await page.locator(".clock").count(), 0);
  await playToTheEnd(page);
  await see(page, /You have won [01] of 1 against easy bots\./);
  await see(page, "Fair dice");
  assert.deepEqual(await page.locator(".result .level").allTextContents(), [" easy", " easy"]);
  // A past game does not say who was a bot.
  const places = (await page.locator(".result ol").innerText()).replaceAll(" easy", "");

  await page.emulateMedia({ reducedMotion: "reduce" });
  await assertAccessible(page);
  await press(page, "Leave");
  await see(page, /Won [01] of 1/);
  await press(page, "Past games");
  await buttonNamed(page, "Replay").waitFor();
  await assertAccessible(page);
  await press(page, "Replay");
  await press(page, "Next");
  await assertAccessible(page);
  await press(page, "Result");
  assert.equal(await page.locator(".result ol").innerText(), places);
});

scenario("a simple game has its dice checked where the browser can", { board: SPRINT }, async (rig) => {
  const page = await (await rig.device()).newPage();
  await page.goto(rig.url("", "127.0.0.1"));
  await page.getByRole("radio", { name: /simple/ }).tap();
  await press(page, "Play against bots");
  await playToTheEnd(page);
  await see(page, "Fair dice");
});

scenario("a die that differs from the seed is found out", { board: SPRINT }, async (rig) => {
  const page = await (await rig.device()).newPage();
  let tampering = false;
  await page.routeWebSocket(/play$/, (socket) => {
    socket.connectToServer().onMessage((message) => {
      const otherDie = (/** @type {string} */ pips) => (pips === "1" ? "2" : "1");
      socket.send(tampering ? String(message).replace(/(?<=^moved#.*)\d$/m, otherDie) : message);
    });
  });
  await page.goto(rig.url("", "127.0.0.1"));
  await press(page, "Play against bots");
  await playToTheEnd(page);
  await see(page, "Fair dice");
  tampering = true;
  await press(page, "Play again");
  await page.locator(".table").waitFor();
  await playToTheEnd(page);
  await see(page, "NOT a fair game: the server changed the dice.");
});

scenario("two browsers and a TCP client contest a drop", { board: CHEST_FIRST }, async (rig) => {
  const tom = rig.tcp("Tom");
  const code = await tom.create();
  // Claims are held until both pages have tapped, so that neither sees the drop go first.
  /** @type {(() => void)[]} */
  const held = [];
  let bothTapped = () => {};
  const taps = new Promise((resolve) => (bothTapped = () => resolve(undefined)));
  /** @type {Record<string, Page>} */
  const pages = {};
  for (const name of ["Ann", "Bob"]) {
    const device = await rig.device();
    await device.routeWebSocket(/play$/, (socket) => {
      const server = socket.connectToServer();
      socket.onMessage((message) => {
        if (!String(message).startsWith("claim#")) server.send(message);
        else if (held.push(() => server.send(message)) === 2) bothTapped();
      });
    });
    pages[name] = await rig.open(code, device);
    await sitDown(pages[name], name);
  }
  tom.send("open", "dice");
  const [, , , item] = await tom.hear("drop");
  await tom.ask();
  const drops = tom.all("drop").filter((drop) => drop[3] === item).length;
  for (const page of Object.values(pages)) await page.locator(`#pile-${item}:not([data-empty])`).tap();
  await taps;
  for (const release of held) release();
  await tom.ask(`claim#${item}`);

  // The pile has one to three drops for the three claims.
  await tom.hear("claimed", drops);
  const owners = tom.all("claimed").map(([, , owner]) => owner);
  assert.equal(new Set(owners).size, drops);
  for (const [name, page] of Object.entries(pages)) {
    await page.getByRole("log").getByText(owners.includes(name) ? "You got" : `${owners.at(-1)} was faster`).waitFor();
    await page.locator(`#pile-${item}[data-empty]`).waitFor();
    assert.deepEqual((await page.locator(".player:has(.bag .art) b").allInnerTexts()).sort(), owners.toSorted());
  }
  assert.equal(tom.all("rejected").length, owners.includes("Tom") ? 0 : 1);
});

scenario("a grab comes back only with the player's own move", { board: CHEST_FIRST, capacity: 100 }, async (rig) => {
  const [tom, uma] = [rig.tcp("Tom"), rig.tcp("Uma")];
  const code = await tom.create();
  await uma.ask(`join#${code}`);
  const page = await rig.open(code);
  await sitDown(page, "Ann");
  tom.send("open", "dice");
  const free = page.locator(".pile:not([data-blocked], [data-empty])");
  const blocked = page.locator(".pile[data-blocked]");
  await free.first().tap();
  await blocked.first().waitFor();
  uma.send("dice");
  await myTurn(page);
  await page.reload();
  await myTurn(page);
  assert.equal(await free.count(), 0);
  await blocked.first().tap();
  await see(page, "you can claim again when you have moved.");
  await move(page);
  await free.first().tap();
  await blocked.first().waitFor();
});

scenario("moves that end on one square are told apart", { board: CHEST_FIRST }, async (rig) => {
  const page = await (await rig.device()).newPage();
  let sent = (/** @type {string} */ frame) => void frame;
  const chosen = new Promise((resolve) => (sent = resolve));
  // The dice cannot be chosen, so the list of moves is put in on the way.
  const shieldForPip = ["drop#90#1005#shield#1#4#25#chest#1", "claimed#90#Pip"];
  const moves = ["move#3##3#go#", "move#3#sword#3#go#Pip,Gizmo", "end#moves"];
  await page.routeWebSocket(/play$/, (socket) => {
    const server = socket.connectToServer();
    socket.onMessage((message) => {
      if (String(message).startsWith("dice")) sent(String(message).split("\n")[0]);
      else if (!String(message).startsWith("moves")) server.send(message);
      else socket.send([...shieldForPip, ...moves, "pong"].join("\n"));
    });
  });
  await page.goto(rig.url());
  await press(page, "Play against bots");
  await press(page, "Choose one of 2 ways to square 3.");
  await assertAccessible(page);
  await press(page, "Spend a sword to go 3, to square 3. It breaks Pip's shield. It catches Gizmo.");
  assert.equal(await chosen, "dice#3#sword");
});

scenario("keys move, claim and chat", { board: CHEST_FIRST, capacity: 100 }, async (rig) => {
  const page = await rig.open("", await rig.device(DESKTOP));
  await press(page, "Create a room");
  await press(page, "Create the room");
  await see(page, "Start the game");
  await key(page, "r");
  await myTurn(page);
  await key(page, "x");
  await key(page, (await page.locator(".pile:not([data-empty])").first().getAttribute("aria-keyshortcuts")) ?? "");
  await page.locator(".player .bag .art").waitFor();
  await assertAccessible(page);
  await myTurn(page);
  await key(page, "Space");
  await page.locator(".log li", { hasText: "You took" }).nth(1).waitFor();
  await key(page, "t");
  await page.keyboard.type("zx #1\n");
  await see(page, "zx #1");
  assert.equal(await page.locator(".log li", { hasText: "You took" }).count(), 2);
});
