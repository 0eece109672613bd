//! A room as it is stored. As in `encoding/game.rs`, a type here can only gain variants.

use compact_str::CompactString;
use serde::{Deserialize, Serialize};

use super::game::{Coded, from_code, load_board, store_board};
use crate::bot::BotLevel;
use crate::game::{DropId, Name, RuleSet, Seed};
use crate::room::{
    BoardLayout, Identity, KeyHash, RoomCode, RoomSettings, RoomSnapshot, Tallies, Tally,
    TallyOwner, is_slow_clock,
};
use crate::store::error::DbError;

#[derive(Debug, Serialize, Deserialize)]
pub enum StoredRoom {
    V1 { basics: StoredRoomBasics, rules: u8, rotation: u8, tallies: Vec<StoredTally> },
}

/// All that format 1 stored of a room.
#[derive(Debug, Serialize, Deserialize)]
pub struct StoredRoomBasics {
    code: [u8; 6],
    layout: StoredLayout,
    catch: u8,
    capacity: u16,
    seats: u8,
    turn_seconds: u32,
    public: bool,
    rankable: bool,
    quick: bool,
    kicked: Vec<[u8; 16]>,
    identities: Vec<StoredIdentity>,
    seed: Option<[u8; 32]>,
    next_drop: u64,
}

#[derive(Debug, Serialize, Deserialize)]
enum StoredLayout {
    Drawn(u8),
    Given(Vec<u8>),
    Standard,
}

#[derive(Debug, Serialize, Deserialize)]
enum StoredIdentity {
    Keyed([u8; 16]),
    Keyless,
    NormalBot,
    EasyBot,
    HardBot,
}

#[derive(Debug, Serialize, Deserialize)]
pub enum StoredTally {
    OfKey { key: [u8; 16], wins: u32, gold: u32 },
    OfName { name: CompactString, wins: u32, gold: u32 },
}

impl StoredRoom {
    /// A room from before there were rule sets and tallies.
    pub fn simple(basics: StoredRoomBasics) -> Self {
        Self::V1 { basics, rules: RuleSet::Simple.to_code(), rotation: 0, tallies: Vec::new() }
    }

    pub fn of(room: &RoomSnapshot) -> Self {
        let settings = &room.settings;
        let identity = |identity: &Identity| match identity {
            Identity::Keyed(key) => StoredIdentity::Keyed(key.0),
            Identity::Keyless => StoredIdentity::Keyless,
            Identity::Bot(BotLevel::Easy) => StoredIdentity::EasyBot,
            Identity::Bot(BotLevel::Normal) => StoredIdentity::NormalBot,
            Identity::Bot(BotLevel::Hard) => StoredIdentity::HardBot,
        };
        let tally = |&(ref owner, Tally { wins, gold }): &(TallyOwner, Tally)| match owner {
            TallyOwner::Key(key) => StoredTally::OfKey { key: key.0, wins, gold },
            TallyOwner::Name(name) => {
                StoredTally::OfName { name: name.as_str().into(), wins, gold }
            }
        };
        let basics = StoredRoomBasics {
            code: room.code.as_bytes(),
            layout: match &settings.layout {
                BoardLayout::Standard => StoredLayout::Standard,
                BoardLayout::Drawn(size) => StoredLayout::Drawn(*size),
                BoardLayout::Given(board) => StoredLayout::Given(store_board(board)),
            },
            catch: settings.catch.to_code(),
            capacity: settings.capacity,
            seats: settings.seats,
            turn_seconds: settings.turn_seconds,
            public: settings.public,
            rankable: settings.rankable,
            quick: room.quick,
            kicked: room.kicked.iter().map(|key| key.0).collect(),
            identities: room.identities.iter().map(identity).collect(),
            seed: room.seed.map(|seed| seed.0),
            next_drop: room.next_drop.0,
        };
        let tallies = room.tallies.0.iter().map(tally).collect();
        Self::V1 { basics, rules: settings.rules.to_code(), rotation: room.rotation, tallies }
    }

    pub fn load(self) -> Result<RoomSnapshot, DbError> {
        let Self::V1 { basics, rules, rotation, tallies } = self;
        let identity = |identity| match identity {
            StoredIdentity::Keyed(key) => Identity::Keyed(KeyHash(key)),
            StoredIdentity::Keyless => Identity::Keyless,
            StoredIdentity::EasyBot => Identity::Bot(BotLevel::Easy),
            StoredIdentity::NormalBot => Identity::Bot(BotLevel::Normal),
            StoredIdentity::HardBot => Identity::Bot(BotLevel::Hard),
        };
        let tally = |tally| match tally {
            StoredTally::OfKey { key, wins, gold } => {
                (TallyOwner::Key(KeyHash(key)), Tally { wins, gold })
            }
            StoredTally::OfName { name, wins, gold } => {
                (TallyOwner::Name(Name::sanitized(&name)), Tally { wins, gold })
            }
        };
        let settings = RoomSettings {
            rules: from_code(rules)?,
            layout: match basics.layout {
                StoredLayout::Standard => BoardLayout::Standard,
                StoredLayout::Drawn(size) => BoardLayout::Drawn(size),
                StoredLayout::Given(tiles) => BoardLayout::Given(Box::new(load_board(&tiles)?)),
            },
            catch: from_code(basics.catch)?,
            capacity: basics.capacity,
            seats: basics.seats,
            turn_seconds: basics.turn_seconds,
            // It was not stored. At worst, games on a server without a clock are casual.
            has_own_slow_clock: !basics.quick && is_slow_clock(basics.turn_seconds),
            public: basics.public,
            rankable: basics.rankable,
        };
        Ok(RoomSnapshot {
            code: load_room_code(basics.code)?,
            settings,
            quick: basics.quick,
            kicked: basics.kicked.into_iter().map(KeyHash).collect(),
            identities: basics.identities.into_iter().map(identity).collect(),
            seed: basics.seed.map(Seed),
            next_drop: DropId(basics.next_drop),
            rotation,
            tallies: Tallies(tallies.into_iter().map(tally).collect()),
        })
    }
}

pub fn load_room_code(letters: [u8; 6]) -> Result<RoomCode, DbError> {
    String::from_utf8_lossy(&letters).parse().map_err(DbError::damage)
}
