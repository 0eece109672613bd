//! What can go wrong with storage, each with what to do about it.

use std::fmt::Display;
use std::io;
use std::net::SocketAddr;
use std::path::{Path, PathBuf};

use rusqlite::ErrorCode;

use crate::language::{Text, text};

#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    #[error("{}", Self::in_use(.folder, *.address))]
    InUse { folder: PathBuf, address: Option<SocketAddr> },
    #[error("there is no lootrace database in {}; name the server's folder with --data", .0.display())]
    Missing(PathBuf),
    #[error("{} is not a lootrace database; choose another folder with --data", .0.display())]
    Foreign(PathBuf),
    #[error("{} has format {format}, from a newer version of lootrace; upgrade lootrace to open it", .path.display())]
    Newer { path: PathBuf, format: i32 },
    #[error("upgrading {} needs {needed_mib} MiB of free space, and its disk has {free_mib} MiB; nothing was changed", .path.display())]
    NoSpaceToUpgrade { path: PathBuf, needed_mib: u64, free_mib: u64 },
    #[error("{} is damaged ({detail}); restore it from a backup", .path.display())]
    Damaged { path: PathBuf, detail: String },
    #[error("{} has been emptied; restore it from a backup, or delete it to start with no games", .0.display())]
    Emptied(PathBuf),
    #[error("{} is missing, though a server has used it; put it back, or delete {} to start with no games", .path.display(), .marker.display())]
    Vanished { path: PathBuf, marker: PathBuf },
    #[error("the write-ahead log {} does not match its database: {why}; to use the database as it is, move the log out of the folder", .log.display())]
    WrongLog { log: PathBuf, why: String },
    #[error("{} already exists; choose a new name for the backup", .0.display())]
    BackupExists(PathBuf),
    #[error("cannot write the backup {}: {cause}; choose another place", .path.display())]
    BackupFailed { path: PathBuf, cause: String },
    #[error("{} has no lootrace tables; `lootrace serve` or `lootrace import` makes them", .0.display())]
    NoTables(PathBuf),
    #[error("{} is already in use; import into an empty database", .0.display())]
    NotEmpty(PathBuf),
    #[error("a server named {0} is running; choose another name with --server-name")]
    NameHeld(crate::room::ServerName),
    #[error("another server has taken over this one's rooms")]
    LeaseLost,
    #[error("cannot use {}: {cause}", .path.display())]
    Failed { path: PathBuf, cause: String },
}

impl StoreError {
    pub(crate) fn in_use(folder: &Path, address: Option<SocketAddr>) -> Text {
        text!(
            "terminal-folder-in-use",
            folder = folder.display().to_string(),
            address = to_join(&address)
        )
    }
}

fn to_join(address: &Option<SocketAddr>) -> String {
    match address {
        Some(address) if address.ip().is_unspecified() => format!(" localhost:{}", address.port()),
        Some(address) => format!(" {address}"),
        None => String::new(),
    }
}

/// A failure inside the store, before it is known which file to blame.
#[derive(Debug, thiserror::Error)]
pub(super) enum DbError {
    #[error(transparent)]
    Sql(#[from] rusqlite::Error),
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("{0}")]
    Damage(String),
    /// PostgreSQL has refused, or has not answered. The work may have been done all the same.
    #[error("{0}")]
    #[cfg_attr(not(feature = "postgres"), expect(dead_code))]
    Remote(String),
}

impl DbError {
    pub fn damage(detail: impl Display) -> Self {
        Self::Damage(detail.to_string())
    }

    /// Says where damage was found.
    pub fn within(self, place: impl Display) -> Self {
        if self.is_damage() { Self::Damage(format!("{place}: {self}")) } else { self }
    }
    pub fn is_damage(&self) -> bool {
        use rusqlite::Error::*;
        match self {
            Self::Damage(_) => true,
            Self::Sql(
                InvalidColumnType(..)
                | FromSqlConversionFailure(..)
                | Utf8Error(..)
                | IntegralValueOutOfRange(..),
            ) => true,
            // The statements are fixed, so one that does not compile has met a broken schema.
            Self::Sql(SqlInputError { .. }) => true,
            Self::Sql(error) => matches!(
                error.sqlite_error_code(),
                Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase | ErrorCode::Unknown)
            ),
            Self::Io(_) | Self::Remote(_) => false,
        }
    }
}

/// Whether another connection holds a lock that was needed.
pub(super) fn is_busy(error: &rusqlite::Error) -> bool {
    error.sqlite_error_code() == Some(ErrorCode::DatabaseBusy)
}

pub(super) trait WithPath<T> {
    fn with_path(self, path: &Path) -> Result<T, StoreError>;
}

impl<T, E: Into<DbError>> WithPath<T> for Result<T, E> {
    fn with_path(self, path: &Path) -> Result<T, StoreError> {
        self.map_err(|error| match (error.into(), path.to_owned()) {
            (error, path) if error.is_damage() => {
                StoreError::Damaged { path, detail: error.to_string() }
            }
            (error, path) => StoreError::Failed { path, cause: error.to_string() },
        })
    }
}
