// Writes the page's one library from its npm package, so that building the game needs no Node.
// With --check, it fails if the file in the project is not that.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { buildSync } from "esbuild";

const FILE = "../../src/web/page/vendor/fluent-bundle.js";

const { name, version, license } = JSON.parse(readFileSync("node_modules/@fluent/bundle/package.json", "utf8"));
const [{ text }] = buildSync({
  stdin: { contents: `export { FluentBundle, FluentResource } from "${name}";`, resolveDir: "." },
  banner: { js: `/*! ${name} ${version}, Copyright Mozilla and others, ${license}. Made by "npm run vendor". */` },
  bundle: true,
  minify: true,
  format: "esm",
  target: "es2022",
  write: false,
}).outputFiles;

if (process.argv.includes("--check")) assert.ok(readFileSync(FILE, "utf8") === text, "run: npm run vendor");
else writeFileSync(FILE, text);
