// Saving a screenshot. It needs ImageMagick.

import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";

/** A palette makes the file a third of the size. @type {(png: Buffer, file: URL, colours: number) => void} */
export function savePng(png, file, colours) {
  const flags = ["+dither", "-colors", String(colours), "-strip"];
  execFileSync("convert", ["png:-", ...flags, `png8:${fileURLToPath(file)}`], { input: png });
}
