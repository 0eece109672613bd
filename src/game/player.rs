//! One player's piece and bag, and what each event does to them.

use super::{Bag, Effect, Event, Item, Seat, Square};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Player {
    pub square: Square,
    pub resting: bool,
    pub resigned: bool,
    pub bag: Bag,
}

impl Event {
    /// The part of [`super::Game::apply`] that moves pieces and empties bags, which a bot also
    /// uses to look ahead.
    pub(crate) fn apply_to_players(&self, players: &mut [Player]) {
        match *self {
            Self::Moved(step) => {
                let mover = &mut players[step.seat.index()];
                (mover.square, mover.resting) = (step.to, step.fired == Effect::Skip);
            }
            Self::Rested(seat) => players[seat.index()].resting = false,
            Self::Stunned { victim, .. } => players[victim.index()].resting = true,
            Self::Caught { victim, to, .. } => {
                let victim = &mut players[victim.index()];
                (victim.square, victim.resting) = (to, false);
            }
            Self::Resigned(seat) => players[seat.index()].resigned = true,
            _ => {}
        }
        if let Some((seat, item)) = self.item_lost() {
            players[seat.index()].bag.remove(item);
        }
    }

    /// Who spends, breaks or spills one unit of what.
    pub fn item_lost(&self) -> Option<(Seat, Item)> {
        match *self {
            Self::Moved(step) => Some((step.seat, step.choice.item?)),
            Self::Blocked { victim, .. } => Some((victim, Item::Shield)),
            Self::Caught { victim, spilled, .. } => Some((victim, spilled?)),
            _ => None,
        }
    }
}
