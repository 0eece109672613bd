//! `lootrace export`

use std::io::{self, Write};

use crate::game::{Game, GameId};
use crate::protocol::transcript;
use anyhow::{Context, Result};

use super::store_flags::StoreFlags;

/// Print a finished game's events, one frame a line
#[derive(clap::Args)]
#[command(after_help = "Example:\n  lootrace export 42 > game.txt")]
pub struct Export {
    /// The game's number, as `lootrace games` lists it
    game: u64,
    #[command(flatten)]
    store: StoreFlags,
}

impl Export {
    pub fn run(self) -> Result<()> {
        Ok(io::stdout().write_all(&transcript::write(&stored_game(&self.store, self.game)?))?)
    }
}

pub fn stored_game(store: &StoreFlags, number: u64) -> Result<Game> {
    let game = store.reader()?.game(GameId(number))?;
    game.with_context(|| {
        format!("no finished game has the number {number}; `lootrace games` lists them")
    })
}
