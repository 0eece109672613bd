//! Opening a database to read it, even in a folder that cannot be written.

use percent_encoding::{NON_ALPHANUMERIC, percent_encode};
use rusqlite::{Connection, ErrorCode, OpenFlags};

use super::folder::DatabaseFiles;
use crate::store::error::DbError;

/// The database as a server would see it.
pub fn with_log(files: &DatabaseFiles) -> Result<Connection, DbError> {
    // An empty log, which SQLite would create, would look as if it had lost a killed server's work.
    if files.progress.exists() && files.log_bytes().is_none() {
        return without_log(files);
    }
    let db = open(files, "mode=ro")?;
    let first_read = db.query_row("PRAGMA schema_version", [], |_| Ok(()));
    match first_read.err().and_then(|error| error.sqlite_error_code()) {
        // SQLite cannot create the log or its index here. A running server would have made both,
        // so nobody is writing, and no locks are needed.
        Some(ErrorCode::ReadOnly | ErrorCode::CannotOpen) if files.log_bytes().is_none() => {
            without_log(files)
        }
        Some(ErrorCode::ReadOnly | ErrorCode::CannotOpen) => {
            let db = open(files, if cfg!(unix) { "vfs=unix-none" } else { "vfs=win32-none" })?;
            // In this mode the log's index is kept in memory.
            db.pragma_update(None, "locking_mode", "EXCLUSIVE")?;
            Ok(db)
        }
        _ => Ok(db),
    }
}

/// The database file alone.
pub fn without_log(files: &DatabaseFiles) -> Result<Connection, DbError> {
    open(files, "immutable=1")
}

fn open(files: &DatabaseFiles, option: &str) -> Result<Connection, DbError> {
    let path = percent_encode(files.database.as_os_str().as_encoded_bytes(), NON_ALPHANUMERIC);
    let flags = OpenFlags::SQLITE_OPEN_READ_ONLY
        | OpenFlags::SQLITE_OPEN_NO_MUTEX
        | OpenFlags::SQLITE_OPEN_URI;
    Ok(Connection::open_with_flags(format!("file:{path}?{option}"), flags)?)
}
