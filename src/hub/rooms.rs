//! Every room, and the indexes that find one without walking them all.

use std::collections::HashMap;
use std::ops::{Index, IndexMut};
use std::time::Instant;

use slab::Slab;

use super::matchmaking::listings::{Listing, Listings};
use super::timers::{TimerQueue, TimerSlot};
use crate::room::{KeyHash, Room, RoomCode, RoomId, Timing};

#[derive(Debug)]
struct RoomEntry {
    room: Room,
    /// Lower is older.
    age: u64,
    listing: Listing,
    timer: TimerSlot,
    /// It shows a name that the operator has replaced or removed.
    awaits_renaming: bool,
}

#[derive(Debug, Default)]
pub struct Rooms {
    entries: Slab<RoomEntry>,
    by_code: HashMap<RoomCode, RoomId>,
    pub listings: Listings,
    timers: TimerQueue<RoomId>,
    ever_added: u64,
}

impl Rooms {
    pub fn add(&mut self, room: Room) -> RoomId {
        let id = RoomId(self.entries.vacant_key() as u32);
        self.by_code.insert(room.code(), id);
        self.ever_added += 1;
        let (listing, timer) = Default::default();
        self.entries.insert(RoomEntry {
            room,
            age: self.ever_added,
            listing,
            timer,
            awaits_renaming: false,
        });
        id
    }

    /// Brings a room's timer and listing up to date after a step, or drops it if it has closed.
    #[inline]
    pub fn review(&mut self, id: RoomId, timing: &Timing) {
        let RoomEntry { room, age, listing, timer, .. } = &mut self.entries[id.0 as usize];
        if room.is_closed() {
            self.timers.cancel(id, timer);
            self.listings.update((*age, id), *listing, Listing::default());
            self.by_code.remove(&self.entries.remove(id.0 as usize).room.code());
            return;
        }
        self.timers.schedule(room.deadline(timing), id, timer);
        let current = Listing::of(room);
        if current != *listing {
            self.listings.update((*age, id), *listing, current);
            *listing = current;
        }
    }

    pub fn deadline(&self) -> Option<Instant> {
        self.timers.deadline()
    }

    /// A room whose timer is due. The timer is set again after the room's next step.
    pub fn take_due(&mut self, now: Instant) -> Option<RoomId> {
        let id = self.timers.first_due(now)?;
        self.timers.cancel(id, &mut self.entries[id.0 as usize].timer);
        Some(id)
    }

    pub fn mark_for_renaming(&mut self, id: RoomId) {
        self.entries[id.0 as usize].awaits_renaming = true;
    }

    #[inline]
    pub fn awaits_renaming(&self, id: RoomId) -> bool {
        self.entries[id.0 as usize].awaits_renaming
    }

    /// The rooms that hold `key`. It walks them all, so it is only for the operator.
    pub fn knowing(&self, key: KeyHash) -> Vec<RoomId> {
        let entries = self.entries.iter().filter(|(_, entry)| entry.room.knows(key));
        entries.map(|(index, _)| RoomId(index as u32)).collect()
    }

    /// True once, when a room that was marked is next between games.
    #[inline]
    pub fn take_renaming(&mut self, id: RoomId) -> bool {
        let RoomEntry { room, awaits_renaming, .. } = &mut self.entries[id.0 as usize];
        *awaits_renaming
            && !room.is_playing()
            && !room.is_closed()
            && std::mem::take(awaits_renaming)
    }

    pub fn get(&self, id: RoomId) -> Option<&Room> {
        self.entries.get(id.0 as usize).map(|entry| &entry.room)
    }

    pub fn with_code(&self, code: RoomCode) -> Option<RoomId> {
        self.by_code.get(&code).copied()
    }

    pub fn iter(&self) -> impl Iterator<Item = &Room> {
        self.entries.iter().map(|(_, entry)| &entry.room)
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn shrink(&mut self) {
        self.entries.shrink_to_fit();
        self.by_code.shrink_to_fit();
    }
}

impl Index<RoomId> for Rooms {
    type Output = Room;

    fn index(&self, id: RoomId) -> &Room {
        &self.entries[id.0 as usize].room
    }
}

impl IndexMut<RoomId> for Rooms {
    fn index_mut(&mut self, id: RoomId) -> &mut Room {
        &mut self.entries[id.0 as usize].room
    }
}
