//! The rule sets. A stored game names its own, and is always judged by it.
//!
//! A released rule set never changes, because stored games would no longer follow it. To change a
//! number, add a rule set.

use std::num::NonZeroU8;
use std::str::FromStr;

use super::{Bag, Item, Square};
use crate::language::{Text, text};

/// How far a catch sends a piece back in tactics.
pub const CATCH_SETBACK: u8 = 10;
pub const MAX_DROPS_PER_CHEST: usize = 6;

/// The kind of game that a room chooses.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    strum::IntoStaticStr,
    serde::Serialize,
    serde::Deserialize,
)]
#[strum(serialize_all = "lowercase")]
pub enum Mode {
    /// One die, and no choices.
    #[default]
    Simple,
    /// A choice of two dice, and items that can be spent.
    Tactics,
}

/// The rules that a game is played by: one edition of a mode.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RuleSet {
    /// The only edition of the simple mode.
    Simple,
    /// The first edition of tactics, which only stored games have.
    Tactics1,
    /// Tactics with one grab a round, safe squares, and drops that follow from the seed.
    Tactics2,
}

impl Mode {
    /// The edition that a new game has.
    pub fn rules(self) -> RuleSet {
        match self {
            Self::Simple => RuleSet::Simple,
            Self::Tactics => RuleSet::Tactics2,
        }
    }

    pub(crate) fn word(self) -> &'static str {
        self.into()
    }

    /// The squares of a board, unless another size is given.
    pub fn board_size(self) -> u8 {
        match self {
            Self::Simple => 25,
            Self::Tactics => 55,
        }
    }
}

impl FromStr for Mode {
    type Err = Text;

    fn from_str(word: &str) -> Result<Self, Self::Err> {
        let named = |mode: &Self| mode.word().eq_ignore_ascii_case(word.trim());
        [Self::Simple, Self::Tactics].into_iter().find(named).ok_or(text!("error-bad-mode"))
    }
}

/// What an item pays for the room that it takes in a bag.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Grade {
    Poor,
    Fair,
    Great,
}

/// What one unit of an item is like.
#[derive(Debug)]
pub struct ItemStats {
    pub weight: u16,
    pub value: u16,
    pub max_quantity: u8,
    odds_percent: u8,
}

/// In the order of [`Item::ALL`].
const ITEMS: [ItemStats; Item::COUNT] = [
    ItemStats { weight: 1, value: 5, max_quantity: 3, odds_percent: 35 },
    ItemStats { weight: 1, value: 15, max_quantity: 1, odds_percent: 15 },
    ItemStats { weight: 2, value: 12, max_quantity: 1, odds_percent: 15 },
    ItemStats { weight: 3, value: 30, max_quantity: 1, odds_percent: 15 },
    ItemStats { weight: 4, value: 25, max_quantity: 1, odds_percent: 10 },
    ItemStats { weight: 5, value: 80, max_quantity: 1, odds_percent: 5 },
    ItemStats { weight: 7, value: 20, max_quantity: 1, odds_percent: 5 },
];

impl RuleSet {
    /// The mode that it is an edition of.
    pub fn mode(self) -> Mode {
        if self == Self::Simple { Mode::Simple } else { Mode::Tactics }
    }

    pub(crate) fn stats(self, item: Item) -> &'static ItemStats {
        &ITEMS[item as usize]
    }

    pub(crate) fn square_after_catch(self, square: Square) -> Square {
        match self.mode() {
            Mode::Simple => Square::START,
            Mode::Tactics => Square(square.0.saturating_sub(CATCH_SETBACK)),
        }
    }

    /// What a caught player loses one unit of.
    pub(super) fn spilled_from(self, bag: &Bag) -> Option<Item> {
        match self.mode() {
            Mode::Simple => None,
            Mode::Tactics => {
                bag.stacks().map(|(item, _)| item).max_by_key(|&item| self.stats(item).value)
            }
        }
    }

    pub(super) fn winning_move_catches(self) -> bool {
        self == Self::Simple
    }

    /// Whether nobody is caught on `square`. A move never looks back to square 0.
    pub fn is_safe(self, square: Square) -> bool {
        self == Self::Tactics2 && (1..=CATCH_SETBACK).contains(&square.0)
    }

    /// Whether a player's next claim waits for their own move, and not for anyone's.
    pub(crate) fn has_one_grab_a_round(self) -> bool {
        self == Self::Tactics2
    }

    pub(crate) fn has_seeded_drops(self) -> bool {
        self == Self::Tactics2
    }

    /// `players` is how many started the game.
    pub(super) fn drops_per_chest(self, players: usize) -> usize {
        players.clamp(2, if self == Self::Tactics2 { MAX_DROPS_PER_CHEST } else { 4 })
    }

    /// The item and the quantity that a random number stands for.
    pub(crate) fn drop_contents(self, number: u64) -> (Item, NonZeroU8) {
        let mut percentile = (number % 100) as u8;
        for item in Item::ALL {
            let stats = self.stats(item);
            let Some(rest) = percentile.checked_sub(stats.odds_percent) else {
                let extra = number / 100 % u64::from(stats.max_quantity);
                return (item, NonZeroU8::MIN.saturating_add(extra as u8));
            };
            percentile = rest;
        }
        unreachable!("the odds add up to 100")
    }
}

impl ItemStats {
    pub fn grade(&self) -> Grade {
        match self.value / self.weight {
            10.. => Grade::Great,
            5.. => Grade::Fair,
            _ => Grade::Poor,
        }
    }
}
