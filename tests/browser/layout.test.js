// Everything in play can be seen and reached. Set SCREENSHOTS to a folder to keep a picture of each screen.

import assert from "node:assert/strict";
import { assertAccessible, move, myTurn, playToTheEnd, press, see, settled, wordsOf } from "./browser.js";
import { CROWDED_BOARD, crowdedGame } from "./crowd.js";
import { COSTLY_DAY, scenario } from "./rig.js";

/** @import { Page } from "playwright-core" */

/** Width, height, and the browser's size of type. */
const SCREENS = [
  [360, 640, 16], [320, 568, 16], [568, 320, 16], [640, 280, 16], [412, 380, 16], [1024, 600, 16], [360, 640, 24],
];

/** What is off the screen, or has text that does not fit in it.
 * @type {(page: Page, whole: string) => Promise<string[]>} */
const misfits = (page, whole) => page.evaluate((whole) => {
  const isOff = (/** @type {DOMRect} */ box) =>
    box.right > innerWidth + 1 || box.bottom > innerHeight + 1 || box.left < -1;
  const isCut = (/** @type {Element} */ one) =>
    one.scrollWidth > one.clientWidth + 1 || one.scrollHeight > one.clientHeight + 4;
  const texts = document.querySelectorAll(
    ".button:not(.throw), .pile, :is(.pile, .throw) > span[aria-hidden], .grab, .news, .card, .bar h1 > *, .choices");
  const found = [
    ...[...document.querySelectorAll(whole)].filter((one) => isOff(one.getBoundingClientRect())),
    ...[...texts].filter((one) => one.clientWidth && isCut(one)),
  ];
  const scrollsSideways = document.documentElement.scrollWidth > innerWidth;
  return [...found.map((one) => `${one.className}: ${one.textContent}`), ...(scrollsSideways ? ["the page"] : [])];
}, whole);

/** @type {(page: Page, name: string, whole: string, more?: () => Promise<void>) => Promise<void>} */
async function checkOnEveryScreen(page, name, whole, more) {
  const devtools = await page.context().newCDPSession(page);
  const found = [];
  name += `-${await page.locator("html").getAttribute("lang")}`;
  for (const [width, height, standard] of [...SCREENS, SCREENS[0]]) {
    await devtools.send("Page.setFontSizes", { fontSizes: { standard } });
    await page.setViewportSize({ width, height });
    // The board is measured in one frame, and redrawn in the next.
    for (let frame = 0; frame < 3; frame++) await page.evaluate(() => new Promise(requestAnimationFrame));
    const size = `${width}x${height}-${standard}`;
    if (process.env.SCREENSHOTS) await page.screenshot({ path: `${process.env.SCREENSHOTS}/${name}-${size}.png` });
    found.push(...(await misfits(page, whole)).map((what) => `${name} at ${size}: ${what}`));
    await more?.();
  }
  assert.deepEqual(found, []);
}

/** @type {(page: Page, selector: string) => Promise<DOMRect[]>} */
const boxesOf = (page, selector) =>
  page.locator(selector).evaluateAll((all) => all.map((each) => each.getBoundingClientRect().toJSON()));

for (const locale of ["en", "ko"]) {
  const t = wordsOf(locale);

  scenario(`eight players, 55 squares and thirty drops fit in ${locale}`, { board: CROWDED_BOARD }, async (rig) => {
    const device = await rig.device({ locale });
    const page = await crowdedGame((code) => rig.open(code, device), (name) => rig.tcp(name));
    assert.equal(await page.locator(".player").count(), 8);
    const counts = await page.locator(".pile b").allInnerTexts();
    assert(counts.length === 7 && counts.reduce((sum, count) => sum + Number(count), 0) >= 30, String(counts));
    await checkOnEveryScreen(page, "table", ".board, .hand, .tray", async () => {
      for (const { width, height } of await boxesOf(page, ".lit")) {
        assert(Math.min(width, height) >= 28, `${width} by ${height}`);
      }
    });
    await settled(page);
    const small = (await boxesOf(page, "button:visible:not(.lit, .news)"))
      .filter((box) => Math.min(box.width, box.height) < 44);
    assert.deepEqual(small, []);
    await assertAccessible(page);

    const before = await boxesOf(page, ".board, .hand, .pile");
    await move(page);
    await myTurn(page);
    assert.deepEqual(await boxesOf(page, ".board, .hand, .pile"), before);
    await page.locator(".news").tap();
    await see(page, t("page-goal", { square: CROWDED_BOARD.length }));
    await press(page, t("page-close"));
    await playToTheEnd(page);
    await checkOnEveryScreen(page, "result", "footer");
  });

  scenario(`eight pieces on one square can be told apart, and the other screens fit in ${locale}`, {}, async (rig) => {
    const page = await rig.open("", await rig.device({ locale }));
    await checkOnEveryScreen(page, "home", "h1");
    await press(page, t("title-create"));
    await press(page, t("page-create-room"));
    for (let bot = 0; bot < 7; bot++) await press(page, t("page-add-bot-of-level", { level: "easy" }));
    await checkOnEveryScreen(page, "waiting", "footer");
    await press(page, t("page-start-game"));
    await myTurn(page);
    await checkOnEveryScreen(page, "start", ".board, .hand, .tray");
    const pieces = await boxesOf(page, ".piece");
    const apart = pieces.flatMap((one, index) =>
      pieces.slice(index + 1).map(({ x, y }) => Math.hypot(one.x - x, one.y - y)));
    assert(pieces.length === 8 && Math.min(...apart) > 0.8 * pieces[0].width, String(apart));
    await press(page, new RegExp(`^${t("title-bag")}`));
    await checkOnEveryScreen(page, "bag", "dialog");
  });

  scenario(`a daily race, its review, the rules and a podium fit in ${locale}`, {}, async (rig) => {
    const device = await rig.device({ locale });
    await device.clock.setSystemTime(`${COSTLY_DAY}T12:00`);
    const page = await rig.open("", device);
    await press(page, t("title-daily"));
    for (let turn = 0; turn < 3 && (await myTurn(page)); turn++) await move(page);
    await myTurn(page);
    await checkOnEveryScreen(page, "daily-table", ".board, .hand, .tray");
    await playToTheEnd(page);
    await page.locator(".review").waitFor();
    await checkOnEveryScreen(page, "daily-result", "footer");
    await assertAccessible(page);
    await page.locator(".review button").nth(2).click();
    await checkOnEveryScreen(page, "review", ".board, .hand, .choices");
    await assertAccessible(page);
    await press(page, t("page-replay-close"));
    await press(page, t("page-leave"));
    await see(page, t("page-daily-streak", { days: 1 }));
    await checkOnEveryScreen(page, "streak", "h1");

    await press(page, t("title-create"));
    await press(page, t("page-create-room"));
    for (const level of ["easy", "hard"]) await press(page, t("page-add-bot-of-level", { level }));
    await press(page, t("title-change-rules"));
    await page.getByLabel(t("option-wins")).first().selectOption("1");
    await page.getByLabel(t("label-squares"), { exact: true }).fill("10");
    await checkOnEveryScreen(page, "rules", "dialog, dialog [data-primary]");
    await press(page, t("page-save-rules"));
    await press(page, t("page-start-game"));
    await playToTheEnd(page);
    await checkOnEveryScreen(page, "podium", "footer");
    await assertAccessible(page);
  });
}
