// A player's key and name: as they are stored, and as they travel in a link.

import { recall, remember } from "./storage.js";

/** @typedef {{key: string, name: string}} Identity The name is empty if it is not known. */

/** The keys that this browser has used before its present one, the latest first. @returns {Identity[]} */
export const earlierKeys = () =>
  recall("earlier").split("\n").filter(Boolean).map((line) => ({ key: line.slice(0, 32), name: line.slice(33) }));

/** @type {(identities: Identity[], without: string) => void} */
function storeEarlier(identities, without) {
  const kept = identities.filter(({ key }) => key && key !== without);
  remember("earlier", kept.map(({ key, name }) => `${key} ${name}`).join("\n"));
}

export const forgetKey = (/** @type {string} */ key) => storeEarlier(earlierKeys(), key);

/** The key that was there is kept, since it may be the only way to its record. */
export function rememberIdentity(/** @type {Identity} */ { key, name }) {
  storeEarlier([{ key: recall("key"), name: recall("name") }, ...earlierKeys()], key);
  remember("key", key);
  remember("name", name);
}

/** The key is in the fragment, which a browser never sends.
 * @type {(publicUrl: string, identity: Identity) => string} */
export function keyLink(publicUrl, { key, name }) {
  const isSafe = location.protocol !== "https:" || /^https:/i.test(publicUrl);
  const base = publicUrl && isSafe ? `${publicUrl}/` : new URL("./", location.href).href;
  return `${base}#key=${key}${name && `&name=${encodeURIComponent(name)}`}`;
}

/** Reads a key, or a link with one. @type {(text: string) => Identity | undefined} */
export function identityIn(text) {
  const fields = new URLSearchParams(text.slice(text.indexOf("#") + 1));
  const field = (/** @type {string} */ wanted) =>
    [...fields].find(([label]) => label.trim().toLowerCase() === wanted)?.[1].trim();
  const key = (field("key") ?? text).replace(/\s/g, "").toLowerCase();
  if (!/^[0-9a-f]{32}$/.test(key)) return undefined;
  // Anyone can write a link, and a # or a new line in its name would add to our command.
  const name = /^[^#\p{Cc}]{1,32}$/u.exec(field("name") ?? "")?.[0];
  return { key, name: name ?? earlierKeys().find((earlier) => earlier.key === key)?.name ?? "" };
}
