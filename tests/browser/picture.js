// Makes docs/page.png: a real game on a desktop, and the same moment on a dark phone. It needs ImageMagick.

import { HOST, PHONE, launch, move, myTurn, sitDown } from "./browser.js";
import { savePng } from "./png.js";
import { Server, TcpPlayer } from "./server.js";

const BOARD = "..C.J.C.B..CS.J..B.C..J.S..C.B.J..C.B.S..J.C..B..C.J...";
const MOVES = 4;

const server = await new Server({ board: BOARD }).start();
const browser = await launch();
try {
  const rivals = ["Mina", "Theo", "Ravi"].map((name) => new TcpPlayer(server, name));
  const [host] = rivals;
  const code = await host.create();
  const page = await browser.newPage({ ...PHONE, isMobile: false, reducedMotion: "reduce" });
  await page.goto(`http://${HOST}:${server.port}/${code}`);
  await sitDown(page, "Lucky Otter");
  for (const guest of rivals.slice(1)) await guest.ask(`join#${code}`);
  for (const rival of rivals) rival.playOn();
  host.send("open", "say#The next crown is mine.");
  await myTurn(page);
  for (let made = 0; made < MOVES; made++) {
    const drop = page.locator(".pile:not([data-blocked], [data-empty])");
    if (await drop.count()) await drop.first().tap();
    await rivals[made % rivals.length].ask(`claim#${host.all("drop").at(-1)?.[1]}`);
    await move(page);
    await myTurn(page);
  }
  await page.locator(".news:not(:has-text('You got'))").waitFor();

  await page.emulateMedia({ colorScheme: "dark" });
  const phone = await page.screenshot();
  await page.emulateMedia({ colorScheme: "light" });
  await page.setViewportSize({ width: 1080, height: PHONE.viewport.height });
  // The board is measured in one frame, and redrawn in the next.
  for (let frame = 0; frame < 3; frame++) await page.evaluate(() => new Promise(requestAnimationFrame));
  const desktop = await page.screenshot();

  const sheet = await browser.newPage({ viewport: { width: 1456, height: PHONE.viewport.height } });
  const images = [desktop, phone].map((png) => `<img src="data:image/png;base64,${png.toString("base64")}">`);
  await sheet.setContent(`<body style="margin: 0; display: flex; gap: 16px">${images.join("")}`);
  savePng(await sheet.screenshot({ omitBackground: true }), new URL("../../docs/page.png", import.meta.url), 255);
} finally {
  await browser.close();
  await server.remove();
}
