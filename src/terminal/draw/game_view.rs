//! All that the game screen shows, whether the game is played, watched or replayed.

use ratatui::text::Line;

use super::widgets;
use crate::client::{Mutes, RoomView};
use crate::game::{Game, PlannedMove, Seat};
use crate::language::Language;
use crate::room::Face;
use crate::terminal::state::RoomDisplay;

pub struct GameView<'a> {
    pub game: &'a Game,
    pub display: &'a RoomDisplay,
    pub me: Option<Seat>,
    pub room: Option<&'a RoomView>,
    pub muted: &'a Mutes,
    /// The moves that the player can choose now, each with its key.
    pub moves: Vec<(char, PlannedMove)>,
    /// What is happening now, in up to three short lines.
    pub headline: Vec<Line<'a>>,
    pub language: Language,
}

impl GameView<'_> {
    /// In a daily race, a grab must wait for its owner's turn.
    pub fn awaits_turn(&self) -> bool {
        self.room.is_some_and(|room| room.daily.is_some()) && self.game.turn() != self.me
    }

    pub fn face(&self, seat: Seat) -> Face {
        widgets::face_of(self.room, self.game, seat)
    }
}
