//! Creating the tables, and asking the database about itself.

use rusqlite::Connection;

use super::tags::TagSecret;
use crate::os::private;
use crate::store::error::DbError;
use crate::store::files::folder::DatabaseFiles;

/// "LOOT", in the header of every database of ours.
pub const APPLICATION_ID: i32 = 0x4C4F_4F54;
/// Every commit writes and checksums whole pages, and most change only a few bytes of each.
const PAGE_BYTES: i32 = 2048;

/// Makes a database with no games, which appears under its name only when it is whole.
pub fn create(files: &DatabaseFiles, format: i32) -> Result<(), DbError> {
    let path = files.unfinished_database();
    private::open_file(&path)?.set_len(0)?;
    let db = Connection::open(&path)?;
    db.pragma_update(None, "page_size", PAGE_BYTES)?;
    let transaction = db.unchecked_transaction()?;
    db.pragma_update(None, "application_id", APPLICATION_ID)?;
    db.pragma_update(None, "user_version", format)?;
    create_missing_tables(&db)?;
    TagSecret::create(&db)?;
    transaction.commit()?;
    drop(db);
    Ok(std::fs::rename(path, &files.database)?)
}

pub fn create_missing_tables(db: &Connection) -> Result<(), DbError> {
    Ok(db.execute_batch(include_str!("format3.sql"))?)
}

/// The number of the last commit, or 0.
pub fn last_commit(db: &Connection) -> Result<i64, DbError> {
    Ok(db.query_row("SELECT coalesce(max(id), 0) FROM journal", [], |row| row.get(0))?)
}

/// SQLite's own check of every page and index.
pub fn check_integrity(db: &Connection) -> Result<(), DbError> {
    let finding: String = db.query_row("PRAGMA integrity_check(1)", [], |row| row.get(0))?;
    if finding == "ok" { Ok(()) } else { Err(DbError::Damage(finding.replace('\n', " "))) }
}
