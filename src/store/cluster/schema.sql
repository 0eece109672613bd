-- The tables of a database that several servers share. The first eight, and their blobs, are those of
-- ../tables/format3.sql.
CREATE TABLE games (
    id      BIGINT PRIMARY KEY,
    number  BIGINT NOT NULL UNIQUE,
    summary BYTEA NOT NULL,
    events  BYTEA NOT NULL
);

CREATE TABLE players (
    id           BIGINT PRIMARY KEY,
    key_hash     BYTEA NOT NULL UNIQUE,
    tag          TEXT COLLATE "C" NOT NULL UNIQUE,
    rating       BIGINT NOT NULL,
    gold         BIGINT NOT NULL,
    wins         BIGINT NOT NULL,
    games        BIGINT NOT NULL,
    renamed      BOOLEAN NOT NULL,
    details      BYTEA NOT NULL,
    rated_games  BIGINT NOT NULL,
    tier         BIGINT NOT NULL,
    banned_until BIGINT NOT NULL
);

CREATE INDEX standings ON players (tier DESC, rating DESC, gold DESC, wins DESC, id) WHERE tier > 0;
CREATE INDEX banned_players ON players (banned_until, tier, rating, gold, wins) WHERE banned_until > 0;
CREATE INDEX renamed_players ON players (id) WHERE renamed;

CREATE TABLE names (id BIGINT PRIMARY KEY, player BIGINT NOT NULL, name BYTEA NOT NULL);
CREATE INDEX names_of_players ON names (player);
CREATE TABLE bans (target TEXT PRIMARY KEY, details BYTEA NOT NULL, rowid BIGSERIAL);
CREATE TABLE silences (target TEXT PRIMARY KEY, details BYTEA NOT NULL, rowid BIGSERIAL);

CREATE TABLE reports (
    id      BIGSERIAL PRIMARY KEY,
    made_at BIGINT NOT NULL,
    subject BYTEA NOT NULL,
    source  TEXT NOT NULL,
    tags    TEXT NOT NULL,
    details BYTEA NOT NULL
);

CREATE INDEX reports_by_age ON reports (made_at);
CREATE INDEX reports_by_subject ON reports (subject);
CREATE INDEX reports_by_source ON reports (source);

CREATE TABLE tag_secret (secret BYTEA NOT NULL);
CREATE TABLE erasures (tag TEXT PRIMARY KEY);

-- One row.
CREATE TABLE lootrace (format BIGINT NOT NULL, last_player BIGINT NOT NULL, last_order BIGINT NOT NULL);

-- The first number of each block. The step is GAMES_PER_BLOCK.
CREATE SEQUENCE game_numbers INCREMENT 8192;

-- How many players each band of the standings has.
CREATE TABLE bands (
    tier      BIGINT,
    rating    BIGINT,
    most_gold BIGINT,
    players   BIGINT NOT NULL,
    PRIMARY KEY (tier, rating, most_gold)
) WITH (fillfactor = 50);

-- Numbers the servers' epochs and the parcels, so that either can hold a key or a room.
CREATE SEQUENCE holders;

-- A row is a lease. Each start of a server has a new epoch, and a takeover deletes the row.
CREATE TABLE servers (
    epoch      BIGINT PRIMARY KEY DEFAULT nextval('holders'),
    name       TEXT NOT NULL UNIQUE,
    last_row   BIGINT NOT NULL DEFAULT 0,
    -- What it has stored reflects the orders up to this one.
    last_order BIGINT NOT NULL
);

-- Apart from the lease, so that a heartbeat never waits for a commit.
CREATE TABLE heartbeats (epoch BIGINT PRIMARY KEY, beat BIGINT NOT NULL DEFAULT 0, load TEXT);

CREATE TABLE journal (epoch BIGINT, id BIGINT, entries BYTEA NOT NULL, PRIMARY KEY (epoch, id));

-- Rooms that have lost their server, up to a hundred in a row, until another has them in its journal.
CREATE TABLE parcels (
    id         BIGINT PRIMARY KEY DEFAULT nextval('holders'),
    claimer    BIGINT REFERENCES servers ON DELETE SET NULL,
    last_order BIGINT NOT NULL,
    entries    BYTEA NOT NULL,
    is_damaged BOOLEAN NOT NULL DEFAULT false
);

