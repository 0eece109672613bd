//! The hub's side of storage. It cannot call the store: it hands out changes and questions, and
//! is handed the answers.

use std::time::Instant;

use super::client::Pause;
use super::post::HeldSeat;
use super::{Hub, context};
use crate::game::{Event, Game, GameId};
use crate::protocol::{Failure, Reply, encode};
use crate::room::{ClientId, KeyHash, Record, Room};

/// Something that must be committed before any client hears of it.
#[derive(Debug)]
pub enum Change {
    Began(Box<Record>),
    Played(GameId, Event),
    Ended(Box<Record>),
}

/// What the store found at start-up.
#[derive(Debug)]
pub struct Recovered {
    pub running: Vec<Record>,
    pub next_game: GameId,
}

impl Default for Recovered {
    fn default() -> Self {
        Self { running: Vec::new(), next_game: GameId(1) }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Query {
    Stash(KeyHash),
    Standings,
    Games(KeyHash),
    Replay(KeyHash, GameId),
}

/// Says whom an answer is for.
#[derive(Clone, Copy, Debug)]
pub struct Ticket {
    client: ClientId,
    number: u64,
}

#[derive(Debug)]
pub struct Answer {
    /// Told first, from `start` to `over`.
    pub game: Option<Box<Game>>,
    pub replies: Vec<Reply>,
}

impl From<Failure> for Answer {
    fn from(failure: Failure) -> Self {
        Self { game: None, replies: vec![Reply::Error(failure)] }
    }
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
    pub fn next_query(&mut self) -> Option<(Ticket, Query)> {
        loop {
            let (ticket, query) = self.queries.pop_front()?;
            if self.awaits(ticket) {
                return Some((ticket, query));
            }
        }
    }

    pub fn answer(&mut self, ticket: Ticket, answer: Answer, now: Instant) {
        self.post.now = now;
        if self.awaits(ticket) {
            let id = ticket.client;
            let unsent_before = self.post.clients[id].output.len();
            self.post.clients.send(id, |out| {
                if let Some(game) = &answer.game {
                    encode::game(game, out);
                }
                answer.replies.iter().for_each(|reply| encode::reply(reply, out));
            });
            self.charge_for_output(id, unsent_before);
            self.resume(id);
        }
    }

    /// Holds the client's later commands back, so that answers keep their order.
    pub(super) fn ask(&mut self, client: ClientId, query: Query) {
        self.queries_asked += 1;
        self.post.clients[client].pause = Some(Pause::Asking(self.queries_asked));
        self.queries.push_back((Ticket { client, number: self.queries_asked }, query));
    }

    /// Solo play leaves shared games stored, so a key can be in two. The later one then stays
    /// stored as it is, and is back at a start when that key is free.
    pub(super) fn recover(&mut self, record: Record) {
        let keys: Vec<_> = record.seated_keys().collect();
        if keys.iter().any(|key| self.post.seats.contains_key(key))
            || self.tables.with_code(record.header.code).is_some()
        {
            return;
        }
        let room = Room::recover(record, &mut context!(self));
        let id = self.tables.add(room);
        self.post.seats.extend(keys.into_iter().map(|key| (key, HeldSeat::new(id))));
        self.step_room(id, |_, _| {});
    }

    fn awaits(&self, ticket: Ticket) -> bool {
        let client = self.post.clients.get(ticket.client);
        client.is_some_and(|client| client.pause == Some(Pause::Asking(ticket.number)))
    }
}
