//! Upgrading a database from format 1, in one transaction. A kill leaves format 1 as it was.

use std::collections::HashMap;

use rusqlite::Connection;

use super::blob::Blob;
use super::error::{DbError, StoreError, WithPath};
use super::folder::DatabaseFiles;
use super::format::StorageFormat;
use super::games::GameWriter;
use super::journal::Journal;
use super::players::PlayerRow;
use super::schema;
use crate::records::PlayerId;

/// Old rows are deleted as soon as they are copied, so that the new ones reuse their pages.
const GAMES_PER_BATCH: i64 = 4096;
const SPARE_BYTES: u64 = 4 << 20;

/// The log holds the whole new database until the end, and players' rows grow.
pub(super) fn check_space(
    db: &Connection,
    files: &DatabaseFiles,
    free: u64,
) -> Result<(), StoreError> {
    let sizes = "SELECT page_count * page_size, (SELECT count(*) FROM players)
                 FROM pragma_page_count, pragma_page_size";
    let (bytes, players): (i64, i64) =
        db.query_row(sizes, [], |row| row.try_into()).with_path(&files.database)?;
    let (bytes, file_bytes) =
        (bytes as u64, files.database.metadata().with_path(&files.database)?.len());
    let only_in_log = bytes.saturating_sub(file_bytes);
    let needed = bytes + bytes / 8 + only_in_log + 600 * players as u64 + SPARE_BYTES;
    if free >= needed {
        return Ok(());
    }
    let (needed_mib, free_mib) = (needed.div_ceil(1 << 20), free >> 20);
    Err(StoreError::NoSpaceToUpgrade { path: files.database.clone(), needed_mib, free_mib })
}

/// `show_progress` is told the percentage done, from 0 to 100 in steps of ten or more.
pub(super) fn upgrade(db: &Connection, show_progress: &dyn Fn(u8)) -> Result<(), DbError> {
    show_progress(0);
    let upgraded = copy_all(db, show_progress);
    if !db.is_autocommit() {
        db.execute_batch("ROLLBACK")?;
    }
    // Whether it worked or not, the log is now as large as the database.
    db.query_row("PRAGMA wal_checkpoint(TRUNCATE)", [], |_| Ok(()))?;
    upgraded.map(|()| show_progress(100))
}

fn copy_all(db: &Connection, show_progress: &dyn Fn(u8)) -> Result<(), DbError> {
    db.execute_batch("BEGIN IMMEDIATE")?;
    let (mut journal, _) = Journal::read(db, StorageFormat::One)?;
    let mut players = HashMap::new();
    for player in db
        .prepare("SELECT * FROM players")?
        .query_and_then([], |row| StorageFormat::One.player(row))?
    {
        let player = player?;
        players.insert(player.id, player);
    }
    db.execute_batch(
        "DROP TABLE journal; DROP TABLE players; ALTER TABLE games RENAME TO old_games",
    )?;
    schema::create_tables(db)?;
    journal.rewrite(db)?;
    copy_games(db, &mut players, show_progress)?;

    let mut players: Vec<_> = players.into_values().collect();
    players.sort_unstable_by_key(|player| player.id.0);
    let mut details = Blob::default();
    players.into_iter().try_for_each(|player| player.insert(db, &mut details))?;
    Ok(db.execute_batch("DROP TABLE old_games; COMMIT")?)
}

fn copy_games(
    db: &Connection,
    players: &mut HashMap<PlayerId, PlayerRow>,
    show_progress: &dyn Fn(u8),
) -> Result<(), DbError> {
    let total: i64 = db.query_row("SELECT count(*) FROM old_games", [], |row| row.get(0))?;
    let mut select = db.prepare("SELECT * FROM old_games ORDER BY id LIMIT ?")?;
    let (mut writer, mut shown) = (GameWriter::default(), 0);
    for done in (0..total).step_by(GAMES_PER_BATCH as usize) {
        let percent = (done * 10 / total * 10) as u8;
        if percent > shown {
            shown = percent;
            show_progress(percent);
        }
        let (mut rows, mut last_row) = (select.query([GAMES_PER_BATCH])?, i64::MIN);
        while let Some(row) = rows.next()? {
            last_row = row.get(0)?;
            let read = || Ok((StorageFormat::One.summary(row)?, StorageFormat::One.events(row)?));
            match read() {
                Ok((summary, events)) => {
                    for id in summary.results.iter().filter_map(|result| result.player) {
                        if let Some(player) = players.get_mut(&id) {
                            player.add_game(summary.id);
                        }
                    }
                    writer.insert(db, last_row, &summary, &events)?;
                }
                // One bad game must not lock the operator out of all the others.
                Err(DbError::Damage(damage)) => {
                    log::warn!("a damaged game is kept as it is ({damage})");
                    let keep = "INSERT INTO games SELECT id, number, summary, story FROM old_games WHERE id = ?";
                    db.execute(keep, [last_row])?;
                }
                Err(error) => return Err(error),
            }
        }
        db.execute("DELETE FROM old_games WHERE id <= ?", [last_row])?;
    }
    Ok(())
}

#[test]
fn upgrade_needs_more_free_space_than_the_database_takes() {
    let folder = tempfile::tempdir().unwrap();
    let files = DatabaseFiles::of(folder.path()).unwrap();
    let format1 = include_bytes!("../../tests/fixtures/format1.db");
    std::fs::write(&files.database, format1).unwrap();
    let db = Connection::open(&files.database).unwrap();
    let refusal = check_space(&db, &files, SPARE_BYTES + format1.len() as u64).unwrap_err();
    assert!(refusal.to_string().contains("needs 5 MiB of free space, and its disk has 4"));
    assert!(check_space(&db, &files, 5 << 20).is_ok());
}
