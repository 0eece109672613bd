//! A hub with its clients in memory and a clock that jumps.

use std::collections::VecDeque;
use std::net::IpAddr;
use std::path::Path;
use std::time::{Duration, Instant, SystemTime};

use lootrace::game::Randomness;
use lootrace::hub::{Config, Hub, Next};
use lootrace::records::{Change, Commit, QueryError, QueryResult, Recovered};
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
}

pub struct Rig {
    pub hub: Hub,
    pub now: Instant,
    pub sockets: Vec<Socket>,
    /// Every game that has ended, as it was handed to the store.
    pub ended: Vec<GameRecord>,
    // The reader closes first, as in the server.
    pub storage: Option<(StoreReader, Store)>,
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
        Self { hub, now, sockets: Vec::new(), ended: Vec::new(), storage }
    }

    pub fn connect_from(&mut self, address: &str) -> Peer {
        let client = self.hub.connect(address.parse::<IpAddr>().unwrap(), self.now);
        self.sockets.push(Socket { client, ..Socket::default() });
        Peer(self.sockets.len() - 1)
    }

    pub fn connect(&mut self) -> Peer {
        self.connect_from("127.0.0.1")
    }

    pub fn write(&mut self, peer: Peer, bytes: &[u8]) {
        self.sockets[peer.0].unread.extend(bytes);
        self.settle();
    }

    pub fn send(&mut self, peer: Peer, frame: &str) {
        self.write(peer, format!("{frame}\0").as_bytes());
    }

    /// The frames that have arrived since the last call.
    pub fn heard(&mut self, peer: Peer) -> Vec<String> {
        let bytes = std::mem::take(&mut self.sockets[peer.0].received);
        String::from_utf8(bytes).unwrap().split_terminator('\0').map(String::from).collect()
    }

    /// Sends a frame, and returns only what arrives because of it.
    pub fn ask(&mut self, peer: Peer, frame: &str) -> Vec<String> {
        self.forget();
        self.send(peer, frame);
        self.heard(peer)
    }

    pub fn forget(&mut self) {
        self.sockets.iter_mut().for_each(|socket| socket.received.clear());
    }

    pub fn cut(&mut self, peer: Peer) {
        if let Some(id) = self.sockets[peer.0].client.take() {
            self.hub.disconnect(id, self.now);
        }
        self.settle();
    }

    pub fn set_stalled(&mut self, peer: Peer, stalled: bool) {
        self.sockets[peer.0].stalled = stalled;
        self.sockets[peer.0].client.into_iter().for_each(|id| self.hub.touch(id));
        self.settle();
    }

    pub fn is_closed(&self, peer: Peer) -> bool {
        self.sockets[peer.0].client.is_none()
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
        while self.pass() || self.hub.deadline().is_some_and(|deadline| deadline <= self.now) {}
    }

    /// One pass, in the server's order. Returns whether anything happened.
    fn pass(&mut self) -> bool {
        let mut busy = false;
        for socket in self.sockets.iter_mut().filter(|socket| !socket.unread.is_empty()) {
            if let Some(id) = socket.client.filter(|&id| self.hub.wants_input(id)) {
                let bytes: Vec<_> = socket.unread.drain(..socket.unread.len().min(4096)).collect();
                self.hub.receive(id, &bytes, self.now);
            }
        }
        self.hub.tick(self.now);
        self.commit();
        self.hub.shed_slow_readers();
        let mut gone = Vec::new();
        while let Some(id) = self.hub.next_touched() {
            busy = true;
            let Some(socket) = self.sockets.iter_mut().find(|socket| socket.client == Some(id))
            else {
                continue;
            };
            let taken = if socket.stalled { &[] } else { self.hub.output(id) };
            socket.received.extend(taken);
            if self.hub.sent(id, taken.len(), true) == Next::Close {
                gone.extend(socket.client.take());
            }
        }
        let queries: Vec<_> = std::iter::from_fn(|| self.hub.next_query()).collect();
        for (query_id, query) in queries {
            let (reader, _) = self.storage.as_ref().expect("this test needs storage");
            self.hub.answer(
                query_id,
                reader.answer(query).unwrap_or(QueryResult::Failed(QueryError::Damaged)),
                self.now,
            );
        }
        gone.into_iter().for_each(|id| self.hub.disconnect(id, self.now));
        self.hub.shrink_if_due();
        busy
    }

    fn commit(&mut self) {
        for change in self.hub.changes() {
            if let Change::Ended(record) = change {
                self.ended.push((**record).clone());
            }
        }
        if let Some((_, store)) = &mut self.storage {
            while store.commit(self.hub.changes(), SystemTime::now).unwrap() == Commit::Locked {}
        }
        self.hub.changes_stored();
    }
}
