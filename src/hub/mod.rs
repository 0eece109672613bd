//! The whole server without its I/O: clients, rooms, matchmaking, limits and timers.
//!
//! Its owner calls [`Hub::pass`] whenever something has arrived or [`Hub::deadline`] has come, and
//! lends it the sockets and the store as an [`Io`].

mod cluster;
mod commands;
mod config;
mod connections;
mod limits;
mod matchmaking;
mod moderation;
mod pass;
mod qr;
mod queries;
mod recorder;
mod recovery;
mod room_sink;
mod rooms;
mod shrink_trigger;
mod stats;
mod timers;
mod wall_clock;

use std::collections::{HashMap, VecDeque};
use std::time::{Duration, Instant, SystemTime};

pub use config::{Config, MAX_UNSENT_BYTES, PAUSE_AT_UNSENT_BYTES};
pub(crate) use connections::admission::SERVER_FULL;
pub(crate) use limits::addresses::DAY;
pub use pass::{Io, Written};
pub use queries::QueryId;
pub(crate) use stats::ClaimOutcome;
pub use stats::CloseReason;
pub(crate) use stats::{Counters, Gauges};

use self::cluster::ClusterState;
use self::connections::clients::Clients;
use self::connections::keys::KeyIndex;
use self::limits::addresses::Addresses;
use self::limits::backlog::Backlog;
use self::limits::ranked_limit::RankedLimit;
use self::matchmaking::regrouping::Regrouping;
use self::moderation::bans::Bans;
use self::moderation::history::Histories;
use self::moderation::notices::RecentNotices;
use self::queries::QueryQueue;
use self::recorder::Recorder;
use self::room_sink::RoomSink;
use self::rooms::Rooms;
use self::shrink_trigger::ShrinkTrigger;
use self::wall_clock::WallClock;
use crate::game::{GameId, Name, Randomness};
use crate::protocol::{Outgoing, Reply};
use crate::records::Recovered;
use crate::room::{AddressId, ClientId, DailyRace, KeyHash, Room, RoomContext, RoomId};
use crate::throttled_log::ThrottledLog;

/// Keeps a pass short when very many timers are due at once. The rest fire in the next.
const MAX_TIMERS_PER_PASS: usize = 1024;
/// About the memory of one player in a game.
const UNSENT_BYTES_PER_PLAYER: usize = 4096;

/// Every client and room of one server.
pub struct Hub {
    config: Config,
    command_cost: Duration,
    now: Instant,
    wall_clock: WallClock,
    randomness: Randomness,
    next_game: GameId,
    /// The first number that is not this server's to give.
    game_limit: GameId,
    cluster: Option<Box<ClusterState>>,
    clients: Clients,
    rooms: Rooms,
    /// Stored rooms that this hub does not open.
    set_aside: Vec<Room>,
    regrouping: Regrouping,
    addresses: Addresses,
    backlog: Backlog,
    keys: KeyIndex,
    bans: Bans,
    silences: Bans,
    histories: Histories,
    notices: RecentNotices,
    /// The names that the operator has given.
    forced_names: HashMap<KeyHash, Name>,
    ranked_limit: RankedLimit,
    recorder: Recorder,
    queries: QueryQueue,
    /// Those of the last few days that someone has played.
    daily_races: Vec<DailyRace>,
    /// Clients whose sockets were closed in the last pass.
    closed: VecDeque<ClientId>,
    /// How many connections are only there to be told that there is no room.
    refused: usize,
    /// Memory for the text of one read's WebSocket messages.
    message_lines: Vec<u8>,
    shrink_trigger: ShrinkTrigger,
    warnings: ThrottledLog,
    disk_low: bool,
    store_is_locked: bool,
    stopping: bool,
}

