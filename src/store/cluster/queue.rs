//! Games that have ended, from the commit that ends them to their settlement.

use std::collections::HashMap;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{RECORDS_LOCK, homes, orders};
use crate::game::{Name, Seat};
use crate::records::{OrderId, Placed, PlayerId};
use crate::room::{Attendance, GameRecord, KeyHash};
use crate::store::encoding::blob::{self, Blob};
use crate::store::encoding::game::StoredGame;
use crate::store::encoding::room::load_room_code;
use crate::store::error::DbError;
use crate::store::settlement::Settlement;
use crate::store::sql::{Db, Row, params};
use crate::store::tables::names::{self, NameId};
use crate::store::tables::player_writer::PlayerWriter;
use crate::store::tables::players::PlayerRow;
use crate::store::tables::ranks::Ranks;

/// Few enough that the operator, who needs the same lock, hardly waits.
const ROWS_PER_BATCH: i64 = 128;

#[derive(Serialize, Deserialize)]
enum QueuedGame {
    V1 {
        code: [u8; 6],
        game: StoredGame,
        keys: Vec<Option<[u8; 16]>>,
        is_ranked: bool,
        attendance: ([u8; 8], u8, u8),
    },
}

pub fn push(games: &mut Blob, record: &GameRecord) {
    let Attendance { auto_moves, missing, left_behind } = record.attendance;
    games.push(&QueuedGame::V1 {
        code: record.code.as_bytes(),
        game: StoredGame::of(&record.game),
        keys: record.keys.iter().map(|key| key.map(|key| key.0)).collect(),
        is_ranked: record.is_ranked,
        attendance: (auto_moves, missing, left_behind),
    });
}

fn load(sealed: &[u8]) -> Result<Vec<GameRecord>, DbError> {
    let record = |QueuedGame::V1 { code, game, keys, is_ranked, attendance }| {
        let (auto_moves, missing, left_behind) = attendance;
        Ok(GameRecord {
            code: load_room_code(code)?,
            game: game.load()?,
            keys: keys.into_iter().map(|key| key.map(KeyHash)).collect(),
            is_ranked,
            attendance: Attendance { auto_moves, missing, left_behind },
        })
    };
    blob::values(sealed, &())?.into_iter().map(record).collect()
}

pub fn holds_game_of(db: &dyn Db, key: KeyHash) -> Result<bool, DbError> {
    db.exists(
        "SELECT FROM queue WHERE position(?1 IN keys) > 0 AND NOT is_damaged LIMIT 1",
        params![key.0],
    )
}

/// Returns false if there was none, or if another server is at it.
pub fn settle_batch(db: &dyn Db) -> Result<bool, DbError> {
    db.transaction(|| {
        if !db.value::<bool>("SELECT pg_try_advisory_xact_lock(?1)", params![RECORDS_LOCK])? {
            return Ok(false);
        }
        let sql = "SELECT * FROM queue WHERE NOT is_damaged ORDER BY id LIMIT ?1";
        let read = |row: &Row| {
            Ok((row.named("id")?, OrderId(row.named("last_order")?), load(row.blob("games")?)))
        };
        let rows = db.rows(sql, params![ROWS_PER_BATCH], read)?;
        if rows.is_empty() {
            return Ok(false);
        }
        with_players(db, |players| settle(db, players, rows)).map(|()| true)
    })
}

type QueueRow = (i64, OrderId, Result<Vec<GameRecord>, DbError>);

fn settle(db: &dyn Db, players: &mut PlayerWriter, rows: Vec<QueueRow>) -> Result<(), DbError> {
    let (retired, now) = (orders::retired_keys(db)?, db.now()?.as_micros() as i64);
    let (mut settlement, _) = Settlement::read(db)?;
    let records = rows.iter().flat_map(|(.., games)| games.iter().flatten());
    players.cache =
        read_players(db, records.flat_map(|record| record.keys.iter().flatten().copied()))?;
    for (id, last_order, games) in rows {
        let games = match games {
            Ok(games) => games,
            Err(damage) => {
                log::error!("the games in row {id} of the queue are left unsettled ({damage})");
                db.run("UPDATE queue SET is_damaged = true WHERE id = ?1", params![id])?;
                continue;
            }
        };
        for mut record in games {
            retired.since(last_order).for_each(|(old, new)| replace_key(&mut record, old, new));
            settlement.settle(db, players, &record, now)?;
        }
        db.run("DELETE FROM queue WHERE id = ?1", params![id])?;
    }
    Ok(())
}

/// In two round trips, with their latest names. A damaged row is left for the settlement to meet.
fn read_players(
    db: &dyn Db,
    keys: impl Iterator<Item = KeyHash>,
) -> Result<HashMap<KeyHash, PlayerRow>, DbError> {
    let sql =
        "SELECT players.* FROM unnest(ids_in(?1)) AS wanted JOIN players ON key_hash = wanted";
    let keys = homes::list(keys.unique().map(Placed::Key));
    let players: Vec<_> = db
        .rows(sql, params![keys], |row| Ok(PlayerRow::read(row).ok()))?
        .into_iter()
        .flatten()
        .collect();
    let sql = "SELECT names.* FROM unnest(string_to_array(?1, ',')) AS wanted JOIN names ON id = CAST(wanted AS BIGINT)";
    let ids =
        players.iter().filter_map(|player| player.details.latest_name).map(|id| id.0).join(",");
    let read = |row: &Row| Ok((NameId(row.get(0)?), names::read(row).ok().map(|row| row.name)));
    let mut names: HashMap<_, _> = db.rows(sql, params![ids], read)?.into_iter().collect();
    let named = |player: PlayerRow| {
        let latest_name = player.details.latest_name.and_then(|id| names.remove(&id)?);
        (player.key, PlayerRow { latest_name, ..player })
    };
    Ok(players.into_iter().map(named).collect())
}

fn replace_key(record: &mut GameRecord, old: KeyHash, new: Option<KeyHash>) {
    if let Some(index) = record.keys.iter().position(|&key| key == Some(old)) {
        record.keys[index] = new;
        if new.is_none() {
            record.game.rename(Seat(index as u8), &Name::forgotten());
        }
    }
}

/// In a transaction that holds the lock on the records. The last to hold it may have been another server.
pub fn with_players(
    db: &dyn Db,
    work: impl FnOnce(&mut PlayerWriter) -> Result<(), DbError>,
) -> Result<(), DbError> {
    let last_id = PlayerId(db.value("SELECT last_player FROM lootrace", &[])?);
    let mut players = PlayerWriter::new(db, last_id, Ranks::default())?;
    work(&mut players)?;
    if players.last_id != last_id {
        db.run("UPDATE lootrace SET last_player = ?1", params![players.last_id.0])?;
    }
    players.ranks.add_to_table(db)
}
