//! When bots claim. What they want is up to the `bot` module.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;
use std::time::Instant;

use rand::RngExt;

use super::{Room, RoomContext};
use crate::bot;
use crate::game::{ClaimTarget, DropId, Mode, Referee, Seat};

/// A bot claims no drop that is younger than this, so that a person has first pick.
const BEATS_UNTIL_CLAIMABLE: u32 = 2;
/// How much longer it takes, so that the same bot is not always first. In tactics its move waits.
const SIMPLE_REACTION_BEATS: Range<f64> = 0.0..2.0;
const TACTICS_REACTION_BEATS: Range<f64> = 0.0..0.5;

#[derive(Debug, Default)]
pub(super) struct BotClaims {
    /// Soonest first. In tactics a bot has one at a time, and chooses afresh when it is due.
    pending: BinaryHeap<Reverse<(Instant, Seat, DropId)>>,
    /// For each move whose drops were still too young: the first of them, and when they cease to be.
    young: Vec<(DropId, Instant)>,
}

impl BotClaims {
    pub fn next_due(&self) -> Option<Instant> {
        self.pending.peek().map(|Reverse((due, ..))| *due)
    }

    pub fn is_pending_for(&self, bot: Seat) -> bool {
        self.pending.iter().any(|&Reverse((_, other, _))| other == bot)
    }

    fn claimable_at(&self, id: DropId, now: Instant) -> Instant {
        let batch = self.young.iter().rfind(|&&(first, _)| first <= id);
        batch.map_or(now, |&(_, at)| at.max(now))
    }

    fn schedule(&mut self, bot: Seat, id: DropId, beats: Range<f64>, cx: &mut RoomContext) {
        let reaction = cx.timing.bot_beat.mul_f64(cx.randomness.rng.random_range(beats));
        self.pending.push(Reverse((self.claimable_at(id, cx.now) + reaction, bot, id)));
    }
}

impl Room {
    /// Lets the bots look at the loot, in which the drops from index `first_new` on are new.
    pub(super) fn show_bots_drops_from(&mut self, first_new: usize, cx: &mut RoomContext) {
        let game = self.referee.as_deref().map(Referee::game);
        let Some(game) = game.filter(|_| self.has_bot() && self.daily().is_none()) else { return };
        let new = &game.loot().all()[first_new..];
        let claimable_at = cx.now + cx.timing.bot_beat * BEATS_UNTIL_CLAIMABLE;
        self.bots.young.retain(|&(_, at)| at > cx.now);
        self.bots.young.extend(new.first().map(|(drop, _)| (drop.id, claimable_at)));
        let bots =
            self.members.iter().filter_map(|member| member.seat.zip(member.identity.bot_level()));
        for (bot, level) in bots {
            if game.mode() == Mode::Simple {
                let wanted = new.iter().filter(|(drop, owner)| {
                    owner.is_none() && bot::wants_for_gold(game, bot, drop)
                });
                wanted.for_each(|(drop, _)| {
                    self.bots.schedule(bot, drop.id, SIMPLE_REACTION_BEATS, cx)
                });
            } else if !self.bots.is_pending_for(bot)
                && let Some(id) = bot::choose_drop(level, game, bot)
            {
                self.bots.schedule(bot, id, TACTICS_REACTION_BEATS, cx);
            }
        }
    }

    /// Makes the claim that is due first. A bot that now wants a younger drop waits for that one.
    pub(super) fn claim_for_bot(&mut self, cx: &mut RoomContext) {
        let Some(Reverse((_, bot, mut id))) = self.bots.pending.pop() else { return };
        if let Some(game) = self.game().filter(|game| game.mode() == Mode::Tactics) {
            let level = self.starters[bot.index()].bot_level().unwrap_or_default();
            let Some(wanted) = bot::choose_drop(level, game, bot) else { return };
            id = wanted;
        }
        if self.bots.claimable_at(id, cx.now) > cx.now {
            self.bots.schedule(bot, id, TACTICS_REACTION_BEATS, cx);
        } else {
            self.claim_for(bot, ClaimTarget::Id(id), cx);
        }
    }
}
