//! Frames of the full dialect that go to one client only.

use strum::{EnumString, IntoStaticStr};

use super::Failure;
use crate::game::{Bag, DropId, GameId, Item, Name};
use crate::room::{Code, Key, Options};

pub const MAX_LIST_ROWS: usize = 50;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reply {
    Hello {
        software: String,
    },
    Welcome {
        name: Name,
        key: Key,
    },
    /// The first frame of a catch-up.
    Room {
        code: Code,
        watching: bool,
        seats: u8,
        quick: bool,
    },
    Rules(HouseRules),
    /// A watcher is out of the room.
    Dismissed,
    /// A claim lost to `owner`, or was overweight if there is none.
    Rejected {
        id: DropId,
        owner: Option<Name>,
    },
    Bag {
        bag: Bag,
        capacity: u16,
    },
    Table(Table),
    Stash(Totals),
    Item {
        item: Item,
        quantity: u64,
    },
    Standing(Standing),
    PastGame(PastGame),
    End(List),
    Pong,
    Error(Failure),
}

/// An answer of several frames.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum List {
    Room,
    Rooms,
    Stash,
    Standings,
    Games,
    Replay,
}

/// How a room plays.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct HouseRules {
    /// No `turn_seconds` means no limit.
    pub options: Options,
    /// For a room that opens by itself.
    pub opens_after_seconds: Option<u64>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Table {
    pub code: Code,
    pub playing: bool,
    pub players: u8,
    pub seats: u8,
    pub host: Name,
}

/// What a person has won in ranked games.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Totals {
    pub gold: u64,
    pub wins: u64,
    pub games: u64,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Standing {
    pub rank: u64,
    pub name: Name,
    pub tag: String,
    pub gold: u64,
    pub wins: u64,
    pub games: u64,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PastGame {
    pub id: GameId,
    pub ended_unix_seconds: i64,
    pub winner: Option<Name>,
    pub gold: u32,
}
