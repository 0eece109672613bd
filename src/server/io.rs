//! The real sockets and the real store, lent to the hub for each pass.

use std::sync::Arc;
use std::time::{Instant, SystemTime};

use mio::Poll;

use super::admin_queue::AdminQueue;
use super::listener::{Listener, Service};
use super::metrics::Metrics;
use super::query_worker::QueryWorker;
use super::sockets::Sockets;
use crate::hub::{Hub, Io, QueryId, Written};
use crate::records::{Change, Commit, Query};
use crate::room::ClientId;
use crate::store::{Store, StoreError};

pub struct ServerIo {
    pub poll: Poll,
    /// For players. The plain port comes first.
    pub listeners: Vec<Listener>,
    pub tls: Option<Arc<rustls::ServerConfig>>,
    pub sockets: Sockets,
    pub metrics: Option<Metrics>,
    pub admin: AdminQueue,
    // Before the store, because their readers must close first.
    pub query_worker: QueryWorker,
    pub slow_query_worker: QueryWorker,
    pub store: Store,
}

impl Io for ServerIo {
    type Error = StoreError;

    fn read(&mut self, hub: &mut Hub, now: Instant) {
        self.sockets.read(hub, now);
        for listener in &mut self.listeners {
            let tls = self.tls.as_ref().filter(|_| listener.service == Service::Tls);
            listener.accept_some(now, |tcp, peer| {
                self.sockets.admit((tcp, peer.ip()), tls, hub, self.poll.registry(), now);
            });
        }
        self.query_worker.deliver_results(hub, now);
        self.slow_query_worker.deliver_results(hub, now);
        self.admin.run_next(hub);
    }

    fn commit(&mut self, changes: &[Change]) -> Result<Commit, StoreError> {
        let Some(metrics) = &self.metrics else {
            return self.store.commit(changes, SystemTime::now);
        };
        let began = Instant::now();
        let commit = self.store.commit(changes, SystemTime::now);
        metrics.time_commit(began.elapsed());
        commit
    }

    #[inline]
    fn write(&mut self, id: ClientId, output: &[u8]) -> Option<Written> {
        self.sockets.write(id, output, self.poll.registry())
    }

    #[inline]
    fn want_input(&mut self, id: ClientId) {
        self.sockets.queue_if_readable(id);
    }

    fn close(&mut self, id: ClientId, now: Instant) {
        self.sockets.close(id, self.poll.registry(), now);
    }

    fn can_query(&self) -> bool {
        self.query_worker.has_room()
    }

    fn query(&mut self, id: QueryId, query: Query) {
        let worker =
            if query.is_slow() { &mut self.slow_query_worker } else { &mut self.query_worker };
        worker.send(id, query);
    }
}
