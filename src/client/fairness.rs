//! Remembering a game's commitment and dice across reconnects, so that a server cannot retell it.

use crate::game::{Commitment, Event, Game, GameId, Roll};
use crate::room::RoomCode;

#[derive(Clone, Debug, Default)]
pub struct FairnessTracker {
    /// The game that is running. Its number alone is not enough: a server that is restored from a
    /// backup uses numbers again.
    running: Option<(RoomCode, GameId)>,
    commitment: Option<Commitment>,
    rolls: Vec<Roll>,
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
            self.observe_roll(game.moves_made() - 1, step.roll);
        }
    }

    /// Notes the dice of move `number`, as they are shown before it or told with it.
    pub fn observe_roll(&mut self, number: u16, roll: Roll) {
        match self.rolls.get(usize::from(number)) {
            Some(&seen) => self.contradicted |= seen != roll,
            None => self.rolls.push(roll),
        }
    }

    pub fn is_contradicted(&self) -> bool {
        self.contradicted
    }
}
