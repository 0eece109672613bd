//! All that the game screen shows, whether the game is played, watched or replayed.

use ratatui::text::Line;

use crate::client::RoomView;
use crate::game::{Game, Seat};
use crate::terminal::state::RoomDisplay;

pub struct GameView<'a> {
    pub game: &'a Game,
    pub display: &'a RoomDisplay,
    pub me: Option<Seat>,
    pub room: Option<&'a RoomView>,
    /// What is happening now, in a line.
    pub headline: Line<'a>,
}
