//! A hub with its clients in memory and a clock that jumps.

use std::collections::VecDeque;
use std::net::IpAddr;
use std::path::Path;
use std::time::{Duration, Instant, SystemTime};

use lootrace::game::Randomness;
use lootrace::hub::{Config, Hub, Io, QueryId, Written};
use lootrace::records::{Change, Commit, Query, QueryError, QueryResult, Recovered};
use lootrace::room::{ClientId, GameRecord};
use lootrace::store::{Store, StoreReader};

pub const SECOND: Duration = Duration::from_secs(1);
pub const MILLISECOND: Duration = Duration::from_millis(1);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Peer(pub usize);

#[derive(Default)]
pub struct Socket {
    /// `None` once it is closed.
    pub client: Option<ClientId>,
    pub unread: VecDeque<u8>,
    pub received: Vec<u8>,
    pub stalled: bool,
    /// The bytes that it still takes, though it is stalled.
    pub takes_first: usize,
}

pub struct Rig {
    pub hub: Hub,
    pub now: Instant,
    pub io: MemoryIo,
}

/// Stands in for the server's sockets, and holds a real store or none.
#[derive(Default)]
pub struct MemoryIo {
    pub sockets: Vec<Socket>,
    /// Every game that has ended, as it was handed to the store.
    pub ended: Vec<GameRecord>,
    /// What the rooms and finished games in all commits have cost their addresses.
    pub stored_bytes: usize,
    // The reader closes first, as in the server.
    pub storage: Option<(StoreReader, Store)>,
    /// What the store takes for the date, if not the real one.
    pub date: Option<SystemTime>,
    /// The server is killed at its next commit.
    pub fails_to_commit: bool,
    queries: Vec<(QueryId, Query)>,
    pub has_written: bool,
}

impl MemoryIo {
    fn socket(&mut self, id: ClientId) -> &mut Socket {
        self.sockets.iter_mut().find(|socket| socket.client == Some(id)).unwrap()
    }
}

impl Io for MemoryIo {
    type Error = ();

    fn read(&mut self, hub: &mut Hub, now: Instant) {
        for socket in self.sockets.iter_mut().filter(|socket| !socket.unread.is_empty()) {
            if let Some(id) = socket.client.filter(|&id| hub.wants_input(id)) {
                let bytes: Vec<_> = socket.unread.drain(..socket.unread.len().min(4096)).collect();
                hub.receive(id, &bytes, now);
            }
        }
        for (id, query) in self.queries.drain(..) {
            let answer = self.storage.as_ref().and_then(|(reader, _)| reader.answer(query).ok());
            hub.answer(id, &answer.unwrap_or(QueryResult::Failed(QueryError::Damaged)), now);
        }
    }

    fn commit(&mut self, changes: &mut Vec<Change>) -> Result<Commit, ()> {
        if self.fails_to_commit {
            return Err(());
        }
        if let Some((_, store)) = &mut self.storage
            && store.commit(changes, || self.date.unwrap_or_else(SystemTime::now)).unwrap()
                == Commit::Locked
        {
            return Ok(Commit::Locked);
        }
        for change in changes {
            match change {
                Change::Room(room) => self.stored_bytes += room.stored_bytes(),
                Change::Ended(record) => {
                    self.stored_bytes += record.stored_bytes();
                    self.ended.push((**record).clone());
                }
                _ => {}
            }
        }
        Ok(Commit::Stored)
    }

    fn write(&mut self, id: ClientId, output: &[u8]) -> Option<Written> {
        self.has_written = true;
        let socket = self.socket(id);
        let taken =
            if socket.stalled { &output[..socket.takes_first.min(output.len())] } else { output };
        socket.takes_first = socket.takes_first.saturating_sub(taken.len());
        socket.received.extend(taken);
        Some(Written { bytes: taken.len(), drained: true })
    }

    fn want_input(&mut self, _: ClientId) {}

    fn close(&mut self, id: ClientId, _: Instant) {
        self.socket(id).client = None;
    }

    fn can_query(&self) -> bool {
        true
    }

    fn query(&mut self, id: QueryId, query: Query) {
        self.queries.push((id, query));
    }
}

impl Rig {
    pub fn new(config: Config) -> Self {
        Self::with(config, 1, None, Recovered::default())
    }

    pub fn stored_in(folder: &Path, config: Config, seed: u64) -> Self {
        let (store, recovered) = Store::open(folder, &|_| {}).unwrap();
        Self::with(config, seed, Some((store.reader().unwrap(), store)), recovered)
    }

    fn with(
        config: Config,
        seed: u64,
        storage: Option<(StoreReader, Store)>,
        recovered: Recovered,
    ) -> Self {
        let now = Instant::now();
        let hub = Hub::new(config, Randomness::seeded(seed), recovered, now);
        Self { hub, now, io: MemoryIo { storage, ..MemoryIo::default() } }
    }

    pub fn connect_from(&mut self, address: &str) -> Peer {
        let client = self.hub.connect(address.parse::<IpAddr>().unwrap(), self.now);
        self.io.sockets.push(Socket { client, ..Socket::default() });
        Peer(self.io.sockets.len() - 1)
    }

    pub fn connect(&mut self) -> Peer {
        self.connect_from("127.0.0.1")
    }

    pub fn write(&mut self, peer: Peer, bytes: &[u8]) {
        self.io.sockets[peer.0].unread.extend(bytes);
        self.settle();
    }

    pub fn send(&mut self, peer: Peer, frame: &str) {
        self.write(peer, format!("{frame}\0").as_bytes());
    }

    /// The frames that have arrived since the last call.
    pub fn heard(&mut self, peer: Peer) -> Vec<String> {
        let bytes = std::mem::take(&mut self.io.sockets[peer.0].received);
        String::from_utf8(bytes).unwrap().split_terminator('\0').map(String::from).collect()
    }

    /// Sends a frame, and returns only what arrives because of it.
    pub fn ask(&mut self, peer: Peer, frame: &str) -> Vec<String> {
        self.forget();
        self.send(peer, frame);
        self.heard(peer)
    }

    pub fn forget(&mut self) {
        self.io.sockets.iter_mut().for_each(|socket| socket.received.clear());
    }

    pub fn cut(&mut self, peer: Peer) {
        if let Some(id) = self.io.sockets[peer.0].client.take() {
            self.hub.disconnect(id, self.now);
        }
        self.settle();
    }

    pub fn set_stalled(&mut self, peer: Peer, stalled: bool) {
        self.io.sockets[peer.0].stalled = stalled;
        self.io.sockets[peer.0].client.into_iter().for_each(|id| self.hub.touch(id));
        self.settle();
    }

    pub fn is_closed(&self, peer: Peer) -> bool {
        self.io.sockets[peer.0].client.is_none()
    }

    pub fn wait(&mut self, time: Duration) {
        let until = self.now + time;
        while self.now < until {
            self.now =
                self.hub.deadline().map_or(until, |deadline| deadline.clamp(self.now, until));
            self.settle();
        }
    }

    /// Runs passes until nothing more happens at this instant.
    pub fn settle(&mut self) {
        loop {
            let locked = self.hub.pass(&mut self.io, self.now).unwrap() == Commit::Locked;
            self.hub.shrink_if_due();
            let is_due = self.hub.deadline().is_some_and(|deadline| deadline <= self.now);
            if !(std::mem::take(&mut self.io.has_written) || locked || is_due) {
                return;
            }
        }
    }
}
