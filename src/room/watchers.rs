//! Those who follow a room without a seat.

use std::time::{Duration, Instant};

use super::{ClientId, KeyHash, Room, RoomContext, RoomError, RoomEvent};

pub const MAX_WATCHERS: usize = 256;
/// However fast watchers come and go, the room hears their number only this often.
const COUNT_EVERY: Duration = Duration::from_secs(1);

#[derive(Debug, Default)]
pub(super) struct Watchers {
    pub clients: Vec<ClientId>,
    /// Those who want a seat when the game ends, in the order that they asked.
    next_up: Vec<ClientId>,
    /// The number that the room last heard, and when.
    told: Option<(usize, Instant)>,
}

impl Watchers {
    /// When a number that has changed may be told.
    pub fn count_due(&self) -> Option<Instant> {
        let (count, at) = self.told?;
        (count != self.clients.len()).then_some(at + COUNT_EVERY)
    }
}

impl Room {
    /// The watcher hears none of it: a newcomer is caught up afterwards instead.
    pub(crate) fn watch(
        &mut self,
        client: ClientId,
        key: Option<KeyHash>,
        wants_seat: bool,
        cx: &mut RoomContext,
    ) -> Result<(), RoomError> {
        self.check_not_kicked(key)?;
        if self.watchers.clients.len() >= MAX_WATCHERS {
            return Err(RoomError::TooManyWatchers);
        }
        self.tell_watcher_count(self.watchers.clients.len() + 1, cx);
        self.watchers.clients.push(client);
        if wants_seat {
            self.watchers.next_up.push(client);
        }
        Ok(())
    }

    pub(super) fn stop_watching(&mut self, client: ClientId, cx: &mut RoomContext) {
        self.watchers.clients.retain(|&watcher| watcher != client);
        self.watchers.next_up.retain(|&watcher| watcher != client);
        self.tell_watcher_count(self.watchers.clients.len(), cx);
    }

    /// Whether a game has ended that some watchers were waiting for.
    #[inline]
    pub(crate) fn has_watchers_to_seat(&self) -> bool {
        !self.watchers.next_up.is_empty() && !self.is_playing() && !self.is_closed()
    }

    pub(crate) fn take_watchers_to_seat(&mut self) -> Vec<ClientId> {
        std::mem::take(&mut self.watchers.next_up)
    }

    /// The number of watchers as the room last heard it, if there were any.
    pub(crate) fn watchers_event(&self) -> Option<RoomEvent> {
        self.watchers
            .told
            .filter(|&(count, _)| count > 0)
            .map(|(count, _)| RoomEvent::Watchers(count))
    }

    pub(super) fn tell_watcher_count(&mut self, count: usize, cx: &mut RoomContext) {
        let is_due = |(told, at): (usize, Instant)| told != count && at + COUNT_EVERY <= cx.now;
        if self.watchers.told.is_none_or(is_due) {
            self.watchers.told = Some((count, cx.now));
            self.announce(RoomEvent::Watchers(count), cx);
        }
    }
}
