//! Making a backup, which gets its name only once it is whole, checked and synced.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use rusqlite::{Connection, OpenFlags};
use tempfile::{TempDir, TempPath};

use crate::os::private;
use crate::store::error::{DbError, StoreError, WithPath};
use crate::store::format::StorageFormat;
use crate::store::sql::{Db, Row, params};
use crate::store::tables::names::{self, NameReader};
use crate::store::tables::tags::TagSecret;
use crate::store::tables::{bans, reports, schema};
use crate::store::{StoreReader, reader};

const SCRATCH_PREFIX: &str = ".lootrace-backup-";
const SCRATCH_LOCK: &str = "lock";

/// A backup that is being made, in a scratch folder beside its target.
#[derive(Debug)]
pub struct Backup {
    target: PathBuf,
    folder: PathBuf,
    _lock: File,
    scratch: TempDir,
}

impl Backup {
    /// Prepares to write `target`, which must not exist.
    pub fn begin(target: &Path) -> Result<Self, StoreError> {
        if target.symlink_metadata().is_ok() {
            return Err(StoreError::BackupExists(target.into()));
        }
        let begin = || {
            let mut folder = std::path::absolute(target)?;
            folder.pop();
            remove_abandoned_scratch(&folder);
            let scratch = tempfile::Builder::new().prefix(SCRATCH_PREFIX).tempdir_in(&folder)?;
            let lock = private::open_file(&scratch.path().join(SCRATCH_LOCK))?;
            lock.lock()?;
            Ok(Self { target: target.into(), folder, _lock: lock, scratch })
        };
        begin().map_err(|error| failed_io(target, &error))
    }

    /// What to remove if the process has to end before this value is dropped.
    pub(crate) fn scratch_folder(&self) -> &Path {
        self.scratch.path()
    }

    /// Copies the database, checks the copy, and gives it its name.
    pub fn finish(self, source: &StoreReader) -> Result<(), StoreError> {
        let path = self.scratch.path().join("copy");
        let file = private::open_file(&path).map_err(|error| failed_io(&self.target, &error))?;
        // Damage in the copy is the source's. Any other failure is the target's.
        match copy_and_check(source, &path).with_path(&source.path) {
            Err(StoreError::Failed { cause, .. }) => {
                return Err(StoreError::BackupFailed { path: self.target, cause });
            }
            copied => copied?,
        }
        let publish = || {
            file.sync_all()?;
            TempPath::try_from_path(path)?.persist_noclobber(&self.target)?;
            private::sync_folder(&self.folder).inspect_err(|_| drop(fs::remove_file(&self.target)))
        };
        publish().map_err(|error| failed_io(&self.target, &error))
    }
}

fn copy_and_check(source: &StoreReader, path: &Path) -> Result<(), DbError> {
    source.db.run("VACUUM INTO CAST(? AS TEXT)", params![path.as_os_str().as_encoded_bytes()])?;
    let copy = Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_ONLY)?;
    schema::check_integrity(&copy)?;
    let format = source.format;
    format.rooms(&copy)?;
    let names = &mut NameReader::new(&copy);
    check_rows(&copy, "games", |row| {
        format.summary(row, names).and_then(|_| reader::whole_game(format, row, names))
    })?;
    check_rows(&copy, "players", |row| format.player(&copy, row))?;
    if format != StorageFormat::One {
        check_rows(&copy, "names", names::read)?;
        check_rows(&copy, "bans", bans::load)?;
        TagSecret::read(&copy)?;
    }
    if format == StorageFormat::Three {
        check_rows(&copy, "silences", bans::load)?;
        check_rows(&copy, "reports", reports::load)?;
    }
    Ok(())
}

fn check_rows<T>(
    db: &Connection,
    table: &str,
    mut read: impl FnMut(&Row) -> Result<T, DbError>,
) -> Result<(), DbError> {
    db.each_row(&format!("SELECT * FROM {table}"), &[], &mut |row| read(row).map(drop))
}

/// `kill -9` gives a backup no chance to clean up, so the next one in that folder does.
fn remove_abandoned_scratch(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if entry.file_name().to_string_lossy().starts_with(SCRATCH_PREFIX)
            && entry.path().join("copy").exists()
            && File::open(entry.path().join(SCRATCH_LOCK)).is_ok_and(|lock| lock.try_lock().is_ok())
        {
            fs::remove_dir_all(entry.path()).ok();
        }
    }
}

/// Gives only the kind of error, since its full text names a scratch file.
fn failed_io(target: &Path, error: &io::Error) -> StoreError {
    StoreError::BackupFailed { path: target.into(), cause: error.kind().to_string() }
}
