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
mod moves;
mod name;
mod player;
mod randomness;
mod referee;
mod rule_set;
mod setup;
mod state;
#[cfg(test)]
pub(crate) mod tests;
mod turn;

pub use audit::Audit;
pub(crate) use audit::AuditError;
pub use bag::Bag;
pub use board::Board;
pub(crate) use board::{BOARD_SIZES, BadBoard, Square, Tile};
pub use claim::{ClaimTarget, ClaimVerdict};
pub(crate) use dice::{Commitment, Die};
pub use dice::{Draws, Roll, Seed};
pub use event::Event;
pub(crate) use event::{Effect, Move, Score};
pub use item::Item;
pub use loot::DropId;
pub(crate) use loot::{DropOrigin, DropSource, Loot, LootDrop};
pub(crate) use moves::steps_spending;
pub use moves::{Choice, PlannedMove, Position};
pub(crate) use name::{Appearance, BadName};
pub use name::{Name, is_unprintable};
pub(crate) use player::Player;
pub use randomness::Randomness;
pub use referee::Referee;
pub(crate) use rule_set::{CATCH_SETBACK, Grade, MAX_DROPS_PER_CHEST};
pub use rule_set::{Mode, RuleSet};
pub(crate) use setup::{CAPACITIES, MAX_PLAYERS, Setup};
pub use setup::{CatchRule, GameId, Seat};
pub use state::Game;
pub(crate) use state::{InvalidEvent, MAX_TURNS, WINNER_BONUS};
