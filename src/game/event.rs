//! Everything that can happen in a game after its start.

use super::{Choice, DropId, Item, LootDrop, Roll, Seat, Seed, Square};

/// One thing that happened in a game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    /// A piece moved.
    Moved(Move),
    /// A player missed a turn.
    Rested(Seat),
    /// A piece was landed on, and sent back.
    Caught {
        /// Whose piece was caught.
        victim: Seat,
        /// Who moved.
        by: Seat,
        /// Where the piece stood.
        square: Square,
        /// Where it stands now.
        to: Square,
        /// One unit of this fell out of its bag.
        spilled: Option<Item>,
    },
    /// An anvil made a player rest.
    Stunned {
        /// Who now rests.
        victim: Seat,
        /// Who spent the anvil.
        by: Seat,
    },
    /// A shield broke, and stopped a catch or an anvil.
    Blocked {
        /// Whose shield it was.
        victim: Seat,
        /// Who moved.
        by: Seat,
    },
    /// Loot appeared, for anyone to claim.
    Dropped(LootDrop),
    /// A drop has found its one owner.
    Claimed {
        /// The drop.
        id: DropId,
        /// Who claimed it.
        owner: Seat,
    },
    /// A player gave up, and their piece left the board.
    Resigned(Seat),
    /// A player's result, told just before the end.
    Scored(Score),
    /// The game has ended.
    Over {
        /// Whoever reached the goal, if anyone did.
        winner: Option<Seat>,
        /// The secret behind the dice. It is boxed so that every other event stays small.
        seed: Option<Box<Seed>>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    pub seat: Seat,
    pub roll: Roll,
    pub choice: Choice,
    pub from: Square,
    pub to: Square,
    pub fired: Effect,
}

/// What the square of the first landing did; `Go` if it did nothing.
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
    /// Where the piece first landed, before that square acted. It may lie past the finish.
    pub fn landing(&self) -> Square {
        Square(self.from.0.saturating_add(self.choice.steps))
    }

    /// The furthest square that the piece touched.
    pub fn furthest(&self) -> Square {
        self.landing().max(self.to)
    }
}

impl Event {
    /// Whose turn it uses up, if it is a move or a missed turn.
    pub(crate) fn turn_of(&self) -> Option<Seat> {
        match *self {
            Self::Moved(Move { seat, .. }) | Self::Rested(seat) => Some(seat),
            _ => None,
        }
    }
}
