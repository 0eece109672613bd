//! `lootrace backup`

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;

use super::folders::DataFlag;

/// Copy the database, safely, while the server runs
#[derive(clap::Args)]
#[command(after_help = "Example:
  lootrace backup monday.db

To restore it, copy it into a new, empty folder as lootrace.db and serve that with --data.")]
pub struct Backup {
    /// Where to write the copy; it must not exist
    file: PathBuf,
    #[command(flatten)]
    data: DataFlag,
}

impl Backup {
    pub fn run(self) -> Result<()> {
        self.data.reader()?.back_up(&self.file)?;
        Ok(writeln!(io::stdout(), "Backed up to {}.", self.file.display())?)
    }
}
