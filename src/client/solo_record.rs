//! A player's wins and losses against each level of bot, the level that they last played, and
//! their latest daily race.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::DailyTry;
use crate::bot::BotLevel;
use crate::os::{private, text};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct WinsAndLosses {
    pub wins: u32,
    pub losses: u32,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct SoloRecord {
    last_level: String,
    easy: WinsAndLosses,
    normal: WinsAndLosses,
    hard: WinsAndLosses,
    pub daily: Option<DailyTry>,
}

impl SoloRecord {
    pub fn last_level(&self) -> BotLevel {
        self.last_level.parse().unwrap_or_default()
    }

    pub fn against(&self, level: BotLevel) -> WinsAndLosses {
        [self.easy, self.normal, self.hard][level as usize]
    }

    pub fn add(&mut self, level: BotLevel, won: bool) {
        self.last_level = level.word().into();
        let results = &mut *[&mut self.easy, &mut self.normal, &mut self.hard][level as usize];
        let count = if won { &mut results.wins } else { &mut results.losses };
        *count = count.saturating_add(1);
    }
}

/// The record in a `--config` folder. It is a keepsake, so a file that cannot be read or written
/// never stops a game.
#[derive(Clone, Debug)]
pub struct SoloRecordFile(PathBuf);

impl SoloRecordFile {
    pub fn in_folder(config: &Path) -> Self {
        Self(config.join("record.json"))
    }

    pub fn read(&self) -> SoloRecord {
        let json = File::open(&self.0).and_then(text::read).unwrap_or_default();
        serde_json::from_str(&json).unwrap_or_default()
    }

    /// Reads it afresh, since another terminal may have added to it.
    pub fn update(&self, change: impl FnOnce(&mut SoloRecord)) -> SoloRecord {
        let mut record = self.read();
        change(&mut record);
        let write = || {
            self.0.parent().map_or(Ok(()), private::create_folder)?;
            let unfinished = self.0.with_extension("new");
            fs::write(&unfinished, serde_json::to_string_pretty(&record)?)?;
            fs::rename(unfinished, &self.0)
        };
        write().ok();
        record
    }
}
