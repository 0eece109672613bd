// One WebSocket, which notices when it is dead and dials again.

const PING_MS = 5000;
/** Counted from a ping, since a hidden tab's timers may be too slow to send one in time. */
const ANSWER_MS = 10000;
/** How long a connection has to answer after the phone wakes or changes network. */
const RECHECK_MS = 3000;
const FIRST_RETRY_MS = 250;
const LAST_RETRY_MS = 4000;

export class Connection {
  /** @type {WebSocket | undefined} */
  #socket;
  /** What to do at each `pong` still to come. @type {(() => void)[]} */
  #afterPongs = [];
  #retryMs = FIRST_RETRY_MS;
  #stopped = true;
  #wasOpen = false;
  /** Gives up on the socket if there is one, and dials again if there is none. */
  #timer = 0;
  #onFrame;
  #onLost;

  /**
   * @param {(frame: string[]) => void} onFrame
   * @param {(wasOpen: boolean) => void} onLost
   */
  constructor(onFrame, onLost) {
    this.#onFrame = onFrame;
    this.#onLost = onLost;
    setInterval(() => this.settle(), PING_MS);
    addEventListener("online", () => this.#recheck());
    document.addEventListener("visibilitychange", () => document.hidden || this.#recheck());
  }

  dial() {
    this.stop();
    this.#stopped = this.#wasOpen = false;
    const url = new URL("play", location.href);
    url.protocol = url.protocol.replace("http", "ws");
    const socket = (this.#socket = new WebSocket(url));
    socket.onopen = () => (this.#wasOpen = this.send("hello#1"));
    socket.onmessage = ({ data }) => this.#hear(data);
    socket.onclose = () => this.#lose();
    this.#expectWithin(ANSWER_MS);
  }

  stop() {
    this.#stopped = true;
    this.#afterPongs = [];
    this.#expectNothing();
    if (!this.#socket) return;
    this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = undefined;
  }

  /** Returns whether the frames were sent. */
  send(/** @type {string[]} */ ...frames) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return false;
    this.#socket.send(frames.join("\n"));
    return true;
  }

  /** Calls back once all that was sent so far has been answered. */
  settle(then = () => {}) {
    if (!this.send("ping")) return;
    this.#afterPongs.push(then);
    if (!this.#timer) this.#expectWithin(ANSWER_MS);
  }

  #hear(/** @type {string} */ message) {
    this.#expectNothing();
    for (const line of message.split("\n")) {
      if (this.#stopped) return;
      if (line === "pong") {
        this.#retryMs = FIRST_RETRY_MS;
        this.#afterPongs.shift()?.();
      } else if (line) {
        this.#onFrame(line.split("#"));
      }
    }
  }

  #expectNothing() {
    clearTimeout(this.#timer);
    this.#timer = 0;
  }

  #expectWithin(/** @type {number} */ milliseconds) {
    this.#expectNothing();
    this.#timer = setTimeout(() => this.#lose(), milliseconds);
  }

  #lose() {
    this.stop();
    this.#stopped = false;
    // The random part keeps a restarted server from being dialled by everyone at once.
    this.#timer = setTimeout(() => this.dial(), this.#retryMs * (0.5 + Math.random()));
    this.#retryMs = Math.min(this.#retryMs * 2, LAST_RETRY_MS);
    this.#onLost(this.#wasOpen);
  }

  #recheck() {
    if (this.#stopped) return;
    if (!this.#socket) return this.dial();
    this.settle();
    this.#expectWithin(RECHECK_MS);
  }
}

/** The server's sentence if it refuses this address. A WebSocket hides why it failed, so this asks by HTTP. */
export async function addressRefusal() {
  try {
    const response = await fetch("app/icon.svg", { cache: "no-store" });
    // A proxy's own refusal is a page of HTML.
    const isOurs = response.status === 403 && response.headers.get("content-type")?.startsWith("text/plain");
    return isOurs ? await response.text() : "";
  } catch {
    return "";
  }
}
