//! Moderating a folder whose server is stopped. It runs the server's own hub without any sockets,
//! so that stored rooms are treated just as live ones are.

use std::path::Path;
use std::time::{Duration, Instant, SystemTime};

use crate::game::Randomness;
use crate::hub::{Config, Hub, Io, QueryId, Written};
use crate::moderation::{AdminReply, AdminRequest};
use crate::records::{Change, Commit, Query};
use crate::room::ClientId;
use crate::store::{Store, StoreError};

const CHECK_ERASURE_EVERY: Duration = Duration::from_millis(20);

/// It holds the folder's lock, so no server can start meanwhile.
pub struct OfflineAdmin {
    hub: Hub,
    io: StoreOnly,
    /// It stands still, so that no seat or turn runs out.
    now: Instant,
}

struct StoreOnly(Store);

impl OfflineAdmin {
    pub fn open(data: &Path, show_upgrade: &dyn Fn(u8)) -> Result<Self, StoreError> {
        let ((store, recovered), now) = (Store::open(data, show_upgrade)?, Instant::now());
        let hub = Hub::new(Config::default(), Randomness::from_os(), recovered, now);
        Ok(Self { hub, io: StoreOnly(store), now })
    }

    pub fn store(&self) -> &Store {
        &self.io.0
    }

    /// Blocks until the request has been carried out in full.
    pub fn ask(&mut self, request: &AdminRequest) -> Result<AdminReply, StoreError> {
        loop {
            let reply = self.hub.administer(request.clone());
            while self.hub.pass(&mut self.io, self.now)? == Commit::Locked {}
            if !self.io.0.is_unfinished(request)? {
                return Ok(reply);
            }
            if matches!(request, AdminRequest::AwaitErasure) {
                std::thread::sleep(CHECK_ERASURE_EVERY);
            }
        }
    }

    pub fn close(self) -> Result<(), StoreError> {
        self.io.0.close()
    }
}

impl Io for StoreOnly {
    type Error = StoreError;

    fn commit(&mut self, changes: &mut Vec<Change>) -> Result<Commit, StoreError> {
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
