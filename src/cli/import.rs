//! `lootrace import`

use std::io::{self, Write};

use anyhow::{Context, Result};

use super::folders::DataFlag;
use super::server_flags::show_upgrade;
use super::store_flags::DatabaseFlag;

/// Copy a stopped server's data folder into an empty PostgreSQL database, whole or not at all
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  lootrace import --data /var/lib/lootrace --database postgres://lootrace@db/lootrace"
)]
pub struct Import {
    #[command(flatten)]
    data: DataFlag,
    #[command(flatten)]
    database: DatabaseFlag,
}

impl Import {
    pub fn run(self) -> Result<()> {
        super::logging::start("warn");
        let database = self.database.database()?.context("name the database with --database")?;
        let [games, players, rooms] = database.import(&self.data.folder()?, &show_upgrade)?;
        Ok(writeln!(
            io::stdout(),
            "Imported into {database}. Games: {games}, players: {players}, rooms: {rooms}."
        )?)
    }
}
