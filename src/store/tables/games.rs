//! The `games` table: a row for each finished game.

use serde::{Deserialize, Serialize};

use super::names::{NameId, NameReader, NameRef};
use crate::game::{GameId, Square};
use crate::records::{FinishedGame, PlayerId, PlayerResult};
use crate::store::encoding::blob::{self, Blob};
use crate::store::encoding::game::StoredGame;
use crate::store::encoding::room::load_room_code;
use crate::store::error::DbError;
use crate::store::sql::{Db, Row, params};

pub const MICROS_PER_SECOND: i64 = 1_000_000;
/// Few enough that deleting them holds the loop up for only a moment.
const PRUNED_GAMES_PER_COMMIT: i64 = 250;

#[derive(Serialize, Deserialize)]
enum StoredSummary {
    V1 { ended_unix_seconds: i64, room: [u8; 6], ranked: bool, results: Vec<StoredResult> },
}

#[derive(Serialize, Deserialize)]
struct StoredResult {
    name: NameRef,
    player: Option<i64>,
    square: u8,
    haul: u32,
    gold: u32,
    won: bool,
}

#[derive(Debug, Default)]
pub struct GameWriter {
    summary: Blob,
    events: Blob,
}

impl GameWriter {
    /// `name_ids` has, for each player with a key, the row of their name.
    pub fn insert(
        &mut self,
        db: &dyn Db,
        row: i64,
        summary: &FinishedGame,
        name_ids: &[Option<NameId>],
        mut events: StoredGame,
    ) -> Result<(), DbError> {
        let columns = (row, summary.id.0 as i64);
        events.names_mut().clear();
        let results = summary.results.iter().zip(name_ids).map(|(result, name_id)| StoredResult {
            name: name_id.map_or_else(|| NameRef::Text(result.name.to_string()), NameRef::Row),
            player: result.player.map(|player| player.0),
            square: result.square.0,
            haul: result.haul,
            gold: result.gold,
            won: result.won,
        });
        let summary = StoredSummary::V1 {
            ended_unix_seconds: summary.ended_unix_seconds,
            room: summary.room.as_bytes(),
            ranked: summary.ranked,
            results: results.collect(),
        };
        self.write(db, columns, &summary, &events)
    }

    fn write(
        &mut self,
        db: &dyn Db,
        columns: (i64, i64),
        summary: &StoredSummary,
        events: &StoredGame,
    ) -> Result<(), DbError> {
        let (summary, events) =
            (self.summary.of(summary, &columns), self.events.of(events, &columns));
        db.run(
            "INSERT INTO games VALUES (?1, ?2, ?3, ?4)",
            params![columns.0, columns.1, summary, events],
        )
    }
}

/// From a row with `id`, `number` and `summary`.
pub fn summary(row: &Row, names: &mut NameReader) -> Result<FinishedGame, DbError> {
    let columns = columns(row)?;
    let StoredSummary::V1 { ended_unix_seconds, room, ranked, results } =
        blob::value(row.blob("summary")?, &columns)?;
    let names = names.of_game(results.iter().map(|result| result.name.clone()))?;
    let results = results.into_iter().zip(names).map(|(result, name)| PlayerResult {
        name,
        player: result.player.map(PlayerId),
        square: Square(result.square),
        haul: result.haul,
        gold: result.gold,
        won: result.won,
    });
    let (id, room) = (GameId(columns.1 as u64), load_room_code(room)?);
    Ok(FinishedGame { id, ended_unix_seconds, room, ranked, results: results.collect() })
}

/// From a row with every column.
pub fn events(row: &Row, names: &mut NameReader) -> Result<StoredGame, DbError> {
    let mut events: StoredGame = blob::value(row.blob("events")?, &columns(row)?)?;
    *events.names_mut() =
        summary(row, names)?.results.iter().map(|result| result.name.as_str().into()).collect();
    Ok(events)
}

/// The first row from `wanted` on that no game has.
pub fn free_row(db: &dyn Db, mut wanted: i64) -> Result<i64, DbError> {
    while db.exists("SELECT 1 FROM games WHERE id = ?1", params![wanted])? {
        wanted += 1;
    }
    Ok(wanted)
}

/// A game that is stored under a later time than its end. Format 2 did that to every game that
/// followed one which had ended under a wrong clock.
pub struct MisdatedGame {
    columns: (i64, i64),
    ended_unix_seconds: i64,
    summary: StoredSummary,
    events: StoredGame,
}

/// From a row with every column.
pub fn misdated(row: &Row) -> Result<Option<MisdatedGame>, DbError> {
    let columns = columns(row)?;
    let summary @ StoredSummary::V1 { ended_unix_seconds, .. } =
        blob::value(row.blob("summary")?, &columns)?;
    if columns.0 / MICROS_PER_SECOND <= ended_unix_seconds {
        return Ok(None);
    }
    let events = blob::value(row.blob("events")?, &columns)?;
    Ok(Some(MisdatedGame { columns, ended_unix_seconds, summary, events }))
}

impl MisdatedGame {
    pub fn move_to_its_date(self, db: &dyn Db) -> Result<(), DbError> {
        let (old_row, number) = self.columns;
        // The rows of such games count up from the wrong time, so this keeps their order.
        let wanted = self.ended_unix_seconds * MICROS_PER_SECOND + old_row % MICROS_PER_SECOND;
        db.run("DELETE FROM games WHERE id = ?1", params![old_row])?;
        GameWriter::default().write(
            db,
            (free_row(db, wanted)?, number),
            &self.summary,
            &self.events,
        )
    }
}

/// Deletes the oldest few of the games that ended before that time.
pub fn prune_some(db: &dyn Db, before_unix_seconds: i64) -> Result<(), DbError> {
    let sql =
        "DELETE FROM games WHERE id IN (SELECT id FROM games WHERE id < ?1 ORDER BY id LIMIT ?2)";
    db.run(
        sql,
        params![before_unix_seconds.saturating_mul(MICROS_PER_SECOND), PRUNED_GAMES_PER_COMMIT],
    )
}

/// How many games ended before that time, counting no further than `at_most`.
pub fn count_before(db: &dyn Db, unix_seconds: i64, at_most: i64) -> Result<u64, DbError> {
    let sql = "SELECT count(*) FROM (SELECT id FROM games WHERE id < ?1 LIMIT ?2) AS old";
    let count: i64 =
        db.value(sql, params![unix_seconds.saturating_mul(MICROS_PER_SECOND), at_most])?;
    Ok(count as u64)
}

fn columns(row: &Row) -> Result<(i64, i64), DbError> {
    Ok((row.get(0)?, row.get(1)?))
}
