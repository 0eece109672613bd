//! The hub's side of storage. It cannot call the store: it hands out changes and questions, and
//! is handed the answers.

use std::time::Instant;

use super::client::Pause;
use super::post::HeldSeat;
use super::{Hub, context};
use crate::protocol::encode;
use crate::records::{Change, Query, QueryResult};
use crate::room::{ClientId, GameRecord, Room};

/// Says whom an answer is for.
#[derive(Clone, Copy, Debug)]
pub struct QueryId {
    client: ClientId,
    number: u64,
}

impl Hub {
    pub fn changes(&self) -> &[Change] {
        &self.post.changes
    }

    /// The changes are committed, so output may leave.
    pub fn changes_stored(&mut self) {
        self.post.changes.clear();
    }

    /// While the disk is low, no game starts.
    pub fn set_disk_low(&mut self, low: bool) {
        self.post.disk_low = low;
    }

    /// The oldest question whose asker still waits. Ask it only after the changes are stored.
    pub fn next_query(&mut self) -> Option<(QueryId, Query)> {
        loop {
            let (query_id, query) = self.queries.pop_front()?;
            if self.awaits(query_id) {
                return Some((query_id, query));
            }
        }
    }

    pub fn answer(&mut self, query_id: QueryId, answer: QueryResult, now: Instant) {
        self.post.now = now;
        if self.awaits(query_id) {
            let id = query_id.client;
            let unsent_before = self.post.clients[id].output.len();
            self.post.clients.send(id, |out| encode::query_result(answer, out));
            self.charge_for_output(id, unsent_before);
            self.resume(id);
        }
    }

    /// Holds the client's later commands back, so that answers keep their order.
    pub(super) fn ask(&mut self, client: ClientId, query: Query) {
        self.queries_asked += 1;
        self.post.clients[client].pause = Some(Pause::Asking(self.queries_asked));
        self.queries.push_back((QueryId { client, number: self.queries_asked }, query));
    }

    /// Solo play leaves shared games stored, so a key can be in two. The later one then stays
    /// stored as it is, and is back at a start when that key is free.
    pub(super) fn recover(&mut self, record: GameRecord) {
        let keys: Vec<_> = record.seated_keys().collect();
        if keys.iter().any(|key| self.post.seats.contains_key(key))
            || self.rooms.with_code(record.room.code).is_some()
        {
            return;
        }
        let room = Room::recover(record, &mut context!(self));
        let id = self.rooms.add(room);
        self.post.seats.extend(keys.into_iter().map(|key| (key, HeldSeat::new(id))));
        self.step_room(id, |_, _| {});
    }

    fn awaits(&self, query_id: QueryId) -> bool {
        let client = self.post.clients.get(query_id.client);
        client.is_some_and(|client| client.pause == Some(Pause::Asking(query_id.number)))
    }
}
