// One WebSocket, which notices when it is dead, and dials again.

import { language } from "../model/language.js";

const PING_MS = 5000;
/** Counted from a ping, since a hidden tab's timers may be too slow to send one in time. */
const ANSWER_MS = 10000;
/** How long a connection has to answer after the phone wakes or changes network. */
const RECHECK_MS = 3000;
const FIRST_RETRY_MS = 250;
const LAST_RETRY_MS = 4000;

/**
 * @typedef {object} Listener
 * @property {(frames: Frame[]) => void} heard With a `pong` after the answer to each `send`.
 * @property {(why?: string) => void} lost
 * @property {(why: string) => void} banned
 */

export class Connection {
  /** @type {WebSocket | undefined} */
  #socket;
  /** For each `pong` still to come, whether it ends an answer or only shows that the line is alive. */
  #pongs = /** @type {boolean[]} */ ([]);
  #retryMs = FIRST_RETRY_MS;
  /** Ends when the present try is given up. There is none while the connection is stopped. */
  #attempt = /** @type {AbortController | undefined} */ (undefined);
  /** Gives up on the present try, or starts the next. */
  #timer = 0;
  #listener;

  constructor(/** @type {Listener} */ listener) {
    this.#listener = listener;
    setInterval(() => this.#ping(false), PING_MS);
    addEventListener("online", () => this.#recheck());
    document.addEventListener("visibilitychange", () => document.hidden || this.#recheck());
  }

  dial() {
    this.#begin();
    const url = new URL("play", location.href);
    url.protocol = url.protocol.replace("http", "ws");
    const socket = (this.#socket = new WebSocket(url));
    socket.onopen = () => socket.send(`hello#1#${language()}`);
    socket.onmessage = ({ data }) => this.#hear(data);
    socket.onclose = () => this.#lose();
  }

  stop() {
    this.#attempt?.abort();
    this.#attempt = undefined;
    this.#pongs = [];
    this.#expectNothing();
    if (!this.#socket) return;
    this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = undefined;
  }

  /** If the line is gone, its loss is about to be told. */
  send(/** @type {string[]} */ frames) {
    this.#ping(true, frames);
  }

  /** @type {(endsAnswer: boolean, frames?: string[]) => void} */
  #ping(endsAnswer, frames = []) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return;
    this.#socket.send([...frames, "ping"].join("\n"));
    this.#pongs.push(endsAnswer);
    if (!this.#timer) this.#expectWithin(ANSWER_MS);
  }

  #hear(/** @type {string} */ message) {
    this.#expectNothing();
    const frames = message.split("\n").filter((line) => {
      if (line === "pong") this.#retryMs = FIRST_RETRY_MS;
      return line === "pong" ? this.#pongs.shift() : line;
    });
    if (frames.length) this.#listener.heard(frames.map((line) => line.split("#")));
  }

  #begin() {
    this.stop();
    this.#expectWithin(ANSWER_MS);
    return (this.#attempt = new AbortController()).signal;
  }

  /** Firefox delays a WebSocket after each one that failed, and every browser hides why it did. So HTTP goes first. */
  async #probe() {
    const signal = this.#begin();
    try {
      const response = await fetch("app/icon.svg", { cache: "no-store", signal });
      // A proxy's own refusal is a page of HTML.
      const why = response.headers.get("content-type")?.startsWith("text/plain") ? await response.text() : "";
      if (response.ok) this.dial();
      else if (response.status === 403 && why) this.#listener.banned(why);
      else this.#lose(why);
    } catch {
      if (!signal.aborted) this.#lose();
    }
  }

  #expectNothing() {
    clearTimeout(this.#timer);
    this.#timer = 0;
  }

  #expectWithin(/** @type {number} */ milliseconds) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#lose(), milliseconds);
  }

  #lose(why = "") {
    this.stop();
    this.#attempt = new AbortController();
    // The random part keeps a restarted server from being dialled by everyone at once.
    this.#timer = setTimeout(() => this.#probe(), this.#retryMs * (0.5 + Math.random()));
    this.#retryMs = Math.min(this.#retryMs * 2, LAST_RETRY_MS);
    this.#listener.lost(why);
  }

  #recheck() {
    if (!this.#attempt) return;
    if (!this.#socket) return void this.#probe();
    this.#ping(false);
    this.#expectWithin(RECHECK_MS);
  }
}
