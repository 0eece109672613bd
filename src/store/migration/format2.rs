//! What storage format 2, which release 0.2.0 wrote, has of its own: its rooms and its players.
//!
//! Its journal held only running games. Private rooms between games had a table, from a clean stop
//! to the next start.

use std::collections::BTreeMap;
use std::ops::Range;

use compact_str::CompactString;
use serde::{Deserialize, Serialize};

use crate::game::{DropId, Game, GameId, Mode, Name, Seat, Seed};
use crate::room::{
    Face, KeyHash, MemberSnapshot, RoomRecord, RoomSnapshot, Tag, Tallies, is_slow_clock,
};
use crate::store::encoding::blob::{self, Blob};
use crate::store::encoding::game::{Coded, StoredEvent, StoredGame};
use crate::store::encoding::room::{
    StoredBasicSettings, StoredIdentity, StoredSettings, StoredTally, load_room_code,
};
use crate::store::error::DbError;
use crate::store::journal;
use crate::store::sql::{Db, Row, params};
use crate::store::tables::bans;
use crate::store::tables::players::PlayerRow;

#[derive(Serialize, Deserialize)]
pub enum Format2Entry {
    /// A running game, replacing whatever was known of it.
    Whole(Box<Format2Room>, StoredGame),
    Played(u64, StoredEvent),
    Ended(u64),
    LastGame(u64),
}

#[derive(Serialize, Deserialize)]
pub enum Format2Room {
    /// `rotation` is the place in the order of seating of the player who moves first.
    V1 { basics: RoomBasics, mode: u8, rotation: u8, tallies: Vec<StoredTally> },
}

/// All that format 1 stored of a room.
#[derive(Serialize, Deserialize)]
pub struct RoomBasics {
    code: [u8; 6],
    settings: StoredBasicSettings,
    quick: bool,
    kicked: Vec<[u8; 16]>,
    /// In turn order.
    identities: Vec<StoredIdentity>,
    seed: Option<[u8; 32]>,
    next_drop: u64,
}

#[derive(Deserialize)]
enum Format2WaitingRoom {
    V1 { room: Format2Room, names: Vec<CompactString> },
}

impl Format2Room {
    /// A room from before there were rule sets and tallies.
    pub fn simple(basics: RoomBasics) -> Self {
        Self::V1 { basics, mode: Mode::Simple.to_code(), rotation: 0, tallies: Vec::new() }
    }

    /// `names` are in turn order. The members are left without tags.
    fn load(self, names: Vec<Name>, game: Option<Game>) -> Result<RoomRecord, DbError> {
        let Self::V1 { basics, mode, rotation, tallies } = self;
        let identities: Vec<_> = basics.identities.iter().map(StoredIdentity::load).collect();
        let member = |(seat, (name, &identity)): (u8, _)| MemberSnapshot {
            name,
            identity,
            tag: Tag::default(),
            face: Face::nth(seat.into()),
            seat: game.is_some().then_some(Seat(seat)),
            is_host: false,
            was_host: false,
        };
        let mut members: Vec<_> =
            (0..).zip(names.into_iter().zip(&identities)).map(member).collect();
        let rotation = members.len().min(rotation.into());
        members.rotate_right(rotation);
        let is_seated = |member: &MemberSnapshot| {
            game.as_ref().zip(member.seat).is_none_or(|(game, seat)| !game.player(seat).resigned)
        };
        let before_next_first = members.iter().take(rotation + usize::from(game.is_some()));
        let next_first = before_next_first.filter(|member| is_seated(member)).count() as u8;
        members.retain(is_seated);
        // Neither was stored. Whoever has sat longest is the likeliest.
        let host = members.iter_mut().find(|member| member.identity.bot_level().is_none());
        let creator = host.and_then(|host| {
            host.is_host = true;
            host.identity.key().filter(|_| !basics.quick)
        });
        let has_own_slow_clock = !basics.quick && is_slow_clock(basics.settings.turn_seconds);
        let room = RoomSnapshot {
            has_champion: false,
            code: load_room_code(basics.code)?,
            settings: StoredSettings { mode, basics: basics.settings, has_own_slow_clock }
                .load()?,
            quick: basics.quick,
            creator,
            kicked: basics.kicked.into_iter().map(KeyHash).collect(),
            members,
            next_first,
            tallies: Tallies(tallies.iter().map(StoredTally::load).collect()),
            next_drop: DropId(basics.next_drop),
            starters: if game.is_some() { identities } else { Vec::new() },
            starter_faces: std::array::from_fn(Face::nth),
            seed: basics.seed.map(Seed),
            attendance: Default::default(),
            casual: None,
        };
        Ok(RoomRecord { room, game })
    }
}

