//! One alarm for each room, client or address that has something coming.

use std::collections::BTreeSet;
use std::time::Instant;

use super::rooms::RoomId;
use crate::room::{AddressId, ClientId};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Sleeper {
    Room(RoomId),
    Client(ClientId),
    AddressState(AddressId),
}

/// When a sleeper's alarm rings. Each sleeper keeps its own, so that it can be cancelled.
#[derive(Debug, Default)]
pub struct TimerSlot(Option<Instant>);

#[derive(Debug, Default)]
pub struct Timers(BTreeSet<(Instant, Sleeper)>);

impl Timers {
    /// Wakes `sleeper` at `due` or before. Every turn moves a room's deadline later; the alarm is
    /// left to ring early for nothing, which is far cheaper than moving it each time.
    #[inline]
    pub fn schedule(&mut self, due: Option<Instant>, sleeper: Sleeper, timer: &mut TimerSlot) {
        if let Some(due) = due.filter(|&due| timer.0.is_none_or(|set| due < set)) {
            self.cancel(sleeper, timer);
            self.0.insert((due, sleeper));
            timer.0 = Some(due);
        }
    }

    pub fn cancel(&mut self, sleeper: Sleeper, timer: &mut TimerSlot) {
        if let Some(set) = timer.0.take() {
            self.0.remove(&(set, sleeper));
        }
    }

    /// The next alarm. It stays first until its sleeper cancels it.
    pub fn first(&self) -> Option<(Instant, Sleeper)> {
        self.0.first().copied()
    }
}
