//! `lootrace completions`

use std::io::{self, Write};

use anyhow::Result;

/// Print a completion script for a shell
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  lootrace completions bash > ~/.local/share/bash-completion/completions/lootrace"
)]
pub struct Completions {
    /// The shell that will read it
    #[arg(ignore_case = true)]
    shell: clap_complete::Shell,
}

impl Completions {
    pub fn run(self) -> Result<()> {
        // Into memory first, because the generator panics on a closed pipe.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut super::command(), "lootrace", &mut script);
        Ok(io::stdout().write_all(&script)?)
    }
}
