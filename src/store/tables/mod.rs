//! The tables beside the journal, a file for each.

pub mod bans;
pub mod games;
pub mod names;
pub mod player_writer;
pub mod players;
pub mod ranks;
pub mod reports;
pub mod schema;
pub mod tags;
