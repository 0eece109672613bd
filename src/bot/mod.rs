//! How bots choose their moves and claims. They see only the public game.

mod claims;
mod distance;
mod item_values;
mod lookahead;
mod playout;
mod review;
#[cfg(test)]
mod tests;

use std::str::FromStr;

pub use claims::choose_drop;
pub(crate) use claims::wants_for_gold;
pub use playout::play_out;
pub use review::{MoveReview, review};

use crate::game::{Effect, MAX_PLAYERS, PlannedMove, Position, Roll};
use crate::language::{Text, text};

/// A missed turn costs about this many squares.
const SQUARES_PER_REST: i16 = 4;

/// How well a bot plays tactics. In the simple rules there is nothing to choose.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum BotLevel {
    /// Goes furthest, and spends nothing.
    Easy,
    /// Goes furthest, and spends freely.
    #[default]
    Normal,
    /// Weighs what it and its rivals can do on their next turns.
    Hard,
}

impl BotLevel {
    /// The easiest first.
    pub const ALL: [Self; 3] = [Self::Easy, Self::Normal, Self::Hard];

    /// The level's name in the protocol.
    pub fn word(self) -> &'static str {
        self.into()
    }

    /// What bots of this level are called, in the order that they sit down. There is one for each seat.
    pub(crate) fn names(self) -> [&'static str; MAX_PLAYERS] {
        match self {
            Self::Easy => {
                ["Mochi", "Bean", "Puff", "Tofu", "Noodle", "Pudding", "Waffle", "Muffin"]
            }
            Self::Normal => ["Pip", "Gizmo", "Bolt", "Dot", "Sprocket", "Widget", "Cog", "Rivet"],
            Self::Hard => ["Viper", "Onyx", "Blitz", "Fang", "Storm", "Rook", "Talon", "Frost"],
        }
    }

    /// One of the legal moves.
    pub fn choose_move(self, position: Position, roll: Roll) -> PlannedMove {
        let mut moves = position.legal_moves(roll);
        if self == Self::Easy {
            moves.retain(|planned| planned.step.choice.item.is_none());
        }
        let chosen = match self {
            Self::Hard if moves.len() > 1 => lookahead::best_of(moves, position),
            _ => moves.into_iter().max_by_key(progress),
        };
        chosen.expect("a plain die is always legal")
    }
}

/// Between moves that go equally far, it prefers to hit someone, and then to keep its items.
fn progress(planned: &PlannedMove) -> (i16, usize, bool) {
    let rest = if planned.step.fired == Effect::Skip { SQUARES_PER_REST } else { 0 };
    let squares = i16::from(planned.step.to.0) - rest;
    (squares, planned.victims().count(), planned.step.choice.item.is_none())
}

impl FromStr for BotLevel {
    type Err = Text;

    fn from_str(word: &str) -> Result<Self, Self::Err> {
        let named = |level: &Self| level.word().eq_ignore_ascii_case(word.trim());
        Self::ALL.into_iter().find(named).ok_or(text!("error-bad-level"))
    }
}
