//! The real sockets and the real store, lent to the hub for each pass.

use std::sync::Arc;
use std::time::Instant;

use mio::Poll;

use super::admin_queue::AdminQueue;
use super::listener::{Listener, Service};
use super::metrics::Metrics;
use super::sockets::Sockets;
use super::storage::Storage;
use crate::hub::{Hub, Io, QueryId, Written};
use crate::records::{Change, Commit, Query};
use crate::room::ClientId;
use crate::store::StoreError;

pub struct ServerIo {
    pub poll: Poll,
    /// For players. The plain port comes first.
    pub listeners: Vec<Listener>,
    pub tls: Option<Arc<rustls::ServerConfig>>,
    pub sockets: Sockets,
    pub metrics: Option<Metrics>,
    pub admin: AdminQueue,
    pub storage: Storage,
    /// Of a commit that is not yet stored, if commits are timed.
    pub commit_began: Option<Instant>,
}

impl Io for ServerIo {
    type Error = StoreError;

    fn read(&mut self, hub: &mut Hub, now: Instant) {
        self.storage.deliver_news(hub);
        self.sockets.read(hub, now);
        for listener in &mut self.listeners {
            let tls = self.tls.as_ref().filter(|_| listener.service == Service::Tls);
            listener.accept_some(now, |tcp, peer| {
                self.sockets.admit((tcp, peer.ip()), tls, hub, self.poll.registry(), now);
            });
        }
        self.storage.query_worker.deliver_results(hub, now);
        self.storage.slow_query_worker.deliver_results(hub, now);
        self.admin.run_next(hub);
    }

    fn commit(&mut self, changes: &mut Vec<Change>) -> Result<Commit, StoreError> {
        let Some(metrics) = &self.metrics else {
            return self.storage.commit(changes);
        };
        let began = self.commit_began.take().unwrap_or_else(Instant::now);
        let commit = self.storage.commit(changes)?;
        match commit {
            Commit::Stored => metrics.time_commit(began.elapsed()),
            Commit::Locked => self.commit_began = Some(began),
        }
        Ok(commit)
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
        self.storage.query_worker.has_room()
    }

    fn query(&mut self, id: QueryId, query: Query) {
        let worker = if query.is_slow() {
            &mut self.storage.slow_query_worker
        } else {
            &mut self.storage.query_worker
        };
        worker.send(id, query);
    }
}
