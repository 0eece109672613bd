//! Those who follow a room without a seat.

use std::time::{Duration, Instant};

use super::{ClientId, KeyHash, Room, RoomContext, RoomError, RoomEvent};

pub const MAX_WATCHERS: usize = 256;
/// However fast watchers come and go, the room hears their number only this often.
const COUNT_EVERY: Duration = Duration::from_secs(1);

/// How many follow a room without a seat.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct WatcherCount {
    /// All of them.
    pub watching: u16,
    /// Those of them who want a seat.
    pub wanting: u16,
}

#[derive(Debug, Default)]
pub(super) struct Watchers {
    pub clients: Vec<ClientId>,
    /// In the order that they asked.
    requests: Vec<SeatRequest>,
    /// The count that the room last heard, and when.
    told: Option<(WatcherCount, Instant)>,
}

#[derive(Debug)]
struct SeatRequest {
    client: ClientId,
    /// They have been told that the room is full, and now wait quietly for a seat.
    knows_full: bool,
}

impl Watchers {
    /// When a count that has changed may be told.
    pub fn count_due(&self) -> Option<Instant> {
        let (count, at) = self.told?;
        (count != self.count()).then_some(at + COUNT_EVERY)
    }

    /// Each gets an answer again when the game that is starting ends.
    pub fn renew_requests(&mut self) {
        self.requests.iter_mut().for_each(|request| request.knows_full = false);
    }

    fn count(&self) -> WatcherCount {
        WatcherCount { watching: self.clients.len() as u16, wanting: self.requests.len() as u16 }
    }
}

impl Room {
    /// A watcher may ask again, to want a seat. A newcomer hears none of it, and is caught up
    /// afterwards instead.
    pub(crate) fn watch(
        &mut self,
        client: ClientId,
        key: Option<KeyHash>,
        wants_seat: bool,
        cx: &mut RoomContext,
    ) -> Result<(), RoomError> {
        self.check_not_kicked(key)?;
        let is_new = !self.watchers().contains(&client);
        if is_new && self.watchers().len() >= MAX_WATCHERS {
            return Err(RoomError::TooManyWatchers);
        }
        match self.watchers.requests.iter_mut().find(|request| request.client == client) {
            Some(request) => request.knows_full = false,
            None if wants_seat => {
                self.watchers.requests.push(SeatRequest { client, knows_full: false })
            }
            None => {}
        }
        let count = self.watchers.count();
        self.tell_count(WatcherCount { watching: count.watching + u16::from(is_new), ..count }, cx);
        if is_new {
            self.watchers.clients.push(client);
        }
        Ok(())
    }

    pub(super) fn stop_watching(&mut self, client: ClientId, cx: &mut RoomContext) {
        self.watchers.clients.retain(|&watcher| watcher != client);
        self.watchers.requests.retain(|request| request.client != client);
        self.tell_watcher_count(cx);
    }

    /// The first watcher who is due a seat, or the news that there is none.
    #[inline]
    pub(crate) fn watcher_to_seat(&self) -> Option<ClientId> {
        if self.watchers.requests.is_empty() || self.is_playing() {
            return None;
        }
        let has_seat = self.has_seat_for_person();
        let due = self.watchers.requests.iter().find(|request| has_seat || !request.knows_full);
        due.map(|request| request.client)
    }

    /// A watcher was refused a seat. If the room is full, they go on waiting for one.
    pub(crate) fn refuse_seat(&mut self, client: ClientId) {
        let is_full = !self.has_seat_for_person();
        self.watchers.requests.retain_mut(|request| {
            request.knows_full |= request.client == client;
            request.client != client || is_full
        });
    }

    /// The count as the room last heard it, if there were any watchers.
    pub(crate) fn watchers_event(&self) -> Option<RoomEvent> {
        let told = self.watchers.told.map(|(count, _)| count);
        told.filter(|count| count.watching > 0).map(RoomEvent::Watchers)
    }

    pub(super) fn tell_watcher_count(&mut self, cx: &mut RoomContext) {
        self.tell_count(self.watchers.count(), cx);
    }

    fn tell_count(&mut self, count: WatcherCount, cx: &mut RoomContext) {
        let is_due = |(told, at)| told != count && at + COUNT_EVERY <= cx.now;
        if self.watchers.told.is_none_or(is_due) {
            self.watchers.told = Some((count, cx.now));
            self.announce(RoomEvent::Watchers(count), cx);
        }
    }
}
