//! A PostgreSQL database that several servers share. They talk to it alone, never to each other.
//!
//! Each server holds a lease, and appends to a journal of its own. The rooms of one that has lost its
//! lease are put into *parcels*, which the others claim. Finished games are queued, and one server at
//! a time settles them, with the code that the SQLite store uses.

mod chores;
mod committer;
#[cfg_attr(not(feature = "postgres"), path = "driver/absent.rs")]
mod driver;
mod heartbeat;
mod homes;
mod import;
mod lease;
mod member;
mod membership;
mod operator;
mod orders;
mod parcels;
mod queue;
mod quick_matches;

use std::path::PathBuf;
use std::time::Duration;

use self::driver::DatabaseUrl;
pub use self::member::ClusterMember;
pub use self::membership::MemberSettings;
pub use self::operator::Operator;
pub(super) use self::parcels::all_rooms;
pub(super) use self::queue::holds_game_of;
use super::StoreReader;
use super::error::{DbError, StoreError, WithPath};
use super::migration::CURRENT_FORMAT;
use super::sql::{Db, params};
use super::tables::tags::TagSecret;

/// For work that no move waits for.
const PATIENT: Duration = Duration::from_secs(20);
const QUERY_WITHIN: Duration = Duration::from_secs(5);
const ONE_SNAPSHOT: &str = "SET default_transaction_isolation = 'repeatable read'";
/// Its holder alone changes players and finished games, so those changes have one order.
const RECORDS_LOCK: i64 = 0x4C4F_4F54;

#[derive(Clone, Debug)]
pub struct ClusterDatabase {
    url: DatabaseUrl,
    /// In errors, it stands where the path of an SQLite file does.
    label: PathBuf,
}

impl ClusterDatabase {
    /// It does not connect yet.
    pub fn at(url: &str) -> Result<Self, String> {
        DatabaseUrl::parse(url).map(|url| Self { label: url.label().into(), url })
    }

    pub fn reader(&self) -> Result<StoreReader, StoreError> {
        let db = self.url.connection(QUERY_WITHIN, ONE_SNAPSHOT);
        self.check_format(&*db)?;
        Ok(StoreReader::of_cluster(db, self.label.clone()))
    }

    fn connection(&self, deadline: Duration) -> Box<dyn Db> {
        // Every table can grow large, and a plan that is made while one is small is kept.
        self.url.connection(deadline, "SET enable_seqscan = off")
    }

    fn check_format(&self, db: &dyn Db) -> Result<(), StoreError> {
        let path = self.label.clone();
        if !has_tables(db).with_path(&path)? {
            return Err(StoreError::NoTables(path));
        }
        match db.value("SELECT format FROM lootrace", &[]).with_path(&path)? {
            CURRENT_FORMAT => Ok(()),
            format => Err(StoreError::Newer { path, format }),
        }
    }

    fn create_if_empty(&self, db: &dyn Db) -> Result<(), StoreError> {
        if !has_tables(db).with_path(&self.label)? {
            let create = || if create_tables(db)? { TagSecret::create(db) } else { Ok(()) };
            db.transaction(create).with_path(&self.label)?;
        }
        self.check_format(db)
    }
}

impl std::fmt::Display for ClusterDatabase {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.label.display().fmt(f)
    }
}

fn has_tables(db: &dyn Db) -> Result<bool, DbError> {
    db.exists(
        "SELECT FROM pg_tables WHERE tablename = 'lootrace' AND schemaname = current_schema()",
        &[],
    )
}

/// In a transaction. Returns false if they exist.
fn create_tables(db: &dyn Db) -> Result<bool, DbError> {
    lock_records(db)?;
    if has_tables(db)? {
        return Ok(false);
    }
    db.run(include_str!("schema.sql"), &[])?;
    db.run("INSERT INTO lootrace VALUES (?1, 0, 0)", params![CURRENT_FORMAT])?;
    Ok(true)
}

/// Until the transaction ends.
fn lock_records(db: &dyn Db) -> Result<(), DbError> {
    db.run("SELECT FROM pg_advisory_xact_lock(?1)", params![RECORDS_LOCK])
}
