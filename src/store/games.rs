//! The `games` table: a row for each finished game.

use compact_str::CompactString;
use rusqlite::{Connection, Row};
use serde::{Deserialize, Serialize};

use super::blob::{self, Blob};
use super::error::DbError;
use super::stored::StoredGame;
use super::stored_room::load_room_code;
use crate::game::{GameId, Name, Square};
use crate::records::{FinishedGame, PlayerId, PlayerResult};

pub(super) const MICROS_PER_SECOND: i64 = 1_000_000;

#[derive(Serialize, Deserialize)]
enum StoredSummary {
    V1 { ended_unix_seconds: i64, room: [u8; 6], ranked: bool, results: Vec<StoredResult> },
}

#[derive(Serialize, Deserialize)]
struct StoredResult {
    name: CompactString,
    player: Option<i64>,
    square: u8,
    haul: u32,
    gold: u32,
    won: bool,
}

#[derive(Debug, Default)]
pub(super) struct GameWriter {
    summary: Blob,
    events: Blob,
}

impl GameWriter {
    pub fn insert(
        &mut self,
        db: &Connection,
        row: i64,
        summary: &FinishedGame,
        events: &StoredGame,
    ) -> Result<(), DbError> {
        let columns = (row, summary.id.0 as i64);
        let results = summary.results.iter().map(|result| StoredResult {
            name: result.name.as_str().into(),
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
        let (summary, events) =
            (self.summary.of(&summary, &columns), self.events.of(events, &columns));
        db.prepare_cached("INSERT INTO games VALUES (?, ?, ?, ?)")?
            .execute((row, columns.1, summary, events))?;
        Ok(())
    }
}

/// From a row with `id`, `number` and `summary`.
pub(super) fn summary(row: &Row) -> Result<FinishedGame, DbError> {
    let columns = columns(row)?;
    let StoredSummary::V1 { ended_unix_seconds, room, ranked, results } =
        blob::value(blob::column(row, "summary")?, &columns)?;
    let results = results.into_iter().map(|result| PlayerResult {
        name: Name::sanitized(&result.name),
        player: result.player.map(PlayerId),
        square: Square(result.square),
        haul: result.haul,
        gold: result.gold,
        won: result.won,
    });
    let (id, room) = (GameId(columns.1 as u64), load_room_code(room)?);
    Ok(FinishedGame { id, ended_unix_seconds, room, ranked, results: results.collect() })
}

/// From a row with `id`, `number` and `events`.
pub(super) fn events(row: &Row) -> Result<StoredGame, DbError> {
    blob::value(blob::column(row, "events")?, &columns(row)?)
}

fn columns(row: &Row) -> Result<(i64, i64), DbError> {
    Ok((row.get(0)?, row.get(1)?))
}
