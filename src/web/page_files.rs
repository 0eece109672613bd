//! The files of the browser's page, built into the binary.

macro_rules! page_files {
    ($include:ident: $($name:literal),* $(,)?) => {
        &[$(($name, $include!(concat!("page/", $name)))),*]
    };
}

/// For chats and home screens, so no screen waits for them. `npm run invitation` redraws them.
pub const PICTURES: &[(&str, &[u8])] = page_files![include_bytes:
    "pictures/icon-192.png",
    "pictures/icon-512.png",
    "pictures/preview.png",
];

/// Each file's name under `page/`, and its text. A test checks that none is left out.
pub const PAGE_FILES: &[(&str, &str)] = page_files![include_str:
    "base.css",
    "icon.svg",
    "index.html",
    "main.js",
    "manifest.json",
    "model/actions.js",
    "model/daily.js",
    "model/fairness.js",
    "model/game.js",
    "model/input.js",
    "model/language.js",
    "model/model.js",
    "model/people.js",
    "model/redirect.js",
    "model/replay.js",
    "model/requests.js",
    "model/review.js",
    "model/room.js",
    "model/session.js",
    "model/update.js",
    "model/words.js",
    "net/connection.js",
    "net/storage.js",
    "old-browser.js",
    "rest.js",
    "room.css",
    "screens/board.js",
    "screens/daily.js",
    "screens/help.js",
    "screens/home.js",
    "screens/language.js",
    "screens/lobby.js",
    "screens/loot.js",
    "screens/moves.js",
    "screens/options.js",
    "screens/people.js",
    "screens/players.js",
    "screens/replay.js",
    "screens/result.js",
    "screens/review.js",
    "screens/room.js",
    "screens/table.js",
    "screens/waiting.js",
    "screens/you.js",
    "ui/attention.js",
    "ui/dom.js",
    "ui/effects.js",
    "ui/keys.js",
    "ui/navigation.js",
    "ui/share.js",
    "ui/sheet.js",
    "ui/sounds.js",
    "ui/taps.js",
    "vendor/fluent-bundle.js",
    "vendor/sha256.js",
];
