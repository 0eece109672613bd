//! Every room, and the indexes that find one without walking them all.

use std::collections::HashMap;
use std::ops::{Index, IndexMut};

use rand::Rng;
use slab::Slab;

use super::listings::{Listing, Listings};
use super::timers::{Alarm, Sleeper, Timers};
use crate::room::{Code, Room, Timing};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct RoomId(u32);

#[derive(Debug)]
struct Entry {
    room: Room,
    /// Lower is older.
    age: u64,
    listing: Listing,
    alarm: Alarm,
}

#[derive(Debug, Default)]
pub struct Tables {
    entries: Slab<Entry>,
    by_code: HashMap<Code, RoomId>,
    pub listings: Listings,
    ever_added: u64,
}

impl Tables {
    pub fn unused_code(&self, rng: &mut impl Rng) -> Code {
        loop {
            let code = Code::draw(rng);
            if !self.by_code.contains_key(&code) {
                return code;
            }
        }
    }

    pub fn add(&mut self, room: Room) -> RoomId {
        let id = RoomId(self.entries.vacant_key() as u32);
        self.by_code.insert(room.code(), id);
        self.ever_added += 1;
        let (listing, alarm) = Default::default();
        self.entries.insert(Entry { room, age: self.ever_added, listing, alarm });
        id
    }

    /// Brings a room's alarm and listing up to date after a step, or drops it if it has closed.
    #[inline]
    pub fn review(&mut self, id: RoomId, timing: &Timing, timers: &mut Timers) {
        let Entry { room, age, listing, alarm } = &mut self.entries[id.0 as usize];
        if room.is_closed() {
            timers.cancel(Sleeper::Room(id), alarm);
            self.listings.update((*age, id), *listing, Listing::default());
            self.by_code.remove(&self.entries.remove(id.0 as usize).room.code());
            return;
        }
        timers.wake_by(room.deadline(timing), Sleeper::Room(id), alarm);
        let current = Listing::of(room);
        if current != *listing {
            self.listings.update((*age, id), *listing, current);
            *listing = current;
        }
    }

    pub fn silence(&mut self, id: RoomId, timers: &mut Timers) {
        timers.cancel(Sleeper::Room(id), &mut self.entries[id.0 as usize].alarm);
    }

    pub fn with_code(&self, code: Code) -> Option<RoomId> {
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

impl Index<RoomId> for Tables {
    type Output = Room;

    fn index(&self, id: RoomId) -> &Room {
        &self.entries[id.0 as usize].room
    }
}

impl IndexMut<RoomId> for Tables {
    fn index_mut(&mut self, id: RoomId) -> &mut Room {
        &mut self.entries[id.0 as usize].room
    }
}
