//! A small file that says how many commits are known to be on the disk.
//!
//! SQLite reads its log up to the first bad page and silently drops the rest, and it applies a log
//! to whatever database stands beside it. This file is how both are noticed after a kill. It is
//! written after each sync, so it may say too little, but never too much.

use std::fs::File;
use std::io::{self, Seek, Write};
use std::path::Path;

use crate::store::encoding::blob::{self, Blob};

/// Commits are numbered by their row in the journal.
#[derive(Clone, Copy, Debug, Default)]
pub struct SyncProgress {
    /// The last commit that is in the database or its log.
    pub synced: i64,
    /// The last commit that is in the database file itself.
    pub checkpointed: i64,
}

impl SyncProgress {
    /// `None` after a clean stop, which removes the file.
    pub fn read(path: &Path) -> Option<Self> {
        let bytes = std::fs::read(path).ok()?;
        // A power cut may leave the file unfinished, and then it promises nothing.
        let numbers: [[u8; 8]; 2] = blob::value(&bytes, &()).unwrap_or_default();
        let [synced, checkpointed] = numbers.map(i64::from_le_bytes);
        Some(Self { synced, checkpointed })
    }

    /// Always the same length, so that each write covers the one before.
    pub fn write(self, mut file: &File) -> io::Result<()> {
        file.rewind()?;
        file.write_all(
            Blob::default().of(&[self.synced, self.checkpointed].map(i64::to_le_bytes), &()),
        )
    }
}
