// A match, a review, the daily race and sound.

import assert from "node:assert/strict";
import { buttonNamed, move, myTurn, playToTheEnd, press, see, sitDown } from "./browser.js";
import { COSTLY_DAY, SPRINT, scenario } from "./rig.js";

/**
 * @import { Page } from "playwright-core"
 * @import { Rig } from "./rig.js"
 */

/** @type {(rig: Rig, date: string) => Promise<Page>} */
async function openOn(rig, date) {
  const device = await rig.device();
  await device.clock.setSystemTime(`${date}T12:00`);
  return rig.open("", device);
}

scenario("a match ends on a podium, which outlasts a reload and its champion", { board: SPRINT }, async (rig) => {
  const host = rig.tcp("Tom");
  const code = await host.create("mode=tactics#wins=2");
  const page = await rig.open(code);
  await sitDown(page, "Ann");
  for (const game of [1, 2]) {
    assert.equal(await page.locator(".podium").count(), 0);
    await (game === 1 ? host.ask("open") : press(page, "Next game"));
    await page.locator(".table").waitFor();
    await host.ask("leave");
    await playToTheEnd(page);
    await host.ask(`join#${code}`);
    await see(page, game === 1 ? "1 of 2 wins" : "You are the champion!");
  }
  await page.reload();
  await see(page, "You are the champion!");
  assert.deepEqual(await page.locator(".podium li").allTextContents(), ["Ann2 wins", "Tom0 wins"]);

  const watcher = await rig.open(code);
  await press(watcher, "Watch");
  await see(watcher, "Ann is the champion!");
  await press(page, "Leave");
  await page.locator("dialog").getByRole("button", { name: "Leave" }).click();
  await see(watcher, "1 of 8");
  assert.deepEqual(await watcher.locator(".podium li").allTextContents(), ["Ann2 wins", "Tom0 wins"]);
  await host.ask("set#wins=3");
  await watcher.locator(".podium").waitFor({ state: "detached" });
});

scenario("the host changes the rules, and a guest is told what is new", {}, async (rig) => {
  const host = await rig.open();
  await press(host, "Create a room");
  await host.locator("dialog [data-primary]").click();
  const guest = await rig.open(await host.locator(".code").innerText());
  await sitDown(guest, "Bob");
  await see(guest, "The first to win 3 games is the champion.");
  await press(guest, "I am ready");
  await host.locator(".ready").waitFor();
  assert.equal(await buttonNamed(guest, "Change the rules").count(), 0);

  await press(host, "Change the rules");
  await host.locator("select[name=wins]").selectOption("no");
  await host.getByLabel("Seconds a turn").fill("45");
  const told = see(guest, "The host has changed the rules. The games go on without a champion. 45 seconds a turn.");
  await press(host, "Save the rules");
  await told;
  await see(guest, "A bag holds 10 kg. 45 seconds a turn.");
  await buttonNamed(guest, "I am ready").waitFor();
  await host.locator("dialog").waitFor({ state: "hidden" });
});

scenario("each line of a review opens its move, in the room and from Past games", {}, async (rig) => {
  const page = await openOn(rig, COSTLY_DAY);
  await press(page, "Daily race");
  await playToTheEnd(page);
  await page.locator(".review").waitFor();
  const lines = await page.locator(".review button").allTextContents();
  assert.match(lines.join("\n"), /^Turning point, move \d+.*\n.*dice.*\nCostliest, move \d+.*$/);
  /** @type {(index: number) => Promise<void>} */
  const openLine = async (index) => {
    await page.locator(".review button").nth(index).click();
    await see(page, new RegExp(`^Move ${/move (\d+)/.exec(lines[index])?.[1] ?? "\\d+"}, `));
  };
  const assertBothChoices = async () => {
    await openLine(2);
    assert.deepEqual((await page.locator(".board .mark").allTextContents()).sort(), ["✓", "✗"]);
    assert.match((await page.locator(".choices li").allTextContents()).join("\n"), /^✗.*square \d+.*\n✓.*square \d+/);
  };
  for (const index of [0, 1]) {
    await openLine(index);
    await press(page, "Close the replay");
  }
  await assertBothChoices();
  await press(page, "Next");
  await page.locator(".news", { hasText: /^You / }).waitFor();
  await press(page, "Close the replay");

  for (const name of ["Leave", "Past games", "Replay", "Result"]) await press(page, name);
  await assertBothChoices();
});

