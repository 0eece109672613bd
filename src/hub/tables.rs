//! Every room, and the indexes that find one without walking them all.

use std::collections::{BTreeSet, HashMap};
use std::ops::{Index, IndexMut};

use rand::Rng;
use slab::Slab;

use super::timers::{Alarm, Sleeper, Timers};
use crate::game::Name;
use crate::room::{Code, Identity, Room, Timing};

/// A crowd with one name would otherwise make each quick match try every room.
const MAX_ROOMS_TRIED: usize = 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct RoomId(u32);

/// Where a room stands in the indexes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Listing {
    public: bool,
    playing: bool,
    wants_strangers: bool,
}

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
    /// Waiting before playing, and then the oldest first.
    public: BTreeSet<(bool, u64, RoomId)>,
    wanting_strangers: BTreeSet<(u64, RoomId)>,
    playing: usize,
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
        let Entry { room, listing, alarm, .. } = &mut self.entries[id.0 as usize];
        if room.is_closed() {
            timers.cancel(Sleeper::Room(id), alarm);
            self.relist(id, Listing::default());
            self.by_code.remove(&self.entries.remove(id.0 as usize).room.code());
            return;
        }
        timers.wake_by(room.deadline(timing), Sleeper::Room(id), alarm);
        let (public, playing) = (room.rules().public, room.is_playing());
        let current = Listing { public, playing, wants_strangers: room.wants_strangers() };
        if current != *listing {
            self.relist(id, current);
        }
    }

    pub fn silence(&mut self, id: RoomId, timers: &mut Timers) {
        timers.cancel(Sleeper::Room(id), &mut self.entries[id.0 as usize].alarm);
    }

    pub fn with_code(&self, code: Code) -> Option<RoomId> {
        self.by_code.get(&code).copied()
    }

    /// The oldest quick-match room that can take this person.
    pub fn quick_match(&self, name: &Name, identity: Identity) -> Option<RoomId> {
        let mut oldest_first =
            self.wanting_strangers.iter().map(|&(_, id)| id).take(MAX_ROOMS_TRIED);
        oldest_first.find(|&id| self[id].admits(name, identity).is_ok())
    }

    pub fn public(&self) -> impl Iterator<Item = &Room> {
        self.public.iter().map(|&(.., id)| &self[id])
    }

    pub fn iter(&self) -> impl Iterator<Item = &Room> {
        self.entries.iter().map(|(_, entry)| &entry.room)
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn playing(&self) -> usize {
        self.playing
    }

    pub fn shrink(&mut self) {
        self.entries.shrink_to_fit();
        self.by_code.shrink_to_fit();
    }

    fn relist(&mut self, id: RoomId, new: Listing) {
        let entry = &mut self.entries[id.0 as usize];
        let (old, age) = (std::mem::replace(&mut entry.listing, new), entry.age);
        self.playing = self.playing + usize::from(new.playing) - usize::from(old.playing);
        self.public.remove(&(old.playing, age, id));
        self.public.extend(new.public.then_some((new.playing, age, id)));
        self.wanting_strangers.remove(&(age, id));
        self.wanting_strangers.extend(new.wants_strangers.then_some((age, id)));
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
