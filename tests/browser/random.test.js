// Taps, types, reloads and cuts the connection at random, and compares the screen with the server after each step.
// LOOTRACE_SEED chooses the steps. The dice are the server's own, so a failure also lists what was done and heard.

import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { setTimeout as pause } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import { press, settled } from "./browser.js";
import { scenario } from "./rig.js";

/** @import { Page, WebSocketRoute } from "playwright-core" */
/** @import { TcpPlayer } from "./server.js" */

const SEED = process.env.LOOTRACE_SEED ?? "1";
const STEPS = Number(process.env.LOOTRACE_STEPS ?? 45);
const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 120_000);
const BOARD = ".CC.CJC.SC.CBC.C.CC.C.";
const ME = "Pia";
const ITEMS = ["coin", "pearl", "lantern", "sword", "shield", "crown", "anvil"];
/** All that the page may say of its own accord. No step here is a mistake. */
const LINK_NEWS = /The server has not answered yet…|The server is out of reach\. Trying again….*?(host|back)\./;

/** The server's state, from the frames that a TCP player has heard. It shares no code with the page's model. */
function stateIn(/** @type {string[][]} */ frames) {
  const [seats, drops, pieces] = [new Set(), new Map(), new Map()];
  let [playing, turn, said] = [false, "", ""];
  const add = (/** @type {string} */ name, /** @type {string} */ item, /** @type {number} */ count) => {
    if (item) pieces.get(name).bag[ITEMS.indexOf(item)] += count;
  };
  for (const [word, name, ...fields] of frames) {
    if (word === "joined") seats.add(name);
    if (word === "left") seats.delete(name);
    if (word === "said" && name === ME) said += fields[0];
    if (word === "turn") turn = name;
    if (word === "start" || word === "over") playing = word === "start";
    if (word === "start") {
      drops.clear();
      pieces.clear();
      for (const player of fields[5].split(",")) pieces.set(player, { square: 0, bag: ITEMS.map(() => 0) });
    }
    if (word === "moved" || word === "caught") pieces.get(name).square = Number(fields[2]);
    if (word === "moved") add(name, fields[4], -1);
    if (word === "caught") add(name, fields[3], -1);
    if (word === "blocked") add(name, "shield", -1);
    if (word === "drop") drops.set(name, [fields[1], Number(fields[2])]);
    if (word === "claimed") {
      add(fields[0], ...drops.get(name));
      drops.delete(name);
    }
  }
  const players = Object.fromEntries(pieces);
  if (!playing) return { said, shown: { screen: "waiting", players, seats: [...seats] } };
  const piles = ITEMS.map((item) => [...drops.values()].filter(([lying]) => lying === item).length);
  const headline = turn === ME ? "Your turn!" : `${turn}'s turn`;
  return { said, shown: { screen: "table", players, turn, headline, canMove: turn === ME, piles } };
}

/** The same, as the screen has it. This runs in the page. */
function readScreen(/** @type {string[]} */ items) {
  const all = (/** @type {string} */ selector) => [...document.querySelectorAll(selector)];
  const texts = (/** @type {string} */ selector) => all(selector).map((one) => one.textContent);
  const players = Object.fromEntries(all(".player, .result .entry").map((row) => {
    const bag = row.querySelector(".bag").getAttribute("aria-label");
    return [row.querySelector("bdi").textContent, {
      square: Number(/square (\d+)/.exec(row.querySelector(".unseen, small").textContent)?.[1]),
      bag: items.map((item) => Number(new RegExp(`(\\d+) ${item}`).exec(bag)?.[1] ?? 0)),
    }];
  }));
  const table = all(".table").length > 0 && {
    screen: "table",
    turn: texts(".player[aria-current]:not([aria-current=false]) bdi")[0],
    headline: texts("h1 > span")[0],
    canMove: all(".throw:enabled").length > 0,
    piles: texts(".pile .heap b").map(Number),
  };
  const waiting = all(".waiting").length > 0 && { screen: "waiting", seats: texts(".card:not(.result) .entry bdi") };
  return {
    shown: { players, ...(table || waiting || { screen: document.body.innerText }) },
    drafts: [...new Set(all("input[name=chat]").map((input) => input.value))],
    notice: texts(".notice").join(""),
  };
}

/** Scrolls to one of the buttons that `selector` finds, and returns where it is. This runs in the page. */
function aim(/** @type {{selector: string, lot: number}} */ { selector, lot }) {
  const sheet = document.querySelector("dialog[open]");
  const labelOf = (/** @type {Element} */ one) => one.getAttribute("aria-label") ?? one.textContent;
  // The questions about leaving, removing and reporting get asked, but never agreed to. Copying needs a clipboard.
  const spared = sheet ? /^(Leave|Resign|Remove|Send the report|Copy link|Share)$/ : /^(Copy link|Share)$/;
  const among = (/** @type {string} */ kind) => [...(sheet ?? document).querySelectorAll(kind)]
    .filter((one) => one.checkVisibility() && !spared.test(labelOf(one)));
  const buttons = among(selector).length ? among(selector) : among("button:enabled");
  const button = buttons[Math.floor(lot * buttons.length)];
  button.scrollIntoView({ block: "center" });
  const { x, y, width, height } = button.getBoundingClientRect();
  return { label: labelOf(button), x: x + width / 2, y: y + height / 2 };
}

