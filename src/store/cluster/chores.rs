//! The thread for work that any server may do, and that no move waits for.

use std::sync::atomic::Ordering::SeqCst;
use std::sync::mpsc::Receiver;
use std::time::{Duration, Instant};

use super::lease::{self, Beat};
use super::membership::{Chore, CommitJob, Membership};
use super::{orders, queue};
use crate::store::error::DbError;
use crate::store::sql::Db;
use crate::store::tables::{games, reports};
use crate::throttled_log::ThrottledLog;

const TIDY_EVERY: Duration = Duration::from_secs(1);

pub fn run(membership: &Membership, db: &dyn Db, chores: &Receiver<Chore>) {
    let mut warnings = ThrottledLog::new(log::Level::Warn);
    let (mut tidy_at, mut has_games) = (Instant::now(), false);
    while !membership.has_ended() {
        let first = chores.recv_timeout(if has_games { Duration::ZERO } else { TIDY_EVERY }).ok();
        let due = first.into_iter().chain(chores.try_iter());
        let left = work(membership, db, due, has_games, &mut tidy_at);
        has_games = left.unwrap_or_else(|error| {
            let database = &membership.settings.database;
            warnings.note(Instant::now(), format_args!("{database}: {error}"));
            false
        });
    }
}

/// Returns whether games are left to settle.
fn work(
    membership: &Membership,
    db: &dyn Db,
    chores: impl Iterator<Item = Chore>,
    mut has_games: bool,
    tidy_at: &mut Instant,
) -> Result<bool, DbError> {
    for chore in chores {
        match chore {
            Chore::Settle => has_games = true,
            Chore::TakeOver(beat) => take_over(membership, db, beat)?,
        }
    }
    has_games = has_games && queue::settle_batch(db)?;
    if *tidy_at <= Instant::now() {
        *tidy_at = Instant::now() + TIDY_EVERY;
        tidy(membership, db)?;
    }
    Ok(has_games)
}

fn take_over(membership: &Membership, db: &dyn Db, (epoch, count): Beat) -> Result<(), DbError> {
    if let Some(rooms) = lease::end(db, epoch, Some(count))? {
        log::warn!("a server has lost its lease, rooms to take over: {rooms}");
        membership.commits.send(CommitJob::ClaimParcel).ok();
    }
    Ok(())
}

fn tidy(membership: &Membership, db: &dyn Db) -> Result<(), DbError> {
    orders::delete_finished(db)?;
    let now = db.now()?;
    reports::expire(db, now)?;
    membership.open_reports.store(reports::count_open(db)?, SeqCst);
    let Some(keep_for) = membership.settings.keep_games_for else { return Ok(()) };
    let (before, until) =
        (now.saturating_sub(keep_for).as_secs() as i64, Instant::now() + TIDY_EVERY / 10);
    while Instant::now() < until && games::count_before(db, before, 1)? > 0 {
        games::prune_some(db, before)?;
    }
    Ok(())
}
