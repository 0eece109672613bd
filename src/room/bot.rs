//! When bots claim. What they want is up to the `bot` module.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::time::Instant;

use rand::RngExt;

use super::RoomContext;
use crate::bot::{self, BotLevel};
use crate::game::{DropId, Game, Mode, Seat};

/// Slow enough that an alert person is first.
const REACTION_BEATS: std::ops::Range<f64> = 2.0..4.0;

/// The claims that a room's bots are about to make, soonest first. In tactics a bot has one at a
/// time, and its id is that of the newest drop that the bot has seen.
#[derive(Debug, Default)]
pub(super) struct PendingClaims(BinaryHeap<Reverse<(Instant, Seat, DropId, BotLevel)>>);

impl PendingClaims {
    /// Lets `bot` look at the loot, in which the drops from index `first_new` on are new.
    pub fn notice(
        &mut self,
        game: &Game,
        (bot, level): (Seat, BotLevel),
        first_new: usize,
        cx: &mut RoomContext,
    ) {
        match game.mode() {
            Mode::Simple => {
                for (drop, owner) in &game.loot().all()[first_new..] {
                    if owner.is_none() && bot::wants_for_gold(game, bot, drop) {
                        self.schedule(bot, level, drop.id, cx);
                    }
                }
            }
            Mode::Tactics => {
                if self.0.iter().all(|Reverse((_, other, ..))| *other != bot)
                    && let Some(newest) = game.loot().newest_id()
                    && bot::choose_drop(level, game, bot, newest).is_some()
                {
                    self.schedule(bot, level, newest, cx);
                }
            }
        }
    }

    pub fn next_due(&self) -> Option<Instant> {
        self.0.peek().map(|Reverse((due, ..))| *due)
    }

    /// The claim that is due first, unless its bot no longer wants anything.
    pub fn pop(&mut self, game: &Game) -> Option<(Seat, DropId)> {
        let Reverse((_, bot, id, level)) = self.0.pop()?;
        match game.mode() {
            Mode::Simple => Some((bot, id)),
            Mode::Tactics => Some((bot, bot::choose_drop(level, game, bot, id)?)),
        }
    }

    fn schedule(&mut self, bot: Seat, level: BotLevel, id: DropId, cx: &mut RoomContext) {
        let delay = cx.timing.bot_beat.mul_f64(cx.randomness.rng.random_range(REACTION_BEATS));
        self.0.push(Reverse((cx.now + delay, bot, id, level)));
    }
}
