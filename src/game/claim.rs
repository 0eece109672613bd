//! Judging a claim. The first successful one is the only one.

use super::{Drop, DropId, Game, Seat};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Claimed,
    AlreadyClaimed(Seat),
    Overweight,
}

impl Game {
    /// Decides a claim; `None` when there is nothing to judge.
    pub fn judge_claim(&self, claimer: Seat, id: DropId) -> Option<(Drop, Verdict)> {
        let (drop, owner) = self.loot().get(id).filter(|_| !self.player(claimer).resigned)?;
        let verdict = match owner {
            Some(owner) => Verdict::AlreadyClaimed(owner),
            None if self.is_over() => return None,
            None if self.fits(claimer, &drop) => Verdict::Claimed,
            None => Verdict::Overweight,
        };
        Some((drop, verdict))
    }

    pub fn fits(&self, seat: Seat, drop: &Drop) -> bool {
        let weight = self.player(seat).bag.weight() + u32::from(drop.weight());
        weight <= self.setup().capacity.into()
    }
}
