// Several servers behind one address, played by a balancer in front of one real server.

import assert from "node:assert/strict";
import { press, see, sitDown } from "./browser.js";
import { scenario } from "./rig.js";

/** @import { Page, WebSocketRoute } from "playwright-core" */
/** @import { Rig } from "./rig.js" */

const ELSEWHERE = "That is on another server.";
const SLOW = "The server has not answered yet…";
const WAITING = "The server is waiting for its database.";

class Balancer {
  /** The server that each connection has asked for. @type {string[]} */
  dialled = [];
  /** Every command, after the name of the server that got it. @type {string[]} */
  sent = [];
  /** Where a server sends a command, if not to itself. @type {(server: string, command: string) => unknown} */
  redirect = () => undefined;
  /** While it is set, a new connection is never answered. */
  isDeaf = false;
  /** Until it is set, the server `dead` closes every connection. */
  isDeadKnown = false;
  /** The latest connection. @type {{say(frame: string): void, cut(): void, hold(): void, release(): void}} */
  line;

  /** @type {(rig: Rig, path?: string) => Promise<Page>} */
  async open(rig, path = "") {
    const device = await rig.device();
    await device.routeWebSocket(/play(\?|$)/, (socket) => this.#accept(socket));
    return rig.open(path, device);
  }

  #accept(/** @type {WebSocketRoute} */ socket) {
    const name = new URL(socket.url()).searchParams.get("server") ?? "a";
    this.dialled.push(name);
    if (name === "dead" && !this.isDeadKnown) return socket.close();
    if (this.isDeaf) return socket.onMessage(() => {});
    const server = socket.connectToServer();
    let [held, target, pings] = [/** @type {string[] | undefined} */ (undefined), "", 0];
    const cut = () => [socket, server].forEach((end) => end.close());
    const redirectWhenAnswered = () => {
      if (!target || pings) return;
      socket.send(`redirect#${target}\nerror#elsewhere#${ELSEWHERE}`);
      cut();
    };
    const pass = (/** @type {string} */ command) => {
      if (held) return void held.push(command);
      if (target) return;
      this.sent.push(`${name} ${command}`);
      target = String(this.redirect(name, command) || "");
      if (target || command === "ping") pings++;
      server.send(target ? "ping" : command);
    };
    const release = () => {
      const commands = held ?? [];
      held = undefined;
      commands.forEach(pass);
    };
    this.line = { say: (frame) => socket.send(frame), cut, hold: () => (held = []), release };
    socket.onMessage((message) => String(message).split("\n").forEach(pass));
    server.onMessage((message) => {
      // The last pong only shows that all before the redirected command is answered.
      const lines = String(message).split("\n").filter((line) => line !== "pong" || --pings || !target);
      if (lines.length) socket.send(lines.join("\n"));
      redirectWhenAnswered();
    });
  }
}

/** Returns a way to read all that the page's notice has said. */
async function recordNotices(/** @type {Page} */ page) {
  await page.evaluate(() => {
    globalThis.said = "";
    const note = () => (globalThis.said += document.querySelector(".notice")?.textContent ?? "");
    const changes = { subtree: true, childList: true, characterData: true };
    new MutationObserver(note).observe(document.body, changes);
  });
  return async () => (await page.evaluate(() => globalThis.said)).replaceAll(SLOW, "");
}

scenario("a newcomer follows redirects with the new key, past a dead server, and sees nothing", {}, async (rig) => {
  const balancer = new Balancer();
  const detours = ["dead", "b"];
  balancer.redirect = (server, command) => command.startsWith("join#") && server !== "c" && (detours.shift() ?? "c");
  const page = await balancer.open(rig, await rig.tcp("Tom").create());
  const notices = await recordNotices(page);
  const sitting = sitDown(page, "Ann");
  // The balancer falls back to a live server once it has noticed.
  while (balancer.dialled.filter((name) => name === "dead").length < 2) await page.waitForTimeout(20);
  balancer.isDeadKnown = true;
  await sitting;
  assert.equal(await notices(), "");
  assert.match(balancer.sent.find((line) => line.startsWith("c name#")) ?? "", /^c name#Ann#[0-9a-f]{32}#/);
});

scenario("a player and a watcher get back to a room that has moved", {}, async (rig) => {
  const host = rig.tcp("Tom");
  const code = await host.create();
  const [first, second] = [new Balancer(), new Balancer()];
  const player = await first.open(rig, code);
  await sitDown(player, "Ann");
  await host.ask("open");
  const watcher = await second.open(rig, code);
  await sitDown(watcher, "Wes");
  first.redirect = (server, command) => server === "a" && command.startsWith("name#") && "b";
  second.redirect = (server, command) => server === "a" && command.startsWith("watch#") && "b";
  for (const [balancer, page, last] of [[first, player, "b name#"], [second, watcher, "b watch#"]]) {
    balancer.line.cut();
    while (!balancer.sent.some((line) => line.startsWith(last))) await page.waitForTimeout(20);
    await page.locator(".notice p").waitFor({ state: "hidden" });
    await page.locator(".table").waitFor();
  }
});

scenario("a player who leaves one room for another is redirected halfway", {}, async (rig) => {
  const [balancer, next] = [new Balancer(), rig.tcp("Eve")];
  const code = await next.create();
  const page = await balancer.open(rig, await rig.tcp("Tom").create());
  await sitDown(page, "Ann");
  balancer.redirect = (server, command) => server === "a" && command === `join#${code}` && "b";
  await page.goto(rig.url(code));
  await press(page, "Leave and go");
  assert.equal((await next.hear("joined", 2))[1], "Ann");
  assert.deepEqual(balancer.sent.filter((line) => line.endsWith(" leave")), ["a leave"]);
});

scenario("after 30 seconds of redirects the page explains, and still plays", {}, async (rig) => {
  const balancer = new Balancer();
  balancer.redirect = (_, command) => command.startsWith("join#") && "b";
  const page = await balancer.open(rig, await rig.tcp("Tom").create());
  await page.clock.install();
  await press(page, "Take a seat");
  while (balancer.dialled.length < 3) await page.waitForTimeout(20);
  await page.clock.setSystemTime(Date.now() + 3_600_000);
  await see(page, ELSEWHERE);
  await press(page, "Daily race");
  await page.locator(".table").waitFor();
});

scenario("a wait stops the clock until this server or another answers", { "turn-seconds": 600 }, async (rig) => {
  const [host, balancer] = [rig.tcp("Tom"), new Balancer()];
  const page = await balancer.open(rig, await host.create());
  await sitDown(page, "Ann");
  await host.ask("open");
  const clock = () => page.locator(".clock").evaluate((bar) => getComputedStyle(bar).animationPlayState);
  assert.equal(await clock(), "running");
  const { line } = balancer;
  const wait = () => {
    line.hold();
    line.say("waiting");
  };
  const logins = () => balancer.sent.filter((sent) => sent.includes(" name#")).length;
  balancer.isDeaf = true;
  wait();
  const repeating = setInterval(() => line.say("waiting"), 200);
  await see(page, WAITING);
  assert.equal(await clock(), "paused");
  clearInterval(repeating);
  line.release();
  await page.locator(".notice p").waitFor({ state: "hidden" });
  assert.deepEqual([await clock(), logins()], ["running", 1]);

  balancer.isDeaf = false;
  wait();
  while (logins() < 2) await page.waitForTimeout(20);
  await page.locator(".notice p").waitFor({ state: "hidden" });
  assert.equal(await clock(), "running");
});