-- Where each key and each room is. An id is a key's hash, or a room's code with zeros after it.
CREATE TABLE homes (id BYTEA PRIMARY KEY, holder BIGINT NOT NULL);
CREATE INDEX homes_of_holders ON homes (holder);

-- Which server takes each mode's quick matches.
CREATE TABLE quick_matches (mode BIGINT PRIMARY KEY, epoch BIGINT NOT NULL);
INSERT INTO quick_matches VALUES (0, 0), (1, 0);

-- Games that have ended and are not yet settled: a row for each commit that had any.
CREATE TABLE queue (
    id         BIGSERIAL PRIMARY KEY,
    last_order BIGINT NOT NULL,
    keys       BYTEA NOT NULL,
    games      BYTEA NOT NULL,
    is_damaged BOOLEAN NOT NULL DEFAULT false
);

-- The operator's requests as JSON, until everything stored reflects them, and each server's answer.
CREATE TABLE orders (id BIGINT PRIMARY KEY, request TEXT NOT NULL);
CREATE TABLE replies (
    order_id BIGINT,
    epoch    BIGINT,
    reply    TEXT NOT NULL,
    sent_at  TIMESTAMPTZ NOT NULL DEFAULT now(),
    PRIMARY KEY (order_id, epoch)
);

-- A list of ids is passed as their bytes, one after another.
CREATE FUNCTION ids_in(list BYTEA) RETURNS BYTEA[] LANGUAGE sql IMMUTABLE AS $$
    SELECT ARRAY(SELECT substring(list FROM start FOR 16) FROM generate_series(1, length(list), 16) AS start)
$$;

-- One commit of one server. NULL if it has lost its lease. Otherwise, with commas between them, for
-- each of `asked`: its server's name, `?` while it has none, or nothing if it is here or nowhere.
CREATE FUNCTION append(
    me BIGINT, row_id BIGINT, row_entries BYTEA, oldest_kept BIGINT, applied_order BIGINT,
    ended BYTEA, ended_keys BYTEA, released BYTEA, reserved BYTEA, asked BYTEA, parcel BIGINT
) RETURNS TEXT LANGUAGE plpgsql AS $$
DECLARE
    lease servers;
BEGIN
    SELECT * INTO lease FROM servers WHERE epoch = me FOR UPDATE;
    IF NOT FOUND THEN
        RETURN NULL;
    END IF;
    -- Otherwise it was stored before, and only the answer was lost.
    IF lease.last_row < row_id THEN
        UPDATE servers SET last_row = row_id, last_order = applied_order WHERE epoch = me;
        INSERT INTO journal VALUES (me, row_id, row_entries);
        IF oldest_kept IS NOT NULL THEN
            DELETE FROM journal WHERE epoch = me AND id < oldest_kept;
        END IF;
        IF ended IS NOT NULL THEN
            -- A game may have ended before this commit's orders were carried out.
            INSERT INTO queue (last_order, keys, games) VALUES (lease.last_order, ended_keys, ended);
        END IF;
        IF released <> '' THEN
            DELETE FROM homes WHERE id = ANY (ids_in(released)) AND holder + 0 = me;
        END IF;
        IF reserved <> '' THEN
            -- In order, and never waiting for a row that is being deleted, so as not to deadlock.
            INSERT INTO homes SELECT wanted, me FROM unnest(ids_in(reserved)) AS wanted
            WHERE NOT EXISTS (SELECT FROM homes WHERE id = wanted) ORDER BY wanted
            ON CONFLICT DO NOTHING;
        END IF;
        IF parcel IS NOT NULL THEN
            DELETE FROM parcels WHERE id = parcel;
            UPDATE homes SET holder = me WHERE holder = parcel;
        END IF;
    END IF;
    IF asked = '' THEN
        RETURN '';
    END IF;
    RETURN (
        SELECT string_agg(
            CASE WHEN holder = me OR (holder IS NULL AND position(wanted IN reserved) = 0) THEN ''
            ELSE coalesce((SELECT name FROM servers WHERE epoch = holder), '?') END, ',' ORDER BY number)
        FROM unnest(ids_in(asked)) WITH ORDINALITY AS list (wanted, number) LEFT JOIN homes ON id = wanted
    );
END
$$;
