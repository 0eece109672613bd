//! Clients' queries, which wait for the store's answer.

use std::time::Instant;

use super::Hub;
use super::connections::client::Pause;
use crate::protocol::Outgoing;
use crate::records::{Query, QueryResult};
use crate::room::{ClientId, KeyHash};

/// Says whom a result is for.
#[derive(Clone, Copy, Debug)]
pub struct QueryId {
    client: ClientId,
    number: u64,
    /// The key whose tag is wanted, if the hub asked for itself.
    tag_of: Option<KeyHash>,
}

impl Hub {
    /// Hands in the store's answer to a query.
    pub fn answer(&mut self, query: QueryId, result: &QueryResult, now: Instant) {
        self.now = now;
        if !self.awaits(query) {
            return;
        }
        let id = query.client;
        match (query.tag_of, result) {
            (Some(key), QueryResult::Tag(tag)) => self.keys.set_tag(key, *tag),
            // A player can do without one.
            (Some(_), _) => {}
            (None, _) => {
                let unsent_before = self.clients[id].output.len();
                self.clients.send([id], Outgoing::QueryResult(result), now);
                self.charge_for_output(id, unsent_before);
            }
        }
        self.resume(id);
    }

    /// Holds the client's later commands back, so that answers keep their order.
    pub(super) fn ask(&mut self, client: ClientId, query: Query) {
        self.queries_asked += 1;
        self.clients[client].pause = Some(Pause::Asking(self.queries_asked));
        let tag_of = if let Query::Tag(key) = query { Some(key) } else { None };
        let asked = (QueryId { client, number: self.queries_asked, tag_of }, query);
        // A newcomer does not wait behind other people's lists.
        if tag_of.is_some() {
            self.queries.push_front(asked)
        } else {
            self.queries.push_back(asked)
        }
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