/// The rooms of the games that `entries` leave running, and the highest game number so far.
pub fn running_rooms(entries: Vec<Format2Entry>) -> Result<(Vec<RoomRecord>, GameId), DbError> {
    let (mut running, mut last_game) = (BTreeMap::new(), 0);
    for entry in entries {
        match entry {
            Format2Entry::Whole(room, game) => {
                last_game = last_game.max(game.number());
                running.insert(game.number(), (room, game.load()?));
            }
            Format2Entry::Played(number, event) => {
                running.get_mut(&number).map_or(Ok(()), |(_, game)| event.apply_to(game))?
            }
            Format2Entry::Ended(number) => _ = running.remove(&number),
            Format2Entry::LastGame(number) => last_game = last_game.max(number),
        }
    }
    let rooms =
        running.into_values().map(|(room, game)| room.load(game.setup().names.clone(), Some(game)));
    Ok((rooms.collect::<Result<_, _>>()?, GameId(last_game)))
}

/// Every room, the highest game number so far, and the numbers of the journal's rows.
pub fn rooms(db: &dyn Db) -> Result<(Vec<RoomRecord>, GameId, Range<i64>), DbError> {
    let mut entries = Vec::new();
    let rows = journal::read_entries(db, true, |entry| {
        entries.push(entry);
        Ok(())
    })?;
    let (mut rooms, last_game) = running_rooms(entries)?;
    let waiting = db.rows("SELECT * FROM waiting_rooms", &[], waiting_room);
    rooms.extend(waiting.map_err(|error| error.within("a waiting room"))?);
    Ok((rooms, last_game, rows))
}

fn waiting_room(row: &Row) -> Result<RoomRecord, DbError> {
    let Format2WaitingRoom::V1 { room, names } =
        blob::value(row.blob("room")?, &row.named::<i64>("stored")?)?;
    room.load(names.iter().map(|name| Name::sanitized(name)).collect(), None)
}

pub fn insert_journal_row(db: &dyn Db, id: i64, entries: &[Format2Entry]) -> Result<(), DbError> {
    let mut row = Blob::default();
    entries.iter().for_each(|entry| _ = row.push(entry));
    db.run("INSERT INTO journal VALUES (?, ?)", params![id, row.seal(&id)])
}

/// From a whole row of `players`, with what format 3 adds to it.
pub fn player(db: &dyn Db, row: &Row) -> Result<PlayerRow, DbError> {
    let mut player = PlayerRow::read_first_columns(row, ())?;
    if player.details.skill != Default::default() {
        player.rated_games = player.totals.games;
    }
    player.banned_until = bans::end_of(db, &player.tag)?;
    Ok(player)
}

pub fn insert_player(db: &dyn Db, player: &PlayerRow) -> Result<(), DbError> {
    let mut blob = Blob::default();
    let (id, key, tag, rating, gold, wins, games, renamed) = player.first_columns();
    let details = player.seal_details((), &mut blob);
    db.run(
        "INSERT INTO players VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
        params![id, key, tag, rating, gold, wins, games, renamed, details],
    )
}
