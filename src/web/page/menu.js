// What a player can reach from anywhere in a room.

import { openChat } from "./chat.js";
import { button, h } from "./dom.js";
import { openHelp } from "./help.js";
import { invitation } from "./invite.js";
import { askToLeave } from "./navigation.js";
import { leave, watch } from "./session.js";
import { iconButton } from "./sheet.js";
import { openStandings } from "./standings.js";
import { showSheet, state } from "./state.js";
import { describeRules } from "./words.js";

/** @import { Room } from "./state.js" */

export const seatButton = (/** @type {Room} */ room) =>
  room.watching && !state.wantsSeat && button("Ask for a seat", () => leave(() => watch(room.code, true)));

function openMenu(/** @type {Room} */ room) {
  const body = () => [
    room.rules && h("p", {}, describeRules(room.rules)),
    seatButton(room),
    button("Invite a friend", () => showSheet({ title: "Invite a friend", body: () => invitation(room) })),
    button("Chat and mute", openChat),
    button("Standings", openStandings),
    button("Leave the room", askToLeave),
  ];
  showSheet({ title: `Room ${room.code}`, body });
}

export const roomButtons = (/** @type {Room} */ room) => [
  button("?", openHelp, { "aria-label": "How to play", "aria-keyshortcuts": "?", "data-icon": true }),
  iconButton("menu", "Menu", () => openMenu(room)),
];
