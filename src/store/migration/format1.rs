//! Reading storage format 1, which release 0.1.0 wrote. Its checksums cover only the blobs.

use std::ops::Range;

use compact_str::CompactString;
use serde::Deserialize;

use super::format2::{Format2Entry, Format2Room, RoomBasics};
use crate::game::{GameId, Item, Name, Square};
use crate::records::{FinishedGame, PlayerId, PlayerResult, Totals};
use crate::room::KeyHash;
use crate::store::encoding::blob;
use crate::store::encoding::game::{StoredEvent, StoredGame, StoredSetup};
use crate::store::encoding::room::load_room_code;
use crate::store::error::DbError;
use crate::store::journal;
use crate::store::sql::{Db, Row};
use crate::store::tables::players::PlayerRow;
use crate::store::tables::tags::format1_tag;

const STASH_COLUMNS: [(&str, Item); 7] = [
    ("coin", Item::Coin),
    ("pearl", Item::Pearl),
    ("lantern", Item::Lantern),
    ("sword", Item::Sword),
    ("shield", Item::Shield),
    ("crown", Item::Crown),
    ("anvil", Item::Anvil),
];

#[derive(Deserialize)]
enum Format1Entry {
    Whole(Box<RoomBasics>, StoredSetup, Vec<StoredEvent>),
    Played(u64, StoredEvent),
    Ended(u64),
}

#[derive(Deserialize)]
struct Format1Summary {
    room: [u8; 6],
    ranked: bool,
    winner: Option<u8>,
    results: Vec<Format1Result>,
}

#[derive(Deserialize)]
struct Format1Result {
    name: CompactString,
    seat: u8,
    square: u8,
    haul: u32,
    gold: u32,
    /// The player's row, and the row of their game before this one.
    link: Option<(i64, Option<i64>)>,
}

/// The journal as entries of format 2, and the numbers of its rows.
pub fn journal_entries(db: &dyn Db) -> Result<(Vec<Format2Entry>, Range<i64>), DbError> {
    let mut entries = Vec::new();
    let rows = journal::read_entries(db, false, |entry| {
        entries.push(match entry {
            Format1Entry::Whole(room, setup, events) => Format2Entry::Whole(
                Box::new(Format2Room::simple(*room)),
                StoredGame::simple(setup, events),
            ),
            Format1Entry::Played(game, event) => Format2Entry::Played(game, event),
            Format1Entry::Ended(game) => Format2Entry::Ended(game),
        });
        Ok(())
    })?;
    Ok((entries, rows))
}

pub fn summary(row: &Row) -> Result<FinishedGame, DbError> {
    let Format1Summary { room, ranked, winner, results } = blob::value(row.blob("summary")?, &())?;
    let results = results.into_iter().map(|result| PlayerResult {
        name: Name::sanitized(&result.name),
        player: result.link.map(|(player, _)| PlayerId(player)),
        square: Square(result.square),
        haul: result.haul,
        gold: result.gold,
        won: winner == Some(result.seat),
    });
    Ok(FinishedGame {
        id: GameId(row.named::<i64>("number")? as u64),
        ended_unix_seconds: row.named("ended")?,
        room: load_room_code(room)?,
        ranked,
        results: results.collect(),
    })
}

pub fn events(row: &Row) -> Result<StoredGame, DbError> {
    let (setup, events) = blob::value(row.blob("story")?, &())?;
    Ok(StoredGame::simple(setup, events))
}

/// Without their games, which format 1 kept as a chain through the `games` table.
pub fn player(row: &Row) -> Result<(PlayerRow, Name), DbError> {
    let count = |column| u64::try_from(row.named::<i64>(column)?).map_err(DbError::damage);
    let name = Name::sanitized(&row.named::<String>("name")?);
    let key = KeyHash(row.get(1)?);
    let mut player = PlayerRow::new(PlayerId(row.get(0)?), key, format1_tag(key));
    player.totals = Totals { gold: count("gold")?, wins: count("wins")?, games: count("games")? };
    for (column, item) in STASH_COLUMNS {
        let quantity = count(column)?;
        if quantity > 0 {
            player.add_to_stash(item, quantity);
        }
    }
    Ok((player, name))
}
