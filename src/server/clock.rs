//! The time that the games see. It stands still while a commit keeps them waiting.

use std::time::{Duration, Instant};

/// A shorter wait is part of any commit, and is neither reported nor taken off the clock.
const NOTICEABLE: Duration = Duration::from_millis(250);
const FIRST_REMINDER_AFTER: Duration = Duration::from_secs(1);
const REMINDER_EVERY: Duration = Duration::from_secs(3);

#[derive(Debug)]
pub struct GameClock {
    /// Why commits can wait.
    cause: &'static str,
    paused_since: Option<Instant>,
    paused_before: Duration,
    reported: bool,
    reminders: u32,
}

impl GameClock {
    pub fn new(cause: &'static str) -> Self {
        Self {
            cause,
            paused_since: None,
            paused_before: Duration::ZERO,
            reported: false,
            reminders: 0,
        }
    }

    pub fn now(&self) -> Instant {
        self.paused_since.unwrap_or_else(Instant::now) - self.paused_before
    }

    pub fn is_paused(&self) -> bool {
        self.paused_since.is_some()
    }

    /// Why the games wait, once they have waited long enough to notice.
    pub fn problem(&self) -> Option<&'static str> {
        self.reported.then_some(self.cause)
    }

    /// Returns whether the players are due to be told that the games wait.
    pub fn pause(&mut self) -> bool {
        let waited = self.paused_since.get_or_insert_with(Instant::now).elapsed();
        if !self.reported && waited >= NOTICEABLE {
            self.reported = true;
            log::warn!("{}", self.cause);
        }
        let is_due = waited >= FIRST_REMINDER_AFTER + REMINDER_EVERY * self.reminders;
        self.reminders += u32::from(is_due);
        is_due
    }

    pub fn resume(&mut self) {
        let Some(waited) = self.paused_since.take().map(|since| since.elapsed()) else { return };
        if waited >= NOTICEABLE {
            self.paused_before += waited;
        }
        self.reminders = 0;
        if std::mem::take(&mut self.reported) {
            log::warn!("games go on, after waiting for {waited:.1?}");
        }
    }
}
