//! Everything that outlives the process, in one SQLite database, or in a PostgreSQL
//! database that several servers share.

mod admin_reader;
mod cluster;
mod encoding;
mod error;
mod files;
mod format;
mod journal;
mod migration;
mod moderate;
mod rating;
mod reader;
mod settlement;
mod sql;
mod tables;

use std::fs::File;
use std::net::SocketAddr;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, SystemTime};

pub use files::backup::Backup;

pub(crate) use cluster::{ClusterDatabase, ClusterMember, MemberSettings, Operator};
pub(crate) use error::StoreError;
pub use files::folder::database_in;
pub(crate) use files::folder::{ADMIN_SOCKET, address_of_server_in};
pub use reader::StoreReader;
use rusqlite::Connection;
use rusqlite::config::DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE as KEEP_LOG_ON_CLOSE;

use self::error::{DbError, WithPath};
use self::files::folder::Folder;
use self::files::wal::Syncer;
use self::files::{preflight, wal};
use self::format::StorageFormat;
use self::journal::Journal;
use self::settlement::Settlement;
use self::tables::player_writer::PlayerWriter;
use self::tables::{bans, games, reports, schema};
use crate::game::GameId;
use crate::moderation::{AdminRequest, Moderation};
use crate::os::private;
use crate::records::{Change, Commit, Recovered};

/// How long the loop waits for another connection before it turns to other things.
const WAIT_FOR_LOCKS: Duration = Duration::from_millis(10);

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
    players: PlayerWriter,
}

impl Store {
    /// Opens or creates the database in `data`. One that is refused is left as it was.
    /// One of an older format is upgraded, and `show_upgrade` is told the percentage done.
    pub fn open(data: &Path, show_upgrade: &dyn Fn(u8)) -> Result<(Self, Recovered), StoreError> {
        let folder = Folder::claim(data)?;
        let (files, path) = (&folder.files, folder.files.database.clone());
        if !preflight::check(files)? {
            folder.check_never_served()?;
            schema::create(files, migration::CURRENT_FORMAT).with_path(&path)?;
        }
        let database_file = Arc::new(private::open_file(&path).with_path(&path)?);
        let db = Connection::open(&path).with_path(&path)?;
        db.set_db_config(KEEP_LOG_ON_CLOSE, files.log.exists()).with_path(&path)?;
        let format = StorageFormat::of(&db, &path)?;
        if format != StorageFormat::Three {
            // Whatever can refuse the folder comes before the first write.
            format.rooms(&db).with_path(&path)?;
            migration::check_space(&db, files, fs4::available_space(&path).with_path(&path)?)?;
            folder.make_private().with_path(data)?;
            configure(&db).with_path(&path)?;
            migration::upgrade(&db, show_upgrade).with_path(&path)?;
        }
        let (journal, rooms) = Journal::read(&db).with_path(&path)?;
        let (settlement, last_finished) = Settlement::read(&db).with_path(&path)?;
        let players = PlayerWriter::read(&db).with_path(&path)?;
        let restrictions = bans::read(&db, since_epoch(SystemTime::now())).with_path(&path)?;
        let forced_names = moderate::forced_names(&db).with_path(&path)?;

        folder.make_private().with_path(data)?;
        configure(&db).with_path(&path)?;
        reports::expire(&db, since_epoch(SystemTime::now())).with_path(&path)?;
        db.busy_timeout(WAIT_FOR_LOCKS).with_path(&path)?;
        let syncer =
            Syncer::start(files, database_file.clone(), journal.last_row()).with_path(&path)?;
        let next_game = GameId(journal.last_game.max(last_finished).0 + 1);
        let store = Self {
            syncer,
            db,
            _database_file: database_file,
            folder,
            path,
            journal,
            settlement,
            players,
        };
        Ok((store, Recovered { rooms, next_game, restrictions, forced_names }))
    }

    /// Stores all of `changes` or none. After a failure the store must not be used again.
    pub fn commit(
        &mut self,
        changes: &[Change],
        clock: impl Fn() -> SystemTime,
    ) -> Result<Commit, StoreError> {
        if changes.is_empty() {
            return Ok(Commit::Stored);
        }
        self.write(changes, clock).with_path(&self.path)
    }

