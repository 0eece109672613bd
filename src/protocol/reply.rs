//! Frames of the full dialect that go to one client only.

use strum::{EnumString, IntoStaticStr};

use super::ErrorReply;
use crate::game::{Bag, DropId, Item, Name};
use crate::records::{PastGame, Standing, Totals};
use crate::room::{PlayerKey, RoomCode, RoomOptions};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reply {
    Hello {
        software: String,
    },
    Welcome {
        name: Name,
        key: PlayerKey,
    },
    /// The first frame of a catch-up.
    Room {
        code: RoomCode,
        watching: bool,
        seats: u8,
        quick: bool,
    },
    Rules(RoomRules),
    /// A watcher is out of the room.
    Dismissed,
    /// A claim lost to `owner`, or was overweight if there is none.
    Rejected {
        id: DropId,
        owner: Option<Name>,
    },
    Bag {
        bag: Bag,
        weight: u32,
        capacity: u16,
    },
    RoomSummary(RoomSummary),
    Stash(Totals),
    Item {
        item: Item,
        quantity: u64,
    },
    Standing(Standing),
    PastGame(PastGame),
    End(ListKind),
    Pong,
    Error(ErrorReply),
}

/// An answer of several frames.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum ListKind {
    Room,
    Rooms,
    Stash,
    Standings,
    Games,
    Replay,
}

/// How a room plays.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct RoomRules {
    /// No `turn_seconds` means no limit.
    pub options: RoomOptions,
    /// For a room that opens by itself.
    pub opens_after_seconds: Option<u64>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RoomSummary {
    pub code: RoomCode,
    pub playing: bool,
    pub players: u8,
    pub seats: u8,
    pub host: Name,
}
