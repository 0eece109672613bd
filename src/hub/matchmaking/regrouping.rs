//! Bringing together people who wait alone in quick matches.
//!
//! Two can end up apart when one was away, playing or not yet forgiven as the other arrived. There
//! are many ways for that to end, so each lone player is simply matched again every second.

use std::cmp::Reverse;
use std::time::{Duration, Instant};

use super::listings::LoneRoom;
use crate::hub::Hub;
use crate::room::RoomId;

const ROUND_EVERY: Duration = Duration::from_secs(1);
/// A crowd that cannot sit together, as with one name, is tried a little at a time.
const ROOMS_PER_BATCH: usize = 32;
const BATCH_EVERY: Duration = Duration::from_millis(10);

#[derive(Debug)]
pub struct Regrouping {
    due: Instant,
    /// Where the round has got to.
    last_tried: Option<LoneRoom>,
}

impl Regrouping {
    pub fn due_at(due: Instant) -> Self {
        Self { due, last_tried: None }
    }
}

impl Hub {
    pub(in crate::hub) fn regrouping_deadline(&self) -> Option<Instant> {
        (self.rooms.listings.may_regroup() && !self.stopping).then_some(self.regrouping.due)
    }

    pub(in crate::hub) fn regroup_if_due(&mut self) {
        if self.regrouping_deadline().is_none_or(|due| due > self.now) {
            return;
        }
        self.regrouping.due = self.now + BATCH_EVERY;
        for _ in 0..ROOMS_PER_BATCH {
            self.regrouping.last_tried = self.rooms.listings.lone_after(self.regrouping.last_tried);
            let Some((has_result, Reverse((_, room)))) = self.regrouping.last_tried else {
                return self.regrouping.due = self.now + ROUND_EVERY;
            };
            self.move_lone_player(room, has_result);
        }
    }

    fn move_lone_player(&mut self, from: RoomId, has_result: bool) {
        let Some(id) = self.rooms[from].lone_player() else { return };
        let Ok(member) = self.as_member(id) else { return };
        let (mode, address) = (self.rooms[from].settings().mode, self.clients[id].address);
        // Someone who may be reading a result is taken from it only for a person who is alone too.
        let is_worth_it = |&to: &RoomId| !has_result || self.rooms[to].people_present() == 1;
        let found = self.quick_matches(&member, mode, address).find(is_worth_it);
        if let Some(to) = found {
            self.step_room(from, |room, cx| room.move_out(id, cx));
            self.seat(id, member, to).expect("the room has just agreed to take them");
        }
    }
}
