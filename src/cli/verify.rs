//! `lootrace verify`

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::os::text;
use crate::protocol::transcript;
use anyhow::{Context, Result};

/// Judge an exported game again by the rules; exit 1 at the first line that is not true
#[derive(clap::Args)]
#[command(after_help = "Example:\n  lootrace export 42 | lootrace verify -")]
pub struct Verify {
    /// An export, or - for standard input
    file: PathBuf,
}

impl Verify {
    pub fn run(self) -> Result<()> {
        let game = transcript::verify(&read_export(&self.file)?)?;
        let (id, turns) = (game.setup().id, game.turns_taken());
        let dice = match game.setup().commitment {
            Some(_) if game.rules().has_seeded_drops() => {
                "nobody could change the dice or the loot once it began"
            }
            Some(_) => "nobody could change the dice once it began",
            None => "the players brought their own dice, which cannot be checked",
        };
        Ok(writeln!(
            io::stdout(),
            "Game {id} is true: its {turns} turns follow the rules, and {dice}."
        )?)
    }
}

pub fn read_export(file: &Path) -> Result<String> {
    let read =
        if file == "-" { text::read(io::stdin()) } else { File::open(file).and_then(text::read) };
    read.with_context(|| format!("cannot read {}", file.display()))
}
