//! Remembering a game's commitment and dice across reconnects, so that a server cannot retell it.

use crate::game::{Commitment, Die, Event, Game, GameId};

#[derive(Clone, Debug, Default)]
pub struct Witness {
    promise: Option<(GameId, Option<Commitment>)>,
    dice: Vec<Die>,
    contradicted: bool,
}

impl Witness {
    /// Looks at a game that has just started, or just taken an event.
    pub fn observe(&mut self, game: &Game) {
        let promise = (game.setup().id, game.setup().commitment);
        if self.promise.is_none_or(|(id, _)| id != promise.0) {
            *self = Self { promise: Some(promise), ..Self::default() };
        }
        self.contradicted |= self.promise != Some(promise);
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
