//! Clients' queries, which wait for the store's answer.

use std::time::Instant;

use super::Hub;
use super::connections::client::Pause;
use crate::protocol::Outgoing;
use crate::records::{Query, QueryResult};
use crate::room::ClientId;

/// Says whom a result is for.
#[derive(Clone, Copy, Debug)]
pub struct QueryId {
    client: ClientId,
    number: u64,
}

impl Hub {
    /// Hands in the store's answer to a query.
    pub fn answer(&mut self, query: QueryId, result: &QueryResult, now: Instant) {
        self.now = now;
        if self.awaits(query) {
            let id = query.client;
            let unsent_before = self.clients[id].output.len();
            self.clients.send([id], Outgoing::QueryResult(result), now);
            self.charge_for_output(id, unsent_before);
            self.resume(id);
        }
    }

    /// Holds the client's later commands back, so that answers keep their order.
    pub(super) fn ask(&mut self, client: ClientId, query: Query) {
        self.queries_asked += 1;
        self.clients[client].pause = Some(Pause::Asking(self.queries_asked));
        self.queries.push_back((QueryId { client, number: self.queries_asked }, query));
    }

    /// The oldest query whose asker still waits.
    pub(super) fn next_query(&mut self) -> Option<(QueryId, Query)> {
        loop {
            let (id, query) = self.queries.pop_front()?;
            if self.awaits(id) {
                return Some((id, query));
            }
        }
    }

    fn awaits(&self, query: QueryId) -> bool {
        let client = self.clients.get(query.client);
        client.is_some_and(|client| client.pause == Some(Pause::Asking(query.number)))
    }
}
