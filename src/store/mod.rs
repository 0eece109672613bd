//! Everything that outlives the process, in one SQLite database.

mod blob;
mod error;
mod folder;
mod journal;
mod reader;
mod schema;
mod settlement;
mod wal;

use std::fs::File;
use std::net::SocketAddr;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

pub use error::StoreError;
pub use folder::{address_of_server_in, database_in};
pub use reader::{FinishedGame, Reader};
use rusqlite::Connection;
use rusqlite::config::DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE as KEEP_LOG_ON_CLOSE;
pub use settlement::{Outcome, Summary};

use self::error::{Blame, Fault};
use self::folder::Folder;
use self::journal::Journal;
use self::settlement::Settlement;
use self::wal::Syncer;
use crate::game::GameId;
use crate::hub::{Change, Hub, Recovered};
use crate::os::private;

/// The one writer of a data folder. Its fields are dropped in this order, which matters.
#[derive(Debug)]
pub struct Store {
    syncer: Syncer,
    db: Connection,
    _database_file: Arc<File>,
    folder: Folder,
    path: PathBuf,
    journal: Journal,
    settlement: Settlement,
}

impl Store {
    /// Opens or creates the database in `data`. One that is refused is left as it was.
    pub fn open(data: &Path) -> Result<(Self, Recovered), StoreError> {
        let folder = Folder::claim(data)?;
        // Absolute, so that SQLite cannot take it for a URI.
        let path = std::path::absolute(database_in(data)).blame(data)?;
        let database_file = Arc::new(private::open_file(&path).blame(&path)?);
        let mut db = Connection::open(&path).blame(&path)?;
        db.set_db_config(KEEP_LOG_ON_CLOSE, folder::log_of(&path).exists()).blame(&path)?;
        let format = schema::format_of(&db, &path)?;
        schema::migrate(&mut db, format).blame(&path)?;
        let (journal, running) = Journal::read(&db).blame(&path)?;
        let (settlement, last_finished) = Settlement::read(&db).blame(&path)?;

        folder.make_private().blame(data)?;
        configure(&db).blame(&path)?;
        let syncer = Syncer::start(&path, database_file.clone()).blame(&path)?;
        let last_game =
            running.iter().map(|record| record.game.setup().id).chain(last_finished).max();
        let next_game = GameId(last_game.map_or(1, |last| last.0 + 1));
        let store =
            Self { syncer, db, _database_file: database_file, folder, path, journal, settlement };
        Ok((store, Recovered { running, next_game }))
    }

    /// Stores the hub's changes, all or none. After a failure the store must not be used again.
    pub fn commit(
        &mut self,
        hub: &mut Hub,
        clock: impl Fn() -> SystemTime,
    ) -> Result<(), StoreError> {
        if !hub.changes().is_empty() {
            self.write(hub, clock).blame(&self.path)?;
            hub.changes_stored();
        }
        Ok(())
    }

    /// Lets `lootrace` in a second terminal find this server.
    pub fn publish_address(&self, address: SocketAddr) -> Result<(), StoreError> {
        self.folder.publish_address(address)
    }

    pub fn close(mut self) -> Result<(), StoreError> {
        self.syncer.stop().blame(&self.path)
    }

    fn write(&mut self, hub: &Hub, clock: impl Fn() -> SystemTime) -> Result<(), Fault> {
        self.syncer.before_commit(&self.db)?;
        let ended = || {
            hub.changes().iter().filter_map(|change| match change {
                Change::Ended(record) => Some(record),
                _ => None,
            })
        };
        if ended().next().is_none() && !self.journal.has_redundant_rows() {
            // A lone statement is a transaction by itself.
            self.journal.append(&self.db, hub)?;
        } else {
            let unix_micros =
                clock().duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default().as_micros()
                    as i64;
            self.db.prepare_cached("BEGIN IMMEDIATE")?.execute([])?;
            self.journal.delete_some_redundant_rows(&self.db)?;
            self.journal.append(&self.db, hub)?;
            ended().try_for_each(|record| self.settlement.settle(&self.db, record, unix_micros))?;
            self.db.prepare_cached("COMMIT")?.execute([])?;
        }
        self.syncer.after_commit();
        Ok(())
    }
}

fn configure(db: &Connection) -> Result<(), Fault> {
    db.set_db_config(KEEP_LOG_ON_CLOSE, false)?;
    let mode: String = db.pragma_update_and_check(None, "journal_mode", "WAL", |row| row.get(0))?;
    if mode != "wal" {
        return Err(std::io::Error::other("its file system cannot hold a write-ahead log").into());
    }
    db.pragma_update(None, "synchronous", "NORMAL")?;
    db.pragma_update(None, "wal_autocheckpoint", 0)?;
    db.pragma_update(None, "journal_size_limit", 4 * wal::RESET_AT_BYTES)?;
    // The first read in this mode creates the log.
    Ok(db.query_row("SELECT count(*) FROM sqlite_schema", [], |_| Ok(()))?)
}
