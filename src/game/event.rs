//! Everything that can happen in a game after its start.

use super::{Die, DropId, LootDrop, Seat, Seed, Square};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    Moved(Move),
    Rested(Seat),
    Caught { victim: Seat, by: Seat, square: Square },
    Dropped(LootDrop),
    Claimed { id: DropId, owner: Seat },
    Resigned(Seat),
    Scored(Score),
    // The seed is boxed so that every other event stays small.
    Over { winner: Option<Seat>, seed: Option<Box<Seed>> },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    pub seat: Seat,
    pub die: Die,
    pub from: Square,
    pub to: Square,
    pub fired: Effect,
}

/// The event of the square where the die landed; `Go` if none fired.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumString, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Effect {
    Go,
    Jump,
    Back,
    Skip,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Score {
    pub seat: Seat,
    pub square: Square,
    pub haul: u32,
    pub gold: u32,
}

impl Move {
    /// Where the die put the piece, before any event. It may lie past the finish.
    pub fn landing(&self) -> Square {
        Square(self.from.0.saturating_add(self.die.pips()))
    }

    /// The furthest square that the piece touched.
    pub fn furthest(&self) -> Square {
        self.landing().max(self.to)
    }
}
