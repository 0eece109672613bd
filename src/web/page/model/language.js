// Every word that the page shows comes from the catalogue of its language, through `t`.

import { FluentBundle, FluentResource } from "../vendor/fluent-bundle.js";

const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;

const current = { bundle: new FluentBundle("en") };

/** @type {(tag: string, catalogue: string) => void} */
export function useLanguage(tag, catalogue) {
  current.bundle = new FluentBundle(tag, { useIsolating: false });
  current.bundle.addResource(new FluentResource(catalogue));
}

export const language = () => current.bundle.locales[0];

/** A name that is written from right to left must not turn the sentence around it. */
const isolated = (/** @type {string | number} */ value) =>
  (RIGHT_TO_LEFT.test(String(value)) ? `\u2068${value}\u2069` : value);

/** A message with its places filled. Only a number picks a plural, and has its digits grouped.
 * @type {(id: string, places?: Record<string, string | number>) => string} */
export function t(id, places = {}) {
  const filled = Object.fromEntries(Object.entries(places).map(([place, value]) => [place, isolated(value)]));
  return current.bundle.formatPattern(current.bundle.getMessage(id)?.value ?? id, filled);
}

/** The same, with an element in some places.
 * @type {(id: string, places: Record<string, string | number | Tag>) => Child} */
export function rich(id, places) {
  const marked = Object.entries(places).map(([place, value]) =>
    [place, typeof value === "object" ? `\0${place}\0` : value]);
  const pieces = t(id, Object.fromEntries(marked)).split("\0");
  return pieces.map((piece, index) => (index % 2 ? /** @type {Tag} */ (places[piece]) : piece));
}

/** Whole sentences in a row. Those that do not apply are left out. */
export const sentences = (/** @type {unknown[]} */ ...all) => all.filter(Boolean).join(" ");

export const listed = (/** @type {unknown[]} */ things) => things.filter(Boolean).join(t("list-separator"));
