//! The files of the browser's page, built into the binary.

macro_rules! page_files {
    ($($name:literal),* $(,)?) => {
        &[$(($name, include_str!(concat!("page/", $name)))),*]
    };
}

/// Each file's name under `page/`, and its text. A test checks that none is left out.
pub const PAGE_FILES: &[(&str, &str)] = page_files![
    "attention.js",
    "banner.js",
    "base.css",
    "board.js",
    "chat.js",
    "commentary.js",
    "connection.js",
    "create.js",
    "dom.js",
    "effects.js",
    "fairness.js",
    "game.js",
    "help.js",
    "home.js",
    "icon.svg",
    "identity.js",
    "index.html",
    "invite.js",
    "keys.js",
    "lists.js",
    "loot.js",
    "main.js",
    "menu.js",
    "moves.js",
    "navigation.js",
    "offer.js",
    "players.js",
    "replay.js",
    "result.js",
    "room.css",
    "screens.js",
    "session.js",
    "share.js",
    "sheet.js",
    "standings.js",
    "state.js",
    "storage.js",
    "table.js",
    "waiting.js",
    "words.js",
    "you.js",
];
