// Talking to the server: saying who we are, getting into a room, and getting back after a loss.

import { Connection, addressRefusal } from "./connection.js";
import { h } from "./dom.js";
import { rememberIdentity } from "./identity.js";
import { changed, fold, isMyTurn, isPlaying, showSheet, state, tell } from "./state.js";
import { chosenLevel, chosenMode, recall } from "./storage.js";

/**
 * @import { Identity } from "./identity.js"
 * @import { Room } from "./state.js"
 */

const NAME_TAKEN = "Someone in that room has your name. Change yours, and try again.";
/** Lets the server tell this tab from others with the same key. */
const DEVICE = crypto.getRandomValues(new Uint32Array(1))[0];
/** Why we are out of a room, by the reason in `left`. */
const REMOVALS = new Map([
  ["kicked", "You were removed from the room. Start or join another game."],
  ["absent", "You lost your seat, because you were away. You can join again."],
  ["closed", "The room has closed. Start or join another game."],
]);

/** @type {((frame: string[]) => void)[]} */
const listeners = [];
/** Commands that wait for the server to accept our name. @type {string[]} */
let waiting = [];
let named = false;
/** Whether the next connection is one that the player did not ask for. It gives way to another device. */
let resuming = false;
/** The code of the room that we are trying to enter. */
let entering = "";
/** The key that we are changing to. Nothing is stored until the server has welcomed it. */
let switching = /** @type {Identity | undefined} */ (undefined);

export const connection = new Connection(hear, async (wasOpen) => {
  state.link = "lost";
  named = false;
  changed();
  const refusal = wasOpen ? "" : await addressRefusal();
  if (refusal && state.link === "lost") stop("banned", refusal);
});

export function redial() {
  state.link = "dialling";
  named = resuming = false;
  connection.dial();
  changed();
}

/** @type {(link: "replaced" | "banned", sentence: string) => void} */
function stop(link, sentence) {
  connection.stop();
  named = false;
  switching = undefined;
  waiting = [];
  state.link = link;
  state.farewell = sentence;
  if (link === "banned") state.room = undefined;
  showSheet();
}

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
  if (!send("leave")) {
    const body = () => h("p", {}, "Leaving needs the server. Try again when it is back, or close this tab.");
    return showSheet({ title: "You have not left", body });
  }
  connection.settle(then);
  showSheet();
}

/** Becomes another player. The caller has left any room. */
export function useKey(/** @type {Identity} */ { key, name }) {
  switching = { key, name: name || state.typedName.trim().replaceAll("#", "") || state.me };
  waiting = [];
  state.room = undefined;
  showSheet();
  redial();
}

const ownKey = () => state.key || recall("key");

function introduce(/** @type {string} */ name, key = ownKey(), resume = false) {
  const before = state.room;
  named = false;
  state.link = before ? "lost" : "dialling";
  connection.send(`name#${name}#${key}#${DEVICE}${resume ? "#resume" : ""}`);
  // Only the end of the answer shows whether the key still holds a seat.
  connection.settle(() => {
    // A link's bad name should not cost the player its key.
    const ownName = state.me || state.typedName.trim();
    if (switching && !named && name !== ownName) return introduce(ownName, key);
    const news = named && newsOfName(name);
    switching = undefined;
    arrive(before);
    // Entering a room clears what was told, so this comes after it.
    if (news) connection.settle(() => tell(news));
  });
}

/** What the player should know of the name that they got, having asked for `asked`. */
function newsOfName(/** @type {string} */ asked) {
  if (switching) return `You now play as ${state.me}, with that key.`;
  // The server tidies a name, and that is no refusal.
  const plain = (/** @type {string} */ name) => name.replace(/[\s\p{DI}]/gu, "").normalize();
  if (plain(asked) === plain(state.me)) return "";
  if (state.room) return `Your name is ${state.me}. It cannot change while you have a seat.`;
  return `Your name is ${state.me}. The operator has set it, so you cannot change it.`;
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
  const { room: before, me: oldName } = state;
  fold(frame);
  const { room } = state;
  if (word === "hello") {
    if (switching) introduce(switching.name, switching.key);
    else if (waiting.length && !room) introduce(state.typedName.trim());
    else if (state.me && ownKey()) introduce(state.me, ownKey(), resuming);
    else state.link = "online";
  } else if (word === "welcome") {
    if (named && state.me !== oldName) tell(`The operator has changed your name to ${state.me}.`);
    named = resuming = true;
    rememberIdentity({ key: state.key, name: state.me });
  } else if (word === "casual" && room?.game) {
    tell(room.game.whyCasual);
  } else if (word === "error") {
    refuse(fields[0], fields.slice(1).join("#"));
  } else if (word === "room" && before?.code !== room?.code) {
    showSheet();
    if (before) tell("You were waiting alone, so you were moved to a room with other players.");
  } else if (word === "end" && fields[0] === "room" && room) {
    enter(room);
  } else if (before && !room) {
    showSheet();
    // A room that closes takes its result off the screen.
    const whyCasual = fields[1] === "closed" && before.game?.whyCasual;
    tell([whyCasual, REMOVALS.get(fields[1])].filter(Boolean).join(" "));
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

/** @type {(error: string, sentence: string) => void} */
function refuse(error, sentence) {
  const code = entering;
  entering = "";
  if (error === "shutdown") return;
  if (error === "timeout") {
    // The server hangs up on a page that has sent no name, but reading the rules is no fault.
    return redial();
  }
  if (error === "in_progress" && code) return watch(code, true);
  // Dialling again would take the seat back, and the two tabs would never stop. Nor would it lift a ban.
  if (error === "replaced" || error === "banned") return stop(error, sentence);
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
