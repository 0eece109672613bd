//! Keeping the write-ahead log synced and short, from a thread beside the loop.
//!
//! A commit only reaches the operating system, which is enough to survive a kill. This thread
//! syncs the log for a power cut, and copies it into the database when it has grown. Under
//! constant writes it can never quite catch up, so the loop copies the last few pages itself.

use std::fs::File;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::SeqCst;
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use rusqlite::Connection;

use super::error::Fault;
use super::folder;
use crate::os::private;

const SYNC_EVERY: Duration = Duration::from_millis(400);
pub(super) const RESET_AT_BYTES: i64 = 32 << 20;
/// Each round copies what was written during the one before, so each is shorter.
const CATCH_UP_ROUNDS: usize = 3;
/// How long the loop waits for a reader that is in the way of a reset.
const WAIT_FOR_READERS: Duration = Duration::from_millis(10);
/// rusqlite's default, for the rare outside writer such as an operator's shell.
const WAIT_FOR_WRITERS: Duration = Duration::from_secs(5);

#[derive(Debug, Default)]
struct Flags {
    unsynced: AtomicBool,
    ready_to_reset: AtomicBool,
    stopping: AtomicBool,
}

#[derive(Debug)]
pub(super) struct Syncer {
    flags: Arc<Flags>,
    reset_began: Option<Instant>,
    thread: Option<JoinHandle<Result<(), Fault>>>,
}

impl Syncer {
    /// `database_file` must stay open as long as any connection does, because closing any
    /// descriptor of a file drops the whole process's POSIX locks on it.
    pub fn start(path: &Path, database_file: Arc<File>) -> Result<Self, Fault> {
        let db = Connection::open(path)?;
        db.pragma_update(None, "synchronous", "NORMAL")?;
        let page_bytes: i64 = db.pragma_query_value(None, "page_size", |row| row.get(0))?;
        let log_file = private::open_file(&folder::log_of(path))?;
        let flags = Arc::new(Flags::default());
        let worker = Worker {
            db,
            log_file,
            database_file,
            reset_at_frames: RESET_AT_BYTES / page_bytes,
            flags: flags.clone(),
        };
        let thread = thread::Builder::new().name("sync".into()).spawn(move || worker.run())?;
        Ok(Self { flags, reset_began: None, thread: Some(thread) })
    }

    /// Reports a failed sync, and lets the commit start the log afresh if that is due.
    pub fn before_commit(&mut self, db: &Connection) -> Result<(), Fault> {
        if self.thread.as_ref().is_some_and(JoinHandle::is_finished) {
            self.stop()?;
        }
        if self.flags.ready_to_reset.load(SeqCst) {
            self.reset_began = Some(Instant::now());
            db.busy_timeout(WAIT_FOR_READERS)?;
            checkpoint(db, "RESTART")?;
            db.busy_timeout(WAIT_FOR_WRITERS)?;
            self.flags.ready_to_reset.store(false, SeqCst);
        }
        Ok(())
    }

    pub fn after_commit(&mut self) {
        if let Some(began) = self.reset_began.take() {
            log::debug!("resetting the write-ahead log took {} µs", began.elapsed().as_micros());
        }
        if !self.flags.unsynced.swap(true, SeqCst)
            && let Some(worker) = &self.thread
        {
            worker.thread().unpark();
        }
    }

    /// Ends the thread after a last sync.
    pub fn stop(&mut self) -> Result<(), Fault> {
        let Some(thread) = self.thread.take() else { return Ok(()) };
        self.flags.stopping.store(true, SeqCst);
        thread.thread().unpark();
        thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }
}

impl Drop for Syncer {
    fn drop(&mut self) {
        // `Store::close` is the way to hear of a failure.
        self.stop().ok();
    }
}

struct Worker {
    db: Connection,
    log_file: File,
    database_file: Arc<File>,
    reset_at_frames: i64,
    flags: Arc<Flags>,
}

impl Worker {
    fn run(self) -> Result<(), Fault> {
        while !self.flags.stopping.load(SeqCst) {
            if !self.flags.unsynced.load(SeqCst) {
                thread::park();
                continue;
            }
            self.rest();
            self.flags.unsynced.store(false, SeqCst);
            // Not left to a checkpoint, which syncs nothing while a reader holds it back.
            self.log_file.sync_data()?;
            if !self.flags.ready_to_reset.load(SeqCst)
                && checkpoint(&self.db, "NOOP")?.frames >= self.reset_at_frames
            {
                self.flags.ready_to_reset.store(self.catch_up()?, SeqCst);
            }
        }
        Ok(self.log_file.sync_data()?)
    }

    fn rest(&self) {
        let until = Instant::now() + SYNC_EVERY;
        while let Some(left) = until
            .checked_duration_since(Instant::now())
            .filter(|_| !self.flags.stopping.load(SeqCst))
        {
            thread::park_timeout(left);
        }
    }

    /// Whether little is left to copy. A long read, such as a backup, holds the copying back.
    fn catch_up(&self) -> Result<bool, Fault> {
        let goal = checkpoint(&self.db, "NOOP")?.frames;
        let mut copied = 0;
        for _ in 0..CATCH_UP_ROUNDS {
            copied = copied.max(checkpoint(&self.db, "PASSIVE")?.copied);
            self.database_file.sync_data()?;
        }
        // If it was all copied between two commits, the second has started the log afresh.
        Ok(copied >= goal && checkpoint(&self.db, "NOOP")?.frames >= goal)
    }
}

struct Progress {
    frames: i64,
    copied: i64,
}

fn checkpoint(db: &Connection, mode: &str) -> rusqlite::Result<Progress> {
    let sql = format!("PRAGMA wal_checkpoint({mode})");
    db.query_row(&sql, [], |row| Ok(Progress { frames: row.get(1)?, copied: row.get(2)? }))
}
