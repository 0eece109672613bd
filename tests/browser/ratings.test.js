import assert from "node:assert/strict";
import { assertAccessible, move, myTurn, playToTheEnd, press, see, sitDown } from "./browser.js";
import { CHEST_FIRST, SPRINT, scenario } from "./rig.js";

/**
 * @import { Page } from "playwright-core"
 * @import { TcpPlayer } from "./server.js"
 */

/** The player's own `rank` frame. */
async function rankOf(/** @type {TcpPlayer} */ player) {
  const next = player.all("rank").length + 1;
  player.send("rank");
  return player.hear("rank", next);
}

const cells = (/** @type {Page} */ page, /** @type {string} */ row) => page.locator(`${row} td`).allInnerTexts();

scenario("a ranked tactics game shows its change, and a simple one shows none", { board: SPRINT }, async (rig) => {
  const tom = rig.tcp("Tom");
  const page = await rig.open(await tom.create());
  await sitDown(page, "Ann");
  tom.playOn();
  tom.send("open");
  await playToTheEnd(page);
  const line = await page.locator(".rating").innerText();
  const won = (await tom.hear("over"))[1] === "Ann";
  const shape = `^Your rating is (\\d+) \\(${won ? "\\+" : "−"}[1-9]\\d*\\)\\. Your rank is ${won ? 1 : 2}\\.$`;
  assert.match(line, new RegExp(shape));
  await assertAccessible(page);

  await press(page, "Menu");
  await press(page, "Standings");
  await see(page, `you, #${await rig.server.tagOf("Ann")}`);
  const rating = async (/** @type {string} */ row) => (await cells(page, row))[3].split(/\s+/);
  assert.deepEqual(await rating("tr[aria-current]"), [new RegExp(shape).exec(line)?.[1], "provisional"]);
  assert.deepEqual(await rating("tbody tr:not([aria-current])"), [(await rankOf(tom))[7], "provisional"]);
  assert.equal(await page.locator("tfoot").count(), 0);
  await assertAccessible(page);
  await press(page, "Close");

  await press(page, "Leave");
  await press(page, "Leave");
  await tom.ask("leave", "create#mode=simple");
  await page.getByLabel("Room code").fill((await tom.hear("room", 2))[1]);
  await press(page, "Join");
  await see(page, "Tom starts the game.");
  tom.send("open");
  await playToTheEnd(page);
  await see(page, "This game counts for the standings.");
  await press(page, "Menu");
  await press(page, "Standings");
  await see(page, /you, .* in 2 games/);
  assert.equal(await page.locator(".rating").count(), 0);
});

scenario("a player below the top 50 sees their own row", { board: CHEST_FIRST, "max-per-address": 0 }, async (rig) => {
  const page = await rig.open();
  for (let table = 0; table < 8; table++) {
    const [host, ...guests] = [..."ABCDEFG"].map((letter) => rig.tcp(`${letter}nn ${table}`));
    const code = await host.create();
    for (const guest of guests) await guest.ask(`join#${code}`);
    await page.getByLabel("Your name").fill("Last");
    await page.getByLabel("Room code").fill(code);
    await press(page, "Join");
    await see(page, "starts the game.");
    // Only those who have moved are rated.
    await host.ask("open");
    for (const player of [host, ...guests]) await player.ask("dice");
    await myTurn(page);
    await move(page);
    await host.hear("moved", 8);
    await press(page, "Menu");
    await press(page, "Leave the room");
    await press(page, "Resign");
    await see(page, "Play against bots");
    for (const guest of guests) await guest.ask("leave");
    host.playOn();
    host.send("dice");
    await host.hear("over");
  }
  await press(page, "Standings");
  await page.locator("tfoot").waitFor();
  assert.equal(await page.locator("tbody tr").count(), 50);
  const [rank, player] = await cells(page, "tfoot");
  assert.equal(rank, "57");
  assert.match(player, /^Last\syou, #[0-9a-f]{4,}, 0 wins in 8 games$/);
  await assertAccessible(page);
});

scenario("a game past the daily limit says why it is casual", { board: SPRINT }, async (rig) => {
  const [tom, bob] = [rig.tcp("Tom"), rig.tcp("Bob")];
  const code = await tom.create();
  tom.playOn();
  bob.playOn();
  for (let game = 1; game <= 30; game++) {
    await bob.ask(`join#${code}`);
    tom.send("open");
    await tom.hear("over", game);
    await bob.ask("leave");
  }
  const page = await rig.open(code);
  await sitDown(page, "Ann");
  tom.send("open");
  const [, , sentence] = await tom.hear("casual");
  await myTurn(page);
  await page.getByRole("alert").getByText(sentence).waitFor();
  await playToTheEnd(page);
  await page.locator(".result").getByText(sentence).waitFor();
  assert.equal(await page.locator(".rating").count(), 0);
});

scenario("a game that ends during a reconnection still shows its change", { board: SPRINT }, async (rig) => {
  const tom = rig.tcp("Tom");
  const device = await rig.device();
  let cut = false;
  await device.routeWebSocket(/play$/, (socket) => {
    socket.connectToServer().onMessage((message) => {
      if (cut || !/^over#/m.test(String(message))) return socket.send(message);
      cut = true;
      socket.close();
    });
  });
  const page = await rig.open(await tom.create(), device);
  await sitDown(page, "Ann");
  tom.playOn();
  tom.send("open");
  await playToTheEnd(page);
  await see(page, "Your rating is");
  assert(cut);
});

scenario("a public room without a clock is listed so, and its game pays nothing", { board: SPRINT }, async (rig) => {
  const tom = rig.tcp("Tom");
  await tom.create("mode=tactics#public=yes#turn=0");
  const page = await rig.open();
  await press(page, "Public rooms");
  await see(page, "waiting, no time limit");
  await press(page, "Join");
  await see(page, "Tom starts the game.");
  tom.playOn();
  tom.send("open");
  await playToTheEnd(page);
  await page.locator(".result").getByText((await tom.hear("casual"))[2]).waitFor();
  await press(page, "Leave");
  await press(page, "Leave");
  await press(page, "Past games");
  await see(page, `${(await tom.hear("over"))[1] === "Tom" ? "Tom" : "You"} won. It was casual, so it paid no gold.`);
});

scenario("a game that turns casual at its end shows the reason, and no rating", { board: SPRINT }, async (rig) => {
  const tom = rig.tcp("Tom");
  const device = await rig.device();
  await device.routeWebSocket(/play$/, (socket) => {
    socket.connectToServer().onMessage((message) =>
      socket.send(String(message).replace(/^result#/m, "casual#too_few#It does not count.\n$&")));
  });
  const page = await rig.open(await tom.create(), device);
  await sitDown(page, "Ann");
  tom.playOn();
  tom.send("open");
  await playToTheEnd(page);
  await press(page, "Menu");
  await press(page, "Standings");
  await see(page, "you, #");
  const result = await page.locator(".result").innerText();
  assert.match(result, /This game no longer counts, because fewer than two people stayed/);
  assert.doesNotMatch(result, /This game counts/);
  assert.equal(await page.locator(".rating").count(), 0);
});
