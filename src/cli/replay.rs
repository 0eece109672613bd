//! `lootrace replay`

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use crate::client::LanguageFile;
use crate::protocol::transcript;
use crate::terminal::{plain, screen};
use anyhow::Result;

use super::language::LanguageFlag;
use super::store_flags::StoreFlags;
use super::{export, folders, player, verify};

/// Play a finished game back, with pause, step and speed
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  lootrace replay 42\n  lootrace replay game.txt")]
pub struct ReplayArgs {
    /// An export, or the number of a stored game
    #[arg(value_name = "FILE|GAME")]
    source: PathBuf,
    /// Print it as sentences instead
    #[arg(long)]
    plain: bool,
    #[command(flatten)]
    language: LanguageFlag,
    #[command(flatten)]
    store: StoreFlags,
}

impl ReplayArgs {
    pub fn run(self) -> Result<()> {
        let number = self.source.to_str().and_then(|source| source.trim().parse().ok());
        let game = match number.filter(|_| !self.source.is_file()) {
            Some(number) => export::stored_game(&self.store, number)?,
            None => transcript::read(&verify::read_export(&self.source)?)?,
        };
        let language = self
            .language
            .choose(&LanguageFile::in_folder(&folders::config(None).unwrap_or_default()));
        if player::has_screen() && !self.plain {
            return Ok(screen::replay(game, language)?);
        }
        let mut out = BufWriter::new(io::stdout());
        Ok(plain::tell(&game, language, &mut out).and_then(|()| out.flush())?)
    }
}
