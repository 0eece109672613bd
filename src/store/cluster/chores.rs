//! The thread for work that any server may do, and that no move waits for.

use std::sync::mpsc::Receiver;
use std::time::{Duration, Instant};

use super::lease::{self, Beat};
use super::membership::{Chore, CommitJob, Membership};
use super::{orders, queue};
use crate::store::error::DbError;
use crate::store::sql::Db;
use crate::store::tables::games;

const TIDY_EVERY: Duration = Duration::from_secs(1);
const LOG_EVERY: Duration = Duration::from_secs(10);

pub fn run(membership: &Membership, db: &dyn Db, chores: &Receiver<Chore>) {
    let (mut tidy_at, mut log_at, mut has_games) = (Instant::now(), Instant::now(), false);
    while !membership.has_ended() {
        let mut first =
            chores.recv_timeout(if has_games { Duration::ZERO } else { TIDY_EVERY }).ok();
        let mut work = || {
            for chore in first.take().into_iter().chain(chores.try_iter()) {
                match chore {
                    Chore::Settle => has_games = true,
                    Chore::TakeOver(beat) => take_over(membership, db, beat)?,
                }
            }
            has_games = std::mem::take(&mut has_games) && queue::settle_batch(db)?;
            if tidy_at <= Instant::now() {
                tidy_at = Instant::now() + TIDY_EVERY;
                tidy(db, membership.settings.keep_games_for)?;
            }
            Ok::<_, DbError>(())
        };
        if let Err(error) = work()
            && log_at <= Instant::now()
        {
            log_at = Instant::now() + LOG_EVERY;
            log::warn!("{}: {error}", membership.settings.database);
        }
    }
}

fn take_over(membership: &Membership, db: &dyn Db, (epoch, count): Beat) -> Result<(), DbError> {
    if let Some(rooms) = lease::end(db, epoch, Some(count))? {
        log::warn!("a server has lost its lease, rooms to take over: {rooms}");
        membership.commits.send(CommitJob::ClaimParcel).ok();
    }
    Ok(())
}

fn tidy(db: &dyn Db, keep_games_for: Option<Duration>) -> Result<(), DbError> {
    orders::delete_finished(db)?;
    let Some(keep_for) = keep_games_for else { return Ok(()) };
    let (before, until) =
        (db.now()?.saturating_sub(keep_for).as_secs() as i64, Instant::now() + TIDY_EVERY / 10);
    while Instant::now() < until && games::count_before(db, before, 1)? > 0 {
        games::prune_some(db, before)?;
    }
    Ok(())
}
