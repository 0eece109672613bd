//! The dialect of the Java board game that lootrace grew from: other frames for the same game.

mod parse;
mod render;

pub use parse::{is_greeting, is_order, parse};
pub use render::{
    ClassicMessage, HOST, NOTICE_MARK, OPERATOR_MARK, QUIT, ROLL_REMINDER, YOUR_TURN,
    notice_frames, render,
};