    /// A reader for the server's own process. It must be dropped before the store is closed.
    pub fn reader(&self) -> Result<StoreReader, StoreError> {
        Ok(StoreReader {
            ranks: Some(self.players.ranks.clone()),
            ..StoreReader::of(&self.folder.files)?
        })
    }

    /// Whether a request that has been committed must be sent again.
    pub(crate) fn is_unfinished(&self, request: &AdminRequest) -> Result<bool, StoreError> {
        match *request {
            AdminRequest::Moderate(Moderation::Prune(before)) => {
                Ok(games::count_before(&self.db, before, 1).with_path(&self.path)? > 0)
            }
            AdminRequest::AwaitErasure => Ok(self.syncer.is_erasing()),
            _ => Ok(false),
        }
    }

    pub(crate) fn open_reports(&self) -> Result<i64, StoreError> {
        reports::count_open(&self.db).with_path(&self.path)
    }

    /// The space that is left on the database's disk.
    pub(crate) fn free_bytes(&self) -> std::io::Result<u64> {
        fs4::available_space(&self.path)
    }

    /// Lets `lootrace` in a second terminal find this server.
    pub(crate) fn publish_address(&self, address: SocketAddr) -> Result<(), StoreError> {
        self.folder.publish_address(address)
    }

    /// Leaves everything in the database file, as after a clean stop.
    pub fn close(mut self) -> Result<(), StoreError> {
        self.syncer.stop().with_path(&self.path)?;
        let files = &self.folder.files;
        if files.log_bytes().unwrap_or(0) == 0 {
            std::fs::remove_file(&files.progress).ok();
        }
        Ok(())
    }

    fn write(
        &mut self,
        changes: &[Change],
        clock: impl Fn() -> SystemTime,
    ) -> Result<Commit, DbError> {
        self.syncer.before_commit(&self.db)?;
        match self.db.prepare_cached("BEGIN IMMEDIATE")?.execute([]) {
            Err(cause) if error::is_busy(&cause) => return Ok(Commit::Locked),
            begun => begun?,
        };
        changes.iter().try_for_each(|change| self.write_change(change, &clock))?;
        self.journal.append(&self.db)?;
        self.db.prepare_cached("COMMIT")?.execute([])?;
        if changes.iter().any(|change| matches!(change, Change::Moderated(one) if one.erases())) {
            self.syncer.erase();
        }
        self.players.limit_cache();
        self.syncer.after_commit(self.journal.last_row());
        Ok(Commit::Stored)
    }

    #[inline]
    fn write_change(
        &mut self,
        change: &Change,
        clock: impl Fn() -> SystemTime,
    ) -> Result<(), DbError> {
        let (db, now) = (&self.db, || since_epoch(clock()));
        self.journal.push(change);
        match change {
            Change::Room(_)
            | Change::Game(..)
            | Change::Played(..)
            | Change::Closed(_)
            | Change::Cluster(_) => Ok(()),
            Change::Ended(record) => {
                self.settlement.settle(db, &mut self.players, record, now().as_micros() as i64)
            }
            Change::Reported(report) => reports::insert(db, report),
            Change::Moderated(moderation) => {
                moderate::apply(db, &mut self.players, moderation, now())
            }
        }
    }
}

pub(crate) fn since_epoch(time: SystemTime) -> Duration {
    time.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default()
}

fn configure(db: &Connection) -> Result<(), DbError> {
    db.set_db_config(KEEP_LOG_ON_CLOSE, false)?;
    let mode: String = db.pragma_update_and_check(None, "journal_mode", "WAL", |row| row.get(0))?;
    if mode != "wal" {
        return Err(std::io::Error::other("its file system cannot hold a write-ahead log").into());
    }
    db.pragma_update(None, "synchronous", "NORMAL")?;
    db.pragma_update(None, "wal_autocheckpoint", 0)?;
    // So that a name which is forgotten later has left no copy in a page that was freed earlier.
    db.pragma_update(None, "secure_delete", true)?;
    // In KiB. The journal fills any cache with pages that are never read again.
    db.pragma_update(None, "cache_size", -768)?;
    db.set_prepared_statement_cache_capacity(32);
    db.pragma_update(None, "journal_size_limit", 4 * wal::RESET_AT_BYTES)?;
    // The first read in this mode creates the log.
    Ok(db.query_row("SELECT count(*) FROM sqlite_schema", [], |_| Ok(()))?)
}
