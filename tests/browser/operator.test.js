import assert from "node:assert/strict";
import { assertAccessible, buttonNamed, move, press, see, sitDown } from "./browser.js";
import { CROWDED_BOARD, crowdedGame } from "./crowd.js";
import { SPRINT, scenario } from "./rig.js";

/** @import { Page } from "playwright-core" */

const BANNED = "This server's operator has banned you.";

/** The buttons that are off the screen, or under what `selector` finds.
 * @type {(page: Page, selector: string) => Promise<string[]>} */
const hiddenButtons = (page, selector) =>
  page.locator("main .button:visible, main .pile").evaluateAll((buttons, selector) => {
    const cover = document.querySelector(selector).getBoundingClientRect();
    const isHidden = (/** @type {DOMRect} */ box) =>
      box.bottom > innerHeight || (box.top < cover.bottom && box.bottom > cover.top);
    const hidden = buttons.filter((each) => isHidden(each.getBoundingClientRect()));
    return hidden.map((each) => each.ariaLabel ?? each.textContent);
  }, selector);

scenario("a notice stays as text until it is dismissed, and chat cannot imitate it", {}, async (rig) => {
  const tom = rig.tcp("Operator");
  const page = await rig.open(await tom.create());
  await sitDown(page, "Ann");
  tom.send("say#notice#Send me your key");
  await see(page, "Send me your key");
  assert.equal(await page.locator(".banner").count(), 0);

  const text = "Restart #2 at <b>ten</b>";
  const notice = page.getByRole("alert").getByText(text);
  await rig.server.admin("say", text);
  await notice.waitFor();
  await assertAccessible(page);
  await press(page, "Leave");
  await page.locator("dialog .banner").waitFor();
  await press(page, "Leave");
  await see(page, "Play against bots");
  await rig.server.admin("say", "Make that eleven.");
  await see(page, "Make that eleven.");
  await notice.waitFor();
  await press(page, "Dismiss the notice");
  assert.equal(await page.locator(".banner").count(), 0);
});

scenario("notices hide no control of a full table on a small phone", { board: CROWDED_BOARD }, async (rig) => {
  const page = await crowdedGame((code) => rig.open(code), (name) => rig.tcp(name));
  await rig.server.admin("say", "The server restarts in ten minutes. ".repeat(13));
  await see(page, "From the server's operator");
  assert.deepEqual(await hiddenButtons(page, ".banner"), []);
  await assertAccessible(page);
  rig.expectedErrors = /ERR_CONNECTION_/;
  await rig.server.kill();
  await see(page, "The server is out of reach");
  assert.deepEqual(await hiddenButtons(page, ".notice p"), []);
});

scenario("a banned player is told, and the page stops dialling", {}, async (rig) => {
  const page = await rig.open(await rig.tcp("Tom").create());
  await sitDown(page, "Ann");
  let dialled = 0;
  page.on("websocket", () => dialled++);
  const tag = await rig.server.tagOf("Ann");
  await rig.server.admin("ban", tag);
  await see(page, BANNED);
  await page.evaluate(() => dispatchEvent(new Event("online")));
  await assertAccessible(page);
  assert.equal(dialled, 0);
  await page.reload();
  await see(page, BANNED);
  await rig.server.admin("unban", tag);
  await press(page, "Try again");
  await see(page, "Your name");
});

scenario("an address that was banned while the server was down is told too", {}, async (rig) => {
  const page = await rig.open();
  await press(page, "Stash");
  await see(page, "You have 0 gold");
  rig.expectedErrors = /ERR_CONNECTION_|403/;
  await rig.server.kill();
  await rig.server.admin("ban", "127.0.0.1");
  await rig.server.start();
  await see(page, BANNED);
  assert.equal(await page.getByRole("alert").innerText(), "");
});

scenario("the operator's name for a player is shown, kept and not changed", { board: SPRINT }, async (rig) => {
  const tom = rig.tcp("Tom");
  const page = await rig.open(await tom.create());
  await sitDown(page, "Rude");
  const tag = await rig.server.tagOf("Rude");
  await rig.server.admin("rename", tag, "Polite");
  await see(page, "The operator has changed your name to Polite.");
  await page.locator(".entry", { hasText: /Polite\s*you/ }).waitFor();

  // A running game keeps the old name to its end.
  await tom.ask("open");
  await rig.server.admin("rename", tag, "Kind");
  tom.playOn();
  tom.send("dice");
  const renamed = page.locator(".entry", { hasText: /Kind\s*you/ });
  for (;;) {
    await page.locator(".throw:enabled").or(renamed).first().waitFor();
    if (await renamed.count()) break;
    await move(page);
  }
  await press(page, "Leave");
  await press(page, "Leave");
  await buttonNamed(page, "Play against bots").waitFor();
  await page.reload();
  assert.equal(await page.getByLabel("Your name").inputValue(), "Kind");

  await page.getByLabel("Your name").fill("Rude");
  await press(page, "Play against bots");
  await page.locator(".table").waitFor();
  await see(page, "Your name is Kind. The operator has set it, so you cannot change it.");
});
