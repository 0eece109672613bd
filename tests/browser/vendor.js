// Writes the page's libraries from their npm packages, so that building the game needs no Node.
// With --check, it fails if a file in the project is not that.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { buildSync } from "esbuild";

const LIBRARIES = [
  { file: "fluent-bundle.js", name: "@fluent/bundle", names: "FluentBundle, FluentResource", by: "Mozilla and others" },
  { file: "sha256.js", name: "@noble/hashes", part: "/sha2.js", names: "sha256", by: "Paul Miller" },
];

for (const { file, name, part = "", names, by } of LIBRARIES) {
  const path = `../../src/web/page/vendor/${file}`;
  const { version, license } = JSON.parse(readFileSync(`node_modules/${name}/package.json`, "utf8"));
  const [{ text }] = buildSync({
    stdin: { contents: `export { ${names} } from "${name}${part}";`, resolveDir: "." },
    banner: { js: `/*! ${name} ${version}, Copyright ${by}, ${license}. Made by "npm run vendor". */` },
    bundle: true,
    minify: true,
    format: "esm",
    target: "es2022",
    write: false,
  }).outputFiles;
  if (process.argv.includes("--check")) assert.ok(readFileSync(path, "utf8") === text, "run: npm run vendor");
  else writeFileSync(path, text);
}
