// The page says what happened, and a reload or a lost connection changes nothing.

import assert from "node:assert/strict";
import { buttonNamed, move, myTurn, playToTheEnd, press, see, sitDown } from "./browser.js";
import { BadLine, CHEST_FIRST, SPRINT, scenario } from "./rig.js";

/** @import { Page } from "playwright-core" */

/** @type {(page: Page, selector: string) => Promise<string[]>} */
const looks = (page, selector) => page.locator(selector).evaluateAll((all) =>
  all.map((one) => `${one.querySelector("b").textContent} ${one.querySelector(".face").dataset.look}`).sort());

scenario("a removal, a full server and a restart get the server's words", { "max-rooms": 1 }, async (rig) => {
  const tom = rig.tcp("Tom");
  const code = await tom.create();
  const page = await rig.open(code);
  await sitDown(page, "Ann");
  await tom.ask("kick#Ann");
  await see(page, "You were removed");
  await page.goto(rig.url(code));
  await see(page, "The host removed you");

  const uma = rig.tcp("Uma");
  await uma.ask("create");
  await press(page, "Play against bots");
  await see(page, (await uma.hear("error"))[2]);
  await press(page, "Stash");
  await see(page, "You have 0 gold");
  rig.expectedErrors = /ERR_CONNECTION_|WebSocket connection/;
  await rig.server.kill("SIGTERM");
  await see(page, (await uma.hear("error", 2))[2]);
  assert.equal(await page.getByText("check your network").count(), 0);
});

scenario("a timeout is not the player's choice, also after a reload", { board: CHEST_FIRST }, async (rig) => {
  const tom = rig.tcp("Tom");
  const page = await rig.open(await tom.create("mode=tactics#turn=1"));
  await sitDown(page, "Ann");
  // Neither moves, so the game comes to rest with both away.
  tom.send("open");
  await buttonNamed(page, "You count as away. Come back").waitFor();
  await page.reload();
  const entry = page.locator(".log li", { hasText: "Your time ran out, so the server moved for you. You took" });
  await entry.first().waitFor({ state: "attached" });
});

scenario("a blow comes before a claim, ties share a place, and an idle trap is not shown", {}, async (rig) => {
  const page = await (await rig.device()).newPage();
  let say = (/** @type {string[]} */ ...frames) => void frames;
  // The dice cannot be chosen, so this server is a script.
  await page.routeWebSocket(/play$/, (socket) => {
    say = (...frames) => socket.send(frames.join("\n"));
    const answers = {
      hello: ["hello#1#x"],
      ping: ["pong"],
      name: [`welcome#Ann#${"a".repeat(32)}`],
      create: ["room#ABCDEF#player#8", ...["Ann", "Bob", "Cy"].map((name) => `joined#${name}#person`), "end#room"],
      open: ["start#1#..J.S.S.............#ignore#10#casual##Ann,Bob,Cy#tactics#2", "turn#Ann#0#2#6"],
      moves: ["move#2##4#jump#", "move#6##6#skip#", "end#moves"],
    };
    socket.onMessage((message) =>
      say(...String(message).split("\n").flatMap((line) => answers[line.split("#")[0]] ?? [])));
  });
  await page.goto(rig.url());
  await press(page, "Play against bots");
  await buttonNamed(page, "Go 6, to square 6, and miss a turn.").nth(1).waitFor();
  await buttonNamed(page, "Go 2, and jump to square 4. That square does nothing this time.").nth(1).waitFor();
  const shown = await page.locator("[data-lit]").evaluateAll((all) => all.map((one) => one.dataset.kind));
  assert.deepEqual(shown, [undefined, "skip"]);
  say("moved#Ann#2#0#4#jump##2#6", "drop#1#1003#lantern#1#2#12#chest#3", "stunned#Ann#Bob", "claimed#1#Ann");
  await page.locator(".news", { hasText: /^Bob stunned you with the anvil!/ }).waitFor();
  say("moved#Bob#4#0#4#go##4#4", "moved#Cy#6#0#20#go##6#6", "over#Cy#");
  await page.locator(".result").waitFor();
  assert.deepEqual(await page.locator(".rank").allInnerTexts(), ["1", "2", "2"]);
});

scenario("a quick match advises someone alone, and offers no kick of a person", {}, async (rig) => {
  const page = await rig.open();
  await press(page, "Quick match");
  await see(page, "Nobody else is here yet");
  await rig.tcp("Tom").ask("join#mode=tactics");
  await see(page, /starts by itself in \d+ seconds/);
  assert.equal(await buttonNamed(page, /Remove/).count(), 0);
});

scenario("a key without a record is not called a success", {}, async (rig) => {
  const page = await rig.open();
  await press(page, "You");
  await page.getByLabel("Key or link").fill("0123456789abcdef".repeat(2));
  await press(page, "Use this key");
  await see(page, "this server has no game of that key");
});

