//! Choosing between a data folder and a database that servers share.

use anyhow::{Result, anyhow, ensure};

use super::folders::DataFlag;
use crate::store::{ClusterDatabase, StoreReader};

#[derive(clap::Args)]
pub struct DatabaseFlag {
    /// A PostgreSQL database that servers share, as postgres://USER@HOST/NAME [default: $LOOTRACE_DATABASE]
    // Parsed later, since clap would quote a bad one with its password.
    #[arg(long, value_name = "URL")]
    database: Option<String>,
}

#[derive(clap::Args)]
pub struct StoreFlags {
    #[command(flatten)]
    pub data: DataFlag,
    #[command(flatten)]
    database: DatabaseFlag,
}

impl DatabaseFlag {
    pub fn database(&self) -> Result<Option<ClusterDatabase>> {
        let url = self.database.clone().or_else(|| {
            std::env::var("LOOTRACE_DATABASE").ok().filter(|url| !url.trim().is_empty())
        });
        url.map(|url| ClusterDatabase::at(&url).map_err(|why| anyhow!(why))).transpose()
    }

    /// `--data` counts for more than the environment.
    pub fn instead_of(&self, data: &DataFlag) -> Result<Option<ClusterDatabase>> {
        if !data.is_given() {
            return self.database();
        }
        ensure!(self.database.is_none(), "give --data or --database, not both");
        Ok(None)
    }
}

impl StoreFlags {
    pub fn database(&self) -> Result<Option<ClusterDatabase>> {
        self.database.instead_of(&self.data)
    }

    pub fn reader(&self) -> Result<StoreReader> {
        super::logging::start("warn");
        Ok(match self.database()? {
            Some(database) => database.reader()?,
            None => StoreReader::open(&self.data.folder()?)?,
        })
    }
}
