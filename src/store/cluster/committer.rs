//! The thread that writes a server's journal. Whatever changes which rooms, keys and orders the server
//! has goes through it, so the hub hears of those in the order in which they were stored.

use std::collections::HashSet;
use std::ops::Range;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender};
use std::thread;
use std::time::{Duration, Instant};

use jiff::Timestamp;

use super::membership::{Chore, CommitJob, Membership};
use super::parcels::{self, Parcel};
use super::{homes, lease, orders, queue};
use crate::game::{GameId, Randomness};
use crate::moderation::AdminReply;
use crate::records::{Change, ClusterChange, ClusterNews, OrderId, Placed, PlayerReport};
use crate::room::{RoomCode, ServerName};
use crate::store::encoding::blob::Blob;
use crate::store::error::DbError;
use crate::store::journal::{Journal, JournalRow};
use crate::store::sql::{Db, params};
use crate::store::tables::reports;
use crate::throttled_log::ThrottledLog;

const RETRY_AFTER: Duration = Duration::from_millis(100);
/// The hub cannot wait for a code or a number, so it is kept more than a pass's worth ahead.
const SPARE: usize = 1024;
/// The step of the sequence `game_numbers`.
const GAMES_PER_BLOCK: u64 = 8192;

/// What a commit does beside its row of the journal.
#[derive(Default)]
struct CommitExtras {
    ended: Blob,
    ended_keys: Vec<u8>,
    released: Vec<u8>,
    reserved: Vec<u8>,
    asked: Vec<u8>,
    parcel: Option<i64>,
    answers: Vec<(OrderId, AdminReply)>,
}

pub struct Committer {
    membership: Arc<Membership>,
    db: Box<dyn Db>,
    journal: Journal,
    randomness: Randomness,
    /// What the hub has been given and has not used.
    codes: HashSet<RoomCode>,
    game_numbers: Range<u64>,
    fetched_order: OrderId,
    applied_order: OrderId,
    warnings: ThrottledLog,
}

impl Committer {
    pub fn new(membership: Arc<Membership>, db: Box<dyn Db>, last_order: OrderId) -> Self {
        Self {
            membership,
            db,
            journal: Journal::holding(&[], GameId(0), 1..1),
            randomness: Randomness::from_os(),
            codes: HashSet::new(),
            game_numbers: 0..0,
            fetched_order: last_order,
            applied_order: last_order,
            warnings: ThrottledLog::new(log::Level::Warn),
        }
    }

    pub fn run(mut self, jobs: &Receiver<CommitJob>) {
        while !self.membership.has_ended() {
            let done = match jobs.recv_timeout(lease::BEAT_EVERY) {
                Ok(CommitJob::Store(changes)) => self.store(changes),
                Ok(CommitJob::FetchOrders(last)) => self.fetch_orders(last),
                Ok(CommitJob::ClaimParcel) => self.claim_parcel(),
                Ok(CommitJob::Leave(done)) => self.leave(&done),
                Err(_) => Ok(()),
            };
            // Only a commit must be tried again here. The next heartbeat asks for the rest.
            if let Err(error) = done {
                let database = &self.membership.settings.database;
                self.warnings.note(Instant::now(), format_args!("{database}: {error}"));
            }
        }
    }

    /// Keeps the hub in codes and game numbers.
    pub fn top_up(&mut self) -> Result<(), DbError> {
        if self.codes.len() < SPARE {
            let drawn: Vec<_> =
                (0..SPARE).map(|_| RoomCode::draw(&mut self.randomness.rng)).collect();
            let codes = homes::reserve_codes(&*self.db, self.membership.epoch, &drawn)?;
            self.codes.extend(&codes);
            self.membership.tell(ClusterNews::Codes(codes));
        }
        if self.game_numbers.end - self.game_numbers.start < 2 * SPARE as u64 {
            let first = self.db.value::<i64>("SELECT nextval('game_numbers')", &[])? as u64;
            self.game_numbers = first..first + GAMES_PER_BLOCK;
            self.membership.tell(ClusterNews::GameNumbers(self.game_numbers.clone()));
        }
        Ok(())
    }

    fn store(&mut self, changes: Vec<Change>) -> Result<(), DbError> {
        let mut extras = CommitExtras::default();
        changes.into_iter().for_each(|change| self.take_in(change, &mut extras));
        let Some(located) = self.append(&mut extras) else { return Ok(()) };
        let (db, epoch) = (&*self.db, self.membership.epoch);
        let answered =
            extras.answers.iter().try_for_each(|(id, reply)| orders::answer(db, *id, epoch, reply));
        let topped_up = self.top_up();
        self.membership.finish_commit(located);
        if extras.ended.len() > 0 {
            self.membership.chores.try_send(Chore::Settle).ok();
        }
        answered.and(topped_up)
    }

