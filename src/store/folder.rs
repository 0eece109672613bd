//! The data folder: private, and used by one server at a time.

use std::fs::{self, File, TryLockError};
use std::net::SocketAddr;
use std::path::{Path, PathBuf};

use super::error::{Blame, StoreError};
use crate::os::private;

const STEM: &str = "lootrace.";
const DATABASE: &str = "lootrace.db";
const LOCK: &str = "lootrace.lock";
const ADDRESS: &str = "lootrace.address";

pub fn database_in(folder: &Path) -> PathBuf {
    folder.join(DATABASE)
}

pub(super) fn log_of(database: &Path) -> PathBuf {
    database.with_extension("db-wal")
}

/// Where the server that last used `folder` said that it listens.
pub fn address_of_server_in(folder: &Path) -> Option<SocketAddr> {
    fs::read_to_string(folder.join(ADDRESS)).ok()?.parse().ok()
}

/// The lock is the operating system's, so a kill releases it.
#[derive(Debug)]
pub(super) struct Folder {
    path: PathBuf,
    _lock: File,
}

impl Folder {
    pub fn claim(path: &Path) -> Result<Self, StoreError> {
        private::create_folder(path).blame(path)?;
        let lock = private::open_file(&path.join(LOCK)).blame(path)?;
        match lock.try_lock() {
            Ok(()) => Ok(Self { path: path.to_owned(), _lock: lock }),
            Err(TryLockError::WouldBlock) => Err(StoreError::InUse {
                folder: path.to_owned(),
                address: address_of_server_in(path),
            }),
            Err(TryLockError::Error(error)) => Err(error).blame(path),
        }
    }

    /// Closes our files to others, such as a restored copy, and the folder too if it is ours alone.
    pub fn make_private(&self) -> std::io::Result<()> {
        let mut ours_alone = true;
        for entry in fs::read_dir(&self.path)? {
            let entry = entry?;
            if entry.file_name().to_string_lossy().starts_with(STEM) && entry.path().is_file() {
                private::restrict(&entry.path())?;
            } else {
                ours_alone = false;
            }
        }
        match ours_alone.then(|| private::restrict(&self.path)) {
            // A folder lent by another account cannot be changed, and the files are closed anyway.
            Some(Err(error)) if error.kind() != std::io::ErrorKind::PermissionDenied => Err(error),
            _ => Ok(()),
        }
    }

    pub fn publish_address(&self, address: SocketAddr) -> Result<(), StoreError> {
        let path = self.path.join(ADDRESS);
        private::open_file(&path).and_then(|_| fs::write(&path, address.to_string())).blame(&path)
    }
}
