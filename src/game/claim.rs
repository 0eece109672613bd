//! Judging a claim. The first successful one is the only one.

use super::{DropId, Game, LootDrop, Mode, Seat};

/// What the rules say to a claim.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ClaimVerdict {
    /// The drop is the claimer's.
    Claimed,
    /// This player was first.
    AlreadyClaimed(Seat),
    /// The claimer has claimed something since the last move.
    OnePerMove,
    /// It does not fit in the claimer's bag, and stays for the others.
    Overweight,
}

impl Game {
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

    /// In tactics, a player's next claim must wait until someone has moved.
    pub(crate) fn may_claim(&self, seat: Seat) -> bool {
        self.mode() == Mode::Simple || !self.has_claimed_since_move(seat)
    }

    pub(crate) fn fits(&self, seat: Seat, drop: &LootDrop) -> bool {
        let weight = self.load(seat) + u32::from(drop.weight(self.rules()));
        weight <= self.setup().capacity.into()
    }
}