impl Hub {
    /// A hub with no clients, and the rooms that were stored.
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
            ranked_limit: RankedLimit::default(),
            wall_clock: WallClock::new(SystemTime::UNIX_EPOCH, now),
            notices: RecentNotices::default(),
            bans: Bans::default(),
            silences: Bans::default(),
            histories: Histories::default(),
            forced_names: recovered.forced_names.into_iter().collect(),
            recorder: Recorder::new(config.solo),
            config,
            now,
            randomness,
            next_game: recovered.next_game,
            game_limit: GameId(u64::MAX),
            cluster: None,
            clients: Clients::default(),
            rooms: Rooms::default(),
            set_aside: Vec::new(),
            regrouping: Regrouping::due_at(now),
            addresses: Addresses::default(),
            backlog: Backlog::new(),
            keys: KeyIndex::default(),
            queries: QueryQueue::default(),
            daily_races: Vec::new(),
            closed: VecDeque::new(),
            refused: 0,
            message_lines: Vec::new(),
            shrink_trigger: ShrinkTrigger::default(),
            warnings: ThrottledLog::new(log::Level::Warn),
            disk_low: false,
            store_is_locked: false,
            stopping: false,
        };
        for (kind, target, duration) in &recovered.restrictions {
            hub.restricted(*kind).add(target, *duration, now);
        }
        hub.recover(recovered.rooms);
        hub
    }

    /// When the next pass is needed, even if nothing arrives.
    pub fn deadline(&self) -> Option<Instant> {
        if !self.closed.is_empty() || !self.backlog.is_empty() {
            return Some(self.now);
        }
        [
            self.clients.deadline(),
            self.rooms.deadline(),
            self.addresses.deadline(),
            self.histories.deadline(),
            self.regrouping_deadline(),
        ]
        .into_iter()
        .flatten()
        .min()
    }

    /// Says what the calendar shows at `now`. Until then, the hub was made as 1970 began.
    pub fn set_wall_clock(&mut self, time: SystemTime, now: Instant) {
        self.wall_clock = WallClock::new(time, now);
    }

    /// While the disk is low, no game starts.
    pub(crate) fn set_disk_low(&mut self, low: bool) {
        self.disk_low = low;
    }

    /// Gives back the memory of a crowd that has mostly left, and says whether it did.
    pub fn shrink_if_due(&mut self) -> bool {
        let players = self.clients.len().max(self.keys.seats_held());
        let due = self
            .shrink_trigger
            .is_due(players + self.clients.unsent_bytes() / UNSENT_BYTES_PER_PLAYER);
        if due {
            self.clients.shrink();
            self.addresses.shrink();
            self.keys.shrink();
            self.rooms.shrink();
            self.recorder.changes.shrink_to_fit();
            self.queries.shrink();
            self.closed.shrink_to_fit();
        }
        due
    }

    /// Every room, in no particular order.
    pub fn rooms(&self) -> impl Iterator<Item = &Room> {
        self.rooms.iter()
    }

    /// What has happened since the start.
    pub fn counters(&self) -> &Counters {
        &self.recorder.counters
    }

    /// How full the server is now.
    pub fn gauges(&self) -> Gauges {
        let playing_rooms = self.rooms.listings.playing();
        Gauges {
            connections: self.clients.len(),
            waiting_rooms: self.rooms.len() - playing_rooms,
            playing_rooms,
            unsent_bytes: self.clients.unsent_bytes(),
        }
    }

    /// Whether nothing at all is held for anyone.
    pub fn is_empty(&self) -> bool {
        self.gauges() == Gauges::default()
            && self.deadline().is_none()
            && self.keys.is_empty()
            && self.histories.is_empty()
            && self.addresses.is_empty()
    }

    fn fire_timers(&mut self) {
        for _ in 0..MAX_TIMERS_PER_PASS {
            if let Some(id) = self.clients.take_due(self.now) {
                self.wake_client(id);
            } else if let Some(id) = self.rooms.take_due(self.now) {
                if !self.stopping {
                    self.step_room(id, Room::tick);
                }
            } else {
                break;
            }
        }
        self.regroup_if_due();
        self.histories.expire(&self.rooms, self.now, MAX_TIMERS_PER_PASS);
        self.addresses.review_due(self.now, MAX_TIMERS_PER_PASS);
    }

    fn reply(&mut self, id: ClientId, reply: Reply) {
        self.clients.send([id], Outgoing::Replies(&[reply]), self.now);
    }

    /// A step that time or the operator causes.
    fn step_room<T>(
        &mut self,
        id: RoomId,
        step: impl FnOnce(&mut Room, &mut RoomContext) -> T,
    ) -> T {
        self.step_room_paid_by(None, id, step)
    }

    /// A step that `client` causes. What it stores counts against their address.
    #[inline]
    fn step_room_for<T>(
        &mut self,
        client: ClientId,
        id: RoomId,
        step: impl FnOnce(&mut Room, &mut RoomContext) -> T,
    ) -> T {
        self.step_room_paid_by(Some(self.clients[client].address), id, step)
    }

    /// Every change to a room goes through here, so its record, timer and listing are never stale.
    #[inline]
    fn step_room_paid_by<T>(
        &mut self,
        payer: Option<AddressId>,
        id: RoomId,
        step: impl FnOnce(&mut Room, &mut RoomContext) -> T,
    ) -> T {
        let mut sink = RoomSink {
            clients: &mut self.clients,
            addresses: &mut self.addresses,
            keys: &mut self.keys,
            recorder: &mut self.recorder,
            histories: &mut self.histories,
            ranked_limit: &mut self.ranked_limit,
            config: &self.config,
            wall_clock: &self.wall_clock,
            room: id,
            disk_low: self.disk_low || self.next_game >= self.game_limit,
            now: self.now,
            has_changed: false,
        };
        let mut context = RoomContext {
            now: self.now,
            timing: &self.config.timing,
            randomness: &mut self.randomness,
            next_game: &mut self.next_game,
            sink: &mut sink,
        };
        let result = step(&mut self.rooms[id], &mut context);
        if sink.has_changed {
            let bytes = self.recorder.room_changed(&self.rooms[id]);
            if let Some(payer) = payer {
                self.addresses.get_mut(payer).charge_storage(bytes, &self.config, self.now);
            }
        }
        if self.rooms.awaits_renaming(id) {
            self.rename_leavers(id);
        }
        let is_renaming = self.rooms.take_renaming(id);
        let has_watchers_to_seat = self.rooms[id].watcher_to_seat().is_some();
        self.rooms.review(id, &self.config.timing);
        if has_watchers_to_seat {
            self.seat_watchers(id);
        }
        if is_renaming {
            self.apply_forced_names(id);
        }
        result
    }
}
