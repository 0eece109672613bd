// The real server, and a TCP client of it.

import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { connect } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";

const BINARY = process.env.LOOTRACE_BIN ?? fileURLToPath(new URL("../../target/debug/lootrace", import.meta.url));

export class Server {
  port = 0;
  #data = mkdtempSync(join(tmpdir(), "lootrace-page-"));
  /** @type {import("node:child_process").ChildProcess | undefined} */
  #process;
  #flags;

  constructor(/** @type {Record<string, string | number>} */ flags = {}) {
    const all = { "bot-beat-ms": 20, "turn-seconds": 0, "command-rate": 0, "min-free-mib": 0, ...flags };
    this.#flags = Object.entries(all).map(([name, value]) => `--${name}=${value}`);
  }

  /** Starts it, on the same port and data as before if it has run already. */
  async start() {
    const store = this.#flags.some((flag) => flag.startsWith("--database")) ? [] : ["--data", this.#data];
    const flags = ["--listen", `127.0.0.1:${this.port}`, ...store, ...this.#flags];
    const env = { ...process.env, RUST_LOG: "error" };
    const child = (this.#process = spawn(BINARY, ["serve", ...flags], { env, stdio: ["ignore", "pipe", "inherit"] }));
    for await (const line of createInterface(child.stdout)) {
      const port = /^listening on 127\.0\.0\.1:(\d+)/.exec(line)?.[1];
      if (!port) continue;
      this.port = Number(port);
      return this;
    }
    throw new Error("The server ended before it listened.");
  }

  /** Runs a command, and returns what it printed. */
  async run(/** @type {string[]} */ ...words) {
    return (await promisify(execFile)(BINARY, words)).stdout;
  }

  admin(/** @type {string[]} */ ...words) {
    return this.run("admin", ...words, "--data", this.#data);
  }

  /** The tag of a player who is connected. */
  async tagOf(/** @type {string} */ name) {
    /** @type {{name: string, tag: string}[]} */
    const rows = JSON.parse(await this.admin("who", "--format", "json"));
    return rows.find((row) => row.name === name)?.tag ?? "";
  }

  /** Returns its address, which has a certificate that nobody trusts. */
  async restartWithTls() {
    const [cert, key] = ["cert.pem", "key.pem"].map((name) => join(this.#data, name));
    const request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test".split(" ");
    await promisify(execFile)("openssl", [...request, "-out", cert, "-keyout", key]);
    await this.kill();
    this.#flags.push(`--tls-listen=127.0.0.1:${this.port}`, `--tls-cert=${cert}`, `--tls-key=${key}`);
    const url = `https://127.0.0.1:${this.port}/`;
    this.port = 0;
    await this.start();
    return url;
  }

  async kill(signal = "SIGKILL") {
    if (this.#process?.kill(signal)) await once(this.#process, "exit");
  }

  async remove() {
    await this.kill();
    rmSync(this.#data, { recursive: true });
  }
}

export class TcpPlayer {
  /** Every frame heard so far. @type {string[][]} */
  frames = [];
  #socket;
  #lines;

  /**
   * @param {Server} server
   * @param {string} name
   */
  constructor(server, name) {
    this.name = name;
    this.#socket = connect(server.port, "127.0.0.1");
    this.#lines = createInterface(this.#socket);
    this.#lines.on("line", (line) => this.frames.push(line.split("#")));
    // A killed server resets its connections.
    this.#lines.on("error", () => {});
    this.send("hello#1", `name#${name}`);
  }

  send(/** @type {string[]} */ ...frames) {
    this.#socket.write(`${frames.join("\n")}\n`);
  }

  all(/** @type {string} */ word) {
    return this.frames.filter((frame) => frame[0] === word);
  }

  /** Waits for the frame with that number among those with that word.
   * @type {(word: string, number?: number) => Promise<string[]>} */
  async hear(word, number = 1) {
    while (this.all(word).length < number) await once(this.#lines, "line");
    return this.all(word)[number - 1];
  }

  /** Sends, and waits until the server has answered. */
  async ask(/** @type {string[]} */ ...frames) {
    const next = this.all("pong").length + 1;
    this.send(...frames, "ping");
    await this.hear("pong", next);
  }

  /** Returns the new room's code. */
  async create(options = "mode=tactics") {
    await this.ask(`create#${options}`);
    return (await this.hear("room"))[1];
  }

  /** Takes every turn from now on. */
  playOn() {
    this.#lines.on("line", (line) => line.startsWith(`turn#${this.name}#`) && this.send("dice"));
  }

  hangUp() {
    this.#socket.destroy();
  }
}
