//! A sorted queue in which one address cannot crowd out the others.

use std::collections::{BTreeSet, HashMap};

use crate::room::AddressId;

/// The address that an entry counts against. Seats that came back from the store have none.
pub type Owner = Option<AddressId>;

/// Everyone sees their own entries, and the first `SHARE` of each other owner's.
#[derive(Debug)]
pub struct FairQueue<T, const SHARE: usize> {
    by_owner: HashMap<Owner, BTreeSet<T>>,
    shared: BTreeSet<(T, Owner)>,
}

impl<T, const SHARE: usize> Default for FairQueue<T, SHARE> {
    fn default() -> Self {
        Self { by_owner: HashMap::new(), shared: BTreeSet::new() }
    }
}

impl<T: Copy + Ord, const SHARE: usize> FairQueue<T, SHARE> {
    /// Adds the entry if `present`, and otherwise removes it.
    pub fn set(&mut self, owner: Owner, entry: T, present: bool) {
        let own = self.by_owner.entry(owner).or_default();
        for &entry in own.iter().take(SHARE) {
            self.shared.remove(&(entry, owner));
        }
        if present {
            own.insert(entry);
        } else {
            own.remove(&entry);
        }
        self.shared.extend(own.iter().take(SHARE).map(|&entry| (entry, owner)));
        if own.is_empty() {
            self.by_owner.remove(&owner);
        }
    }

    /// In order.
    pub fn seen_by(&self, asker: Owner) -> impl Iterator<Item = T> {
        let own = self.by_owner.get(&asker).into_iter().flatten().copied();
        let others = self.shared.iter().filter(move |(_, owner)| *owner != asker);
        itertools::merge(own, others.map(|&(entry, _)| entry))
    }
}
