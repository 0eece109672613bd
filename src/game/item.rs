//! The seven kinds of loot.

use rand::{Rng, RngExt};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Item {
    Coin,
    Pearl,
    Lantern,
    Sword,
    Shield,
    Crown,
    Anvil,
}

/// What an item pays for the room that it takes in a bag.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Grade {
    Poor,
    Fair,
    Great,
}

struct ItemStats {
    name: &'static str,
    weight: u16,
    value: u16,
    max_quantity: u8,
    odds_percent: u8,
}

const FIRST_CODE: u16 = 1001;
const STATS: [ItemStats; Item::COUNT] = [
    ItemStats { name: "coin", weight: 1, value: 5, max_quantity: 3, odds_percent: 35 },
    ItemStats { name: "pearl", weight: 1, value: 15, max_quantity: 1, odds_percent: 15 },
    ItemStats { name: "lantern", weight: 2, value: 12, max_quantity: 1, odds_percent: 15 },
    ItemStats { name: "sword", weight: 3, value: 30, max_quantity: 1, odds_percent: 15 },
    ItemStats { name: "shield", weight: 4, value: 25, max_quantity: 1, odds_percent: 10 },
    ItemStats { name: "crown", weight: 5, value: 80, max_quantity: 1, odds_percent: 5 },
    ItemStats { name: "anvil", weight: 7, value: 20, max_quantity: 1, odds_percent: 5 },
];

impl Item {
    pub const COUNT: usize = 7;
    pub const ALL: [Self; Self::COUNT] = {
        use Item::*;
        [Coin, Pearl, Lantern, Sword, Shield, Crown, Anvil]
    };

    pub fn draw(rng: &mut impl Rng) -> Self {
        let roll = rng.random_range(0..100u8);
        let mut odds_so_far = 0;
        let is_drawn = |item: &Self| {
            odds_so_far += item.stats().odds_percent;
            roll < odds_so_far
        };
        Self::ALL.into_iter().find(is_drawn).expect("the odds add up to 100")
    }

    pub fn from_code(code: u16) -> Option<Self> {
        Self::ALL.get(usize::from(code.checked_sub(FIRST_CODE)?)).copied()
    }

    pub fn code(self) -> u16 {
        FIRST_CODE + self as u16
    }

    pub fn name(self) -> &'static str {
        self.stats().name
    }

    pub fn weight(self) -> u16 {
        self.stats().weight
    }

    pub fn value(self) -> u16 {
        self.stats().value
    }

    pub fn max_quantity(self) -> u8 {
        self.stats().max_quantity
    }

    pub fn grade(self) -> Grade {
        match self.value() / self.weight() {
            10.. => Grade::Great,
            5.. => Grade::Fair,
            _ => Grade::Poor,
        }
    }

    fn stats(self) -> &'static ItemStats {
        &STATS[self as usize]
    }
}
