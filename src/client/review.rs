//! What decided a game, picked out of the server's verdict on each move.

use crate::game::{Event, Game, Move, Name};
use crate::protocol::ReviewedMove;

/// A finished game's moves, each with its verdict.
#[derive(Clone, Debug)]
pub struct GameReview {
    moves: Vec<JudgedMove>,
    winner: Option<Name>,
}

#[derive(Clone, Debug)]
pub struct JudgedMove {
    /// Its index among the game's events.
    pub event: usize,
    pub step: Move,
    pub verdict: ReviewedMove,
}

impl GameReview {
    /// `None` if the verdicts are not this game's. One that was slow can arrive during the next.
    pub fn of(game: &Game, verdicts: &[ReviewedMove]) -> Option<Self> {
        let steps = game.events().iter().enumerate().filter_map(|(index, event)| match event {
            Event::Moved(step) => Some((index, *step)),
            _ => None,
        });
        let judged = |((event, step), verdict): (_, &ReviewedMove)| JudgedMove {
            event,
            step,
            verdict: verdict.clone(),
        };
        let is_whole = game.is_over()
            && !verdicts.is_empty()
            && verdicts.len() == usize::from(game.moves_made());
        let winner = game.winner().map(|seat| game.setup().name(seat).clone());
        let moves: Vec<_> = steps.zip(verdicts).map(judged).collect();
        let fits = |JudgedMove { step, verdict, .. }: &JudgedMove| {
            (verdict.loss == 0) == (verdict.best == step.choice)
        };
        (is_whole && moves.iter().all(fits)).then_some(Self { moves, winner })
    }

    pub fn at_event(&self, event: usize) -> Option<&JudgedMove> {
        self.moves.iter().find(|one| one.event == event)
    }

    /// The move that did most for the winner, by dice and by choice. The last one only ends the game.
    pub fn turning_point(&self) -> Option<&JudgedMove> {
        let winner = self.winner.as_ref()?;
        self.moves[..self.moves.len() - 1].iter().max_by_key(|JudgedMove { verdict, .. }| {
            let gain = i32::from(verdict.luck) - i32::from(verdict.loss);
            if verdict.name == *winner { gain } else { -gain }
        })
    }

    /// The sum of a player's luck, and the roll that did most to make it so.
    pub fn luck_of(&self, player: &Name) -> Option<(i32, &JudgedMove)> {
        let luck = |one: &JudgedMove| i32::from(one.verdict.luck);
        let total: i32 = self.moves_of(player).map(luck).sum();
        Some((total, self.moves_of(player).max_by_key(|one| luck(one) * total.signum())?))
    }

    pub fn costliest_of(&self, player: &Name) -> Option<&JudgedMove> {
        self.moves_of(player).filter(|one| one.verdict.loss > 0).max_by_key(|one| one.verdict.loss)
    }

    fn moves_of(&self, player: &Name) -> impl Iterator<Item = &JudgedMove> {
        self.moves.iter().filter(move |one| one.verdict.name == *player)
    }
}
