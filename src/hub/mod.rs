//! The whole server without its I/O: bytes and time go in, bytes and changes come out.
//!
//! Its owner works in passes: hand in what arrived ([`Hub::connect`], [`Hub::receive`],
//! [`Hub::answer`], [`Hub::disconnect`]), call [`Hub::tick`], store [`Hub::changes`], and only
//! then write each [`Hub::next_touched`] client's [`Hub::output`].

mod addresses;
mod client;
mod clients;
mod commands;
mod config;
mod connections;
mod fair_queue;
mod input;
mod listings;
mod matchmaking;
mod pacer;
mod post;
mod rooms;
mod shrink_trigger;
mod stats;
mod storage;
mod strangers;
mod timers;

use std::collections::{HashMap, VecDeque};
use std::time::{Duration, Instant};

pub use config::{COMMAND_BURST, Config, MAX_UNSENT_BYTES, PAUSE_AT_UNSENT_BYTES};
pub use connections::{Next, SERVER_FULL};
pub use stats::{ClaimOutcome, CloseReason, Counters, Gauges, ThrottledLog};
pub use storage::QueryId;

use self::post::Post;
use self::rooms::{RoomId, Rooms};
use self::shrink_trigger::ShrinkTrigger;
use self::timers::Sleeper;
use crate::game::{GameId, Randomness};
use crate::records::{Query, Recovered};
use crate::room::{ClientId, GameRecord, KeyHash, Room, RoomContext};

/// Keeps a pass short when very many alarms ring at once. The rest ring in the next.
const MAX_TIMERS_PER_TICK: usize = 1024;
/// About the memory of one player in a game.
const UNSENT_BYTES_PER_PLAYER: usize = 4096;

/// A room's [`RoomContext`]. A method would borrow the whole hub, rooms included.
macro_rules! context {
    ($hub:ident) => {
        $crate::room::RoomContext {
            now: $hub.post.now,
            timing: &$hub.config.timing,
            randomness: &mut $hub.randomness,
            next_game: &mut $hub.next_game,
            sink: &mut $hub.post,
        }
    };
}
use context;

pub struct Hub {
    config: Config,
    command_cost: Duration,
    randomness: Randomness,
    next_game: GameId,
    rooms: Rooms,
    post: Post,
    /// Which connection has each key.
    online: HashMap<KeyHash, ClientId>,
    queries: VecDeque<(QueryId, Query)>,
    queries_asked: u64,
    /// Connections that are only there to be told that there is no room.
    refused: usize,
    shrink_trigger: ShrinkTrigger,
    warnings: ThrottledLog,
    stopping: bool,
}

impl Hub {
    pub fn new(
        mut config: Config,
        randomness: Randomness,
        recovered: Recovered,
        now: Instant,
    ) -> Self {
        if config.command_rate == 0 {
            config.timing.chat_interval = Duration::ZERO;
        }
        let mut hub = Self {
            command_cost: config.command_cost(),
            post: Post::new(config.clone(), now),
            config,
            randomness,
            next_game: recovered.next_game,
            rooms: Rooms::default(),
            online: HashMap::new(),
            queries: VecDeque::new(),
            queries_asked: 0,
            refused: 0,
            shrink_trigger: ShrinkTrigger::default(),
            warnings: ThrottledLog::new(log::Level::Warn),
            stopping: false,
        };
        let (solo, shared): (Vec<_>, _) =
            recovered.running.into_iter().partition(GameRecord::is_solo);
        shared.into_iter().chain(solo).for_each(|record| hub.recover(record));
        hub
    }

    /// When [`Self::tick`] next has something to do.
    pub fn deadline(&self) -> Option<Instant> {
        self.post.timers.first().map(|(due, _)| due)
    }

    pub fn tick(&mut self, now: Instant) {
        self.post.now = now;
        for _ in 0..MAX_TIMERS_PER_TICK {
            match self.post.timers.first().filter(|&(due, _)| due <= now) {
                None => break,
                Some((_, Sleeper::Client(id))) => self.wake_client(id),
                Some((_, Sleeper::AddressState(id))) => {
                    self.post.addresses.review(id, &mut self.post.timers, now)
                }
                Some((_, Sleeper::Room(id))) => {
                    self.rooms.silence(id, &mut self.post.timers);
                    if !self.stopping {
                        self.step_room(id, Room::tick);
                    }
                }
            }
        }
    }

    /// Gives back the memory of a crowd that has mostly left, and says whether it did.
    pub fn shrink_if_due(&mut self) -> bool {
        let unsent = self.post.clients.unsent_bytes() / UNSENT_BYTES_PER_PLAYER;
        let crowd_left =
            self.shrink_trigger.is_due(self.post.clients.len().max(self.post.seats.len()) + unsent);
        if crowd_left {
            self.post.clients.shrink();
            self.post.addresses.shrink();
            self.post.seats.shrink_to_fit();
            self.post.changes.shrink_to_fit();
            self.rooms.shrink();
            self.online.shrink_to_fit();
            self.queries.shrink_to_fit();
        }
        crowd_left
    }

    pub fn rooms(&self) -> impl Iterator<Item = &Room> {
        self.rooms.iter()
    }

    pub fn counters(&self) -> &Counters {
        &self.post.counters
    }

    pub fn gauges(&self) -> Gauges {
        Gauges {
            connections: self.post.clients.len(),
            waiting_rooms: self.rooms.len() - self.rooms.listings.playing(),
            playing_rooms: self.rooms.listings.playing(),
            unsent_bytes: self.post.clients.unsent_bytes(),
        }
    }

    /// Whether nothing at all is held for anyone.
    pub fn is_empty(&self) -> bool {
        self.gauges() == Gauges::default()
            && self.deadline().is_none()
            && self.online.is_empty()
            && self.post.seats.is_empty()
            && self.post.addresses.is_empty()
    }

    /// Every change to a room goes through here, so its alarm and listing are never stale.
    #[inline]
    fn step_room<T>(
        &mut self,
        id: RoomId,
        step: impl FnOnce(&mut Room, &mut RoomContext) -> T,
    ) -> T {
        let outcome = step(&mut self.rooms[id], &mut context!(self));
        self.rooms.review(id, &self.config.timing, &mut self.post.timers);
        outcome
    }
}
