//! Drops, and who owns them.

use std::fmt;
use std::num::NonZeroU8;

use super::{Item, RuleSet, Seat, Square};

/// Never reused in a room.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct DropId(pub u64);

impl DropId {
    /// The id of a room's first drop.
    pub const FIRST: Self = Self(1);

    pub(crate) fn next(self) -> Self {
        Self(self.0.saturating_add(1))
    }
}

impl fmt::Display for DropId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumString, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum DropSource {
    Chest,
    Catch,
}

/// A quantity of one item, dropped by a chest or a catch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LootDrop {
    pub id: DropId,
    pub item: Item,
    pub quantity: NonZeroU8,
    pub source: DropSource,
    pub square: Square,
}

impl LootDrop {
    pub fn weight(&self, rules: RuleSet) -> u16 {
        rules.stats(self.item).weight * u16::from(self.quantity.get())
    }

    pub fn value(&self, rules: RuleSet) -> u16 {
        rules.stats(self.item).value * u16::from(self.quantity.get())
    }
}

/// What the rules decide about a drop. The rest is chance.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DropOrigin {
    pub source: DropSource,
    pub square: Square,
    /// The drop is one unit of this, and nothing is drawn.
    pub spilled: Option<Item>,
    /// Tells it from the game's other drops of that source. For a chest these are its square and
    /// the drop's number there, and for a catch the move's number and the victim's seat.
    pub numbers: [u16; 2],
}

impl DropOrigin {
    /// A drop of what was spilled, or else of what the number from `draw` stands for.
    pub fn drop(self, id: DropId, rules: RuleSet, draw: impl FnOnce() -> u64) -> LootDrop {
        let (item, quantity) = match self.spilled {
            Some(item) => (item, NonZeroU8::MIN),
            None => rules.drop_contents(draw()),
        };
        LootDrop { id, item, quantity, source: self.source, square: self.square }
    }
}

/// Every drop of one game, in order of id.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Loot(Vec<(LootDrop, Option<Seat>)>);

impl Loot {
    pub fn get(&self, id: DropId) -> Option<(LootDrop, Option<Seat>)> {
        self.position(id).map(|index| self.0[index])
    }

    /// Each drop with its owner, oldest first.
    pub fn all(&self) -> &[(LootDrop, Option<Seat>)] {
        &self.0
    }

    /// The drops that nobody owns, oldest first.
    pub fn lying(&self) -> impl DoubleEndedIterator<Item = LootDrop> {
        self.0.iter().filter(|(_, owner)| owner.is_none()).map(|&(drop, _)| drop)
    }

    pub fn newest_id(&self) -> Option<DropId> {
        self.0.last().map(|(drop, _)| drop.id)
    }

    pub(super) fn add(&mut self, drop: LootDrop) {
        self.0.push((drop, None));
    }

    pub(super) fn give(&mut self, id: DropId, owner: Seat) -> Option<LootDrop> {
        let index = self.position(id)?;
        self.0[index].1 = Some(owner);
        Some(self.0[index].0)
    }

    pub(super) fn clear(&mut self) {
        self.0.clear();
    }

    fn position(&self, id: DropId) -> Option<usize> {
        self.0.binary_search_by_key(&id, |(drop, _)| drop.id).ok()
    }
}
