//! Remembering a game's commitment and dice across reconnects, so that a server cannot retell it.

use crate::game::{Commitment, Die, Event, Game, GameId};
use crate::room::RoomCode;

#[derive(Clone, Debug, Default)]
pub struct FairnessTracker {
    /// The game that is running. Its number alone is not enough: a server that is restored from a
    /// backup uses numbers again.
    running: Option<(RoomCode, GameId)>,
    commitment: Option<Commitment>,
    dice: Vec<Die>,
    contradicted: bool,
}

impl FairnessTracker {
    /// Looks at a game that has just started, or just taken an event.
    pub fn observe(&mut self, room: RoomCode, game: &Game) {
        let (running, commitment) = (Some((room, game.setup().id)), game.setup().commitment);
        if self.running != running {
            *self = Self { running, commitment, ..Self::default() };
        }
        self.contradicted |= self.commitment != commitment;
        if game.is_over() {
            self.running = None;
        }
        if let Some(Event::Moved(step)) = game.events().last() {
            match self.dice.get(usize::from(game.dice_used()) - 1) {
                Some(&seen) => self.contradicted |= seen != step.die,
                None => self.dice.push(step.die),
            }
        }
    }

    pub fn is_contradicted(&self) -> bool {
        self.contradicted
    }
}
