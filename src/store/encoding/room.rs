//! A room as it is stored. As in `game.rs`, a type here can only gain variants.

use compact_str::CompactString;
use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use super::game::{Coded, from_code, load_board, store_board};
use crate::bot::BotLevel;
use crate::game::{DropId, Name, Seat, Seed};
use crate::room::{
    Attendance, BoardLayout, CasualReason, DailyRace, Face, Identity, KeyHash, MemberSnapshot,
    RoomCode, RoomSettings, RoomSnapshot, Tag, Tallies, Tally, TallyOwner,
};
use crate::store::error::DbError;

impl Coded for CasualReason {
    const CODES: &[Self] = &[Self::DailyLimit, Self::NoClock, Self::TooFew, Self::Abandoned];
}

#[derive(Debug, Serialize, Deserialize)]
pub enum StoredRoom {
    V1(StoredRoomBasics),
    V2 {
        basics: StoredRoomBasics,
        wins: Option<u8>,
        has_champion: bool,
        daily: Option<StoredDaily>,
    },
}

#[derive(Debug, Serialize, Deserialize)]
pub struct StoredDaily {
    date: (i16, i8, i8),
    par: u16,
    seed: [u8; 32],
}

#[derive(Debug, Serialize, Deserialize)]
pub struct StoredRoomBasics {
    code: [u8; 6],
    settings: StoredSettings,
    quick: bool,
    creator: Option<[u8; 16]>,
    kicked: Vec<[u8; 16]>,
    members: Vec<StoredMember>,
    next_first: u8,
    tallies: Vec<StoredTally>,
    next_drop: u64,
    starters: Vec<StoredIdentity>,
    starter_faces: [u8; 8],
    seed: Option<[u8; 32]>,
    /// The fields of [`Attendance`].
    attendance: ([u8; 8], u8, u8),
    casual: Option<u8>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct StoredSettings {
    pub mode: u8,
    pub basics: StoredBasicSettings,
    pub has_own_slow_clock: bool,
}

/// The settings that every format has stored.
#[derive(Debug, Serialize, Deserialize)]
pub struct StoredBasicSettings {
    layout: StoredLayout,
    catch: u8,
    capacity: u16,
    seats: u8,
    pub turn_seconds: u32,
    public: bool,
    rankable: bool,
}

#[derive(Debug, Serialize, Deserialize)]
enum StoredLayout {
    Drawn(u8),
    Given(Vec<u8>),
    Standard,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct StoredMember {
    name: CompactString,
    identity: StoredIdentity,
    tag: CompactString,
    face: u8,
    seat: Option<u8>,
    is_host: bool,
    was_host: bool,
}

#[derive(Debug, Serialize, Deserialize)]
pub enum StoredIdentity {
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
    pub fn of(room: &RoomSnapshot) -> Self {
        let daily = room.settings.daily.as_deref().map(|&DailyRace { date, par, seed }| {
            StoredDaily { date: (date.year(), date.month(), date.day()), par, seed: seed.0 }
        });
        Self::V2 {
            basics: StoredRoomBasics::of(room),
            wins: room.settings.wins,
            has_champion: room.has_champion,
            daily,
        }
    }

    pub fn load(self) -> Result<RoomSnapshot, DbError> {
        match self {
            Self::V1(basics) => basics.load(),
            Self::V2 { basics, wins, has_champion, daily } => {
                let mut room = basics.load()?;
                (room.settings.wins, room.has_champion) = (wins, has_champion);
                if let Some(StoredDaily { date: (year, month, day), par, seed }) = daily {
                    let date = Date::new(year, month, day).map_err(DbError::damage)?;
                    room.settings.daily = Some(Box::new(DailyRace { date, par, seed: Seed(seed) }));
                }
                Ok(room)
            }
        }
    }
}

impl StoredRoomBasics {
    fn of(room: &RoomSnapshot) -> Self {
        Self {
            code: room.code.as_bytes(),
            settings: StoredSettings::of(&room.settings),
            quick: room.quick,
            creator: room.creator.map(|key| key.0),
            kicked: room.kicked.iter().map(|key| key.0).collect(),
            members: room.members.iter().map(StoredMember::of).collect(),
            next_first: room.next_first,
            tallies: room.tallies.0.iter().map(StoredTally::of).collect(),
            next_drop: room.next_drop.0,
            starters: room.starters.iter().map(StoredIdentity::of).collect(),
            starter_faces: room.starter_faces.map(Face::number),
            seed: room.seed.map(|seed| seed.0),
            attendance: (
                room.attendance.auto_moves,
                room.attendance.missing,
                room.attendance.left_behind,
            ),
            casual: room.casual.map(Coded::to_code),
        }
    }

