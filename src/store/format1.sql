PRAGMA application_id = 1280266068;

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
    ended   INTEGER NOT NULL,
    summary BLOB NOT NULL,
    story   BLOB NOT NULL
) STRICT;

-- People with keys. Their games form a chain from last_game back through each game's summary,
-- which costs a commit no page of an index.
CREATE TABLE players (
    id        INTEGER PRIMARY KEY,
    key_hash  BLOB NOT NULL UNIQUE,
    name      TEXT NOT NULL,
    last_game INTEGER NOT NULL,
    gold      INTEGER NOT NULL DEFAULT 0,
    wins      INTEGER NOT NULL DEFAULT 0,
    games     INTEGER NOT NULL DEFAULT 0,
    coin      INTEGER NOT NULL DEFAULT 0,
    pearl     INTEGER NOT NULL DEFAULT 0,
    lantern   INTEGER NOT NULL DEFAULT 0,
    sword     INTEGER NOT NULL DEFAULT 0,
    shield    INTEGER NOT NULL DEFAULT 0,
    crown     INTEGER NOT NULL DEFAULT 0,
    anvil     INTEGER NOT NULL DEFAULT 0
) STRICT;

CREATE INDEX standings ON players (gold DESC, wins DESC) WHERE games > 0;
