// A tap does what the player saw, once.

import assert from "node:assert/strict";
import { DESKTOP, buttonNamed, myTurn, press, see, settled, sitDown } from "./browser.js";
import { BadLine, CHEST_FIRST, SPRINT, scenario } from "./rig.js";

/** @import { Locator, Page } from "playwright-core" */

/** The page's own queries, which no tap causes directly. */
const QUERY = /^(ping|hello|language|name|moves|rules|qr|find|rank|defaults)\b/;

/**
 * Taps a button, and whatever is there after its effect, if that is within a double tap's time.
 * The page times it, so a slow machine can only leave out the second tap.
 * @type {(button: Locator, gapMs: number) => Promise<void>}
 */
async function doubleTap(button, gapMs) {
  await button.scrollIntoViewIfNeeded();
  await settled(button.page());
  await button.evaluate(async (element, gapMs) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    const at = { clientX: x + width / 2, clientY: y + height / 2, bubbles: true, cancelable: true, detail: 1 };
    const tap = () => {
      const target = document.elementFromPoint(at.clientX, at.clientY);
      target.dispatchEvent(new PointerEvent("pointerdown", at));
      target.dispatchEvent(new MouseEvent("click", at));
    };
    const began = performance.now();
    tap();
    await new Promise((resolve) => setTimeout(resolve, gapMs));
    if (performance.now() - began < 480) tap();
  }, gapMs);
}