    fn take_in(&mut self, change: Change, extras: &mut CommitExtras) {
        self.journal.push(&change);
        match change {
            Change::Played(..) | Change::Moderated(_) => {}
            // If only the answer is lost it is stored twice, and the two merge.
            Change::Reported(report) => {
                until_stored(&self.membership, || {
                    // It is the database's clock that will say when it is too old.
                    let at = Timestamp::UNIX_EPOCH + self.db.now()?;
                    reports::insert(&*self.db, &PlayerReport { at, ..*report.clone() })
                });
            }
            Change::Room(room) => _ = self.codes.remove(&room.code),
            Change::Closed(code) => {
                self.codes.remove(&code);
                extras.released.extend(homes::id_of(Placed::Room(code)));
            }
            Change::Game(_, game) => {
                if self.game_numbers.contains(&game.setup().id.0) {
                    self.game_numbers.start = game.setup().id.0 + 1;
                }
            }
            Change::Ended(record) => {
                queue::push(&mut extras.ended, &record);
                extras.ended_keys.extend(record.keys.iter().flatten().flat_map(|key| key.0));
            }
            Change::Cluster(change) => match *change {
                ClusterChange::Locate(placed) => {
                    extras.asked.extend(homes::id_of(placed));
                    if let Placed::Key(key) = placed {
                        extras.reserved.extend(key.0);
                    }
                }
                ClusterChange::Release(key) => extras.released.extend(key.0),
                ClusterChange::Answer(id, reply) => {
                    self.applied_order = id;
                    extras.answers.push((id, reply));
                }
                ClusterChange::Probe => {}
            },
        }
    }

    /// Tries until it is stored, and returns where the things are that were asked for.
    /// `None` if the lease has ended.
    fn append(&mut self, extras: &mut CommitExtras) -> Option<Vec<Option<ServerName>>> {
        let (db, membership, applied_order) = (&*self.db, &*self.membership, self.applied_order);
        let CommitExtras { ended, ended_keys, released, reserved, asked, parcel, .. } = extras;
        let ended = (ended.len() > 0).then(|| ended.seal(&()));
        let homes = self.journal.append_with(|JournalRow { id, entries, oldest_kept }| {
            let sql = "SELECT append(?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11)";
            let params = params![
                membership.epoch,
                id,
                entries,
                oldest_kept,
                applied_order.0,
                ended,
                *ended_keys,
                *released,
                *reserved,
                *asked,
                *parcel
            ];
            until_stored(membership, || db.value::<Option<String>>(sql, params)).flatten()
        });
        let Some(homes) = homes else {
            membership.end();
            return None;
        };
        // While a room is between servers, this one is as good a place to ask again as any.
        let server = |name: &str| {
            (!name.is_empty())
                .then(|| name.parse().unwrap_or_else(|_| membership.settings.name.clone()))
        };
        Some(homes.split(',').take(asked.len() / 16).map(server).collect())
    }

    fn fetch_orders(&mut self, last: OrderId) -> Result<(), DbError> {
        if last > self.fetched_order {
            for (id, request) in orders::after(&*self.db, self.fetched_order)? {
                self.fetched_order = id;
                self.membership.tell(ClusterNews::Order(id, request));
            }
        }
        Ok(())
    }

    fn claim_parcel(&mut self) -> Result<(), DbError> {
        let free = self.membership.settings.max_rooms.saturating_sub(self.journal.room_count());
        if free == 0 {
            let line = format_args!("rooms wait for a server, and this one has its --max-rooms");
            self.warnings.note(Instant::now(), line);
            return Ok(());
        }
        let Some(Parcel { id, rooms, .. }) =
            parcels::claim(&*self.db, self.membership.epoch, free)?
        else {
            return Ok(());
        };
        rooms.iter().for_each(|record| self.journal.push_record(record));
        if self.append(&mut CommitExtras { parcel: Some(id), ..Default::default() }).is_some() {
            log::info!("rooms taken over: {}", rooms.len());
            self.membership.tell(ClusterNews::Rooms(rooms));
            // Behind the hub's next commit, so that the games here go on meanwhile.
            self.membership.commits.send(CommitJob::ClaimParcel).ok();
        }
        Ok(())
    }

    fn leave(&mut self, done: &Sender<usize>) -> Result<(), DbError> {
        self.membership.end();
        let rooms = lease::end(&*self.db, self.membership.epoch, None)?;
        done.send(rooms.unwrap_or(0)).ok();
        Ok(())
    }
}

/// `None` if the lease ends first.
fn until_stored<T>(membership: &Membership, store: impl Fn() -> Result<T, DbError>) -> Option<T> {
    let (mut warnings, database) =
        (ThrottledLog::new(log::Level::Warn), &membership.settings.database);
    while !membership.has_ended() {
        match store() {
            Ok(stored) => return Some(stored),
            Err(error) => warnings
                .note(Instant::now(), format_args!("a commit is tried again: {database}: {error}")),
        }
        thread::sleep(RETRY_AFTER);
    }
    None
}
