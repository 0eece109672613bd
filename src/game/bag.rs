//! What one player carries.

use super::{Item, RuleSet};

/// Equal items stack.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Bag([u16; Item::COUNT]);

impl Bag {
    /// Puts items in, whatever they weigh.
    pub fn add(&mut self, item: Item, quantity: u16) {
        let stack = &mut self.0[item as usize];
        *stack = stack.saturating_add(quantity);
    }

    /// Takes one unit out, if there is one.
    pub fn remove(&mut self, item: Item) {
        let stack = &mut self.0[item as usize];
        *stack = stack.saturating_sub(1);
    }

    pub(crate) fn count(&self, item: Item) -> u16 {
        self.0[item as usize]
    }

    /// Each kind of item that is in the bag, and how many.
    pub fn stacks(&self) -> impl Iterator<Item = (Item, u16)> + use<> {
        Item::ALL.into_iter().zip(self.0).filter(|&(_, quantity)| quantity > 0)
    }

    /// The weight of all that is in it.
    pub fn weight(&self, rules: RuleSet) -> u32 {
        self.total(|item| rules.stats(item).weight)
    }

    pub(crate) fn value(&self, rules: RuleSet) -> u32 {
        self.total(|item| rules.stats(item).value)
    }

    fn total(&self, per_unit: impl Fn(Item) -> u16) -> u32 {
        self.stacks().map(|(item, quantity)| u32::from(per_unit(item)) * u32::from(quantity)).sum()
    }
}
