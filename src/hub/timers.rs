//! A queue of timers: at most one for each room, client or address.

use std::collections::BTreeSet;
use std::time::Instant;

/// When one timer is due. Its owner keeps it, so that the timer can be cancelled.
#[derive(Debug, Default)]
pub struct TimerSlot(Option<Instant>);

#[derive(Debug)]
pub struct TimerQueue<Id>(BTreeSet<(Instant, Id)>);

impl<Id> Default for TimerQueue<Id> {
    fn default() -> Self {
        Self(BTreeSet::new())
    }
}

impl<Id: Copy + Ord> TimerQueue<Id> {
    /// Makes `id` due at `due` or before. Every turn moves a room's deadline later; its timer is
    /// left to fire early for nothing, which is far cheaper than moving it each time.
    #[inline]
    pub fn schedule(&mut self, due: Option<Instant>, id: Id, slot: &mut TimerSlot) {
        if let Some(due) = due.filter(|&due| slot.0.is_none_or(|set| due < set)) {
            self.cancel(id, slot);
            self.0.insert((due, id));
            slot.0 = Some(due);
        }
    }

    pub fn cancel(&mut self, id: Id, slot: &mut TimerSlot) {
        if let Some(set) = slot.0.take() {
            self.0.remove(&(set, id));
        }
    }

    pub fn deadline(&self) -> Option<Instant> {
        self.0.first().map(|&(due, _)| due)
    }

    /// The first timer that is due. It stays first until it is cancelled.
    pub fn first_due(&self, now: Instant) -> Option<Id> {
        self.0.first().filter(|&&(due, _)| due <= now).map(|&(_, id)| id)
    }
}
