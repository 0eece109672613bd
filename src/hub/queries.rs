//! Clients' queries, which wait for the store's answer.

use std::collections::{HashMap, VecDeque};
use std::time::Instant;

use super::Hub;
use super::connections::client::Pause;
use crate::protocol::{Outgoing, Reply};
use crate::records::{Query, QueryResult};
use crate::room::{AddressId, ClientId, KeyHash};

/// Says whom a result is for.
#[derive(Clone, Copy, Debug)]
pub struct QueryId {
    client: ClientId,
    number: u64,
    /// The key whose tag is wanted, if the hub asked for itself.
    tag_of: Option<KeyHash>,
    is_slow: bool,
}

#[derive(Debug, Default)]
pub struct QueryQueue {
    asked: u64,
    quick: VecDeque<(QueryId, Query)>,
    /// These go out one at a time, so that they hold up nothing but each other.
    slow: VecDeque<(QueryId, Query, AddressId)>,
    is_slow_one_out: bool,
    last_slow_asker: Option<AddressId>,
    /// The number of each client's latest query that holds no command back.
    in_background: HashMap<ClientId, u64>,
}

impl QueryQueue {
    fn next_number(&mut self) -> u64 {
        self.asked += 1;
        self.asked
    }

    /// An address is not served twice in a row while another waits.
    fn take_slow(&mut self) -> Option<(QueryId, Query)> {
        if self.is_slow_one_out {
            return None;
        }
        let next = self.slow.iter().position(|&(.., asker)| Some(asker) != self.last_slow_asker);
        let (id, query, asker) = self.slow.remove(next.unwrap_or(0))?;
        self.last_slow_asker = Some(asker);
        Some((id, query))
    }

    pub fn forget(&mut self, client: ClientId) {
        self.in_background.remove(&client);
    }

    pub fn shrink(&mut self) {
        self.in_background.shrink_to_fit();
        self.quick.shrink_to_fit();
        self.slow.shrink_to_fit();
    }
}

impl Hub {
    /// Hands in the store's answer to a query.
    pub fn answer(&mut self, query: QueryId, result: &QueryResult, now: Instant) {
        self.now = now;
        self.queries.is_slow_one_out &= !query.is_slow;
        if !self.awaits(query) {
            return;
        }
        let (id, unsent_before) = (query.client, self.clients[query.client].output.len());
        match (query.tag_of, result) {
            (Some(key), QueryResult::Tag(tag)) => self.keys.set_tag(key, *tag),
            // A player can do without one.
            (Some(_), _) => {}
            (None, QueryResult::Daily(race)) => {
                if let Err(refusal) = self.seat_in_daily(id, race.clone()) {
                    self.reply(id, Reply::Error(refusal));
                }
            }
            (None, _) => self.clients.send([id], Outgoing::QueryResult(result), now),
        }
        if let QueryResult::Review { moves, .. } = result {
            self.charge_for_review(id, moves.len());
        }
        self.charge_for_output(id, unsent_before);
        if self.is_held(id, query.number) {
            self.resume(id);
        }
    }

    /// Holds the client's later commands back, so that answers keep their order. In a room a slow
    /// query holds nothing back, since moves must not wait, and it replaces one that is unanswered.
    pub(super) fn ask(&mut self, client: ClientId, query: Query) {
        let is_slow = query.is_slow();
        let number = if is_slow && self.clients[client].room.is_some() {
            let number = self.queries.next_number();
            self.queries.in_background.insert(client, number);
            number
        } else {
            self.hold_commands(client)
        };
        if matches!(query, Query::Review { .. } | Query::Daily(_)) {
            self.charge_for_playouts(client);
        }
        let tag_of = if let Query::Tag(key) = query { Some(key) } else { None };
        let id = QueryId { client, number, tag_of, is_slow };
        if is_slow {
            self.queries.slow.push_back((id, query, self.clients[client].address));
        } else if tag_of.is_some() {
            // A newcomer does not wait behind other people's lists.
            self.queries.quick.push_front((id, query));
        } else {
            self.queries.quick.push_back((id, query));
        }
    }

    /// The next query whose asker still waits.
    pub(super) fn next_query(&mut self) -> Option<(QueryId, Query)> {
        loop {
            let (id, query) =
                self.queries.take_slow().or_else(|| self.queries.quick.pop_front())?;
            if self.awaits(id) {
                self.queries.is_slow_one_out |= id.is_slow;
                return Some((id, query));
            }
        }
    }

    /// Pauses a client until it is resumed. Returns a number that tells this pause from any other.
    pub(super) fn hold_commands(&mut self, client: ClientId) -> u64 {
        let number = self.queries.next_number();
        self.clients[client].pause = Some(Pause::Asking(number));
        number
    }

    pub(super) fn is_held(&self, client: ClientId, number: u64) -> bool {
        self.clients.get(client).is_some_and(|client| client.pause == Some(Pause::Asking(number)))
    }

    fn awaits(&self, query: QueryId) -> bool {
        self.is_held(query.client, query.number)
            || self.queries.in_background.get(&query.client) == Some(&query.number)
    }
}
