// The page's model and the shape of its files, without a browser.

import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { mkdtempSync, readFileSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, posix } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { parse } from "acorn";
import { bagWeight, playerNamed } from "../../src/web/page/model/game.js";
import { clip, codeIn } from "../../src/web/page/model/input.js";
import { useLanguage } from "../../src/web/page/model/language.js";
import { newModel } from "../../src/web/page/model/model.js";
import { request } from "../../src/web/page/model/requests.js";
import { loseConnection } from "../../src/web/page/model/session.js";
import { afterChange, hear } from "../../src/web/page/model/update.js";

const BINARY = process.env.LOOTRACE_BIN ?? fileURLToPath(new URL("../../target/debug/lootrace", import.meta.url));
const PAGE = fileURLToPath(new URL("../../src/web/page", import.meta.url));
const GAMES = 20;
const KEY = "0123456789abcdef".repeat(2);

useLanguage("en", readFileSync(join(PAGE, "../../language/en.ftl"), "utf8"));

const framesIn = (/** @type {string} */ text) => text.trim().split("\n").map((line) => line.split("#"));

/** A game's transcript, and each question to a bot, which shows the game as Rust has it at that moment. */
async function arenaGame(/** @type {number} */ number) {
  const folder = mkdtempSync(join(tmpdir(), "lootrace-model-"));
  try {
    const words = `arena random hard easy --players 3 --seed 1 --only ${number} --save`.split(" ");
    const { stdout } = await promisify(execFile)(BINARY, [...words, folder]);
    const questions = [...stdout.matchAll(/^(ask#.*?)\nend#ask\n\S+ answers (\w+)/gms)]
      .map(([, lines, answer]) => ({ lines: framesIn(lines), passed: answer === "pass" }));
    return { questions, transcript: framesIn(readFileSync(join(folder, `${number}.txt`), "utf8")) };
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** @type {(model: Model, frames: Frame[]) => Model} */
const afterFrames = (model, frames) => afterChange(model, (m) => frames.forEach((frame) => hear(m, frame)), model.now);

/** The model of a page that has come back to the seat of the player called "hard". */
function seated() {
  const start = { now: 0, saved: { name: "hard", key: KEY }, device: "1", ownUrl: "http://x.test/", insisting: true };
  const greeted = afterFrames(newModel(start, "hard"), [["hello", "1"]]);
  return afterFrames(greeted, framesIn(`welcome#hard#${KEY}\nroom#64HGXQ#player#8\nend#room\npong`));
}

/** The ids of the drops that the page offers to a player. @type {(game: Game, name: string) => string[]} */
function claimable(game, name) {
  const player = playerNamed(game, name);
  const fits = (/** @type {Drop} */ drop) => !drop.owner && bagWeight(game, player) + drop.weight <= game.capacity;
  return player.hasGrabbed ? [] : [...game.drops.values()].filter(fits).map(({ id }) => id).sort();
}

/** @type {(game: Game, question: Frame[], where: string) => void} */
function assertSameState(game, [[, kind, asked], ...lines], where) {
  const all = (/** @type {string} */ wanted) => lines.filter(([word]) => word === wanted);
  const ours = game.players.map(({ name, square, resting, bag }) =>
    [name, square, resting, [...bag].map((stack) => stack.join(":")).sort()]);
  const rusts = all("piece").map(([, name, square, state, bag]) =>
    [name, Number(square), state === "resting", bag.split(",").filter(Boolean).sort()]);
  assert.deepEqual({ where, pieces: ours }, { where, pieces: rusts });
  if (kind !== "claim") return;
  const drops = all("drop").map(([, id]) => id).sort();
  assert.deepEqual({ where, drops: claimable(game, asked) }, { where, drops });
}

test("the model and the server's rules make the same of the same games", async () => {
  const words = new Set();
  for (let number = 1; number <= GAMES; number++) {
    const { questions, transcript } = await arenaGame(number);
    let model = seated();
    /** Those who have let their chance go since the latest move. */
    const passers = new Set();
    for (const [index, frame] of transcript.entries()) {
      const [word] = frame;
      const game = model.room.game;
      const where = `game ${number}, before line ${index + 1}: ${frame.join("#")}`;
      if (word === "moved" || word === "claimed") {
        // A pass leaves nothing in the transcript. Every other answer is its next move or claim.
        for (let passed = true; passed;) {
          const question = questions.shift();
          const [, kind, asked] = question.lines[0];
          assertSameState(game, question.lines, where);
          ({ passed } = question);
          if (passed) passers.add(asked);
          else assert.deepEqual([kind, asked], word === "moved" ? ["move", frame[1]] : ["claim", frame[2]], where);
        }
      }
      if (word === "moved") {
        // Everyone who may claim is asked before the next move, so the page must offer nothing to the others.
        const unasked = game.players.filter(({ name }) => !passers.has(name) && claimable(game, name).length);
        assert.deepEqual(unasked.map(({ name }) => name), [], where);
        passers.clear();
      }
      if (word === "result") {
        const { square, bag } = playerNamed(game, frame[1]);
        const haul = [...bag].reduce((sum, [item, count]) => sum + count * game.units.get(item).value, 0);
        assert.deepEqual([square, haul], frame.slice(2, 4).map(Number), where);
      }
      words.add(word);
      model = afterFrames(model, [frame]);
    }
    assert.deepEqual(questions, []);
    assert(model.room.game.over);
  }
  // Agreement says nothing about an event that never came.
  assert.deepEqual(["rested", "caught", "stunned", "blocked", "result"].filter((word) => !words.has(word)), []);
});

test("whoever comes, speaks and goes within one message is remembered, through a silent crowd", () => {
  const visit = (/** @type {string} */ tag, /** @type {string} */ line) =>
    framesIn(`joined#Vic#person#${tag}\n${line}left#Vic#chose`);
  let model = afterFrames(seated(), visit("0a1b", "said#Vic#rude words\n"));
  for (let tag = 0; tag < 100; tag++) model = afterFrames(model, visit(String(tag), ""));
  assert.equal(model.kept.met.length, 32);
  assert.deepEqual(model.kept.met.filter(({ said }) => said).map(({ speaker }) => speaker), ["0a1b"]);
});

test("a change leaves the model that it was given as it was", async () => {
  const { transcript } = await arenaGame(1);
  /** @type {Change[]} */
  const changes = [
    ...transcript.map((frame) => (m) => hear(m, frame)),
    (m) => request(m, "say", ["say#hello"], { text: "hello" }),
    (m) => hear(m, ["said", "easy", "hello"]),
    (m) => hear(m, ["error", "too_fast", "Slow down."]),
    (m) => hear(m, ["notice", "Back soon."]),
    (m) => loseConnection(m),
    (m) => hear(m, ["hello", "1"]),
    (m) => hear(m, ["left", "hard", "kicked"]),
  ];
  let model = seated();
  for (const change of changes) {
    // Freezing would not protect its Maps and Sets.
    const copy = structuredClone(model);
    const next = afterChange(model, change, model.now + 1000);
    assert.deepEqual(model, copy);
    assert.notDeepEqual({ ...next, now: 0 }, { ...model, now: 0 });
    model = next;
  }
});

test("a code is found in whatever the address bar takes", () => {
  const link = "https://games.example/race/64HGXQ";
  const endings = ["", "/", ".", "?fbclid=x", "/?fbclid=a/ABCDEF", "#top", ")."];
  for (const text of [...endings.map((end) => link + end), "64HGXQ", "64H GXQ", " 64hgxq\n", "64H-GXQ", "64H%20GXQ"]) {
    assert.equal(codeIn(text), "64HGXQ", text);
  }
  for (const text of ["", "64HGX", "64HGXQ7", "https://games.example/", `${link}7`]) {
    assert.equal(codeIn(text), "", text);
  }
});

test("a name is cut where the server stops counting", () => {
  assert.equal(clip("a".repeat(17), 16), "a".repeat(16));
  assert.equal(clip("Pia", 16), "Pia");
  // A character of two UTF-16 units is one, and is never split.
  assert.equal(clip("🎲".repeat(17), 16), "🎲".repeat(16));
  // An accent that is typed apart joins its letter, and spaces in front are dropped by the server.
  assert.equal(clip("e\u0301".repeat(17), 16), "e\u0301".repeat(16));
  assert.equal(clip(`  ${"a".repeat(17)}`, 16), `  ${"a".repeat(16)}`);
});

/** The statements at the top level of each script, by its path within the page. */
const scripts = new Map(readdirSync(PAGE, { recursive: true }).filter((path) => path.endsWith(".js")).map((path) =>
  [path, parse(readFileSync(join(PAGE, path), "utf8"), { ecmaVersion: "latest", sourceType: "module" }).body]));

/** What a script imports statically, or exports from another. @type {(path: string) => string[]} */
const importsOf = (path) =>
  scripts.get(path).filter(({ source }) => source).map(({ source }) => posix.join(posix.dirname(path), source.value));

/** All that a script needs before it runs. @type {(path: string, found?: Set<string>) => Set<string>} */
function needsOf(path, found = new Set()) {
  for (const next of importsOf(path)) if (!found.has(next)) needsOf(next, found.add(next));
  return found;
}

test("no script imports itself in a circle", () => {
  assert.deepEqual([...scripts.keys()].filter((path) => needsOf(path).has(path)), []);
});

test("each folder imports only those below it", () => {
  const allowed = { model: ["model", "vendor"], net: ["net", "model"], ui: ["ui", "net", "model"] };
  for (const [folder, below] of Object.entries(allowed)) {
    const paths = [...scripts.keys()].filter((path) => posix.dirname(path) === folder);
    assert(paths.length, `${folder} has no scripts`);
    for (const path of paths) {
      assert.deepEqual(importsOf(path).filter((next) => !below.includes(posix.dirname(next))), [], path);
    }
  }
});

test("no script has a variable at its top level", () => {
  const isVariable = (/** @type {any} */ node) => ["let", "var"].includes((node.declaration ?? node).kind);
  const own = [...scripts].filter(([path]) => !path.startsWith("vendor"));
  assert.deepEqual(own.filter(([, body]) => body.some(isVariable)).map(([path]) => path), []);
});

// One too few costs the first screen a round trip, and one too many makes it wait for what it does not need.
test("the page preloads exactly the libraries that its first screen imports", () => {
  const links = readFileSync(join(PAGE, "index.html"), "utf8").matchAll(/rel="modulepreload" href="app\/(.*?)"/g);
  const libraries = [...needsOf("main.js")].filter((path) => path.startsWith("vendor"));
  assert.deepEqual([...links].map(([, path]) => path).sort(), libraries.sort());
});

test("the modules have only the imports and exports that the bundler understands, and share no name", () => {
  const exported = [];
  for (const path of new Set(["main.js", "rest.js"].flatMap((first) => [first, ...needsOf(first)]))) {
    if (path.startsWith("vendor")) continue;
    const source = readFileSync(join(PAGE, path), "utf8");
    scripts.get(path).forEach(({ type, start, end, declaration }, index) => {
      if (!/^(Import|Export)/.test(type)) return;
      const text = source.slice(start, end);
      assert(start === 0 || source[start - 1] === "\n", `${path}: ${text}`);
      if (type === "ImportDeclaration") {
        assert(index < importsOf(path).length, `${path} has an import after its code`);
        assert.match(text, /^import \{(\s+\w+,?)+\s+\} from "\.[\w./-]+";$/, path);
      } else {
        assert.match(text, /^export (const \w+ |class \w+ |(async )?function \w+\()/, path);
        assert.equal(declaration.declarations?.length ?? 1, 1, `${path}: ${text}`);
        exported.push((declaration.declarations?.[0] ?? declaration).id.name);
      }
    });
  }
  assert(exported.length > 100);
  assert.deepEqual(exported.filter((name, index) => exported.indexOf(name) < index), []);
});
