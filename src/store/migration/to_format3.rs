//! From format 2 to format 3, which keeps every room in the journal, and counts rated games.

use rusqlite::Connection;

use super::format2;
use crate::room::Tag;
use crate::store::encoding::blob::Blob;
use crate::store::error::DbError;
use crate::store::journal::Journal;
use crate::store::sql::Row;
use crate::store::tables::{games, schema, tags};

const ROWS_PER_BATCH: i64 = 4096;

const CHANGE_TABLES: &str = "
    DROP TABLE waiting_rooms;
    DROP INDEX standings;
    ALTER TABLE players ADD COLUMN rated_games INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE players ADD COLUMN tier INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE players ADD COLUMN banned_until INTEGER NOT NULL DEFAULT 0;";

pub fn run(db: &Connection, show_progress: &dyn Fn(u8)) -> Result<(), DbError> {
    move_rooms(db)?;
    db.execute_batch(CHANGE_TABLES)?;
    let mut details = Blob::default();
    let upgrade = |row: &Row| format2::player(db, row);
    rewrite_rows(db, "players", upgrade, |player| player.update(db, &mut details))?;
    show_progress(50);
    rewrite_rows(db, "games", games::misdated, |game| {
        game.map_or(Ok(()), |game| game.move_to_its_date(db))
    })?;
    schema::create_missing_tables(db)
}

fn move_rooms(db: &Connection) -> Result<(), DbError> {
    let (mut rooms, last_game, rows) = format2::rooms(db)?;
    for member in rooms.iter_mut().flat_map(|record| &mut record.room.members) {
        if let Some(key) = member.identity.key() {
            member.tag = Tag::new(&tags::tag_of(db, key)?);
        }
    }
    let mut journal = Journal::holding(&rooms, last_game, rows);
    journal.start_afresh();
    journal.append(db)
}

/// Reads a batch at a time, since a table must not change under a statement that reads it.
fn rewrite_rows<T>(
    db: &Connection,
    table: &str,
    read: impl Fn(&Row) -> Result<T, DbError>,
    mut write: impl FnMut(T) -> Result<(), DbError>,
) -> Result<(), DbError> {
    let mut select =
        db.prepare(&format!("SELECT * FROM {table} WHERE id > ? ORDER BY id LIMIT ?"))?;
    let mut last = i64::MIN;
    loop {
        let batch = select.query_map([last, ROWS_PER_BATCH], |row| Ok((row.get(0)?, read(row))))?;
        let batch: Vec<_> = batch.collect::<Result<_, _>>()?;
        if batch.is_empty() {
            return Ok(());
        }
        for (id, row) in batch {
            last = id;
            match row {
                // One bad row must not lock the operator out of all the others.
                Err(error) if error.is_damage() => {
                    log::warn!("a damaged row of {table} is kept as it is ({error})")
                }
                row => write(row?)?,
            }
        }
    }
}
