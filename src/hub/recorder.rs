//! Noting what happens in games: as changes for the store, in the counters, and in the log.

use std::time::Instant;

use log::Level;

use super::stats::{ClaimOutcome, Counters};
use super::throttled_log::ThrottledLog;
use crate::game::{Event, Game};
use crate::records::Change;
use crate::room::{GameRecord, WaitingRoomRecord};

#[derive(Debug)]
pub struct Recorder {
    /// Not yet committed.
    pub changes: Vec<Change>,
    pub counters: Counters,
    log: ThrottledLog,
}

impl Recorder {
    pub fn new() -> Self {
        Self {
            changes: Vec::new(),
            counters: Counters::default(),
            log: ThrottledLog::new(Level::Info),
        }
    }

    pub fn started(&mut self, record: GameRecord, now: Instant) {
        let (id, players) = (record.game.setup().id, record.game.setup().names.len());
        self.log.note(now, format_args!("game {id} started, players: {players}"));
        self.changes.push(Change::Began(Box::new(record)));
    }

    /// The last events of a game are stored with the whole of it, by [`Self::ended`].
    pub fn played(&mut self, game: &Game, events: &[Event]) {
        match events.first() {
            Some(Event::Moved(_) | Event::Rested(_)) => self.counters.turns += 1,
            Some(Event::Claimed { .. }) => self.count_claim(ClaimOutcome::Claimed),
            _ => {}
        }
        if !game.is_over() {
            let id = game.setup().id;
            self.changes.extend(events.iter().map(|event| Change::Played(id, event.clone())));
        }
    }

    pub fn keep_waiting(&mut self, record: WaitingRoomRecord) {
        self.changes.push(Change::KeptWaiting(Box::new(record)));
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
