// Chromium, and what a person does with the page in it.

import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { FluentBundle, FluentResource } from "@fluent/bundle";
import axe from "axe-core";
import { chromium } from "playwright-core";

/** @import { Page } from "playwright-core" */

/** Not localhost, so the page lacks all that plain http lacks on a home network. */
export const HOST = "lootrace.test";
export const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };
export const DESKTOP = { viewport: { width: 1280, height: 760 }, hasTouch: false, isMobile: false };

/** The messages of a language, to find what the page shows in it.
 * @type {(tag: string) => (id: string, places?: Record<string, string | number>) => string} */
export function wordsOf(tag) {
  const bundle = new FluentBundle(tag, { useIsolating: false });
  const catalogue = readFileSync(new URL(`../../src/language/${tag}.ftl`, import.meta.url), "utf8");
  bundle.addResource(new FluentResource(catalogue));
  return (id, places) => bundle.formatPattern(bundle.getMessage(id).value, places);
}

/** @type {(page: Page) => Promise<ReturnType<typeof wordsOf>>} */
export const wordsOn = async (page) => wordsOf(await page.locator("html").getAttribute("lang"));

export function launchOptions() {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const executablePath = folders.map((folder) => join(folder, "chromium")).find(existsSync);
  assert(executablePath, "These tests need chromium on the PATH.");
  const onlyThisMachine = `MAP ${HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1`;
  return { executablePath, args: [`--host-resolver-rules=${onlyThisMachine}`] };
}

export const launch = () => chromium.launch(launchOptions());

/** @type {(page: Page, name: string | RegExp) => import("playwright-core").Locator} */
export const buttonNamed = (page, name) => page.getByRole("button", { name, exact: true });

/** @type {(page: Page, name: string | RegExp) => Promise<void>} */
export const press = (page, name) => buttonNamed(page, name).last().click();

/** Waits until every control takes a tap. */
export const settled = (/** @type {Page} */ page) =>
  page.waitForFunction(() => !document.querySelector("[data-settling]"));

/** @type {(page: Page, name: string) => Promise<void>} */
export async function key(page, name) {
  await settled(page);
  await page.keyboard.press(name);
}

/** Waits for visible text. @type {(page: Page, text: string | RegExp) => Promise<void>} */
export const see = (page, text) =>
  page.locator("#screen, #sheet").getByText(text).filter({ visible: true }).first().waitFor();

/** Answers an invitation. @type {(page: Page, name: string) => Promise<void>} */
export async function sitDown(page, name) {
  const t = await wordsOn(page);
  await page.getByLabel(t("page-your-name")).fill(name);
  await press(page, t("page-take-seat"));
  await page.locator(".waiting, .table").waitFor();
}

/** Waits for the player's turn, and returns false if the game ends first. */
export async function myTurn(/** @type {Page} */ page) {
  await page.locator(".throw:enabled, .result").first().waitFor();
  return !(await page.locator(".result").count());
}

/** Taps the last lit square, or Roll in simple. */
export async function move(/** @type {Page} */ page) {
  const lit = page.locator(".lit");
  await ((await lit.count()) ? lit : page.locator(".throw:enabled")).last().tap();
  if (await page.locator("dialog[open]").count()) await page.locator("dialog .move").last().tap();
}

export async function playToTheEnd(/** @type {Page} */ page) {
  while (await myTurn(page)) await move(page);
}

/** Checks the screen in both themes. */
export async function assertAccessible(/** @type {Page} */ page) {
  await page.evaluate(axe.source);
  for (const colorScheme of /** @type {const} */ (["dark", "light"])) {
    await page.emulateMedia({ colorScheme });
    const { violations } = await page.evaluate(() => globalThis.axe.run({ resultTypes: ["violations"] }));
    const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
    assert.deepEqual(serious.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`), []);
  }
}
