//! Colours that can be read on white and on black alike.
//!
//! A terminal's own sixteen are not: its bright yellow vanishes on white, and its blue on black.
//! These are from the fixed 256-colour cube, and all have about the same, middle brightness.

use ratatui::style::Color;

use crate::game::MAX_PLAYERS;

pub const GOLD: Color = Color::Indexed(130);
pub const GREEN: Color = Color::Indexed(28);
pub const RED: Color = Color::Indexed(196);
pub const BLUE: Color = Color::Indexed(63);
pub const TEAL: Color = Color::Indexed(30);

pub const FACES: [Color; MAX_PLAYERS] = {
    let (azure, magenta, olive) = (Color::Indexed(32), Color::Indexed(164), Color::Indexed(64));
    let (orange, violet, rose) = (Color::Indexed(166), Color::Indexed(98), Color::Indexed(161));
    [azure, magenta, olive, orange, violet, rose, TEAL, Color::Indexed(243)]
};
