//! What a row of the journal is made of, and the rooms that its entries add up to.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::game::{Game, GameId};
use crate::room::{RoomRecord, RoomSnapshot};
use crate::store::encoding::game::{StoredEvent, StoredGame};
use crate::store::encoding::room::StoredRoom;
use crate::store::error::DbError;

/// It can only gain variants. Six bytes are a room's code.
#[derive(Serialize, Deserialize)]
pub enum JournalEntry {
    /// All of a room but its game, replacing whatever was known of that.
    Room(Box<StoredRoom>),
    /// A room's latest game, replacing the one before.
    Game([u8; 6], Box<StoredGame>),
    Played([u8; 6], StoredEvent),
    Closed([u8; 6]),
    /// The highest game number so far, which must outlive that game's deletion.
    LastGame(u64),
}

/// The entries that have been read so far, added up.
#[derive(Default)]
pub struct JournalReplay {
    rooms: BTreeMap<[u8; 6], (Option<RoomSnapshot>, Option<Game>)>,
    last_game: u64,
}

impl JournalReplay {
    pub fn add(&mut self, entry: JournalEntry) -> Result<(), DbError> {
        match entry {
            JournalEntry::Room(room) => {
                let room = room.load()?;
                let (known, _) = self.rooms.entry(room.code.as_bytes()).or_default();
                *known = Some(room);
            }
            JournalEntry::Game(code, game) => {
                self.last_game = self.last_game.max(game.number());
                self.rooms.entry(code).or_default().1 = Some(game.load()?);
            }
            // A game whose beginning was deleted has since gone, or stands whole further on.
            JournalEntry::Played(code, event) => {
                if let Some((_, Some(game))) = self.rooms.get_mut(&code) {
                    event.apply_to(game)?;
                }
            }
            JournalEntry::Closed(code) => _ = self.rooms.remove(&code),
            JournalEntry::LastGame(game) => self.last_game = self.last_game.max(game),
        }
        Ok(())
    }

    /// The rooms, and the highest game number so far.
    pub fn finish(self) -> Result<(Vec<RoomRecord>, GameId), DbError> {
        let record = |(room, game): (Option<_>, _)| {
            Ok(RoomRecord {
                room: room.ok_or_else(|| DbError::damage("a game has no room"))?,
                game,
            })
        };
        let rooms: Result<_, DbError> = self.rooms.into_values().map(record).collect();
        Ok((rooms?, GameId(self.last_game)))
    }
}
