//! Keeping the write-ahead log synced and short, from a thread beside the loop.
//!
//! A commit only reaches the operating system, which is enough to survive a kill. This thread
//! syncs the log for a power cut, and checkpoints it: copies it into the database file. Once the
//! server is quiet it empties the log. Under constant writes it can never quite catch up, so the
//! loop copies the last few pages itself.

use std::fs::File;
use std::sync::Arc;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicI64, AtomicU64};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use rusqlite::Connection;

use super::folder::DatabaseFiles;
use super::progress::SyncProgress;
use crate::os::private;
use crate::store::error::{DbError, is_busy};

const SYNC_EVERY: Duration = Duration::from_millis(400);
const QUIET_AFTER: Duration = Duration::from_secs(2);
const CHECKPOINT_EVERY: Duration = Duration::from_secs(20);
pub const RESET_AT_BYTES: i64 = 32 << 20;
/// Each round copies what was written during the one before, so each is shorter.
const CATCH_UP_ROUNDS: usize = 3;

#[derive(Debug, Default)]
struct SyncState {
    last_commit: AtomicI64,
    /// The thread has work to do, and needs no waking.
    awake: AtomicBool,
    ready_to_reset: AtomicBool,
    /// While more are asked than done, the log holds something that must go. It is then emptied,
    /// and not just reused.
    erasures_asked: AtomicU64,
    erasures_done: AtomicU64,
    stopping: AtomicBool,
}

impl SyncState {
    fn is_erasing(&self) -> bool {
        self.erasures_asked.load(SeqCst) > self.erasures_done.load(SeqCst)
    }
}

#[derive(Debug)]
pub struct Syncer {
    shared: Arc<SyncState>,
    reset_began: Option<Instant>,
    thread: Option<JoinHandle<Result<(), DbError>>>,
}

impl Syncer {
    /// `database_file` must stay open as long as any connection does, because closing any
    /// descriptor of a file drops the whole process's POSIX locks on it.
    pub fn start(
        files: &DatabaseFiles,
        database_file: Arc<File>,
        last_commit: i64,
    ) -> Result<Self, DbError> {
        let db = Connection::open(&files.database)?;
        db.pragma_update(None, "synchronous", "NORMAL")?;
        // Waiting for a reader would keep the loop from committing.
        db.busy_timeout(Duration::ZERO)?;
        let page_bytes: i64 = db.pragma_query_value(None, "page_size", |row| row.get(0))?;
        let progress_file = private::open_file(&files.progress)?;
        // What an earlier server wrote there may not be true of a restored database.
        SyncProgress::default().write(&progress_file)?;
        progress_file.sync_data()?;
        let shared = Arc::new(SyncState {
            last_commit: last_commit.into(),
            awake: true.into(),
            // A server that was killed may have left an erasure undone.
            erasures_asked: u64::from(files.log_bytes().is_some_and(|bytes| bytes > 0)).into(),
            ..SyncState::default()
        });
        let worker = SyncWorker {
            db,
            log_file: File::options().write(true).open(&files.log)?,
            database_file,
            progress_file,
            progress: SyncProgress::default(),
            reset_at_frames: RESET_AT_BYTES / page_bytes,
            shared: shared.clone(),
        };
        let thread = thread::Builder::new().name("sync".into()).spawn(move || worker.run())?;
        Ok(Self { shared, reset_began: None, thread: Some(thread) })
    }

    /// Reports a failed sync, and lets the commit start the log afresh if that is due.
    pub fn before_commit(&mut self, db: &Connection) -> Result<(), DbError> {
        if self.thread.as_ref().is_some_and(JoinHandle::is_finished) {
            self.stop()?;
        }
        if self.shared.ready_to_reset.load(SeqCst) {
            self.reset_began = Some(Instant::now());
            let mode = if self.is_erasing() { "TRUNCATE" } else { "RESTART" };
            if !checkpoint(db, mode)?.busy {
                self.shared.erasures_done.store(self.shared.erasures_asked.load(SeqCst), SeqCst);
            }
            self.shared.ready_to_reset.store(false, SeqCst);
        }
        Ok(())
    }

