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
    name     TEXT NOT NULL,
    gold     INTEGER NOT NULL,
    wins     INTEGER NOT NULL,
    games    INTEGER NOT NULL,
    details  BLOB NOT NULL
) STRICT;

CREATE INDEX standings ON players (gold DESC, wins DESC) WHERE games > 0;

-- Private rooms that were between games when the server stopped, and when that was.
CREATE TABLE waiting_rooms (
    stored INTEGER NOT NULL,
    room   BLOB NOT NULL
) STRICT;
