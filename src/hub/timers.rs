//! One alarm for each room, client or address that has something coming.

use std::collections::BTreeSet;
use std::time::Instant;

use super::tables::RoomId;
use crate::room::{ClientId, OriginId};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Sleeper {
    Room(RoomId),
    Client(ClientId),
    Origin(OriginId),
}

/// When a sleeper's alarm rings. Each sleeper keeps its own, so that it can be cancelled.
#[derive(Debug, Default)]
pub struct Alarm(Option<Instant>);

#[derive(Debug, Default)]
pub struct Timers(BTreeSet<(Instant, Sleeper)>);

impl Timers {
    /// Wakes `sleeper` at `due` or before. Every turn moves a room's deadline later; the alarm is
    /// left to ring early for nothing, which is far cheaper than moving it each time.
    #[inline]
    pub fn wake_by(&mut self, due: Option<Instant>, sleeper: Sleeper, alarm: &mut Alarm) {
        if let Some(due) = due.filter(|&due| alarm.0.is_none_or(|set| due < set)) {
            self.cancel(sleeper, alarm);
            self.0.insert((due, sleeper));
            alarm.0 = Some(due);
        }
    }

    pub fn cancel(&mut self, sleeper: Sleeper, alarm: &mut Alarm) {
        if let Some(set) = alarm.0.take() {
            self.0.remove(&(set, sleeper));
        }
    }

    /// The next alarm. It stays first until its sleeper cancels it.
    pub fn first(&self) -> Option<(Instant, Sleeper)> {
        self.0.first().copied()
    }
}
