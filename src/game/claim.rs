//! Judging a claim. The first successful one is the only one.

use std::cmp::Reverse;

use super::{DropId, Event, Game, Item, LootDrop, Mode, Seat};

/// What a player claims.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ClaimTarget {
    /// This drop.
    Id(DropId),
    /// The best drop of this item.
    Item(Item),
}

/// What the rules say to a claim.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ClaimVerdict {
    /// The drop is the claimer's.
    Claimed,
    /// This player was first.
    AlreadyClaimed(Seat),
    /// The claimer has used their grab, and must wait for a move.
    OnePerMove,
    /// It does not fit in the claimer's bag, and stays for the others.
    Overweight,
}

impl Game {
    /// The drop to judge. Of an item it is the largest that fits, or else the smallest, with the
    /// oldest of equals. If all are gone, it is the one that was taken last.
    pub fn drop_meant(&self, claimer: Seat, target: ClaimTarget) -> Option<DropId> {
        let item = match target {
            ClaimTarget::Id(id) => return Some(id),
            ClaimTarget::Item(item) => item,
        };
        let lying = || self.loot().lying().filter(|drop| drop.item == item);
        let fitting = lying().filter(|drop| self.fits(claimer, drop));
        let best = fitting.min_by_key(|drop| Reverse(drop.quantity));
        let taken_last = || {
            self.events().iter().rev().find_map(|event| {
                let Event::Claimed { id, .. } = *event else { return None };
                self.loot().get(id).map(|(drop, _)| drop).filter(|drop| drop.item == item)
            })
        };
        best.or_else(|| lying().min_by_key(|drop| drop.quantity))
            .or_else(taken_last)
            .map(|drop| drop.id)
    }

    /// The drops that a player could take now, oldest first.
    pub fn claimable(&self, seat: Seat) -> impl DoubleEndedIterator<Item = LootDrop> {
        let may_claim = self.may_claim(seat) && !self.player(seat).resigned && !self.is_over();
        let fits = self.what_fits(seat);
        may_claim.then(|| self.loot().lying()).into_iter().flatten().filter(fits)
    }

    /// Decides a claim; `None` when there is nothing to judge.
    pub fn judge_claim(&self, claimer: Seat, id: DropId) -> Option<(LootDrop, ClaimVerdict)> {
        let (drop, owner) = self.loot().get(id).filter(|_| !self.player(claimer).resigned)?;
        let verdict = match owner {
            Some(owner) => ClaimVerdict::AlreadyClaimed(owner),
            None if self.is_over() => return None,
            None if !self.may_claim(claimer) => ClaimVerdict::OnePerMove,
            None if self.fits(claimer, &drop) => ClaimVerdict::Claimed,
            None => ClaimVerdict::Overweight,
        };
        Some((drop, verdict))
    }

    /// Whether a player has their grab. In the simple rules they always do.
    pub(crate) fn may_claim(&self, seat: Seat) -> bool {
        self.mode() == Mode::Simple || !self.has_grabbed(seat)
    }

    pub(crate) fn fits(&self, seat: Seat, drop: &LootDrop) -> bool {
        self.what_fits(seat)(drop)
    }

    /// It weighs the bag once, however many drops it is asked about.
    fn what_fits(&self, seat: Seat) -> impl Fn(&LootDrop) -> bool {
        let load = self.load(seat);
        move |drop| load + u32::from(drop.weight(self.rules())) <= self.setup().capacity.into()
    }
}
