//! Taking a lease, and ending one: a server's own, or that of a server which has gone silent.

use std::collections::HashMap;
use std::thread;
use std::time::{Duration, Instant};

use super::{lock_records, parcels};
use crate::game::GameId;
use crate::records::{OrderId, Recovered};
use crate::room::ServerName;
use crate::store::error::DbError;
use crate::store::sql::{Db, params};
use crate::store::tables::bans;
use crate::store::{journal, moderate};

pub const BEAT_EVERY: Duration = Duration::from_millis(250);
const LOST_AFTER: Duration = Duration::from_secs(5);
/// After a longer gap in what a watcher has seen, the others may have been kept waiting as well.
const LONGEST_GAP: Duration = Duration::from_secs(2);

/// A lease's epoch, and the count of its heartbeats.
pub type Beat = (i64, i64);

/// How long each lease's count has stood still, by this process's own clock.
#[derive(Default)]
pub struct LeaseWatch {
    still_since: HashMap<Beat, Instant>,
    last_look: Option<Instant>,
}

impl LeaseWatch {
    /// Returns those that are lost.
    pub fn look(&mut self, beats: impl Iterator<Item = Beat>, now: Instant) -> Vec<Beat> {
        if self.last_look.replace(now).is_some_and(|last| now - last > LONGEST_GAP) {
            self.still_since.clear();
        }
        let since = |beat| (beat, self.still_since.get(&beat).copied().unwrap_or(now));
        self.still_since = beats.map(since).collect();
        let lost = self.still_since.iter().filter(|&(_, &since)| now - since >= LOST_AFTER);
        lost.map(|(&beat, _)| beat).collect()
    }
}

/// Waits out an earlier lease of that name. `None` if its holder is alive.
pub fn take(db: &dyn Db, name: &ServerName) -> Result<Option<(i64, OrderId, Recovered)>, DbError> {
    let (mut watch, mut first_seen) = (LeaseWatch::default(), None);
    let sql = "SELECT epoch, beat FROM servers JOIN heartbeats USING (epoch) WHERE name = ?1";
    while let Some(beat) =
        db.row(sql, params![name.as_str()], |row| Ok((row.get(0)?, row.get(1)?)))?
    {
        if first_seen.is_none() {
            log::info!("waiting to see whether the server that is named {name} is alive");
        }
        if *first_seen.get_or_insert(beat) != beat {
            return Ok(None);
        }
        match watch.look([beat].into_iter(), Instant::now()).pop() {
            Some((epoch, count)) => _ = end(db, epoch, Some(count))?,
            None => thread::sleep(BEAT_EVERY),
        }
    }
    db.transaction(|| {
        // So that the bans and names are those of exactly the orders so far.
        lock_records(db)?;
        let sql = "INSERT INTO servers (name, last_order) SELECT ?1, last_order FROM lootrace
                   ON CONFLICT DO NOTHING RETURNING epoch, last_order";
        let taken = db.row(sql, params![name.as_str()], |row| Ok((row.get(0)?, row.get(1)?)))?;
        let Some((epoch, last_order)) = taken else { return Ok(None) };
        db.run("INSERT INTO heartbeats (epoch) VALUES (?1)", params![epoch])?;
        let (restrictions, forced_names) =
            (bans::read(db, db.now()?)?, moderate::forced_names(db)?);
        let recovered =
            Recovered { rooms: Vec::new(), next_game: GameId(0), restrictions, forced_names };
        Ok(Some((epoch, OrderId(last_order), recovered)))
    })
}

/// Puts the server's rooms into parcels, and returns how many. With `count`, it does nothing
/// unless the heartbeats still stand there.
pub fn end(db: &dyn Db, epoch: i64, count: Option<i64>) -> Result<Option<usize>, DbError> {
    db.transaction(|| {
        let sql =
            "DELETE FROM heartbeats WHERE epoch = ?1 AND beat = coalesce(?2, beat) RETURNING epoch";
        if !db.exists(sql, params![epoch, count])? {
            return Ok(None);
        }
        // This waits for an append that is under way, and no later one can succeed.
        let sql = "DELETE FROM servers WHERE epoch = ?1 RETURNING last_order";
        let last_order = OrderId(db.value(sql, params![epoch])?);
        let rooms = journal::rooms_of_server(db, epoch)?;
        let room_count = rooms.len();
        db.run("DELETE FROM journal WHERE epoch = ?1", params![epoch])?;
        db.run("DELETE FROM homes WHERE holder = ?1", params![epoch])?;
        parcels::put(db, rooms, last_order).map(|()| Some(room_count))
    })
}

#[test]
fn lease_is_lost_only_after_five_seconds_of_unbroken_watching() {
    let (start, mut watch) = (Instant::now(), LeaseWatch::default());
    let mut lost_at = |second: i64| {
        watch.look([(1, 7), (2, second)].into_iter(), start + Duration::from_secs(second as u64))
    };
    // The watcher itself is cut off between 4 and 60.
    for second in [0, 1, 2, 3, 4, 60, 61, 62, 63, 64] {
        assert_eq!(lost_at(second), [], "at {second}");
    }
    assert_eq!(lost_at(65), [(1, 7)]);
}
