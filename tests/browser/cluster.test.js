// Real servers that share a PostgreSQL. TEST_DATABASE names an empty one, and the binary needs the feature `postgres`.

import assert from "node:assert/strict";
import { once } from "node:events";
import { connect, createServer } from "node:net";
import { test } from "node:test";
import { move, myTurn, playToTheEnd, sitDown } from "./browser.js";
import { Rig } from "./rig.js";
import { Server } from "./server.js";

const database = process.env.TEST_DATABASE ?? "";
const skip = !database && "TEST_DATABASE is not set";

/** Sends a connection to the server that it names if that is listed, and otherwise to the first.
 * @param {Map<string, Server>} servers */
async function balancerOf(servers) {
  const balancer = createServer((near) => near.on("error", () => {}).once("data", (start) => {
    const named = /^GET \/play\?server=(\w+)/.exec(String(start))?.[1] ?? "";
    const far = connect((servers.get(named) ?? [...servers.values()][0]).port, "127.0.0.1");
    far.on("error", () => near.destroy()).write(start);
    near.pipe(far).pipe(near);
  }));
  await once(balancer.listen(0, "127.0.0.1").unref(), "listening");
  return balancer.address();
}

test("a browser finishes a game whose server was killed", { skip }, async (context) => {
  const [a, b] = await Promise.all(["a", "b"].map((name) => new Server({ database, "server-name": name }).start()));
  context.after(() => Promise.all([a.remove(), b.remove()]));
  const servers = new Map([["a", a], ["b", b]]);
  const rig = new Rig(await balancerOf(servers));
  rig.expectedErrors = /WebSocket/;

  const host = new Rig(b).tcp("Tom");
  const page = await rig.open(await host.create());
  await sitDown(page, "Ann");
  host.playOn();
  await host.ask("open");
  assert.ok(await myTurn(page));
  await move(page);
  await host.hear("moved", 2);

  await b.kill();
  servers.delete("b");
  await playToTheEnd(page);
  await page.context().close();
  const [, game] = await host.hear("start");
  let exported = "";
  while (!exported) exported = await a.run("export", game, "--database", database).catch(() => "");
  for (const moved of host.all("moved")) assert.ok(exported.includes(moved.join("#")), exported);
  assert.deepEqual(rig.errors, []);
});
