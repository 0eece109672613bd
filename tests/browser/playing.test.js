import assert from "node:assert/strict";
import { DESKTOP, assertAccessible, buttonNamed, move, myTurn, playToTheEnd, press, see, sitDown } from "./browser.js";
import { CROWDED_BOARD, crowdedGame } from "./crowd.js";
import { CHEST_FIRST, SPRINT, scenario } from "./rig.js";

/**
 * @import { Page } from "playwright-core"
 * @import { TcpPlayer } from "./server.js"
 */

scenario("a whole game by touch, its record and its replay", {}, async (rig) => {
  const page = await rig.open("", await rig.device({ reducedMotion: "no-preference" }));
  assert.equal(await page.evaluate(() => isSecureContext), false);
  await page.getByRole("radio", { name: /easy/ }).tap();
  await buttonNamed(page, "Play against bots").tap();
  await see(page, "Tap a lit square");
  assert.match(await page.getByRole("log").innerText(), /It is your turn\. The dice show \d and \d\./);
  assert.equal(await page.locator(".clock").count(), 0);
  await playToTheEnd(page);
  await see(page, /You have won [01] of 1 against easy bots\./);
  await see(page, "The dice were not checked");
  const places = await page.locator(".result ol").innerText();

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
  await see(page, "The dice were fair");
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
  await see(page, "The dice were fair");
  tampering = true;
  await press(page, "Play again");
  await page.locator(".table").waitFor();
  await playToTheEnd(page);
  await see(page, "This was NOT a fair game");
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
  const [, id] = await tom.hear("drop");
  for (const page of Object.values(pages)) await page.locator(`#drop-${id}`).tap();
  await taps;
  for (const release of held) release();
  await tom.ask(`claim#${id}`);

  const [, , owner] = await tom.hear("claimed");
  for (const [name, page] of Object.entries(pages)) {
    await page.getByRole("log").getByText(name === owner ? "You got" : `${owner} was faster`).waitFor();
    assert.equal(await page.locator(`#drop-${id}`).count(), 0);
    assert.equal(await page.locator(".player:has(.bag .art) b").innerText(), owner);
  }
  assert.equal(tom.all("claimed").length, 1);
  assert.equal(tom.all("rejected").length, owner === "Tom" ? 0 : 1);
});

scenario("a grab comes back only with the player's own move", { board: CHEST_FIRST, capacity: 100 }, async (rig) => {
  const [tom, uma] = [rig.tcp("Tom"), rig.tcp("Uma")];
  const code = await tom.create();
  await uma.ask(`join#${code}`);
  const page = await rig.open(code);
  await sitDown(page, "Ann");
  tom.send("open", "dice");
  const [free, blocked] = [page.locator(".drop:not([data-blocked])"), page.locator(".drop[data-blocked]")];
  await free.first().tap();
  await blocked.first().waitFor();
  uma.send("dice");
  await myTurn(page);
  await page.reload();
  await myTurn(page);
  assert.equal(await free.count(), 0);
  await blocked.first().tap();
  await see(page, "Grab again when you have moved.");
  await move(page);
  await free.first().tap();
  await blocked.first().waitFor();
});

scenario("moves that end on one square are told apart", { board: CHEST_FIRST }, async (rig) => {
  const page = await (await rig.device()).newPage();
  let sent = (/** @type {string} */ frame) => void frame;
  const chosen = new Promise((resolve) => (sent = resolve));
  // The dice cannot be chosen, so the list of moves is put in on the way.
  const shieldForBot1 = ["drop#90#1005#shield#1#4#25#chest#1", "claimed#90#Bot1"];
  const moves = ["move#3##3#go#", "move#3#sword#3#go#Bot1,Bot2", "end#moves"];
  await page.routeWebSocket(/play$/, (socket) => {
    const server = socket.connectToServer();
    socket.onMessage((message) => {
      if (String(message).startsWith("dice")) sent(String(message));
      else if (message !== "moves") server.send(message);
      else socket.send([...shieldForBot1, ...moves].join("\n"));
    });
  });
  await page.goto(rig.url());
  await press(page, "Play against bots");
  await press(page, "Choose one of 2 ways to square 3.");
  await assertAccessible(page);
  await press(page, "Spend a sword to go 3, to square 3. It hits Bot1 (who has a shield) and Bot2.");
  assert.equal(await chosen, "dice#3#sword");
});

scenario("keys move, claim and chat", { board: CHEST_FIRST, capacity: 100 }, async (rig) => {
  const page = await rig.open("", await rig.device(DESKTOP));
  await press(page, "Create a room");
  await press(page, "Create the room");
  await see(page, "Start the game");
  await page.keyboard.press("r");
  await myTurn(page);
  await page.keyboard.press("x");
  await page.locator(".drop").first().waitFor();
  await page.keyboard.press("1");
  await page.locator(".player .bag .art").waitFor();
  await assertAccessible(page);
  await myTurn(page);
  await page.keyboard.press("Space");
  await page.locator(".log li", { hasText: "You took" }).nth(1).waitFor();
  await page.keyboard.press("t");
  await page.keyboard.type("zx #1\n");
  await see(page, "zx #1");
  assert.equal(await page.locator(".log li", { hasText: "You took" }).count(), 2);
});

scenario("eight players, 55 squares and thirty drops fit a small phone", { board: CROWDED_BOARD }, async (rig) => {
  /** @type {TcpPlayer[]} */
  const rivals = [];
  const page = await crowdedGame((code) => rig.open(code), (name) => {
    const rival = rig.tcp(name);
    rivals.push(rival);
    return rival;
  });
  assert.equal(await page.locator(".player").count(), 8);
  for (const [, , , item] of rivals[0].all("drop")) {
    await page.locator(".drop", { hasText: `Claim the ${item}` }).first().waitFor();
  }
  const size = await page.evaluate(() => [document.documentElement.scrollWidth, document.documentElement.scrollHeight]);
  assert.deepEqual(size, [360, 640]);
  const boxesOf = (/** @type {string} */ selector) =>
    page.locator(selector).evaluateAll((all) => all.map((each) => each.getBoundingClientRect().toJSON()));
  // So many squares leave each one less room than a button should have.
  for (const [selector, least] of Object.entries({ "button:visible:not(.lit)": 44, ".lit": 36 })) {
    const misfits = (await boxesOf(selector))
      .filter((box) => Math.min(box.width, box.height) < least || box.left < 0 || box.right > 360 || box.bottom > 640);
    assert.deepEqual(misfits, []);
  }
  await assertAccessible(page);

  const before = await boxesOf(".board, .hand, .place");
  await move(page);
  await myTurn(page);
  assert.deepEqual(await boxesOf(".board, .hand, .place"), before);
});
