//! The tables, and the migrations from each format to the next.

use std::path::Path;

use rusqlite::Connection;
use rusqlite_migration::{M, Migrations};

use super::error::{DbError, StoreError, WithPath};
use super::folder::DatabaseFiles;
use crate::os::private;

/// "LOOT", in the header of every database of ours.
const APPLICATION_ID: i32 = 0x4C4F_4F54;
/// Every commit writes and checksums whole pages, and most change only a few bytes of each.
const PAGE_BYTES: i32 = 2048;

/// Entry `n` makes format `n + 1`. Add to the end; never change one.
const MIGRATIONS: &[M] = &[M::up(include_str!("format1.sql"))];

/// The format of the database. Writes nothing.
pub(super) fn format_of(db: &Connection, path: &Path) -> Result<usize, StoreError> {
    let header = "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema)
                  FROM pragma_application_id, pragma_user_version";
    let read = |row: &rusqlite::Row| <(i32, i32, i64)>::try_from(row);
    match db.query_row(header, [], read).with_path(path)? {
        (0, 0, 0) => Err(StoreError::Emptied(path.into())),
        (APPLICATION_ID, format @ 1.., _) if format as usize <= MIGRATIONS.len() => {
            Ok(format as usize)
        }
        (APPLICATION_ID, format @ 1.., _) => {
            Err(StoreError::Newer { path: path.into(), format: format as usize })
        }
        _ => Err(StoreError::Foreign(path.into())),
    }
}

/// Makes a database with no games, which appears under its name only when it is whole.
pub(super) fn create(files: &DatabaseFiles) -> Result<(), DbError> {
    let path = files.unfinished_database();
    private::open_file(&path)?.set_len(0)?;
    let mut db = Connection::open(&path)?;
    db.pragma_update(None, "page_size", PAGE_BYTES)?;
    Migrations::from_slice(MIGRATIONS).to_latest(&mut db)?;
    drop(db);
    Ok(std::fs::rename(path, &files.database)?)
}

/// The number of the last commit, or 0.
pub(super) fn last_commit(db: &Connection) -> Result<i64, DbError> {
    Ok(db.query_row("SELECT coalesce(max(id), 0) FROM journal", [], |row| row.get(0))?)
}

/// SQLite's own check of every page and index.
pub(super) fn check_integrity(db: &Connection) -> Result<(), DbError> {
    let finding: String = db.query_row("PRAGMA integrity_check(1)", [], |row| row.get(0))?;
    if finding == "ok" { Ok(()) } else { Err(DbError::Damage(finding.replace('\n', " "))) }
}