scenario("a reload keeps faces, chat, mutes, a notice, the rating and the log", { board: SPRINT }, async (rig) => {
  const [tom, uma, vic] = ["Tom", "Uma", "Vic"].map((name) => rig.tcp(name));
  const code = await tom.create();
  for (const guest of [uma, vic]) await guest.ask(`join#${code}`);
  const page = await rig.open(code);
  await sitDown(page, "Ann");
  const seated = await looks(page, ".entry");
  await uma.ask("leave");
  await vic.ask("say#muted words");
  await press(page, "Chat");
  await press(page, "Mute Vic");
  await press(page, "Close");
  await rig.server.admin("say", "Back at nine.");
  for (const player of [tom, vic]) player.playOn();
  tom.send("open");
  await myTurn(page);
  assert.deepEqual(await looks(page, ".player"), seated.filter((one) => !one.startsWith("Uma")));
  await playToTheEnd(page);
  await see(page, "Your rating is");
  tom.send("say#well played");
  await page.locator("footer", { hasText: "Tom: well played" }).waitFor();
  const whole = async () => {
    await page.locator(".qr path[d^=M]").waitFor();
    await press(page, "Menu");
    await press(page, "What happened");
    const all = [await page.locator("#screen").innerText(), await page.locator("dialog").innerText()];
    await press(page, "Close");
    return [...all, await looks(page, ".result .entry .grow >> xpath=..")];
  };
  const before = await whole();
  await page.reload();
  assert.deepEqual(await whole(), before);
  assert.match(String(before), /Your rating is.*Back at nine.*You took/s);
  assert.doesNotMatch(String(before), /muted words/);
  await press(page, "Save my key");
  assert.match(await page.getByLabel("Link with key and name").inputValue(), /#key=\w{32}&name=Ann$/);
});

scenario("a tap on a silent line shows as unanswered, and is sent again", { board: CHEST_FIRST }, async (rig) => {
  const line = new BadLine();
  const page = await line.open(rig);
  await press(page, "Create a room");
  await see(page, "Who can join");
  await press(page, "Close");
  line.silent = true;
  await press(page, "Stash");
  await line.cut();
  await see(page, "You have 0 gold");
  await press(page, "Close");
  await press(page, "Play against bots");
  await myTurn(page);
  line.silent = true;
  await move(page);
  await see(page, "The server has not answered yet");
  await line.cut();
  await page.locator(".log li", { hasText: "You took" }).waitFor({ state: "attached" });
  await myTurn(page);
  assert.equal(line.sent.filter((command) => command.startsWith("dice")).length, 1);
});

scenario("someone who was offline at the start watches, and gets the next seat", { board: SPRINT }, async (rig) => {
  const [tom, line] = [rig.tcp("Tom"), new BadLine()];
  const code = await tom.create();
  const page = await line.open(rig, code);
  await sitDown(page, "Ann");
  line.down = true;
  await line.cut();
  await tom.hear("away");
  await tom.ask("open");
  line.down = false;
  await see(page, "You get a seat after this game.");
  assert.equal(page.url(), rig.url(code));
  tom.playOn();
  tom.send("dice");
  await see(page, "I am ready");
});

scenario("a watcher who asks for a seat in a full room keeps watching, and the host sees it", {}, async (rig) => {
  const host = await rig.open();
  await press(host, "Create a room");
  await host.getByLabel("Seats").fill("2");
  await press(host, "Create the room");
  const [tom, code] = [rig.tcp("Tom"), await host.locator(".code").innerText()];
  await tom.ask(`join#${code}`);
  const page = await rig.open(code);
  await press(page, "Watch");
  await press(page, "Ask for a seat");
  await see(page, "You get the next free seat.");
  await see(host, "1 watcher wants a seat.");
  tom.send("leave");
  await see(page, "I am ready");
});

scenario("over https, the key outlasts the browser's storage", {}, async (rig) => {
  const device = await rig.device({ ignoreHTTPSErrors: true });
  const page = await device.newPage();
  await page.goto(await rig.server.restartWithTls());
  await page.getByLabel("Your name").fill("Zoë; x=y");
  const copied = page.waitForResponse(async (response) => Boolean(await response.headerValue("set-cookie")));
  await press(page, "Stash");
  await copied;
  const [cookie] = await device.cookies();
  assert.deepEqual([cookie.secure, cookie.httpOnly, cookie.sameSite, cookie.path], [true, true, "Strict", "/app/key"]);
  const key = await page.evaluate(() => localStorage.getItem("lootrace.key"));
  await page.addInitScript(() => [localStorage, sessionStorage].forEach((storage) => storage.clear()));
  await page.reload();
  await page.waitForFunction((key) => localStorage.getItem("lootrace.key") === key, key);
  assert.equal(await page.getByLabel("Your name").inputValue(), "Zoë; x=y");
});

scenario("a watcher who is given a seat no longer waits for one", {}, async (rig) => {
  const page = await rig.open(await rig.tcp("Tom").create());
  await press(page, "Watch");
  await press(page, "Ask for a seat");
  await buttonNamed(page, "I am ready").waitFor();
  await see(page, "Tom starts the game.");
});

scenario("a page that was offline does not undo a leaving on another device", {}, async (rig) => {
  const [tom, line] = [rig.tcp("Tom"), new BadLine()];
  const page = await line.open(rig, await tom.create());
  await sitDown(page, "Ann");
  line.down = true;
  await line.cut();
  const desktop = rig.tcp(`Ann#${await page.evaluate(() => localStorage.getItem("lootrace.key"))}`);
  desktop.send("quit");
  await tom.hear("left");
  line.down = false;
  await see(page, "You no longer have a seat here");
  await tom.ask();
  assert.equal(tom.all("joined").length, 2);
});

scenario("what is asked for offline outlasts a reload, and the latest choice counts", {}, async (rig) => {
  const [tom, line] = [rig.tcp("Tom"), new BadLine()];
  const page = await line.open(rig, await tom.create());
  await sitDown(page, "Ann");
  line.down = true;
  await line.cut();
  await see(page, "out of reach");
  await page.getByLabel("Message").fill("still here");
  await press(page, "Send");
  await press(page, "I am ready");
  await page.reload();
  line.down = false;
  assert.equal((await tom.hear("said"))[2], "still here");
  await tom.hear("ready");

  line.down = true;
  const guest = await line.open(rig, (await tom.hear("room"))[1]);
  await press(guest, "Take a seat");
  await press(guest, "Not now");
  await press(guest, "Play against bots");
  line.down = false;
  await myTurn(guest);
});
