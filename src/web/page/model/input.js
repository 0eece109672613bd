// Reading what people type, paste and open, and the links that they pass on.

const LONGEST_QR_TEXT = 200;

/** The room code in a code or a link, or nothing. */
export function codeIn(/** @type {string} */ text) {
  const path = text.replace(/[?#].*/s, "").replace(/\s|%20/g, "").replace(/[^\p{L}\p{N}]+$/u, "");
  return /(?:^\W*|\/)([a-z0-9]{3})-?([a-z0-9]{3})$/i.exec(path)?.slice(1).join("").toUpperCase() ?? "";
}

/** Cuts a text where the server would refuse it. It does not count joiners, or spaces in front.
 * @type {(text: string, limit: number) => string} */
export function clip(text, limit) {
  const length = (/** @type {string} */ part) => [...part.replace(/\p{DI}/gu, "").trimStart().normalize()].length;
  const characters = [...text].slice(0, 4 * limit);
  while (length(characters.join("")) > limit) characters.pop();
  return characters.join("");
}

/** The keys that this browser has used before its present one, the latest first. @type {(m: Model) => Identity[]} */
export const earlierKeys = (m) =>
  (m.saved.earlier ?? "").split("\n").filter(Boolean).map((line) => ({ key: line.slice(0, 32), name: line.slice(33) }));

/** @type {(m: Model, identities: Identity[], without: string) => void} */
export function saveEarlierKeys(m, identities, without) {
  const kept = identities.filter(({ key }) => key && key !== without);
  m.saved.earlier = kept.map(({ key, name }) => `${key} ${name}`).join("\n");
}

/** Reads a key, or a link with one. @type {(m: Model, text: string) => Identity | undefined} */
export function identityIn(m, text) {
  const fields = new URLSearchParams(text.slice(text.indexOf("#") + 1));
  const field = (/** @type {string} */ wanted) =>
    [...fields].find(([label]) => label.trim().toLowerCase() === wanted)?.[1].trim();
  const key = (field("key") ?? text).replace(/\s/g, "").toLowerCase();
  if (!/^[0-9a-f]{32}$/.test(key)) return undefined;
  // Anyone can write a link, and a # or a new line in its name would add to our command.
  const name = /^[^#\p{Cc}]{1,32}$/u.exec(field("name") ?? "")?.[0];
  return { key, name: name ?? earlierKeys(m).find((earlier) => earlier.key === key)?.name ?? "" };
}

/** @type {(identity: Identity) => string} */
export const keyFields = ({ key, name }) => `key=${key}${name && `&name=${encodeURIComponent(name)}`}`;

/** The key is in the fragment, which a browser never sends. @type {(m: Model, name?: string) => string} */
export function keyLink(m, name = m.me) {
  const isSafe = !m.ownUrl.startsWith("https:") || /^https:/i.test(m.publicUrl);
  return `${m.publicUrl && isSafe ? `${m.publicUrl}/` : m.ownUrl}#${keyFields({ key: m.key, name })}`;
}

export const roomLink = (/** @type {Model} */ m) => `${m.publicUrl ? `${m.publicUrl}/` : m.ownUrl}${m.room?.code}`;

/** The link that is on show as a QR code. In a key's, a long name may not fit, and the key matters more. */
export function qrLink(/** @type {Model} */ m) {
  const showsKey = m.key && m.kept.sheet?.subject === "key shown";
  const links = showsKey ? [keyLink(m), keyLink(m, "")] : m.room ? [roomLink(m)] : [];
  return links.find((link) => link.length <= LONGEST_QR_TEXT);
}
