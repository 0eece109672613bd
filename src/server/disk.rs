//! Watching the free space on the database's disk.

use std::time::{Duration, Instant};

use log::warn;

use crate::store::Store;

const CHECK_EVERY: Duration = Duration::from_millis(250);

#[derive(Debug)]
pub struct DiskSpace {
    min_free_bytes: u64,
    /// `None` where the system does not tell.
    free_bytes: Option<u64>,
    next_check: Instant,
}

impl DiskSpace {
    pub fn new(min_free_bytes: u64, now: Instant) -> Self {
        Self { min_free_bytes, free_bytes: None, next_check: now }
    }

    pub fn free_bytes(&self) -> Option<u64> {
        self.free_bytes
    }

    pub fn is_low(&self) -> bool {
        self.free_bytes.is_some_and(|free| free < self.min_free_bytes)
    }

    /// Looks again, unless it has just looked.
    pub fn check(&mut self, store: &Store, now: Instant) {
        if now < self.next_check {
            return;
        }
        let was_low = self.is_low();
        (self.free_bytes, self.next_check) = (store.free_bytes().ok(), now + CHECK_EVERY);
        let (free, needed) = (self.free_bytes.unwrap_or(0) >> 20, self.min_free_bytes >> 20);
        match (was_low, self.is_low()) {
            (false, true) => warn!(
                "new games are refused: the disk has {free} MiB of free space, and {needed} MiB are needed"
            ),
            (true, false) => warn!("new games can start again: the disk has {free} MiB free"),
            _ => {}
        }
    }
}
