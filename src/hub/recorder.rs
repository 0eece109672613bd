//! Noting what happens in rooms: as changes for the store, in the counters, and in the log.

use std::time::Instant;

use log::Level;

use super::stats::{ClaimOutcome, Counters};
use crate::game::{Event, Game};
use crate::records::Change;
use crate::room::{GameRecord, Room, RoomCode, RoomRecord};
use crate::throttled_log::ThrottledLog;

#[derive(Debug)]
pub struct Recorder {
    /// Not yet committed.
    pub changes: Vec<Change>,
    pub counters: Counters,
    /// A room is stored only while its game runs.
    solo: bool,
    log: ThrottledLog,
}

impl Recorder {
    pub fn new(solo: bool) -> Self {
        Self {
            solo,
            changes: Vec::new(),
            counters: Counters::default(),
            log: ThrottledLog::new(Level::Info),
        }
    }

    /// Stores all of a room but its game. Returns about how many bytes that takes.
    pub fn room_changed(&mut self, room: &Room) -> usize {
        if room.is_closed() || (self.solo && !room.is_playing()) {
            self.changes.push(Change::Closed(room.code()));
            return 0;
        }
        let snapshot = room.snapshot();
        let bytes = snapshot.stored_bytes();
        self.changes.push(Change::Room(Box::new(snapshot)));
        bytes
    }

    /// For the operator's changes to keys and names, of which no event tells.
    pub fn room_edited(&mut self, room: &Room) {
        let RoomRecord { room, game } = room.record();
        self.changes.extend(game.map(|game| Change::Game(room.code, Box::new(game))));
        self.changes.push(Change::Room(Box::new(room)));
    }

    pub fn started(&mut self, code: RoomCode, game: &Game, now: Instant) {
        let (id, players) = (game.setup().id, game.setup().names.len());
        self.log.note(now, format_args!("game {id} started, players: {players}"));
        self.changes.push(Change::Game(code, Box::new(game.clone())));
    }

    pub fn played(&mut self, code: RoomCode, events: &[Event]) {
        match events.first() {
            Some(Event::Moved(_) | Event::Rested(_)) => self.counters.turns += 1,
            Some(Event::Claimed { .. }) => self.count_claim(ClaimOutcome::Claimed),
            _ => {}
        }
        self.changes.extend(events.iter().map(|event| Change::Played(code, event.clone())));
    }

    pub fn ended(&mut self, record: GameRecord, now: Instant) {
        self.counters.games += 1;
        let (game, setup) = (&record.game, record.game.setup());
        let (id, turns) = (setup.id, game.turns_taken());
        match game.winner().map(|seat| setup.name(seat).as_str()) {
            Some(name) => {
                self.log.note(now, format_args!("game {id} won by {name:?} in {turns} turns"))
            }
            None => self.log.note(now, format_args!("game {id} ended without a winner")),
        }
        self.changes.push(Change::Ended(Box::new(record)));
    }

    pub fn count_claim(&mut self, outcome: ClaimOutcome) {
        self.counters.claims[outcome as usize] += 1;
    }
}