/** A line of the review opens the replay. Whether a step meets one depends on the dice, and on when the review
 * comes, so the page itself notes it. This runs in the page, and hears no tap that the page has ignored. */
function noteTapsOnReview() {
  addEventListener("click", ({ target }) => (globalThis.hasTappedReview ||= Boolean(target.closest(".review button"))));
}

/** Closes a replay that was asked for, and any sheet over it. Any other stays, and fails the test. */
function closeReplay() {
  const close = document.querySelector("[aria-label='Close the replay']");
  if (!close) globalThis.hasTappedReview = false;
  if (globalThis.hasTappedReview) (document.querySelector("dialog[open] [aria-label=Close]") ?? close).click();
}

/** The line between the page and the server. */
class Line {
  /** The sentences of the server that a page may rightly show. @type {Set<string>} */
  fairSentences = new Set();
  /** Which way messages get lost, if any. @type {"up" | "down" | undefined} */
  losing;
  /** @type {{ends: WebSocketRoute[], welcomed: boolean, unanswered: number} | undefined} */
  #call;

  get isQuiet() {
    return Boolean(this.#call?.welcomed && !this.#call.unanswered);
  }

  connect(/** @type {WebSocketRoute} */ page) {
    const server = page.connectToServer();
    const call = (this.#call = { ends: [page, server], welcomed: false, unanswered: 0 });
    page.onMessage((message) => {
      call.unanswered += String(message).split("\n").filter((line) => line === "ping").length;
      if (this.losing !== "up") server.send(message);
    });
    server.onMessage((message) => {
      for (const [word, code, sentence] of String(message).split("\n").map((line) => line.split("#"))) {
        if (word === "pong") call.unanswered--;
        if (word === "welcome") call.welcomed = true;
        if (word === "casual" || code === "too_fast") this.fairSentences.add(sentence);
      }
      if (this.losing !== "down") page.send(message);
    });
  }

  async cut() {
    const ends = this.#call?.ends ?? [];
    this.#call = undefined;
    await Promise.all(ends.map((end) => end.close()));
    this.losing = undefined;
  }
}

class Evening {
  /** @type {string[]} */
  steps = [];
  #draws = 0;
  /** The kinds of step that are still to come in this round. @type {number[]} */
  #deck = [];
  /** All that has been typed into the chat. */
  #typed = "";

  /**
   * @param {Page} page
   * @param {Line} line
   * @param {TcpPlayer} tom
   */
  constructor(page, line, tom) {
    Object.assign(this, { page, line, tom });
  }

  /** A number from 0 up to 1. */
  #lot() {
    return createHash("sha256").update(`${SEED} ${this.#draws++}`).digest().readUInt32BE() / 2 ** 32;
  }

  /** @type {<T>(choices: T[]) => T} */
  #pick(choices) {
    return choices[Math.floor(this.#lot() * choices.length)];
  }

  get state() {
    return stateIn(this.tom.frames).shown;
  }

  /** Waits until nothing is on its way, it is no bot's turn, and the screen says what the server does. */
  async agree() {
    const letters = (/** @type {string} */ text) => text.replace(/[\s.]/g, "").toLowerCase();
    for (const deadline = Date.now() + PATIENCE_MS; ; await pause(25)) {
      const wasQuiet = this.line.isQuiet;
      await this.tom.ask();
      await this.page.evaluate(closeReplay);
      const { shown, drafts, notice } = await this.page.evaluate(readScreen, ITEMS);
      // A notice fades, so waiting would hide a false one.
      const told = letters(notice.replace(LINK_NEWS, ""));
      assert(["", ...this.line.fairSentences].map(letters).includes(told), `A false notice: ${notice}`);
      const { said, shown: truth } = stateIn(this.tom.frames);
      const quiet = wasQuiet && this.line.isQuiet && [undefined, ME, "Tom"].includes(truth.turn);
      // Each letter has been said once or is still in the box. Only a line that was refused can change their order.
      const sorted = (/** @type {string} */ text) => [...text.replaceAll(" ", "")].sort().join("");
      const kept = this.line.fairSentences.size ? sorted : (/** @type {string} */ text) => text.replaceAll(" ", "");
      const chat = drafts.map((draft) => kept(said + draft));
      const actual = { ...shown, quiet, chat, lost: LINK_NEWS.test(notice) };
      const expected = { ...truth, quiet: true, chat: [kept(this.#typed)], lost: false };
      if (isDeepStrictEqual(actual, expected) || Date.now() > deadline) return assert.deepEqual(actual, expected);
    }
  }

  /** A raw touch, which lands on whatever is there by then. @type {(selector: string, times?: number) => Promise} */
  async tap(selector, times = 1) {
    await settled(this.page);
    const { label, x, y } = await this.page.evaluate(aim, { selector, lot: this.#lot() });
    this.steps.push(`tap ${times} × "${label}"`);
    // A line whose answer is lost is both said and given back, as the page cannot know.
    if (label === "Send" && this.line.losing) return;
    // On a slow machine a second tap is one of its own, and could agree to the question that the first has opened.
    const taps = /^(Leave|Remove Tom|Report Tom)/.test(label) ? 1 : times;
    for (let tap = 0; tap < taps; tap++) await this.page.touchscreen.tap(x, y);
  }

  /** Brings the game on, whoever has to. */
  async play() {
    if (this.state.turn === "Tom") return this.#unasked("Tom moves", () => this.tom.ask("dice"));
    const onward = ".lit, .throw:enabled, .move, [aria-label=Close], footer [aria-keyshortcuts=R]";
    await this.tap(onward, this.#pick([1, 2]));
  }

  async #type() {
    // These are also the keys that move, claim and start a game.
    const text = this.#pick(["r z", "1 x", " t2", "zr"]);
    const sends = this.#lot() < 0.4;
    this.steps.push(`${sends ? "Enter, and " : ""}type "${text}"`);
    const { page } = this;
    const box = page.locator("dialog[open] input[name=chat], body:not(:has(dialog[open])) .waiting input[name=chat]");
    if (!(await box.count()) && (await page.locator("dialog[open]").count())) await press(page, "Close");
    if (!(await box.count())) await press(page, "Chat");
    await box.press("End");
    // Sending comes first, so that the steps after this one have a draft to lose.
    if (sends) await page.keyboard.press("Enter");
    await page.keyboard.type(text);
    this.#typed += text;
  }

  /** What the player has not asked for must leave them in the chat's box.
   * @type {(step: string, happen: () => Promise<void>) => Promise<void>} */
  async #unasked(step, happen) {
    this.steps.push(step);
    const isTyping = () => this.page.evaluate(() => document.activeElement.matches("input[name=chat]"));
    const wasTyping = await isTyping();
    await happen();
    await this.agree();
    if (wasTyping) assert(await isTyping(), "The chat's box has lost the focus.");
  }

  async #tapIntoCut() {
    await settled(this.page);
    this.line.losing = this.#pick(["up", "down"]);
    this.steps.push(`lose all that goes ${this.line.losing}`);
    await this.tap(".throw:enabled, .pile:not([data-empty]), .bots button:enabled, footer [aria-keyshortcuts=R]");
    this.steps.push("cut");
    await this.line.cut();
  }

  async #reload() {
    // An empty box would survive anything.
    if (!(await this.page.locator("input[name=chat]").first().inputValue())) {
      await this.#type();
      await this.agree();
    }
    this.steps.push("reload");
    await this.page.reload();
  }

  step() {
    const claim = `claim#${this.#pick(ITEMS)}`;
    /** @type {[number, () => Promise<void>][]} */
    const weighted = [
      [6, () => this.play()],
      [4, () => this.tap("button:enabled", this.#pick([1, 2]))],
      [2, () => this.tap(".pile:not([data-empty]), [aria-label=Close]", this.#pick([1, 2]))],
      [2, () => this.#type()],
      [1, () => this.#unasked(`Tom sends ${claim}`, () => this.tom.ask(claim))],
      [1, () => this.#unasked("cut", () => this.line.cut())],
      [2, () => this.#tapIntoCut()],
      [2, () => this.#reload()],
    ];
    // They are dealt like cards, so that no seed goes without a kind.
    if (!this.#deck.length) this.#deck = weighted.flatMap(([weight], kind) => Array(weight).fill(kind));
    const [kind] = this.#deck.splice(Math.floor(this.#lot() * this.#deck.length), 1);
    return weighted[kind][1]();
  }
}

scenario(`the screen agrees with the server after each random step (seed ${SEED})`, { board: BOARD }, async (rig) => {
  const page = await (await rig.device()).newPage();
  const line = new Line();
  await page.routeWebSocket(/play$/, (socket) => line.connect(socket));
  await page.addInitScript(noteTapsOnReview);
  await page.goto(rig.url());
  await page.getByLabel("Your name").fill(ME);
  for (const name of ["Create a room", "Create the room", "Add a bot: normal"]) await press(page, name);
  const tom = rig.tcp("Tom");
  await tom.ask(`join#${await page.locator(".code").innerText()}`);

  const evening = new Evening(page, line, tom);
  try {
    await evening.agree();
    for (let step = 0; step < STEPS; step++) {
      await evening.step();
      await evening.agree();
    }
    // Whatever the seed, a whole game and its result get compared.
    while (!tom.all("over").length) {
      await evening.play();
      await evening.agree();
    }
  } catch (error) {
    const heard = tom.frames.filter(([word]) => word !== "pong").slice(-30).map((frame) => frame.join("#"));
    console.error([`LOOTRACE_SEED=${SEED}`, ...evening.steps, "Tom last heard:", ...heard].join("\n"));
    throw error;
  }
});
