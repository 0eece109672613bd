//! Every room, and the indexes that find one without walking them all.

use std::collections::HashMap;
use std::ops::{Index, IndexMut};

use rand::Rng;
use slab::Slab;

use super::listings::{Listing, Listings};
use super::timers::{Sleeper, TimerSlot, Timers};
use crate::room::{Room, RoomCode, Timing};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct RoomId(u32);

#[derive(Debug)]
struct Entry {
    room: Room,
    /// Lower is older.
    age: u64,
    listing: Listing,
    timer: TimerSlot,
}

#[derive(Debug, Default)]
pub struct Rooms {
    entries: Slab<Entry>,
    by_code: HashMap<RoomCode, RoomId>,
    pub listings: Listings,
    ever_added: u64,
}

impl Rooms {
    pub fn unused_code(&self, rng: &mut impl Rng) -> RoomCode {
        loop {
            let code = RoomCode::draw(rng);
            if !self.by_code.contains_key(&code) {
                return code;
            }
        }
    }

    pub fn add(&mut self, room: Room) -> RoomId {
        let id = RoomId(self.entries.vacant_key() as u32);
        self.by_code.insert(room.code(), id);
        self.ever_added += 1;
        let (listing, timer) = Default::default();
        self.entries.insert(Entry { room, age: self.ever_added, listing, timer });
        id
    }

    /// Brings a room's alarm and listing up to date after a step, or drops it if it has closed.
    #[inline]
    pub fn review(&mut self, id: RoomId, timing: &Timing, timers: &mut Timers) {
        let Entry { room, age, listing, timer } = &mut self.entries[id.0 as usize];
        if room.is_closed() {
            timers.cancel(Sleeper::Room(id), timer);
            self.listings.update((*age, id), *listing, Listing::default());
            self.by_code.remove(&self.entries.remove(id.0 as usize).room.code());
            return;
        }
        timers.schedule(room.deadline(timing), Sleeper::Room(id), timer);
        let current = Listing::of(room);
        if current != *listing {
            self.listings.update((*age, id), *listing, current);
            *listing = current;
        }
    }

    pub fn silence(&mut self, id: RoomId, timers: &mut Timers) {
        timers.cancel(Sleeper::Room(id), &mut self.entries[id.0 as usize].timer);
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
