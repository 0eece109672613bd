//! The rules. Nothing here knows of frames, sockets or clocks.
//!
//! A move is first *decided* against a [`Game`] without changing it, which yields [`Event`]s.
//! [`Game::apply`] is then the only thing that changes a game: on the server, after a restart,
//! in a client's view and in a replay.

mod audit;
mod bag;
mod board;
mod claim;
mod dice;
mod event;
mod item;
mod loot;
mod name;
mod randomness;
mod roll;
mod rule_set;
mod setup;
mod state;
#[cfg(test)]
pub(crate) mod tests;

pub use audit::{Audit, AuditError};
pub use bag::Bag;
pub use board::{BOARD_SIZES, BadBoard, Board, Square, Tile};
pub use claim::ClaimVerdict;
pub use dice::{Commitment, Die, Seed};
pub use event::{Effect, Event, Move, Score};
pub use item::Item;
pub use loot::{DropId, DropSource, Loot, LootDrop};
pub use name::{Appearance, BadName, MAX_NAME_CHARS, Name, is_unprintable};
pub use randomness::Randomness;
pub use roll::DropGenerator;
pub use rule_set::{Grade, RuleSet};
pub use setup::{CAPACITIES, CatchRule, GameId, MAX_PLAYERS, Seat, Setup};
pub use state::{Game, InvalidEvent, MAX_TURNS, Player, WINNER_BONUS};
