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
 * @property {(isWaiting: boolean) => void} waiting The server has begun or ceased to wait for its database.
 */

/** The random part keeps a restarted server from being dialled by everyone at once. */
const pauseAfter = (/** @type {number} */ failures) =>
  Math.min(FIRST_RETRY_MS * 2 ** (failures - 1), LAST_RETRY_MS) * (0.5 + Math.random());

/** With `server`, the balancer is asked for that one. */
function openSocket(server = "") {
  const url = new URL(server ? `play?server=${encodeURIComponent(server)}` : "play", location.href);
  url.protocol = url.protocol.replace("http", "ws");
  const socket = new WebSocket(url);
  socket.onopen = () => socket.send(`hello#1#${language()}`);
  return socket;
}

function hangUp(/** @type {WebSocket | undefined} */ socket) {
  if (!socket) return;
  socket.onmessage = socket.onclose = null;
  socket.close();
}

export class Connection {
  /** @type {WebSocket | undefined} */
  #socket;
  /** For each `pong` still to come, whether it ends an answer or only shows that the line is alive. */
  #pongs = /** @type {boolean[]} */ ([]);
  #failures = 0;
  #isWaiting = false;
  /** Looks for a server that has its database, while this one waits. @type {WebSocket | undefined} */
  #scout;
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

  /** It pauses first if there have been `failures`. */
  dial(server = "", failures = 0) {
    this.#begin();
    if (!failures) return this.#use(openSocket(server));
    this.#expectNothing();
    this.#timer = setTimeout(() => this.dial(server), pauseAfter(failures));
  }

  #use(/** @type {WebSocket} */ socket) {
    this.#socket = socket;
    socket.onmessage = ({ data }) => this.#hear(data);
    socket.onclose = () => this.#lose();
  }

  stop() {
    this.#attempt?.abort();
    this.#attempt = undefined;
    this.#pongs = [];
    this.#expectNothing();
    hangUp(this.#socket);
    this.#socket = undefined;
    this.#setWaiting(false);
  }

  /** If the line is gone, its loss is about to be told. */
  send(/** @type {string[]} */ frames) {
    this.#ping(true, frames);
  }

  /** @type {(endsAnswer: boolean, frames?: string[]) => void} */
  #ping(endsAnswer, frames = []) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return;
    // A server that waits reads nothing, and one pong is enough to show when that is over.
    if (this.#isWaiting && !endsAnswer && this.#pongs.length) return;
    this.#socket.send([...frames, "ping"].join("\n"));
    this.#pongs.push(endsAnswer);
    if (!this.#timer) this.#expectWithin(ANSWER_MS);
  }

  #hear(/** @type {string} */ message) {
    this.#expectNothing();
    const lines = message.split("\n").filter(Boolean);
    this.#setWaiting(lines.at(-1) === "waiting");
    if (this.#isWaiting) {
      this.#expectWithin(ANSWER_MS);
      this.#ping(false);
    }
    const frames = lines.filter((line) => {
      if (line === "pong") this.#failures = 0;
      return line === "pong" ? this.#pongs.shift() : line !== "waiting";
    });
    if (frames.length) this.#listener.heard(frames.map((line) => line.split("#")));
  }

  /** This server may be the only one that is cut off, and then its rooms go on elsewhere. */
  #setWaiting(/** @type {boolean} */ isWaiting) {
    // A browser opens one WebSocket to a host at a time, so a scout that hangs would hold up the next.
    hangUp(this.#scout);
    this.#scout = isWaiting ? openSocket() : undefined;
    if (this.#scout) this.#scout.onmessage = ({ data }) => data.startsWith("hello#") && this.#moveToScout(data);
    if (isWaiting === this.#isWaiting) return;
    this.#isWaiting = isWaiting;
    this.#listener.waiting(isWaiting);
  }

  #moveToScout(/** @type {string} */ greeting) {
    const scout = /** @type {WebSocket} */ (this.#scout);
    this.#scout = undefined;
    this.#listener.lost();
    this.#begin();
    this.#use(scout);
    this.#hear(greeting);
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
    this.#timer = setTimeout(() => this.#probe(), pauseAfter(++this.#failures));
    this.#listener.lost(why);
  }

  #recheck() {
    if (!this.#attempt) return;
    if (!this.#socket) return void this.#probe();
    this.#ping(false);
    if (!this.#isWaiting) this.#expectWithin(RECHECK_MS);
  }
}
