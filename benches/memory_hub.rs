//! Four players on a hub, with no sockets between.

use std::net::Ipv4Addr;
use std::time::{Instant, SystemTime};

use lootrace::game::Randomness;
use lootrace::hub::{Config, Hub, Io, QueryId, Written};
use lootrace::records::{Change, Commit, Query, QueryResult, Recovered};
use lootrace::room::{ClientId, Tag};
use lootrace::store::Store;

use crate::support::{field, greeting};

/// Throws output away, except the last.
#[derive(Default)]
pub struct NoSockets {
    pub store: Option<Store>,
    last_output: Vec<u8>,
    /// Only for tags, which these players do without.
    queries: Vec<QueryId>,
}

impl Io for NoSockets {
    type Error = ();

    fn read(&mut self, hub: &mut Hub, now: Instant) {
        self.queries
            .drain(..)
            .for_each(|id| hub.answer(id, &QueryResult::Tag(Tag::default()), now));
    }

    fn commit(&mut self, changes: &mut Vec<Change>) -> Result<Commit, ()> {
        Ok(self
            .store
            .as_mut()
            .map_or(Commit::Stored, |store| store.commit(changes, SystemTime::now).unwrap()))
    }

    fn write(&mut self, _: ClientId, output: &[u8]) -> Option<Written> {
        self.last_output.clear();
        self.last_output.extend_from_slice(output);
        Some(Written { bytes: output.len(), drained: true })
    }

    fn want_input(&mut self, _: ClientId) {}

    fn close(&mut self, _: ClientId, _: Instant) {}

    fn can_query(&self) -> bool {
        true
    }

    fn query(&mut self, id: QueryId, _: Query) {
        self.queries.push(id);
    }
}

pub struct MemoryHub {
    pub hub: Hub,
    pub io: NoSockets,
    now: Instant,
}

impl MemoryHub {
    pub fn new(recovered: Recovered, store: Option<Store>) -> Self {
        let (config, now) =
            (Config { command_rate: 0, max_per_address: 0, ..Config::default() }, Instant::now());
        let hub = Hub::new(config, Randomness::seeded(1), recovered, now);
        Self { hub, io: NoSockets { store, ..NoSockets::default() }, now }
    }

    pub fn send(&mut self, id: ClientId, frames: &[u8]) {
        self.hub.receive(id, frames, self.now);
    }

    pub fn pass(&mut self) {
        while self.hub.pass(&mut self.io, self.now) == Ok(Commit::Locked)
            || !self.io.queries.is_empty()
        {}
    }

    /// Seats the players numbered `first` to `first + 3` in a new room.
    pub fn seat_four(&mut self, first: usize, options: &str) -> [ClientId; 4] {
        let mut enter = format!("create#{options}");
        [0, 1, 2, 3].map(|seat| {
            let id = self.hub.connect(Ipv4Addr::LOCALHOST.into(), self.now).unwrap();
            self.send(
                id,
                format!("{}\0{enter}\0", greeting(&format!("p{}", first + seat))).as_bytes(),
            );
            self.pass();
            if seat == 0 {
                let room = str::from_utf8(&self.io.last_output).unwrap();
                enter = format!("join#{}", field(room, 1));
            }
            id
        })
    }

    /// Plays one whole game, calling `after_command` where the server would have a pass.
    pub fn play_game(&mut self, players: &[ClientId; 4], mut after_command: impl FnMut(&mut Self)) {
        let games = self.hub.counters().games;
        // Whoever is not to move is refused, which happens only before a game's first move.
        let rolls = players.iter().cycle().map(|&id| (id, b"dice\0"));
        for (id, frame) in [(players[0], b"open\0")].into_iter().chain(rolls) {
            self.send(id, frame);
            after_command(self);
            if self.hub.counters().games > games {
                return;
            }
        }
    }
}
