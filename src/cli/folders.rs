//! Where things are kept unless a flag says otherwise.

use std::path::PathBuf;

use anyhow::{Context, Result};
use etcetera::BaseStrategy;
use etcetera::base_strategy::choose_native_strategy;

#[derive(clap::Args)]
pub struct DataFlag {
    /// The server's data folder [default: the platform's]
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,
}

impl DataFlag {
    pub fn folder(&self) -> Result<PathBuf> {
        let platform =
            || choose_native_strategy().map(|folders| folders.data_dir().join("lootrace"));
        self.data.clone().map_or_else(platform, Ok).context("name a folder with --data")
    }

    pub fn is_given(&self) -> bool {
        self.data.is_some()
    }
}

pub fn config(chosen: Option<PathBuf>) -> Result<PathBuf> {
    let platform = || choose_native_strategy().map(|folders| folders.config_dir().join("lootrace"));
    chosen.map_or_else(platform, Ok).context("name a folder with --config")
}
