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

pub use audit::Audit;
pub(crate) use audit::AuditError;
pub use bag::Bag;
pub(crate) use board::{BOARD_SIZES, BadBoard, Board, Square, Tile};
pub use claim::ClaimVerdict;
pub use dice::Seed;
pub(crate) use dice::{Commitment, Die};
pub use event::Event;
pub(crate) use event::{Effect, Move, Score};
pub(crate) use item::Item;
pub use loot::DropId;
pub(crate) use loot::{DropSource, Loot, LootDrop};
pub use name::is_unprintable;
pub(crate) use name::{Appearance, BadName, MAX_NAME_CHARS, Name};
pub use randomness::Randomness;
pub use roll::DropGenerator;
pub(crate) use rule_set::Grade;
pub use rule_set::RuleSet;
pub(crate) use setup::{CAPACITIES, MAX_PLAYERS, Setup};
pub use setup::{CatchRule, GameId, Seat};
pub use state::Game;
pub(crate) use state::{InvalidEvent, WINNER_BONUS};
