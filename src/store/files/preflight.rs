//! Checking that a database and its write-ahead log belong together, before SQLite mixes them.

use std::fs::File;
use std::io::{ErrorKind, Read};

use super::folder::DatabaseFiles;
use super::progress::SyncProgress;
use super::read_only;
use crate::store::error::{DbError, StoreError, WithPath};
use crate::store::tables::schema;

const HEADER_BYTES: u64 = 100;
/// Bytes 18 and 19 of the header, in a database that keeps a write-ahead log. A backup has 1, 1.
const USES_LOG: [u8; 2] = [2, 2];

/// Returns whether there is a database. Changes neither it nor its log.
pub fn check(files: &DatabaseFiles) -> Result<bool, StoreError> {
    let progress = SyncProgress::read(&files.progress);
    // A reading command leaves an empty log behind, which means nothing after a clean stop.
    let has_log = files.log_bytes().is_some_and(|bytes| bytes > 0 || progress.is_some());
    let mut header = Vec::new();
    let read = File::open(&files.database)
        .and_then(|file| file.take(HEADER_BYTES).read_to_end(&mut header));
    match read {
        Err(error) if error.kind() == ErrorKind::NotFound && has_log => {
            Err(mismatch(files, "the database is missing"))
        }
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(false),
        Err(error) => Err(error).with_path(&files.database),
        Ok(length) if length < HEADER_BYTES as usize => {
            Err(StoreError::Emptied(files.database.clone()))
        }
        Ok(_) if !has_log => check_without_lost_log(files).map(|()| true),
        Ok(_) if header[18..20] == [1, 1] => Err(mismatch(files, "the database is a backup")),
        Ok(_) if header[18..20] != USES_LOG => {
            Err(DbError::Damage("its header is not a database's".into())).with_path(&files.database)
        }
        Ok(_) => check_commits(files, progress.unwrap_or_default()).map(|()| true),
    }
}

/// After a kill, a database whose log has been taken away may have been left half written.
fn check_without_lost_log(files: &DatabaseFiles) -> Result<(), StoreError> {
    let (Some(progress), None) = (SyncProgress::read(&files.progress), files.log_bytes()) else {
        return Ok(());
    };
    let last = last_commit_if_sound(files).with_path(&files.database)?;
    if last < progress.synced {
        log::warn!(
            "{} is gone, and the database lacks the last {} commits of the server that was killed",
            files.log.display(),
            progress.synced - last
        );
    }
    Ok(())
}

fn check_commits(files: &DatabaseFiles, progress: SyncProgress) -> Result<(), StoreError> {
    // The database is read first, because a running server only moves both forward.
    let alone = read_only::without_log(files).and_then(|db| schema::last_commit(&db));
    let with_log = || read_only::with_log(files).and_then(|db| schema::last_commit(&db));
    // What cannot be read at all is reported by whoever opens it next.
    let Ok(last) = with_log() else { return Ok(()) };
    if last < progress.synced {
        let why = format!("{} commits were stored, but only {last} can be read", progress.synced);
        return Err(mismatch(files, &why));
    }
    let fits = |alone: i64, last: i64| (progress.checkpointed..=last).contains(&alone);
    if alone.is_ok_and(|alone| !fits(alone, last)) {
        // A kill during a checkpoint leaves a file that only makes sense with its log.
        if let (Ok(alone), Ok(last)) = (last_commit_if_sound(files), with_log())
            && !fits(alone, last)
        {
            return Err(mismatch(files, "the database is from another time than the log"));
        }
    }
    Ok(())
}

fn last_commit_if_sound(files: &DatabaseFiles) -> Result<i64, DbError> {
    let db = read_only::without_log(files)?;
    schema::check_integrity(&db)?;
    schema::last_commit(&db)
}

fn mismatch(files: &DatabaseFiles, why: &str) -> StoreError {
    StoreError::WrongLog { log: files.log.clone(), why: why.into() }
}