    fn load(self) -> Result<RoomSnapshot, DbError> {
        let Self {
            code,
            settings,
            quick,
            creator,
            kicked,
            members,
            next_first,
            tallies,
            next_drop,
            starters,
            starter_faces,
            seed,
            attendance: (auto_moves, missing, left_behind),
            casual,
        } = self;
        Ok(RoomSnapshot {
            code: load_room_code(code)?,
            settings: settings.load()?,
            quick,
            creator: creator.map(KeyHash),
            kicked: kicked.into_iter().map(KeyHash).collect(),
            members: members.iter().map(StoredMember::load).collect(),
            next_first,
            tallies: Tallies(tallies.iter().map(StoredTally::load).collect()),
            has_champion: false,
            next_drop: DropId(next_drop),
            starters: starters.iter().map(StoredIdentity::load).collect(),
            starter_faces: starter_faces.map(|number| Face::nth(number.into())),
            seed: seed.map(Seed),
            attendance: Attendance { auto_moves, missing, left_behind },
            casual: casual.map(from_code).transpose()?,
        })
    }
}

impl StoredSettings {
    fn of(settings: &RoomSettings) -> Self {
        let basics = StoredBasicSettings {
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
        };
        Self {
            mode: settings.mode.to_code(),
            basics,
            has_own_slow_clock: settings.has_own_slow_clock,
        }
    }

    pub fn load(self) -> Result<RoomSettings, DbError> {
        let Self { mode, basics, has_own_slow_clock } = self;
        Ok(RoomSettings {
            mode: from_code(mode)?,
            layout: match basics.layout {
                StoredLayout::Standard => BoardLayout::Standard,
                StoredLayout::Drawn(size) => BoardLayout::Drawn(size),
                StoredLayout::Given(tiles) => BoardLayout::Given(Box::new(load_board(&tiles)?)),
            },
            catch: from_code(basics.catch)?,
            capacity: basics.capacity,
            seats: basics.seats,
            turn_seconds: basics.turn_seconds,
            has_own_slow_clock,
            public: basics.public,
            rankable: basics.rankable,
            wins: None,
            daily: None,
        })
    }
}

impl StoredMember {
    fn of(member: &MemberSnapshot) -> Self {
        Self {
            name: member.name.as_str().into(),
            identity: StoredIdentity::of(&member.identity),
            tag: member.tag.as_str().into(),
            face: member.face.number(),
            seat: member.seat.map(|seat| seat.0),
            is_host: member.is_host,
            was_host: member.was_host,
        }
    }

    fn load(&self) -> MemberSnapshot {
        MemberSnapshot {
            name: Name::sanitized(&self.name),
            identity: self.identity.load(),
            tag: Tag::new(&self.tag),
            face: Face::nth(self.face.into()),
            seat: self.seat.map(Seat),
            is_host: self.is_host,
            was_host: self.was_host,
        }
    }
}

impl StoredIdentity {
    fn of(identity: &Identity) -> Self {
        match identity {
            Identity::Keyed(key) => Self::Keyed(key.0),
            Identity::Keyless => Self::Keyless,
            Identity::Bot(BotLevel::Easy) => Self::EasyBot,
            Identity::Bot(BotLevel::Normal) => Self::NormalBot,
            Identity::Bot(BotLevel::Hard) => Self::HardBot,
        }
    }

    pub fn load(&self) -> Identity {
        match *self {
            Self::Keyed(key) => Identity::Keyed(KeyHash(key)),
            Self::Keyless => Identity::Keyless,
            Self::EasyBot => Identity::Bot(BotLevel::Easy),
            Self::NormalBot => Identity::Bot(BotLevel::Normal),
            Self::HardBot => Identity::Bot(BotLevel::Hard),
        }
    }
}

impl StoredTally {
    fn of(&(ref owner, Tally { wins, gold }): &(TallyOwner, Tally)) -> Self {
        match owner {
            TallyOwner::Key(key) => Self::OfKey { key: key.0, wins, gold },
            TallyOwner::Name(name) => Self::OfName { name: name.as_str().into(), wins, gold },
        }
    }

    pub fn load(&self) -> (TallyOwner, Tally) {
        match *self {
            Self::OfKey { key, wins, gold } => {
                (TallyOwner::Key(KeyHash(key)), Tally { wins, gold })
            }
            Self::OfName { ref name, wins, gold } => {
                (TallyOwner::Name(Name::sanitized(name)), Tally { wins, gold })
            }
        }
    }
}

pub fn load_room_code(letters: [u8; 6]) -> Result<RoomCode, DbError> {
    String::from_utf8_lossy(&letters).parse().map_err(DbError::damage)
}
