//! What items are worth to a bot. The hard bot's figures were found by a search over simulated games.

use crate::game::{Bag, Item};

pub struct ItemValues {
    /// In the order of [`Item::ALL`]: coin, pearl, lantern, sword, shield, crown, anvil.
    first_unit: [f32; Item::COUNT],
    /// Each further unit of an item is worth this share of the one before.
    next_unit: f32,
    /// What a unit of weight costs, by keeping other items out of the bag.
    pub weight: f32,
}

/// For the claims of the easy and the normal bot: the more an item does at once, the better.
pub const AT_FIRST_SIGHT: ItemValues =
    ItemValues { first_unit: [0.45, 0.5, 0.5, 1.0, 0.9, 0.8, 0.7], next_unit: 0.7, weight: 0.05 };

/// For the hard bot's claims. An item that can be spent on any turn is best, and one of a kind is enough.
pub const TO_CLAIM: ItemValues = ItemValues {
    first_unit: [2.73, 0.52, 0.42, 0.03, 1.28, 6.58, 1.09],
    next_unit: 0.07,
    weight: 0.01,
};

/// The turns that the hard bot would give to keep an item. They are few, since more loot will drop.
pub const TO_KEEP: ItemValues = ItemValues {
    first_unit: [0.1, 0.11, 0.03, 0.16, 1.45, 0.48, 0.36],
    next_unit: 0.73,
    weight: 0.0,
};

impl ItemValues {
    pub fn of(&self, bag: &Bag) -> f32 {
        // Not `powi`, whose last digit differs between machines. A daily race must not.
        let units = |quantity: u16| (0..quantity).fold(0.0, |sum, _| 1.0 + self.next_unit * sum);
        bag.stacks().map(|(item, quantity)| self.first_unit[item as usize] * units(quantity)).sum()
    }
}
