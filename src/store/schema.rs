//! The tables, and the migrations from each format to the next.

use std::path::Path;

use rusqlite::Connection;
use rusqlite_migration::{M, Migrations};

use super::error::{Blame, Fault, StoreError};

/// "LOOT", in the header of every database of ours.
const APPLICATION_ID: i32 = 0x4C4F_4F54;
/// Every commit writes and checksums whole pages, and most change only a few bytes of each.
const PAGE_BYTES: i32 = 2048;

/// Entry `n` makes format `n + 1`. Add to the end; never change one.
const MIGRATIONS: &[M] = &[M::up(include_str!("format1.sql"))];

/// The format of the database; 0 for an empty file. Writes nothing.
pub(super) fn format_of(db: &Connection, path: &Path) -> Result<usize, StoreError> {
    let header = "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema)
                  FROM pragma_application_id, pragma_user_version";
    let read = |row: &rusqlite::Row| <(i32, i32, i64)>::try_from(row);
    match db.query_row(header, [], read).blame(path)? {
        (0, 0, 0) => Ok(0),
        (APPLICATION_ID, format @ 1.., _) if format as usize <= MIGRATIONS.len() => {
            Ok(format as usize)
        }
        (APPLICATION_ID, format @ 1.., _) => {
            Err(StoreError::Newer { path: path.into(), format: format as usize })
        }
        _ => Err(StoreError::Foreign(path.into())),
    }
}

pub(super) fn migrate(db: &mut Connection, from_format: usize) -> Result<(), Fault> {
    if from_format == 0 {
        db.pragma_update(None, "page_size", PAGE_BYTES)?;
    }
    if from_format < MIGRATIONS.len() {
        Migrations::from_slice(MIGRATIONS).to_latest(db)?;
    }
    Ok(())
}