for (const [lagMs, gapMs] of [[0, 350], [300, 120]]) {
  scenario(`a double tap on any button counts once, with ${lagMs} ms of lag`, { board: CHEST_FIRST }, async (rig) => {
    const line = new BadLine();
    const page = await line.open(rig, "", lagMs);
    /** @type {(target: string | RegExp | Locator, sends: RegExp, shows: string) => Promise<void>} */
    const once = async (target, sends, shows) => {
      line.sent = [];
      await doubleTap(target.evaluate ? target : buttonNamed(page, target).last(), gapMs);
      await page.locator(shows).first().waitFor();
      await settled(page);
      assert.match(line.sent.filter((command) => !QUERY.test(command)).join(" "), sends, String(target));
      assert.equal(await page.locator(".notice p", { hasNotText: "not answered yet" }).count(), 0, String(target));
    };
    const sheet = (/** @type {string} */ title) => `dialog[open] h2:has-text("${title}")`;
    for (const [name, sends] of Object.entries({ "Public rooms": /^rooms$/, Stash: /^stash$/, You: /^$/ })) {
      await once(name, sends, "dialog[open] .stack:not(:has-text('Asking'))");
      await once("Close", /^$/, "#screen .notices >> xpath=..");
    }
    await once("Quick match", /^join#mode=tactics$/, ".waiting");
    await once("Leave", /^leave$/, ".home");
    await once("Create a room", /^$/, ".options");
    await once("Create the room", /^create#mode=tactics#wins=3$/, ".waiting");
    for (const bot of ["Mochi", "Bean"]) await once("Add a bot: easy", /^bot#easy$/, `text=${bot}`);
    await once("Remove Mochi", /^kick#Mochi$/, "text=2 of 8");
    await once("Remove Bean", /^kick#Bean$/, "text=1 of 8");
    // Alone, it is the player's turn again at once, as when the rival rests.
    await once("Start the game", /^open$/, ".throw:enabled");
    await once(page.locator(".throw").first(), /^dice#\d$/, ".pile:not([data-empty])");
    await once(page.locator(".pile:not([data-empty])").first(), /^claim#\w+$/, ".player .bag .art");
    await once(/^(Spend|Bag)/, /^$/, sheet("Your bag"));
    await once("Close", /^$/, ".lit");
    await once("Menu", /^$/, sheet("Room"));
    await once("Leave the room", /^$/, sheet("Leave the game?"));
    await once("Resign", /^leave$/, ".home");

    const code = await rig.tcp("Tom").create();
    await page.goto(rig.url(code));
    await once("Take a seat", new RegExp(`^join#${code}$`), ".waiting");
    await once("I am ready", /^ready$/, ".ready");
    await once("Leave", /^$/, sheet("Leave the room?"));
    await once("Leave", /^leave$/, ".home");
    await once("Play against bots", /^create\S+ bot\S+ bot\S+ open$/, ".table");
  });
}

scenario("a button or a question that changes its meaning takes no tap", {}, async (rig) => {
  const [tom, uma] = [rig.tcp("Tom"), rig.tcp("Uma")];
  const code = await tom.create();
  const page = await rig.open(code);
  await sitDown(page, "Ann");
  await uma.ask(`join#${code}`);
  await press(page, "Leave");
  await see(page, "Leave the room?");
  tom.send("open");
  await page.locator("dialog").waitFor({ state: "hidden" });
  await tom.ask("leave");

  await tom.ask("create");
  const guest = await rig.open((await tom.hear("room", 2))[1]);
  await sitDown(guest, "Bea");
  await settled(guest);
  // The finger comes down in the very moment in which the button changes.
  await guest.evaluate(() => new MutationObserver(() => {
    const main = document.querySelector("footer [data-primary]");
    if (main?.textContent === "Start the game" && !globalThis.tapped) globalThis.tapped = main.click() ?? true;
  }).observe(document.body, { childList: true, subtree: true }));
  tom.hangUp();
  await guest.waitForFunction(() => globalThis.tapped);
  assert.equal(await guest.locator("dialog[open], .table").count(), 0);
});

for (const [name, device] of Object.entries({ phone: {}, desktop: DESKTOP })) {
  scenario(`typing on a ${name} outlasts a start, a cut and an end`, { board: SPRINT }, async (rig) => {
    const [tom, line] = [rig.tcp("Tom"), new BadLine()];
    const page = await line.open(rig, await tom.create(), 0, device);
    await sitDown(page, "Ann");
    await page.getByLabel("Message").click();
    await page.keyboard.type("one");
    tom.send("open", "dice");
    await myTurn(page);
    await settled(page);
    await page.keyboard.type(" z");
    await line.cut();
    await tom.hear("returned");
    await page.keyboard.type(" x");
    tom.send("leave");
    await page.locator(".player:has-text('resigned'), .result").first().waitFor();
    await page.keyboard.type(" r");
    assert.equal(await page.getByLabel("Message").inputValue(), "one z x r");
    assert.deepEqual(line.sent.filter((command) => /^(dice|open|ready)/.test(command)), []);
    await page.keyboard.press("Escape");
    assert.equal(await page.locator("input:focus, dialog[open]").count(), 0);
    await page.reload();
    assert.equal(await page.getByLabel("Message").inputValue(), "one z x r");
  });
}

scenario("a line of chat that is refused goes back into its box", { "command-rate": 20 }, async (rig) => {
  const page = await rig.open(await rig.tcp("Tom").create());
  await sitDown(page, "Ann");
  // The allowance is a few lines, and this is faster than any that it earns.
  await page.getByLabel("Message").evaluate((box) => {
    for (let line = 0; line < 30; line++) {
      box.value = `${line};`;
      box.dispatchEvent(new InputEvent("input"));
      box.form.requestSubmit();
    }
  });
  await page.waitForFunction(() => document.querySelector("[name=chat]").value.includes("29;"));
  const draft = await page.getByLabel("Message").inputValue();
  assert.equal(draft.split(";").length - 1 + (await page.locator(".chat li").count()), 30);
});

scenario("another room's link asks before it costs a seat, and a dead one does not", {}, async (rig) => {
  const [own, other] = [await rig.tcp("Tom").create(), await rig.tcp("Uma").create()];
  const page = await rig.open(own);
  await sitDown(page, "Ann");
  await page.goto(rig.url("AAAAAA"));
  await see(page, "No room has that code");
  await see(page, "Tom starts the game.");
  await page.goto(rig.url(other));
  await press(page, "Cancel");
  await see(page, "Tom starts the game.");
  await page.goto(rig.url(other));
  await press(page, "Leave and go");
  await see(page, "Uma starts the game.");
});

scenario("an idle page that regains its network leaves the game to the other device", {}, async (rig) => {
  const line = new BadLine();
  const phone = await line.open(rig);
  await press(phone, "Stash");
  await see(phone, "You have 0 gold");
  line.down = true;
  await phone.reload();
  await see(phone, "out of reach");
  const desktop = rig.tcp(`Ann#${await phone.evaluate(() => localStorage.getItem("lootrace.key"))}#desk`);
  await desktop.create();
  line.down = false;
  await see(phone, "Play here instead");
  await desktop.ask();
  assert.deepEqual(desktop.all("error"), []);
});
