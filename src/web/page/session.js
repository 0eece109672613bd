// Talking to the server: saying who we are, getting into a room, and getting back after a loss.

import { Connection } from "./connection.js";
import { h } from "./dom.js";
import { changed, fold, isMe, isMyTurn, isPlaying, memberNamed, showSheet, state, tell } from "./state.js";
import { chosenLevel, chosenMode, recall, remember } from "./storage.js";

/** @import { Room } from "./state.js" */

const NAME_TAKEN = "Someone in that room has your name. Change yours, and try again.";

/** @type {((frame: string[]) => void)[]} */
const listeners = [];
/** Commands that wait for the server to accept our name. @type {string[]} */
let waiting = [];
let named = false;
let leaving = false;
/** The code of the room that we are trying to enter. */
let entering = "";

export const connection = new Connection(hear, () => {
  state.link = "lost";
  named = leaving = false;
  changed();
});

/** Calls `listener` with each frame, once it is folded into the state. */
export const onFrame = (/** @type {(frame: string[]) => void} */ listener) =>
  void listeners.push(listener);

/** Sends now or never, since a late move or claim is worse than none. */
export const send = (/** @type {string[]} */ ...frames) =>
  state.link === "online" && connection.send(...frames);

/** Sends as soon as the server knows us by the name that is typed. */
export function request(/** @type {string[]} */ ...frames) {
  const name = state.room ? state.me : state.typedName.trim();
  if (!name || name.includes("#")) {
    showSheet();
    return tell("Type a name of 1 to 16 characters, without # or a comma.");
  }
  tell("");
  if (named && name === state.me && send(...frames)) return;
  waiting = frames;
  if (state.link === "online") introduce(name);
}

export function playBots() {
  const bot = `bot#${chosenLevel()}`;
  request(`create#mode=${chosenMode()}#turn=0`, bot, bot, "open");
}

export const quickMatch = (mode = chosenMode()) => request(`join#mode=${mode}`);

export function join(/** @type {string} */ code) {
  entering = code;
  request(`join#${code}`);
}

export function watch(/** @type {string} */ code, next = false) {
  entering = code;
  state.wantsSeat = next;
  request(next ? `watch#${code}#next` : `watch#${code}`);
}

/** Leaves the room, and calls back when we are out. */
export function leave(then = () => {}) {
  leaving = send("leave");
  if (!leaving) {
    const body = () => h("p", {}, "Leaving needs the server. Try again when it is back, or close this tab.");
    return showSheet({ title: "You have not left", body });
  }
  connection.settle(then);
  showSheet();
}

function introduce(/** @type {string} */ name) {
  const before = state.room;
  const key = recall("key");
  named = false;
  state.link = before ? "lost" : "dialling";
  connection.send(key ? `name#${name}#${key}` : `name#${name}`);
  // Only the end of the answer shows whether the key still holds a seat.
  connection.settle(() => arrive(before));
}

function arrive(/** @type {Room | undefined} */ before) {
  const frames = waiting;
  waiting = [];
  state.link = "online";
  if (state.room === before) state.room = undefined;
  changed();
  if (!named) return;
  if (state.room) return keepSeatOrInvitation(state.room);
  if (before?.watching) return watch(before.code, state.wantsSeat);
  if (before) {
    showSheet();
    return tell("You are connected again, but your seat is gone. Start or join another game.");
  }
  if (frames.length) send(...frames);
}

/** A seat in a waiting room is nothing to lose, but a running game is. */
function keepSeatOrInvitation(/** @type {Room} */ room) {
  if (!state.invitation) return;
  if (!isPlaying(room)) return leave();
  state.invitation = "";
  tell("You are back in your unfinished game. Leave it to go to another room.");
}

function hear(/** @type {string[]} */ frame) {
  const [word, ...fields] = frame;
  const before = state.room;
  const wasAway = before && memberNamed(before, state.me)?.away;
  fold(frame);
  const { room } = state;
  if (word === "hello") {
    if (waiting.length && !room) introduce(state.typedName.trim());
    else if (state.me && recall("key")) introduce(state.me);
    else state.link = "online";
  } else if (word === "welcome") {
    named = true;
    remember("name", fields[0]);
    remember("key", fields[1]);
  } else if (word === "error") {
    refuse(fields[0], fields.slice(1).join("#"));
  } else if (word === "room" && !before) {
    showSheet();
  } else if (word === "end" && fields[0] === "room" && room) {
    enter(room);
  } else if (before && !room) {
    showSheet();
    if (!leaving) tell(removal(fields[0], Boolean(wasAway)));
    leaving = false;
  }
  const changesMoves = ["turn", "bag", "resigned"].includes(word) || fields[0] === "bad_move";
  if (changesMoves && room?.game?.tactics && isMyTurn()) connection.send("moves");
  for (const listener of listeners) listener(frame);
  changed();
}

function enter(/** @type {Room} */ room) {
  // A taken name is refused now, while it is easy to change, and not when the game ends.
  const hasTwin = room.members.some(({ name }) => name.toLowerCase() === state.me.toLowerCase());
  if (room.watching && state.wantsSeat && hasTwin) return leave(() => tell(NAME_TAKEN));
  if (entering || state.invitation === room.code) state.invitation = "";
  entering = "";
  connection.send("rules");
}

/** @type {(name: string, wasAway: boolean) => string} */
function removal(name, wasAway) {
  if (!isMe(name)) return "The room has closed. Start or join another game.";
  if (wasAway) return "You lost your seat, because you were away too long. You can join again.";
  return "The host removed you from the room. Start or join another game.";
}

/** @type {(error: string, sentence: string) => void} */
function refuse(error, sentence) {
  const code = entering;
  entering = "";
  if (error === "shutdown") return;
  if (error === "timeout") {
    // The server hangs up on a page that has sent no name, but reading the rules is no fault.
    state.link = "dialling";
    return connection.dial();
  }
  if (error === "in_progress" && code) return watch(code, true);
  if (error === "replaced") {
    // Dialling again would take the seat back, and the two tabs would never stop.
    connection.stop();
    named = false;
    state.link = "replaced";
    return showSheet();
  }
  if (["bad_name", "name_taken", "room_full"].includes(error)) {
    showSheet();
    state.wantsSeat = false;
    if (!state.room) state.invitation ||= code;
  }
  if (error === "name_taken") return tell(NAME_TAKEN);
  if (error === "room_full") return tell("That room is full. You can watch, or start your own.");
  if (error === "not_found" && code) {
    state.invitation = "";
    return tell(`There is no room ${code}. Check the code, or ask for a new link.`);
  }
  tell(sentence.charAt(0).toUpperCase() + sentence.slice(1).replace(/[^.!?]$/, "$&."));
}
