//! What is fixed and public when a game starts.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use super::{Board, Commitment, Name, RuleSet};
use crate::language::{Text, text};

pub const MAX_PLAYERS: usize = 8;
pub const CAPACITIES: RangeInclusive<u16> = 1..=1000;

/// Unique on a server.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct GameId(pub u64);

impl fmt::Display for GameId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A player's place in the turn order of one game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Seat(pub u8);

impl Seat {
    /// The first player to move is 0.
    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// Whether the event of a square still fires after a catch there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CatchRule {
    /// A catch ends the move.
    Ignore,
    /// The square acts after the catch.
    Apply,
}

impl CatchRule {
    pub(crate) fn word(self) -> &'static str {
        match self {
            Self::Ignore => "ignore",
            Self::Apply => "apply",
        }
    }
}

impl FromStr for CatchRule {
    type Err = Text;

    fn from_str(word: &str) -> Result<Self, Self::Err> {
        let named = |rule: &Self| rule.word().eq_ignore_ascii_case(word.trim());
        [Self::Ignore, Self::Apply].into_iter().find(named).ok_or(text!("error-bad-catch"))
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setup {
    pub id: GameId,
    pub rules: RuleSet,
    pub board: Board,
    pub catch: CatchRule,
    pub capacity: u16,
    pub ranked: bool,
    /// `None` when the players bring their own dice.
    pub commitment: Option<Commitment>,
    /// In turn order.
    pub names: Vec<Name>,
}

impl Setup {
    pub fn name(&self, seat: Seat) -> &Name {
        &self.names[seat.index()]
    }

    pub fn seats(&self) -> impl Iterator<Item = Seat> + use<> {
        (0..self.names.len() as u8).map(Seat)
    }

    pub fn seat_of(&self, name: &Name) -> Option<Seat> {
        self.seats().find(|&seat| self.name(seat) == name)
    }
}
