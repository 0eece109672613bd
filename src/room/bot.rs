//! What bots want, and when they reach for it. They see only the public game.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::time::Instant;

use rand::RngExt;

use super::RoomContext;
use crate::game::{DropId, Game, Grade, LootDrop, Seat};

/// Slow enough that an alert person is first.
const REACTION_BEATS: std::ops::Range<f64> = 2.0..4.0;

/// The claims that a room's bots are about to make, soonest first.
#[derive(Debug, Default)]
pub(super) struct PendingClaims(BinaryHeap<Reverse<(Instant, Seat, DropId)>>);

impl PendingClaims {
    pub fn notice(&mut self, game: &Game, bot: Seat, drop: &LootDrop, cx: &mut RoomContext) {
        if is_worth_its_weight(game, drop) && game.fits(bot, drop) {
            let delay = cx.timing.bot_beat.mul_f64(cx.randomness.rng.random_range(REACTION_BEATS));
            self.0.push(Reverse((cx.now + delay, bot, drop.id)));
        }
    }

    pub fn next_due(&self) -> Option<Instant> {
        self.0.peek().map(|Reverse((due, ..))| *due)
    }

    pub fn pop(&mut self) -> Option<(Seat, DropId)> {
        self.0.pop().map(|Reverse((_, bot, id))| (bot, id))
    }
}

/// Bag space is saved for the best until half the chests are open.
fn is_worth_its_weight(game: &Game, drop: &LootDrop) -> bool {
    let late = game.reach().0 >= game.setup().board.finish().0 / 2;
    game.rules().stats(drop.item).grade() >= if late { Grade::Fair } else { Grade::Great }
}
