// The people whom the player has met lately, and can mute or report.

import { t } from "./language.js";
import { tell } from "./model.js";
import { request } from "./requests.js";

/** As long as the server takes a report after two people have parted. */
const REMEMBER_MS = 10 * 60000;
const PEOPLE_KEPT = 32;

/** A tag outlasts a name, but a classic client has none. */
export const speakerOf = (/** @type {Member} */ { name, tag }) => tag || name;

/** @type {(m: Model, speaker?: string) => Acquaintance | undefined} */
export const acquaintance = (m, speaker) => m.kept.met.find((one) => one.speaker === speaker);

/** A seated player has joined, or has said something. @type {(m: Model, member: Member, said?: string) => void} */
export function meet(m, member, said) {
  const { met } = m.kept;
  const known = acquaintance(m, speakerOf(member));
  if (known) return void Object.assign(known, { name: member.name, said: said ?? known.said, until: undefined });
  // A crowd that comes and goes in silence pushes out nobody who has spoken.
  const spare = met.find((one) => one.until && !one.said) ?? met.find((one) => one.until) ?? met[0];
  if (met.length === PEOPLE_KEPT) met.splice(met.indexOf(spare), 1);
  met.push({ speaker: speakerOf(member), name: member.name, said });
}

/** Starts the clock for those who are no longer here, and forgets those whose time is up. */
export function followPeople(/** @type {Model} */ m) {
  const present = (m.arriving ?? m.room)?.members.map(speakerOf) ?? [];
  for (const one of m.kept.met) if (!present.includes(one.speaker)) one.until ??= m.now + REMEMBER_MS;
  m.kept.met = m.kept.met.filter(({ until }) => !until || until > m.now);
}

const mutedSpeakers = (/** @type {Model} */ m) => (m.saved.muted ?? "").split(",").filter(Boolean);

/** @type {(m: Model, speaker: string) => boolean} */
export const isMuted = (m, speaker) => mutedSpeakers(m).includes(speaker);

/** @type {(m: Model, speaker: string, muted: boolean) => void} */
export function setMuted(m, speaker, muted) {
  const others = mutedSpeakers(m).filter((one) => one !== speaker);
  m.saved.muted = String(muted ? [...others, speaker] : others);
}

/** The mute does not wait for the server. @type {(m: Model, speaker: string) => void} */
export function report(m, speaker) {
  setMuted(m, speaker, true);
  // It is sent under the name that the player has, whatever is in the field for a new one.
  request(m, "report", [`report#${speaker}`], { text: speaker, name: m.me });
}

/** The server has stored a report. @type {(m: Model, speaker: string | undefined, name: string) => void} */
export function thank(m, speaker, name) {
  const person = acquaintance(m, speaker);
  if (person) person.reported = true;
  tell(m, t("report-stored", { name: person?.name ?? name }));
}
