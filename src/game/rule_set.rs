//! The rule sets. A stored game names its own, and is always judged by it.
//!
//! A released rule set never changes, because stored games would no longer follow it. To change a
//! number, add a rule set.

use rand::{Rng, RngExt};

use super::Item;

/// The rules that a game is played by.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum RuleSet {
    /// One die, and no choices.
    #[default]
    Simple,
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
const SIMPLE_ITEMS: [ItemStats; Item::COUNT] = [
    ItemStats { weight: 1, value: 5, max_quantity: 3, odds_percent: 35 },
    ItemStats { weight: 1, value: 15, max_quantity: 1, odds_percent: 15 },
    ItemStats { weight: 2, value: 12, max_quantity: 1, odds_percent: 15 },
    ItemStats { weight: 3, value: 30, max_quantity: 1, odds_percent: 15 },
    ItemStats { weight: 4, value: 25, max_quantity: 1, odds_percent: 10 },
    ItemStats { weight: 5, value: 80, max_quantity: 1, odds_percent: 5 },
    ItemStats { weight: 7, value: 20, max_quantity: 1, odds_percent: 5 },
];

impl RuleSet {
    pub(crate) fn stats(self, item: Item) -> &'static ItemStats {
        match self {
            Self::Simple => &SIMPLE_ITEMS[item as usize],
        }
    }

    pub(crate) fn draw_item(self, rng: &mut impl Rng) -> Item {
        let mut roll = rng.random_range(0..100u8);
        for item in Item::ALL {
            match roll.checked_sub(self.stats(item).odds_percent) {
                Some(rest) => roll = rest,
                None => return item,
            }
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
