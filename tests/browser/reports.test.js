// Reporting someone, and being silenced.

import assert from "node:assert/strict";
import { assertAccessible, buttonNamed, press, see, sitDown } from "./browser.js";
import { BadLine, scenario } from "./rig.js";

/** @import { Page } from "playwright-core" */
/** @import { Rig } from "./rig.js" */

const THANKS = "Thank you. Vic is reported";

/** Pia sits in Tom's room, and Vic has come, insulted her and gone. */
async function insulted(/** @type {Rig} */ rig) {
  const [line, tom] = [new BadLine(), rig.tcp("Tom")];
  const code = await tom.create();
  const page = await line.open(rig, code);
  await sitDown(page, "Pia");
  await rig.tcp("Vic").ask(`join#${code}`, "say#rude words", "leave");
  await see(page, "rude words");
  return { page, line, sent: () => line.sent.filter((frame) => frame.startsWith("report#")) };
}

/** So no notice fades before it is seen. Playwright's own clock would also upset the timing of taps.
 * @type {(page: Page, aheadMs?: number) => Promise<void>} */
const stopClock = (page, aheadMs = 0) => page.evaluate((time) => void (Date.now = () => time), Date.now() + aheadMs);

/** @type {(page: Page, ...names: string[]) => Promise<void>} */
async function pressAll(page, ...names) {
  for (const name of names) await press(page, name);
}

scenario("someone who has gone is reported from the first screen, after a reload", {}, async (rig) => {
  const { page, sent } = await insulted(rig);
  await pressAll(page, "Leave", "Leave");
  await page.waitForURL(rig.url());
  await page.reload();
  await page.getByLabel("Your name").fill("");
  await press(page, "Mute or report");
  assert.deepEqual(await page.locator(".person b").allInnerTexts(), ["Vic", "Tom"]);
  await see(page, "rude words");
  await assertAccessible(page);
  await press(page, "Report Vic");
  await page.reload();
  await see(page, "gives the server's operator the room's recent chat");
  assert.deepEqual(sent(), []);
  await press(page, "Send the report");
  await see(page, THANKS);
  assert.match(await rig.server.admin("reports"), /Vic/);

  await page.reload();
  await press(page, "Mute or report");
  await buttonNamed(page, "Unmute Vic").waitFor();
  assert(await buttonNamed(page, "Report Vic").isDisabled());
  assert.equal(sent().length, 1);
});

scenario("a report made without a connection mutes at once, and outlasts leaving and a reload", {}, async (rig) => {
  rig.expectedErrors = /WebSocket/;
  const { page, line, sent } = await insulted(rig);
  await pressAll(page, "Leave", "Leave");
  await page.waitForURL(rig.url());
  line.down = true;
  await line.cut();
  await see(page, "out of reach");
  await pressAll(page, "Mute or report", "Report Vic", "Send the report");
  await page.reload();
  await press(page, "Mute or report");
  await buttonNamed(page, "Unmute Vic").waitFor();
  assert(await buttonNamed(page, "Report Vic").isDisabled());
  line.down = false;
  await see(page, THANKS);
  assert.equal(sent().length, 1);
});

scenario("a report whose answer is lost is sent again only by the player", {}, async (rig) => {
  const { page, line, sent } = await insulted(rig);
  await stopClock(page);
  await pressAll(page, "Chat", "Report Vic");
  line.silent = true;
  await press(page, "Send the report");
  await page.locator(".talk .chat li").waitFor({ state: "detached" });
  await line.cut();
  await see(page, "your report may not have arrived");
  await pressAll(page, "Menu", "Mute or report", "Report Vic");
  assert.deepEqual(sent(), []);
  await press(page, "Send the report");
  await see(page, THANKS);
  assert.equal(sent().length, 1);
});

scenario("a refused report says why and still mutes, and people are forgotten after ten minutes", {}, async (rig) => {
  rig.expectedErrors = /WebSocket|ERR_/;
  const { page } = await insulted(rig);
  await pressAll(page, "Leave", "Leave");
  await page.waitForURL(rig.url());
  // Who has met whom is only in the server's memory.
  await rig.server.kill();
  await rig.server.start();
  await page.reload();
  await pressAll(page, "Mute or report", "Report Vic", "Send the report");
  await see(page, "Nobody of that name or tag");
  await press(page, "Mute or report");
  await buttonNamed(page, "Unmute Vic").waitFor();
  assert(await buttonNamed(page, "Report Vic").isEnabled());
  await stopClock(page, 10 * 60_000);
  await press(page, "Close");
  await buttonNamed(page, "Mute or report").waitFor({ state: "detached" });
});

scenario("a silenced player is told so by the chat's box, and keeps the line and the seat", {}, async (rig) => {
  const { page, line } = await insulted(rig);
  await rig.server.admin("silence", await rig.server.tagOf("Pia"));
  await stopClock(page);
  await press(page, "Chat");
  const box = page.locator("dialog input[name=chat]");
  await box.fill("hello");
  await box.press("Enter");
  await page.locator("dialog").getByText("turned off your chat").waitFor();
  await page.reload();
  assert.equal(await box.inputValue(), "hello");
  await pressAll(page, "Close", "I am ready");
  await page.locator(".ready").waitFor();
  assert.deepEqual(line.sent.filter((frame) => frame.startsWith("say#")), ["say#hello"]);
});
