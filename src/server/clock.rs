//! The time that the games see. It stands still while another program locks the database.

use std::time::{Duration, Instant};

/// The store's own thread takes the lock for a moment now and then, which is not worth a word.
const REPORT_AFTER: Duration = Duration::from_millis(250);
const LOCKED: &str = "games are waiting: another program holds the database's write lock";

#[derive(Debug, Default)]
pub struct GameClock {
    paused_since: Option<Instant>,
    paused_before: Duration,
    reported: bool,
}

impl GameClock {
    pub fn now(&self) -> Instant {
        self.paused_since.unwrap_or_else(Instant::now) - self.paused_before
    }

    pub fn is_paused(&self) -> bool {
        self.paused_since.is_some()
    }

    /// Why the games wait, once they have waited long enough to notice.
    pub fn problem(&self) -> Option<&'static str> {
        self.reported.then_some(LOCKED)
    }

    pub fn pause(&mut self) {
        let since = *self.paused_since.get_or_insert_with(Instant::now);
        if !self.reported && since.elapsed() >= REPORT_AFTER {
            self.reported = true;
            log::warn!("{LOCKED}");
        }
    }

    pub fn resume(&mut self) {
        let Some(since) = self.paused_since.take() else { return };
        self.paused_before += since.elapsed();
        if std::mem::take(&mut self.reported) {
            log::warn!("the lock was released after {:.1?}, and games go on", since.elapsed());
        }
    }
}
