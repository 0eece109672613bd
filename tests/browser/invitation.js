// Draws src/web/page/pictures from the page's own art: a link's preview, and the home screen's icons.
// It needs ImageMagick.

import { readFileSync } from "node:fs";
import { launch } from "./browser.js";
import { savePng } from "./png.js";

const PAGE = new URL("../../src/web/page/", import.meta.url);
const read = (/** @type {string} */ name) => readFileSync(new URL(name, PAGE), "utf8");
const STYLES = `<style>${read("base.css")}${read("room.css")}</style>`;
const SYMBOLS = /<svg class="unseen".*<\/svg>/s.exec(read("index.html"))[0];

/** Puts a drawing of 32 by 32 with its middle at a point.
 * @type {(drawing: string, x: number, y: number, size: number, degrees?: number) => string} */
const place = (drawing, x, y, size, degrees = 0) =>
  `<g transform="translate(${x} ${y}) rotate(${degrees}) scale(${size / 32}) translate(-16 -16)">${drawing}</g>`;
const art = (/** @type {string} */ name) => `<use href="#art-${name}" width="32" height="32"/>`;
const face = (/** @type {number} */ look) => `<g data-look="${look}">${art(`ears${look}`)}${art("face")}</g>`;
const die = (/** @type {string} */ pips) =>
  `<g class="die"><rect x="2" y="2" width="28" height="28" rx="7"/><path d="${pips}"/></g>`;
const [THREE, FIVE] = ["M9 23h0M16 16h0M23 9h0", "M9 9h0M23 9h0M16 16h0M9 23h0M23 23h0"].map(die);

/** It has no word but the name, so it suits every language. A square from its middle still has the name. */
function preview() {
  const roadAt = (/** @type {number} */ x) => 520 + 22 * Math.sin(x / 150);
  const road = `M${Array.from({ length: 63 }, (_, step) => step * 20 - 20).map((x) => `${x} ${roadAt(x)}`).join("L")}`;
  const squares = ["", "", "jump", "", "", "", "finish"].map((kind, index) => {
    const x = 105 + index * 165;
    return `<rect data-kind="${kind}" x="${x - 62}" y="${roadAt(x) - 44}" width="124" height="88" rx="26"
      fill="var(--tile, var(--stone))" stroke-width="7"/>`;
  });
  return `
    <path d="M0 410Q300 340 600 385T1200 370V630H0z" fill="var(--grass)" stroke="none"/>
    <path d="${road}" stroke="var(--verge)" stroke-width="142"/>
    <path d="${road}" stroke="var(--road)" stroke-width="126"/>
    ${squares.join("")}
    <text x="600" y="205" text-anchor="middle" font-size="160" font-weight="900" letter-spacing="-6"
      fill="var(--ink)" stroke="none">loot<tspan fill="var(--accent)">race</tspan></text>
    ${place(FIVE, 150, 140, 150, -16)}${place(THREE, 1050, 140, 150, 14)}
    ${place(face(3), 105, 478, 140)}${place(face(1), 270, 476, 150, -6)}${place(art("jump"), 435, 525, 72)}
    ${place(face(2), 455, 365, 150, 14)}${place(art("opened"), 600, 455, 150)}${place(face(0), 930, 445, 160, 8)}
    ${place(art("crown"), 620, 315, 112, 10)}${place(art("coin"), 728, 372, 80)}
    ${place(art("sword"), 790, 295, 96, 8)}${place(art("pearl"), 765, 488, 80)}${place(art("finish"), 1112, 478, 150)}`;
}

/** A phone cuts its own shape from it, and keeps at least a circle of four fifths. */
const ICON = `<path d="M0 0H512V512H0z" fill="var(--gold)" stroke="none"/>${place(THREE, 256, 256, 340, 12)}`;

const browser = await launch();
try {
  for (const [name, drawing, width, height, box, colours] of [
    ["preview", preview(), 1200, 630, "1200 630", 128],
    ["icon-192", ICON, 192, 192, "512 512", 16],
    ["icon-512", ICON, 512, 512, "512 512", 16],
  ]) {
    const page = await browser.newPage({ viewport: { width, height } });
    await page.setContent(
      `${STYLES}${SYMBOLS}<svg class="art" style="width: 100vw; height: 100vh" viewBox="0 0 ${box}">${drawing}</svg>`);
    savePng(await page.screenshot(), new URL(`pictures/${name}.png`, PAGE), colours);
  }
} finally {
  await browser.close();
}
