// Each device has its own language. Set SCREENSHOTS to a folder to keep pictures of each screen in Korean.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { test } from "node:test";
import { parse, tokenizer } from "acorn";
import { move, myTurn, press, see, sitDown, wordsOf } from "./browser.js";
import { BadLine, CHEST_FIRST, scenario } from "./rig.js";
import { TOUR_BOARD, tour } from "./tour.js";

/** @import { Page } from "playwright-core" */

const [en, ko] = ["en", "ko"].map(wordsOf);
const PAGE = new URL("../../src/web/page/", import.meta.url);
const MODULE = /** @type {const} */ ({ ecmaVersion: "latest", sourceType: "module" });
const scripts = new Map(readdirSync(PAGE, { recursive: true }).filter((path) => path.endsWith(".js"))
  .map((path) => [path, readFileSync(new URL(path, PAGE), "utf8")]));

const languageOf = (/** @type {Page} */ page) => page.locator("html").getAttribute("lang");
/** @type {(page: Page, tag: string) => Promise<unknown>} */
const choose = (page, tag) => page.locator("select.language").selectOption(tag);

scenario("the page comes in the browser's language, and loads no other", {}, async (rig) => {
  const device = await rig.device({ locale: "ko-KR" });
  const fetched = [];
  device.on("request", (request) => fetched.push(request.url()));
  const page = await rig.open("", device);
  assert.equal(await languageOf(page), "ko");
  assert.match(await page.getByLabel(ko("page-your-name")).inputValue(), /^[가-힣]+ [가-힣]+$/);
  await press(page, ko("page-play-bots"));
  await myTurn(page);
  assert.deepEqual(fetched.filter((url) => url.includes("languages/")), []);
  assert(!(await page.content()).includes(en("page-play-bots")));

  const french = await rig.open("", await rig.device({ locale: "fr" }));
  await see(french, en("page-play-bots"));
  assert.equal(await languageOf(french), "en");
  // A device has only one locale, so a list is sent by hand.
  const listed = await fetch(rig.url("", "127.0.0.1"), { headers: { "accept-language": "fr,ko;q=0.9" } });
  assert.match(await listed.text(), /<html lang="ko"/);
});

scenario("the first screen's switch lasts, changes the server's errors, and tells of a failure", {}, async (rig) => {
  const page = await rig.open();
  rig.expectedErrors = /ERR_FAILED/;
  await page.route("**/ko.ftl", (route) => route.abort(), { times: 1 });
  await choose(page, "ko");
  await see(page, en("page-language-failed"));
  assert.deepEqual([await languageOf(page), await page.locator("select").inputValue()], ["en", "en"]);

  await choose(page, "ko");
  assert.match(await page.getByLabel(ko("page-your-name")).inputValue(), /^[가-힣 ]+$/);
  assert.equal(await languageOf(page), "ko");
  await page.getByLabel(ko("page-room-code")).fill("222222");
  await press(page, ko("page-join"));
  await see(page, ko("error-no-such-room"));
  await page.reload();
  await see(page, ko("page-play-bots"));
  assert.equal(await languageOf(page), "ko");
});

scenario("one of two people at a table switches, and stays connected", { board: CHEST_FIRST }, async (rig) => {
  const [tom, line] = [rig.tcp("Tom"), new BadLine()];
  const code = await tom.create();
  const [ann, bob] = [await line.open(rig, code), await rig.open(code)];
  await sitDown(ann, "Ann");
  await sitDown(bob, "Bob");
  tom.playOn();
  tom.send("open");
  await myTurn(ann);
  line.sent = [];
  await press(ann, "Menu");
  await choose(ann, "ko");
  await press(ann, ko("page-close"));
  await see(ann, ko("title-your-turn"));
  await see(bob, "Ann's turn");
  await move(ann);
  await see(ann, ko("page-turn-of", { name: "Bob" }));
  assert.deepEqual([await languageOf(ann), await languageOf(bob)], ["ko", "en"]);
  assert.deepEqual(line.sent.filter((command) => /^(hello|language)/.test(command)), ["language#ko"]);
});

/** Runs in the page, and reports each text with a Latin letter, however briefly it is there. */
function reportLatinTexts() {
  const reported = new Set();
  new MutationObserver(() => {
    const texts = [...document.querySelectorAll(":is(#screen, #sheet, #announcer) *")].flatMap((element) => [
      ...[...element.childNodes].map((node) => node.nodeValue),
      ...["aria-label", "title", "placeholder"].map((name) => element.getAttribute(name)),
    ]);
    for (const text of [document.title, ...texts]) {
      if (/[a-z]/i.test(text ?? "") && !reported.has(text) && reported.add(text)) globalThis.report(text);
    }
  }).observe(document, { subtree: true, childList: true, attributes: true });
}

