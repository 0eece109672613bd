// What outlasts the page. With storage blocked, nothing does, and the page works all the same.

const PREFIX = "lootrace.";
const KEY_COPY = "app/key/copy";

/** @type {<T>(attempt: () => T) => T | undefined} */
function unlessBlocked(attempt) {
  try {
    return attempt();
  } catch {
    return undefined;
  }
}

/** @type {() => Options} */
export function loadSaved() {
  const entries = unlessBlocked(() => Object.entries(localStorage)) ?? [];
  const ours = entries.filter(([name]) => name.startsWith(PREFIX));
  return Object.fromEntries(ours.map(([name, value]) => [name.slice(PREFIX.length), value]));
}

/** @type {() => Kept | undefined} */
export const loadKept = () => unlessBlocked(() => JSON.parse(sessionStorage.getItem(`${PREFIX}tab`) ?? ""));

/** Writes only what has changed, since another tab may have changed the rest.
 * @type {(m: Model, before: Model) => void} */
export function store(m, before) {
  for (const [name, value] of Object.entries(m.saved)) {
    if (value !== before.saved[name]) unlessBlocked(() => localStorage.setItem(PREFIX + name, value));
  }
  unlessBlocked(() => sessionStorage.setItem(`${PREFIX}tab`, JSON.stringify(m.kept)));
}

/** Safari deletes a site's storage after a week without a visit, but not a cookie that the server has set.
 * Sets that cookie if `fields` is given, and returns what it held. */
export async function keyCopy(fields = "") {
  if (location.protocol !== "https:") return "";
  const options = { headers: { "Lootrace-Key": fields || "get" }, signal: AbortSignal.timeout(3000) };
  return fetch(KEY_COPY, options).then((response) => (response.ok ? response.text() : ""), () => "");
}
