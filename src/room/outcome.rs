//! A finished game, as it is to be settled.

use super::{Identity, KeyHash, Room, RoomCode};
use crate::game::Game;

/// A game that is over, and what its room knows of it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GameRecord {
    pub(crate) code: RoomCode,
    /// The game from its start to its end.
    pub game: Game,
    /// The key of each player who has one, in turn order.
    pub keys: Vec<Option<KeyHash>>,
}

impl GameRecord {
    /// At least the disk space that the finished game takes. A row can leave half of its page
    /// empty, and each key may be a new player.
    pub fn stored_bytes(&self) -> usize {
        let setup = self.game.setup();
        let names: usize = setup.names.iter().map(|name| 2 * name.as_str().len() + 30).sum();
        let row = 160 + usize::from(setup.board.finish().0) + names + 10 * self.game.events().len();
        2 * row + 300 * self.keys.iter().flatten().count()
    }
}

impl Room {
    /// `None` unless the room's latest game is over.
    pub(crate) fn finished_game(&self) -> Option<GameRecord> {
        let game = self.game().filter(|game| game.is_over()).and_then(|_| self.game_to_store())?;
        Some(GameRecord {
            code: self.code,
            game,
            keys: self.starters_to_store().map(Identity::key).collect(),
        })
    }
}