scenario("a new game closes a guest's replay", { board: SPRINT }, async (rig) => {
  const host = rig.tcp("Tom");
  const page = await rig.open(await host.create());
  await sitDown(page, "Ann");
  host.playOn();
  host.send("open");
  await playToTheEnd(page);
  await page.locator(".review button").first().click();
  await page.locator(".choices").waitFor();
  host.send("open");
  await see(page, "Your turn!");
  assert.equal(await page.locator(".choices, .marks").count(), 0);
});

scenario("a day's first try counts even if it is left, and the streak follows the days", {}, async (rig) => {
  const page = await openOn(rig, "2026-03-01");
  const shared = () => page.getByLabel("Your result, to share").inputValue();
  const comeBackOn = async (/** @type {string} */ date) => {
    await press(page, "Leave");
    await page.locator(".home").waitFor();
    await page.clock.setSystemTime(`${date}T12:00`);
    await page.reload();
  };
  await press(page, "Daily race");
  await myTurn(page);
  for (const name of ["Menu", "Leave the room"]) await press(page, name);
  await see(page, "It still counts as today's try.");
  for (const name of ["Resign", "Daily race 1-day streak"]) await press(page, name);
  const first = await shared();
  assert.match(first, /Left unfinished, par 12\./);
  await press(page, "Try again, for practice");
  await playToTheEnd(page);
  await see(page, "That was practice");
  assert.equal(await shared(), first);

  await comeBackOn("2026-03-02");
  await press(page, "Daily race 1-day streak");
  for (let turn = 0; turn < 3 && (await myTurn(page)); turn++) await move(page);
  await myTurn(page);
  await page.reload();
  await playToTheEnd(page);
  await page.evaluate(() => addEventListener("copy", () => (globalThis.copied = String(getSelection()))));
  await press(page, "Copy my result");
  await see(page, "Your result is copied.");
  assert.deepEqual((await page.evaluate(() => globalThis.copied)).split("\n"), [
    "🎲 lootrace daily race 2026-03-02", "Beaten after 7 turns, par 9.", "🟩🟨🟥🟨🟥🟨🟥", "🔥 2 days in a row.", rig.url(),
  ]);

  await comeBackOn("2026-03-04");
  await press(page, "Daily race");
  await myTurn(page);
  for (const name of ["Menu", "Leave the room", "Resign"]) await press(page, name);
  await buttonNamed(page, "Daily race 1-day streak").waitFor();
});

scenario("in a daily race nobody grabs off their turn", { "bot-beat-ms": 60000 }, async (rig) => {
  const page = await openOn(rig, "2026-03-04");
  await press(page, "Daily race");
  await myTurn(page);
  await move(page);
  await see(page, "Grab on your turn");
  assert.equal(await page.locator(".pile:not([data-empty], [data-blocked])").count(), 0);
  await page.locator(".pile[data-blocked]").first().tap();
  await see(page, "everyone grabs only on their own turn");
  assert.equal(await page.locator(".player[data-me] .bag .art").count(), 0);
});

/** Runs in the page, and notes each tone in semitones above middle C. */
function noteTones() {
  globalThis.notes = [];
  globalThis.OscillatorNode = class extends OscillatorNode {
    start(/** @type {number} */ when) {
      globalThis.notes.push(Math.round(12 * Math.log2(this.frequency.value / 261.63)));
      super.start(when);
    }
  };
}

scenario("a turn, a grab, a catch and a win each sound, until one tap mutes them", { board: SPRINT }, async (rig) => {
  const page = await openOn(rig, COSTLY_DAY);
  await page.addInitScript(noteTones);
  await page.reload();
  const hear = (/** @type {string} */ tune) =>
    page.waitForFunction((tune) => ` ${globalThis.notes.join(" ")} `.includes(` ${tune} `), tune);
  await press(page, "Daily race");
  await playToTheEnd(page);
  await hear("7 12");
  await hear("0 -5 -12");
  for (const name of ["Leave", "Create a room"]) await press(page, name);
  await page.locator("dialog [data-primary]").click();
  await press(page, "Start the game");
  await myTurn(page);
  await move(page);
  await page.locator(".pile:not([data-empty], [data-blocked])").first().tap();
  await hear("23 28");
  await playToTheEnd(page);
  await hear("12 16 19 24");

  await press(page, "Sound");
  await page.reload();
  assert.equal(await buttonNamed(page, "Sound").getAttribute("aria-pressed"), "false");
  await press(page, "Next game");
  await page.locator(".table").waitFor();
  await playToTheEnd(page);
  assert.deepEqual(await page.evaluate(() => globalThis.notes), []);
});