    /// Has the log emptied soon, with all that has been committed so far.
    pub fn erase(&self) {
        self.shared.erasures_asked.fetch_add(1, SeqCst);
    }

    pub fn is_erasing(&self) -> bool {
        self.shared.is_erasing()
    }

    pub fn after_commit(&mut self, commit: i64) {
        if let Some(began) = self.reset_began.take() {
            log::debug!("resetting the write-ahead log took {} µs", began.elapsed().as_micros());
        }
        self.shared.last_commit.store(commit, SeqCst);
        if !self.shared.awake.swap(true, SeqCst)
            && let Some(worker) = &self.thread
        {
            worker.thread().unpark();
        }
    }

    /// Ends the thread after a last sync and checkpoint.
    pub fn stop(&mut self) -> Result<(), DbError> {
        let Some(thread) = self.thread.take() else { return Ok(()) };
        self.shared.stopping.store(true, SeqCst);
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

struct SyncWorker {
    db: Connection,
    log_file: File,
    database_file: Arc<File>,
    progress_file: File,
    progress: SyncProgress,
    reset_at_frames: i64,
    shared: Arc<SyncState>,
}

impl SyncWorker {
    fn run(mut self) -> Result<(), DbError> {
        while !self.is_stopping() {
            if self.shared.awake.load(SeqCst) {
                self.work_until_quiet()?;
            } else {
                thread::park();
            }
        }
        self.sync()?;
        self.empty_log().map(drop)
    }

    fn work_until_quiet(&mut self) -> Result<(), DbError> {
        let (mut busy_at, mut checkpointed_at) = (Instant::now(), Instant::now());
        while self.sleep() {
            let is_busy = self.sync()?;
            if is_busy {
                busy_at = Instant::now();
            }
            // The operator is waiting for an erasure, so any lull will do.
            if busy_at.elapsed() >= QUIET_AFTER || (!is_busy && self.shared.is_erasing()) {
                if self.empty_log()? && self.try_to_fall_asleep() {
                    break;
                }
            } else if self.is_reset_due(checkpointed_at)? && self.catch_up()? {
                checkpointed_at = Instant::now();
                // If it was all copied between two commits, the second has started the log afresh.
                let frames = checkpoint(&self.db, "NOOP")?.frames;
                self.shared
                    .ready_to_reset
                    .store(frames >= self.reset_at_frames || self.shared.is_erasing(), SeqCst);
            }
        }
        Ok(())
    }

    /// Returns whether there was anything to sync.
    fn sync(&mut self) -> Result<bool, DbError> {
        let commit = self.shared.last_commit.load(SeqCst);
        if commit == self.progress.synced {
            return Ok(false);
        }
        // Not left to a checkpoint, which syncs nothing while a reader holds it back.
        self.log_file.sync_data()?;
        self.progress.synced = commit;
        self.progress.write(&self.progress_file)?;
        Ok(true)
    }

    fn is_reset_due(&self, checkpointed_at: Instant) -> Result<bool, DbError> {
        Ok(!self.shared.ready_to_reset.load(SeqCst)
            && (self.shared.is_erasing()
                || checkpointed_at.elapsed() >= CHECKPOINT_EVERY
                || checkpoint(&self.db, "NOOP")?.frames >= self.reset_at_frames))
    }

    /// Whether all that is synced is now in the database file. A long read, such as a backup,
    /// holds the copying back.
    fn catch_up(&mut self) -> Result<bool, DbError> {
        let mut caught_up = false;
        for _ in 0..CATCH_UP_ROUNDS {
            let goal = checkpoint(&self.db, "NOOP")?.frames;
            let round = checkpoint(&self.db, "PASSIVE")?;
            // A log that is shorter than before was started afresh, so all of it had been copied.
            caught_up |= !round.busy && goal >= 0 && (round.copied >= goal || round.frames < goal);
            self.database_file.sync_data()?;
        }
        if caught_up {
            self.progress.checkpointed = self.progress.synced;
            self.progress.write(&self.progress_file)?;
        }
        Ok(caught_up)
    }

    /// Whether the log is now empty. This takes the write lock, so the copying is done first.
    fn empty_log(&mut self) -> Result<bool, DbError> {
        let erasures = self.shared.erasures_asked.load(SeqCst);
        let emptied = self.catch_up()? && !checkpoint(&self.db, "TRUNCATE")?.busy;
        if emptied {
            self.log_file.sync_all()?;
            self.shared.erasures_done.fetch_max(erasures, SeqCst);
        }
        Ok(emptied)
    }

    /// False if a commit came in the meantime, which would not wake the thread.
    fn try_to_fall_asleep(&self) -> bool {
        self.shared.awake.store(false, SeqCst);
        let quiet = self.shared.last_commit.load(SeqCst) == self.progress.synced;
        if !quiet {
            self.shared.awake.store(true, SeqCst);
        }
        quiet
    }

    /// Waits for the next sync. Returns false if the store is closing.
    fn sleep(&self) -> bool {
        let until = Instant::now() + SYNC_EVERY;
        while !self.is_stopping() && Instant::now() < until {
            thread::park_timeout(until.saturating_duration_since(Instant::now()));
        }
        !self.is_stopping()
    }

    fn is_stopping(&self) -> bool {
        self.shared.stopping.load(SeqCst)
    }
}

struct Checkpoint {
    /// Another connection was in the way.
    busy: bool,
    frames: i64,
    copied: i64,
}

fn checkpoint(db: &Connection, mode: &str) -> rusqlite::Result<Checkpoint> {
    let sql = format!("PRAGMA wal_checkpoint({mode})");
    let read = |row: &rusqlite::Row| {
        Ok(Checkpoint { busy: row.get(0)?, frames: row.get(1)?, copied: row.get(2)? })
    };
    match db.query_row(&sql, [], read) {
        Err(error) if is_busy(&error) => Ok(Checkpoint { busy: true, frames: -1, copied: -1 }),
        result => result,
    }
}

/// Linux refuses to sync `/dev/null`, so with that as the log, each real sync shows as an error.
#[cfg(all(test, target_os = "linux"))]
mod tests {
    use super::*;

    fn syncer_of_a_log_that_cannot_be_synced(
        folder: &std::path::Path,
    ) -> (Syncer, Connection, DatabaseFiles) {
        let files = DatabaseFiles { log: "/dev/null".into(), ..DatabaseFiles::of(folder).unwrap() };
        let database_file = Arc::new(private::open_file(&files.database).unwrap());
        let db = Connection::open(&files.database).unwrap();
        (Syncer::start(&files, database_file, 0).unwrap(), db, files)
    }

    #[test]
    fn log_is_synced_while_commits_keep_coming() {
        let folder = tempfile::tempdir().unwrap();
        let (mut syncer, db, files) = syncer_of_a_log_that_cannot_be_synced(folder.path());
        for commit in 1.. {
            assert_eq!(
                SyncProgress::read(&files.progress).unwrap().synced,
                0,
                "claimed without a sync"
            );
            if syncer.before_commit(&db).is_err() {
                break;
            }
            assert!(commit < 6000, "never synced");
            syncer.after_commit(commit);
            thread::sleep(Duration::from_millis(10));
        }
    }

    #[test]
    fn log_is_synced_when_the_store_closes() {
        let folder = tempfile::tempdir().unwrap();
        let (mut syncer, _db, files) = syncer_of_a_log_that_cannot_be_synced(folder.path());
        syncer.after_commit(1);
        assert!(syncer.stop().is_err());
        assert_eq!(SyncProgress::read(&files.progress).unwrap().synced, 0);
    }
}
