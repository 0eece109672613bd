//! The indexes by which `rooms` and quick match find rooms without walking them all.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashMap};
use std::ops::Bound;

use super::fair_queue::{FairQueue, Owner};
use super::strangers::{self, MAX_SEATS_AMONG_STRANGERS};
use crate::game::Mode;
use crate::room::{AddressId, Room, RoomId};

/// How many rooms of one address the others see in `rooms`.
const LISTED_PER_ADDRESS: usize = 3;
/// Starting as soon as one stranger sits down keeps strangers apart, so a host who does it with
/// this many at once is sent no more.
const MAX_GAMES_HOSTED_FOR_STRANGERS: usize = 5;

/// Where a room stands in the indexes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Listing {
    playing: bool,
    public: Option<Public>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Public {
    host: Owner,
    deserted: bool,
    mode: Mode,
    quick: Option<Quick>,
    /// If its one player can be moved: whether it has the result of a game to show.
    lone: Option<bool>,
}

/// The state of a quick-match room that matters to matchmaking.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Quick {
    /// It has a seat free, and people of several addresses.
    Mixed,
    /// It has a seat free, and few enough people of one address that a stranger may join.
    OpenToStrangers,
    /// It has a seat free, but only for the host's address.
    OwnAddressOnly,
    /// This address started the game, and strangers are in it.
    PlayingWithStrangers(AddressId),
}

impl Listing {
    #[inline]
    pub fn of(room: &Room) -> Self {
        let public = room.settings().public.then(|| Public {
            host: room.host().and_then(|host| host.address),
            deserted: room.people_present() == 0,
            mode: room.settings().mode,
            quick: Quick::of(room),
            lone: room.lone_player().map(|_| room.game().is_some()),
        });
        Self { playing: room.is_playing(), public }
    }
}

impl Quick {
    fn of(room: &Room) -> Option<Self> {
        let host = room.host().filter(|_| room.is_quick())?.address?;
        if room.is_playing() {
            let opener =
                room.opened_by().filter(|&opener| strangers::seats_of(room, opener) > 0)?;
            strangers::any_present(room, opener).then_some(Self::PlayingWithStrangers(opener))
        } else if !room.wants_strangers() {
            None
        } else if strangers::addresses_in(room).any(|address| address != host) {
            Some(Self::Mixed)
        } else if strangers::seats_of(room, host) <= MAX_SEATS_AMONG_STRANGERS {
            Some(Self::OpenToStrangers)
        } else {
            Some(Self::OwnAddressOnly)
        }
    }
}

/// A room and its place in the order of creation, which sorts the oldest first.
pub type ByAge = (u64, RoomId);

/// A room with a lone player. Those with no result to show sort first, and then the newest.
pub type LoneRoom = (bool, Reverse<ByAge>);

#[derive(Debug, Default)]
pub struct Listings {
    playing: usize,
    /// Rooms with someone present first, and among them the waiting ones.
    public: FairQueue<(bool, bool, ByAge), LISTED_PER_ADDRESS>,
    /// For each rule set.
    quick: [QuickRooms; 2],
    /// How many those hold together.
    open_quick: usize,
    lone: BTreeSet<LoneRoom>,
    /// How many of those each mode has.
    lone_players: [usize; 2],
    hosted_for_strangers: HashMap<AddressId, usize>,
}

/// The quick-match rooms that have a seat free.
#[derive(Debug, Default)]
struct QuickRooms {
    mixed: BTreeSet<ByAge>,
    open_to_strangers: FairQueue<ByAge, 1>,
    own_address_only: FairQueue<ByAge, 0>,
}

impl Listings {
    pub fn update(&mut self, room: ByAge, old: Listing, new: Listing) {
        self.set(room, old, false);
        self.set(room, new, true);
    }

    pub fn playing(&self) -> usize {
        self.playing
    }

    pub fn public(&self, asker: Option<AddressId>) -> impl Iterator<Item = RoomId> {
        self.public.seen_by(asker).map(|(.., (_, id))| id)
    }

    /// The rooms to try for a quick match. Those where strangers have already met come first, so
    /// that nobody can spread them over many.
    pub fn quick_matches(&self, mode: Mode, asker: AddressId) -> impl Iterator<Item = RoomId> {
        let rooms = &self.quick[mode as usize];
        let of_one_address = itertools::merge(
            rooms.open_to_strangers.seen_by(Some(asker)),
            rooms.own_address_only.seen_by(Some(asker)),
        );
        rooms.mixed.iter().copied().chain(of_one_address).map(|(_, id)| id)
    }

    /// Whether there is a lone player, and another room that might take them.
    pub fn may_regroup(&self) -> bool {
        self.open_quick >= 2 && !self.lone.is_empty()
    }

    pub fn has_lone_player(&self, mode: Mode) -> bool {
        self.lone_players[mode as usize] > 0
    }

    pub fn lone_after(&self, previous: Option<LoneRoom>) -> Option<LoneRoom> {
        let start = previous.map_or(Bound::Unbounded, Bound::Excluded);
        self.lone.range((start, Bound::Unbounded)).next().copied()
    }

    pub fn hosts_too_many_strangers(&self, host: AddressId) -> bool {
        let games = self.hosted_for_strangers.get(&host);
        games.is_some_and(|&games| games >= MAX_GAMES_HOSTED_FOR_STRANGERS)
    }

    fn set(&mut self, room: ByAge, listing: Listing, present: bool) {
        let counted = |count: usize| if present { count + 1 } else { count - 1 };
        if listing.playing {
            self.playing = counted(self.playing);
        }
        let Some(Public { host, deserted, mode, quick, lone }) = listing.public else { return };
        if quick.is_some() && !listing.playing {
            self.open_quick = counted(self.open_quick);
        }
        match lone.map(|has_result| (has_result, Reverse(room))) {
            Some(lone) if present => {
                self.lone_players[mode as usize] += usize::from(self.lone.insert(lone))
            }
            Some(lone) => self.lone_players[mode as usize] -= usize::from(self.lone.remove(&lone)),
            None => {}
        }
        let rooms = &mut self.quick[mode as usize];
        self.public.set(host, (deserted, listing.playing, room), present);
        match quick {
            None => {}
            Some(Quick::Mixed) if present => _ = rooms.mixed.insert(room),
            Some(Quick::Mixed) => _ = rooms.mixed.remove(&room),
            Some(Quick::OpenToStrangers) => rooms.open_to_strangers.set(host, room, present),
            Some(Quick::OwnAddressOnly) => rooms.own_address_only.set(host, room, present),
            Some(Quick::PlayingWithStrangers(opener)) => {
                let games = self.hosted_for_strangers.entry(opener).or_default();
                *games = counted(*games);
                if *games == 0 {
                    self.hosted_for_strangers.remove(&opener);
                }
            }
        }
    }
}
