//! What a row of the journal is made of. As in `encoding/game.rs`, it can only gain variants.

use serde::{Deserialize, Serialize};

use crate::room::GameRecord;
use crate::store::encoding::game::{StoredEvent, StoredGame};
use crate::store::encoding::room::StoredRoom;

#[derive(Serialize, Deserialize)]
pub enum JournalEntry {
    /// A running game, replacing whatever was known of it.
    Whole(Box<StoredRoom>, StoredGame),
    Played(u64, StoredEvent),
    Ended(u64),
    /// The highest game number so far, which must outlive that game's deletion.
    LastGame(u64),
}

impl JournalEntry {
    pub fn whole(GameRecord { room, game }: &GameRecord) -> Self {
        Self::Whole(Box::new(StoredRoom::of(room)), StoredGame::of(game))
    }
}
