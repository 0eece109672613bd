//! Upgrading a database of an older format, a step for each format, all in one transaction.
//! A kill leaves the database as it was.

pub mod format1;
pub mod format2;
mod to_format2;
mod to_format3;

use rusqlite::Connection;

use super::error::{DbError, StoreError, WithPath};
use super::files::folder::DatabaseFiles;

/// A step tells the percentage of its own work that is done.
type MigrationStep = fn(&Connection, &dyn Fn(u8)) -> Result<(), DbError>;

/// The first takes format 1 to format 2, and so on.
const STEPS: [MigrationStep; 2] = [to_format2::run, to_format3::run];
/// The format that this version writes.
pub const CURRENT_FORMAT: i32 = STEPS.len() as i32 + 1;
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
    let upgraded = run_steps(db, show_progress);
    if !db.is_autocommit() {
        db.execute_batch("ROLLBACK")?;
    }
    // Whether it worked or not, the log may now be as large as the database.
    db.query_row("PRAGMA wal_checkpoint(TRUNCATE)", [], |_| Ok(()))?;
    upgraded.map(|()| show_progress(100))
}

fn run_steps(db: &Connection, show_progress: &dyn Fn(u8)) -> Result<(), DbError> {
    db.execute_batch("BEGIN IMMEDIATE")?;
    let format: u8 = db.pragma_query_value(None, "user_version", |row| row.get(0))?;
    let (steps, shown) = (&STEPS[usize::from(format) - 1..], std::cell::Cell::new(0));
    for (done, step) in steps.iter().enumerate() {
        step(db, &|of_step| {
            let percent = ((100 * done + usize::from(of_step)) / steps.len() / 10 * 10) as u8;
            if percent > shown.replace(percent) {
                show_progress(percent);
            }
        })?;
    }
    db.pragma_update(None, "user_version", CURRENT_FORMAT)?;
    Ok(db.execute_batch("COMMIT")?)
}

#[test]
fn upgrade_needs_more_free_space_than_the_database_takes() {
    let folder = tempfile::tempdir().unwrap();
    let files = DatabaseFiles::of(folder.path()).unwrap();
    let format1 = include_bytes!("../../../tests/fixtures/format1.db");
    std::fs::write(&files.database, format1).unwrap();
    let db = Connection::open(&files.database).unwrap();
    let refusal = check_space(&db, &files, SPARE_BYTES + format1.len() as u64).unwrap_err();
    assert!(refusal.to_string().contains("needs 5 MiB of free space, and its disk has 4"));
    assert!(check_space(&db, &files, 5 << 20).is_ok());
}
