import assert from "node:assert/strict";
import { assertAccessible, buttonNamed, myTurn, playToTheEnd, press, see, sitDown } from "./browser.js";
import { SPRINT, scenario } from "./rig.js";

const PUBLIC_URL = "https://dice.example/fun";

scenario("a host invites, adds a bot, removes people and starts", { "public-url": PUBLIC_URL }, async (rig) => {
  const host = await rig.open();
  await assertAccessible(host);
  await press(host, "Create a room");
  await host.getByLabel("Seats").fill("4");
  await assertAccessible(host);
  await press(host, "Create the room");
  await host.locator(".qr path[d^=M]").waitFor();
  const code = await host.locator(".code").innerText();
  assert.equal(await host.getByLabel("Link to this room").inputValue(), `${PUBLIC_URL}/${code}`);
  await press(host, "Copy link");
  await see(host, /The link is (copied|selected)/);

  const guest = await rig.open(code);
  await assertAccessible(guest);
  const name = await guest.getByLabel("Your name").inputValue();
  await guest.getByLabel("Your name").fill(`${name}2`);
  await press(guest, "Take a seat");
  await press(guest, "I am ready");
  await see(host, "✓ Ready");
  await press(host, "Add a bot: hard");
  await see(guest, "hard bot");
  await assertAccessible(host);
  await press(host, `Remove ${name}2`);
  await press(host, "Remove");
  await see(guest, "You were removed");

  const tom = rig.tcp("Tom");
  await tom.ask(`join#${code}`);
  tom.hangUp();
  await see(host, "away");
  await press(host, "Start the game");
  await see(host, "Tom is away");
  await press(host, "Start anyway");
  await myTurn(host);
  assert.equal(await host.locator(".player").count(), 2);
});

scenario("a room with the form's defaults is ranked, and keeps a tally", {}, async (rig) => {
  const page = await rig.open();
  await press(page, "Create a room");
  await press(page, "Create the room");
  const tom = rig.tcp("Tom");
  await tom.ask(`join#${await page.locator(".code").innerText()}`);
  tom.playOn();
  await press(page, "Start the game");
  await playToTheEnd(page);
  await see(page, "This game counts for the standings.");
  await tom.hear("over");
  await tom.ask();
  const [, , wins, gold] = tom.all("tally").findLast(([, name]) => name === "Tom") ?? [];
  const score = await page.locator(".entry:has-text('Tom') span.score").innerText();
  assert.match(score, new RegExp(`^${wins} wins?\\s${gold} gold$`));
});

scenario("markup in names and chat stays text, and chat can be muted", { board: SPRINT }, async (rig) => {
  const rival = rig.tcp("<img src=x>");
  const page = await rig.open(await rival.create());
  await sitDown(page, "<u>me</u>&lt;");
  rival.send("say#<script>alert(1)</script>");
  await see(page, "<img src=x>: <script>alert(1)</script>");
  await press(page, "Chat");
  await assertAccessible(page);
  await press(page, "Mute <img src=x>");
  assert.equal(await page.locator(".chat li").count(), 0);
  await press(page, "Close");
  rival.playOn();
  rival.send("open");
  await playToTheEnd(page);
  await see(page, "<u>me</u>&lt;");
  await press(page, "Menu");
  await assertAccessible(page);
  await press(page, "Standings");
  await page.locator("dialog").getByText("<img src=x>").waitFor();
  await assertAccessible(page);
  assert.equal(await page.locator("body :is(img, u, script:not(#catalogue))").count(), 0);
});

scenario("a late friend watches, and is seated when the game ends", { board: SPRINT }, async (rig) => {
  const tom = rig.tcp("Tom");
  const code = await tom.create();
  await tom.ask("open");
  const page = await rig.open(code);
  await buttonNamed(page, "Take a seat").tap();
  await see(page, "You get a seat after this game.");
  await page.reload();
  await see(page, "You get a seat after this game.");
  await assertAccessible(page);
  tom.playOn();
  tom.send("dice");
  await see(page, "I am ready");
  assert.equal(await page.locator(".winner").innerText(), "Tom won!");
});

scenario("a late friend is not promised a seat in a full room", {}, async (rig) => {
  const tom = rig.tcp("Tom");
  const code = await tom.create("seats=2");
  await tom.ask("bot", "open");
  const page = await rig.open(code);
  await press(page, "Take a seat");
  await see(page, "You get the next free seat.");
});

scenario("a wrong code, a taken name and a full room each get a next step", {}, async (rig) => {
  const page = await rig.open("AAAAAA");
  await see(page, "No room has that code");
  assert.equal(await page.getByText("You are invited").count(), 0);
  const code = await rig.tcp("Tom").create("seats=2#public=yes");
  await page.getByLabel("Your name").fill("Tom");
  await page.getByLabel("Room code").fill(code.toLowerCase());
  await press(page, "Join");
  await see(page, /name/);
  await rig.tcp("Una").ask(`join#${code}`);
  await page.getByLabel("Your name").fill("Vic");
  await press(page, "Take a seat");
  await see(page, /full/);
  await press(page, "Watch");
  await see(page, "Tom starts the game.");
  assert.equal(page.url(), rig.url(code));
});

scenario("someone left alone in a quick match is offered another table", {}, async (rig) => {
  const tom = rig.tcp("Tom");
  await tom.ask("join#mode=tactics");
  const page = await rig.open();
  await press(page, "Quick match");
  await see(page, /The game starts by itself in \d+ seconds/);
  const firstRoom = page.url();
  tom.send("open", "leave");
  await press(page, "Find another table");
  await see(page, "Start the game");
  assert.notEqual(page.url(), firstRoom);
});

scenario("the lobby's sheets are accessible", {}, async (rig) => {
  await rig.tcp("Tom").create("public=yes");
  const page = await rig.open();
  const sheets = { "Public rooms": "Tom's room", Stash: "You have 0 gold", "How to play": "Squares" };
  for (const [sheet, text] of Object.entries(sheets)) {
    await press(page, sheet);
    await see(page, text);
    await assertAccessible(page);
    await press(page, "Close");
  }
});
