-- Every room and its latest game: one row for each commit, with the entries of all rooms in it.
CREATE TABLE IF NOT EXISTS journal (
    id      INTEGER PRIMARY KEY,
    entries BLOB NOT NULL
) STRICT;

-- Finished games. The id is the time of the end in microseconds, raised until it is free.
-- So rows are appended, unless the clock is set back, and a search by date needs no index.
CREATE TABLE IF NOT EXISTS games (
    id      INTEGER PRIMARY KEY,
    number  INTEGER NOT NULL UNIQUE,
    summary BLOB NOT NULL,
    events  BLOB NOT NULL
) STRICT;

-- People with keys. Games name them by id, so an id is never used again.
CREATE TABLE IF NOT EXISTS players (
    id           INTEGER PRIMARY KEY AUTOINCREMENT,
    key_hash     BLOB NOT NULL UNIQUE,
    tag          TEXT NOT NULL UNIQUE,
    rating       INTEGER NOT NULL,
    gold         INTEGER NOT NULL,
    wins         INTEGER NOT NULL,
    games        INTEGER NOT NULL,
    renamed      INTEGER NOT NULL,
    details      BLOB NOT NULL,
    rated_games  INTEGER NOT NULL DEFAULT 0,
    -- 2 with an established rating, 1 for the others in the standings, and 0 outside them.
    tier         INTEGER NOT NULL DEFAULT 0,
    -- In Unix milliseconds. It repeats `bans`, so that the standings need no second table.
    banned_until INTEGER NOT NULL DEFAULT 0
) STRICT;

-- Counting ranks needs only these two, and no row of the table.
CREATE INDEX IF NOT EXISTS standings
    ON players (tier DESC, rating DESC, gold DESC, wins DESC, id) WHERE tier > 0;
CREATE INDEX IF NOT EXISTS banned_players
    ON players (banned_until, tier, rating, gold, wins) WHERE banned_until > 0;
CREATE INDEX IF NOT EXISTS renamed_players ON players (id) WHERE renamed;

-- The names that players have used. Finished games and players refer to them by id.
CREATE TABLE IF NOT EXISTS names (
    id     INTEGER PRIMARY KEY,
    player INTEGER NOT NULL,
    name   BLOB NOT NULL
) STRICT;

CREATE INDEX IF NOT EXISTS names_of_players ON names (player);

-- The target is a tag, an address or a network.
CREATE TABLE IF NOT EXISTS bans (
    target  TEXT PRIMARY KEY,
    details BLOB NOT NULL
) STRICT;

CREATE TABLE IF NOT EXISTS silences (
    target  TEXT PRIMARY KEY,
    details BLOB NOT NULL
) STRICT;

-- The operator names a report by its id, so an id is never used again.
CREATE TABLE IF NOT EXISTS reports (
    id      INTEGER PRIMARY KEY AUTOINCREMENT,
    -- In Unix seconds.
    made_at INTEGER NOT NULL,
    -- Who is reported: a tag, or a classic client's name and address.
    subject BLOB NOT NULL,
    -- The reporter's address.
    source  TEXT NOT NULL,
    -- The reporter's and every speaker's, each between spaces, so that `forget` finds them.
    tags    TEXT NOT NULL,
    details BLOB NOT NULL
) STRICT;

CREATE INDEX IF NOT EXISTS reports_by_age ON reports (made_at);
CREATE INDEX IF NOT EXISTS reports_by_subject ON reports (subject);
CREATE INDEX IF NOT EXISTS reports_by_source ON reports (source);

-- One row: the secret from which new tags are made.
CREATE TABLE IF NOT EXISTS tag_secret (
    secret BLOB NOT NULL
) STRICT;

-- The tag of each `forget` that has not reported its end, so that it can be run again.
CREATE TABLE IF NOT EXISTS erasures (
    tag TEXT PRIMARY KEY
) STRICT, WITHOUT ROWID;
