// Following a redirect to another server behind the same address, unseen by the player.

import { forgetConnection } from "./actions.js";
import { situation, tell } from "./model.js";

/** Well above the time that a room takes to reach another server. */
const FOLLOW_MS = 30000;

/** `request` is the one that was redirected. @type {(m: Model, server: string, request?: ServerRequest) => void} */
export function noteRedirect(m, server, request) {
  m.redirect = { until: m.now + FOLLOW_MS, tries: 0, sentence: "", ...m.redirect, server };
  if (request?.kind === "name") m.insisting = !request.frames[0].endsWith("#resume");
  // Its first half is done.
  if (request?.frames[0] === "leave" && !m.room) {
    Object.assign(request, { frames: request.frames.slice(1), when: situation(m, request.kind) });
  }
}

/** The requests that have no answer are sent again, as after any loss. @type {(m: Model, to: Redirect) => void} */
export function followRedirect(m, to) {
  forgetConnection(m);
  if (m.link === "online") m.link = "dialling";
  if (m.now < to.until) return void m.effects.push({ kind: "dial", server: to.server, failures: to.tries++ });
  // Any server's lobby will do.
  m.redirect = m.invitation = undefined;
  m.requests = [];
  if (!m.room) m.kept.place = undefined;
  tell(m, to.sentence);
  m.effects.push({ kind: "dial" });
}