/** Bots' names, players' tags and the end of a key, and then what Korean writes in Latin letters too. */
const LATIN = [
  /\b(Viper|Onyx)\b|#[0-9a-f]{4,}|끝자리 [0-9a-f]{4}/g,
  /^(loot|race|English)$|\(Language\)|lootrace|kg|QR|https|a~f/g,
  /\b([ZXCVBTR]|Space|Esc)\b/g,
];

/** @type {(page: Page, stop: string) => Promise<void>} */
async function keepPictures(page, stop) {
  for (const [width, height] of [[1280, 760], [390, 844], [320, 568]]) {
    await page.setViewportSize({ width, height });
    for (let frame = 0; frame < 3; frame++) await page.evaluate(() => new Promise(requestAnimationFrame));
    await page.screenshot({ path: `${process.env.SCREENSHOTS}/${width}-${stop}.png` });
  }
}

scenario("a whole game and every screen in Korean have no word from elsewhere", { board: TOUR_BOARD }, async (rig) => {
  const [texts, stops] = [new Set(), []];
  const device = await rig.device({ locale: "ko-KR" });
  await device.exposeFunction("report", (/** @type {string} */ text) => void texts.add(text));
  await device.addInitScript(reportLatinTexts);
  const codes = await tour(rig, device, async (page, stop) => {
    stops.push(stop);
    if (process.env.SCREENSHOTS) await keepPictures(page, stop);
  });
  const rest = (/** @type {string} */ text) =>
    [...codes, ...LATIN].reduce((left, allowed) => left.replaceAll(allowed, ""), text);
  assert(texts.has("English"));
  assert.deepEqual([...texts].filter((text) => /[a-z]/i.test(rest(text))), []);

  const sheets = [...[...scripts.values()].join("").matchAll(/^ {2}(\w+): (\w+Sheet,$|\(.*\) => question\()/gm)];
  assert(sheets.length > 20);
  assert.deepEqual(sheets.map(([, kind]) => kind).filter((kind) => !stops.includes(kind)), []);
});

scenario("the scripts are served without their comments, and with all else", {}, async (rig) => {
  const tokens = (/** @type {string} */ script) =>
    [...tokenizer(script, MODULE)].map(({ start, end }) => script.slice(start, end)).join("\0");
  const served = async (/** @type {string} */ path) => (await fetch(rig.url(`app/${path}`, "127.0.0.1"))).text();
  const bundles = await Promise.all(["main.js", "rest.js"].map(served));
  const joinedTokens = bundles.map(tokens).join();
  assert.doesNotMatch(bundles.join(), /\/\*\*|^\s*\/\//m);
  for (const [path, source] of scripts) {
    if (/^(vendor|old-browser)/.test(path)) {
      assert.equal(tokens(await served(path)), tokens(source), path);
      continue;
    }
    const code = parse(source, MODULE).body.filter(({ type }) => type !== "ImportDeclaration")
      .map((node) => node.declaration ?? node).map(({ start, end }) => source.slice(start, end));
    assert.equal(joinedTokens.split(tokens(code.join("\n"))).length, 2, `${path} is not there once, and whole`);
  }
});

/** @type {(node: any) => any[]} */
const nodesIn = (node) => (node && typeof node === "object" ? [node, ...Object.values(node).flatMap(nodesIn)] : []);

test("each message is given all its places", () => {
  const english = readFileSync(new URL("../../language/en.ftl", PAGE), "utf8");
  const messages = new Map([...english.matchAll(/^([\w-]+) =(.*(?:\n .*)*)/gm)].map(([, id, text]) => [id, text]));
  /** With those of the messages that it takes in. @type {(id: string) => string[]} */
  const placesOf = (id) => [...messages.get(id).matchAll(/\$(\w+)|\{ ([a-z][\w-]*) \}/g)]
    .flatMap(([, place, part]) => place ?? placesOf(part));
  const calls = [...scripts].filter(([path]) => !path.startsWith("vendor"))
    .flatMap(([, source]) => nodesIn(parse(source, MODULE)))
    .filter(({ callee, arguments: given }) => ["t", "rich"].includes(callee?.name) && given[0].type === "Literal");
  assert(calls.length > 200);
  const missing = calls.flatMap(({ arguments: [{ value: id }, places = { properties: [] }] }) => {
    const given = places.properties?.map(({ key }) => key?.name);
    // Places that are spread or come from elsewhere cannot be read here.
    if (!given?.every(Boolean)) return [];
    return placesOf(id).filter((place) => !given.includes(place)).map((place) => `${id}: ${place}`);
  });
  assert.deepEqual(missing, []);
});
