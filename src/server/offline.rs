//! Moderating a folder whose server is stopped. It runs the server's own hub without any sockets,
//! so that stored rooms are treated just as live ones are.

use std::path::Path;
use std::time::{Duration, Instant, SystemTime};

use crate::game::Randomness;
use crate::hub::{Config, Hub, Io, QueryId, Written};
use crate::moderation::{AdminReply, AdminRequest, Moderation};
use crate::records::{Change, Commit, Query, Recovered};
use crate::room::ClientId;
use crate::store::{Store, StoreError};

const CHECK_ERASURE_EVERY: Duration = Duration::from_millis(20);

/// It holds the folder's lock, so no server can start meanwhile.
pub struct OfflineAdmin {
    store: Store,
    recovered: Recovered,
}

struct StoreOnly {
    store: Store,
    clock: SystemTime,
}

impl OfflineAdmin {
    pub fn open(data: &Path, show_upgrade: &dyn Fn(u8)) -> Result<Self, StoreError> {
        Store::open(data, show_upgrade).map(|(store, recovered)| Self { store, recovered })
    }

    pub fn store(&self) -> &Store {
        &self.store
    }

    /// Carries out one decision, and closes the store.
    pub fn moderate(self, moderation: Moderation) -> Result<AdminReply, StoreError> {
        let (Self { mut store, mut recovered }, now) = (self, Instant::now());
        let stopped_at = store.take_waiting_rooms(&mut recovered, None)?;
        let mut hub = Hub::new(Config::default(), Randomness::from_os(), recovered, now);
        let is_erasure = moderation.erases();
        let (request, mut io) =
            (AdminRequest::Moderate(moderation), StoreOnly { store, clock: SystemTime::now() });
        let reply = loop {
            let reply = hub.administer(request.clone());
            while hub.pass(&mut io, now)? == Commit::Locked {}
            if !io.store.is_unfinished(&request)? {
                break reply;
            }
        };
        // Closing does not wait for a reader, such as a backup, that holds the erasure back.
        while is_erasure && io.store.is_unfinished(&AdminRequest::AwaitErasure)? {
            std::thread::sleep(CHECK_ERASURE_EVERY);
        }
        // The waiting rooms go back with the time of the real stop.
        io.clock = SystemTime::UNIX_EPOCH + Duration::from_secs(stopped_at.unwrap_or(0) as u64);
        hub.shut_down(now);
        while hub.pass(&mut io, now)? == Commit::Locked {}
        io.store.close().map(|()| reply)
    }

    pub fn close(self) -> Result<(), StoreError> {
        self.store.close()
    }
}

impl Io for StoreOnly {
    type Error = StoreError;

    fn commit(&mut self, changes: &[Change]) -> Result<Commit, StoreError> {
        self.store.commit(changes, || self.clock)
    }

    fn read(&mut self, _: &mut Hub, _: Instant) {}

    fn write(&mut self, _: ClientId, _: &[u8]) -> Option<Written> {
        None
    }

    fn want_input(&mut self, _: ClientId) {}

    fn close(&mut self, _: ClientId, _: Instant) {}

    fn can_query(&self) -> bool {
        false
    }

    fn query(&mut self, _: QueryId, _: Query) {}
}
