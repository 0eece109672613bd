// A full table with a full tray, for the layout test.

import { move, myTurn, sitDown } from "./browser.js";

/**
 * @import { Page } from "playwright-core"
 * @import { TcpPlayer } from "./server.js"
 */

/** Five chests make thirty drops for eight players. */
export const CROWDED_BOARD = ".CCCCC......J.B..S.J..B...J.S..B..J.B.....J..B.S...J...";

/**
 * Plays until it is the page's turn and every chest is open.
 * @param {(code: string) => Promise<Page>} open
 * @param {(name: string) => TcpPlayer} tcp
 */
export async function crowdedGame(open, tcp) {
  const [host, ...guests] = ["Ann", "Bartholomew Bear", "Cy", "Dara", "민준", "Flo", "Gus"].map(tcp);
  const code = await host.create();
  const page = await open(code);
  for (const guest of guests) await guest.ask(`join#${code}`);
  await sitDown(page, "Me");
  for (const player of [host, ...guests]) player.playOn();
  host.send("open");
  while ((await myTurn(page)) && (await page.locator("[data-kind=chest]").count())) await move(page);
  return page;
}
