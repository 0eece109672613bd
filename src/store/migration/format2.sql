-- Running games: one row for each commit, with the entries of every room in it.
CREATE TABLE journal (
    id      INTEGER PRIMARY KEY,
    entries BLOB NOT NULL
) STRICT;

-- Finished games. The id is the time of the end in microseconds, raised where needed to keep it
-- going up, so rows are only ever appended and a search by date needs no index.
CREATE TABLE games (
    id      INTEGER PRIMARY KEY,
    number  INTEGER NOT NULL UNIQUE,
    summary BLOB NOT NULL,
    events  BLOB NOT NULL
) STRICT;

-- People with keys. Games name them by id, so an id is never used again.
CREATE TABLE players (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    key_hash BLOB NOT NULL UNIQUE,
    tag      TEXT NOT NULL UNIQUE,
    rating   INTEGER NOT NULL,
    gold     INTEGER NOT NULL,
    wins     INTEGER NOT NULL,
    games    INTEGER NOT NULL,
    renamed  INTEGER NOT NULL,
    details  BLOB NOT NULL
) STRICT;

-- With `games` in it, counting ranks needs no row of the table.
CREATE INDEX standings ON players (rating DESC, gold DESC, wins DESC, id, games) WHERE games > 0;
CREATE INDEX renamed_players ON players (id) WHERE renamed;

-- The names that players have used. Finished games and players refer to them by id.
CREATE TABLE names (
    id     INTEGER PRIMARY KEY,
    player INTEGER NOT NULL,
    name   BLOB NOT NULL
) STRICT;

CREATE INDEX names_of_players ON names (player);

-- The target is a tag, an address or a network.
CREATE TABLE bans (
    target  TEXT PRIMARY KEY,
    details BLOB NOT NULL
) STRICT;

-- One row: the secret from which new tags are made.
CREATE TABLE tag_secret (
    secret BLOB NOT NULL
) STRICT;

-- Private rooms that were between games when the server stopped, and when that was.
CREATE TABLE waiting_rooms (
    stored INTEGER NOT NULL,
    room   BLOB NOT NULL
) STRICT;
