//! The rules. Nothing here knows of frames, sockets or clocks.
//!
//! A move is first *decided* against a [`Game`] without changing it, which yields [`Event`]s.
//! [`Game::apply`] is then the only thing that changes a game: on the server, after a restart,
//! in a client's view and in a replay.

mod audit;
mod bag;
mod board;
mod chance;
mod claim;
mod dice;
mod event;
mod item;
mod loot;
mod name;
mod roll;
mod setup;
mod state;
#[cfg(test)]
pub(crate) mod tests;

pub use audit::{Audit, Untrue};
pub use bag::Bag;
pub use board::{BOARD_SIZES, BadBoard, Board, Square, Tile};
pub use chance::Chance;
pub use claim::Verdict;
pub use dice::{Commitment, Die, Seed};
pub use event::{Event, Fired, Move, Score};
pub use item::{Grade, Item};
pub use loot::{Drop, DropId, Loot, Source};
pub use name::{Appearance, BadName, MAX_NAME_CHARS, Name, is_unprintable};
pub use roll::Mint;
pub use setup::{CAPACITIES, CatchRule, GameId, MAX_PLAYERS, Seat, Setup};
pub use state::{Game, Impossible, MAX_TURNS, Player, WINNER_BONUS};
