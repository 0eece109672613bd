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

struct StoreOnly(Store);

impl OfflineAdmin {
    pub fn open(data: &Path, show_upgrade: &dyn Fn(u8)) -> Result<Self, StoreError> {
        Store::open(data, show_upgrade).map(|(store, recovered)| Self { store, recovered })
    }

    pub fn store(&self) -> &Store {
        &self.store
    }

    /// Carries out one decision, and closes the store.
    pub fn moderate(self, moderation: Moderation) -> Result<AdminReply, StoreError> {
        let (Self { store, recovered }, now) = (self, Instant::now());
        let mut hub = Hub::new(Config::default(), Randomness::from_os(), recovered, now);
        let (is_erasure, mut io) = (moderation.erases(), StoreOnly(store));
        let request = AdminRequest::Moderate(moderation);
        let reply = loop {
            let reply = hub.administer(request.clone());
            while hub.pass(&mut io, now)? == Commit::Locked {}
            if !io.0.is_unfinished(&request)? {
                break reply;
            }
        };
        if is_erasure {
            await_erasure(&io.0)?;
        }
        io.0.close().map(|()| reply)
    }

    /// Returns once the names of those who were forgotten have left the write-ahead log.
    pub fn await_erasure(&self) -> Result<(), StoreError> {
        await_erasure(&self.store)
    }

    pub fn close(self) -> Result<(), StoreError> {
        self.store.close()
    }
}

/// Closing does not wait for a reader, such as a backup, that holds the erasure back.
fn await_erasure(store: &Store) -> Result<(), StoreError> {
    while store.is_unfinished(&AdminRequest::AwaitErasure)? {
        std::thread::sleep(CHECK_ERASURE_EVERY);
    }
    Ok(())
}

impl Io for StoreOnly {
    type Error = StoreError;

    fn commit(&mut self, changes: &[Change]) -> Result<Commit, StoreError> {
        self.0.commit(changes, SystemTime::now)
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
