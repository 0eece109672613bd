//! The data folder: private, and used by one server at a time.

use std::fs::{self, File, TryLockError};
use std::io;
use std::net::SocketAddr;
use std::path::{Path, PathBuf};

use crate::os::private;
use crate::store::error::{StoreError, WithPath};

const DATABASE: &str = "lootrace.db";
const LOCK: &str = "lootrace.lock";
const ADDRESS: &str = "lootrace.address";
/// Where a running server takes the operator's requests.
pub const ADMIN_SOCKET: &str = "lootrace.sock";

/// The path of the database in a data folder.
pub fn database_in(folder: &Path) -> PathBuf {
    folder.join(DATABASE)
}

/// Where the server that last used `folder` said that it listens.
pub fn address_of_server_in(folder: &Path) -> Option<SocketAddr> {
    fs::read_to_string(folder.join(ADDRESS)).ok()?.parse().ok()
}

/// The database, and the files that stand beside it.
#[derive(Clone, Debug)]
pub struct DatabaseFiles {
    pub database: PathBuf,
    pub log: PathBuf,
    pub progress: PathBuf,
}

impl DatabaseFiles {
    /// Follows a symbolic link, because SQLite keeps its log beside the link's target.
    pub fn of(folder: &Path) -> io::Result<Self> {
        let named = database_in(folder);
        let database = match (fs::canonicalize(&named), fs::read_link(&named)) {
            (Ok(real), _) => real,
            (_, Ok(target_to_create)) => std::path::absolute(folder.join(target_to_create))?,
            // Absolute, so that SQLite cannot take it for a URI.
            _ => std::path::absolute(named)?,
        };
        let (log, progress) = (suffixed(&database, "-wal"), suffixed(&database, "-progress"));
        Ok(Self { database, log, progress })
    }

    /// Where a new database is built, so that the real name never belongs to an empty file.
    pub fn unfinished_database(&self) -> PathBuf {
        suffixed(&self.database, "-new")
    }

    /// The size of the log, if there is one.
    pub fn log_bytes(&self) -> Option<u64> {
        self.log.metadata().ok().map(|metadata| metadata.len())
    }
}

fn suffixed(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

/// The locks are the operating system's, so a kill releases them.
#[derive(Debug)]
pub struct Folder {
    path: PathBuf,
    pub files: DatabaseFiles,
    _locks: Vec<File>,
}

impl Folder {
    pub fn claim(path: &Path) -> Result<Self, StoreError> {
        private::create_folder(path).with_path(path)?;
        let files = DatabaseFiles::of(path).with_path(path)?;
        let mut locks = vec![lock(path, &path.join(LOCK))?];
        // Another folder may link to the same database.
        if !database_in(path).is_symlink() {
            return Ok(Self { path: path.to_owned(), files, _locks: locks });
        }
        let beside_target = files.database.with_extension("lock");
        if fs::canonicalize(&beside_target).ok() != fs::canonicalize(path.join(LOCK)).ok() {
            locks.push(lock(files.database.parent().unwrap_or(path), &beside_target)?);
        }
        Ok(Self { path: path.to_owned(), files, _locks: locks })
    }

    /// Called before a new database is made, in case the old one was not meant to go.
    pub fn check_never_served(&self) -> Result<(), StoreError> {
        let (path, address) = (self.files.database.clone(), self.path.join(ADDRESS));
        if self.files.progress.exists() {
            return Err(StoreError::Vanished { path, marker: self.files.progress.clone() });
        }
        if address.exists() {
            // A link that leads nowhere is a disk that is not mounted.
            if database_in(&self.path).is_symlink() {
                return Err(StoreError::Vanished { path, marker: address });
            }
            log::warn!("{} is gone, so the server starts with no games", path.display());
        }
        Ok(())
    }

    /// Closes our files to others, such as a restored copy, and the folder too if it is ours alone.
    pub fn make_private(&self) -> io::Result<()> {
        let DatabaseFiles { database, log, progress } = self.files.clone();
        let (index, lock, address) =
            (suffixed(&database, "-shm"), self.path.join(LOCK), self.path.join(ADDRESS));
        let ours = [database, log, progress, index, lock, address];
        for file in ours.iter().filter(|file| file.is_file()) {
            private::restrict(file)?;
        }
        for entry in fs::read_dir(&self.path)? {
            let name = entry?.file_name();
            if name != DATABASE
                && name != ADMIN_SOCKET
                && !ours.iter().any(|file| file.file_name() == Some(&name))
            {
                return Ok(());
            }
        }
        match private::restrict(&self.path) {
            // A folder lent by another account cannot be changed, and the files are closed anyway.
            Err(error) if error.kind() == io::ErrorKind::PermissionDenied => Ok(()),
            result => result,
        }
    }

    pub fn publish_address(&self, address: SocketAddr) -> Result<(), StoreError> {
        let path = self.path.join(ADDRESS);
        private::open_file(&path)
            .and_then(|_| fs::write(&path, address.to_string()))
            .with_path(&path)
    }
}

fn lock(folder: &Path, path: &Path) -> Result<File, StoreError> {
    let file = private::open_file(path).with_path(folder)?;
    match file.try_lock() {
        Ok(()) => Ok(file),
        Err(TryLockError::WouldBlock) => Err(StoreError::InUse {
            folder: folder.to_owned(),
            address: address_of_server_in(folder),
        }),
        Err(TryLockError::Error(error)) => Err(error).with_path(folder),
    }
}
