//! The operator's notices. Several can come at once on connecting, and each is shown in turn.

use std::time::{Duration, Instant};

/// Until then, a key press is part of the game and does not put a notice away.
const STAYS_FOR: Duration = Duration::from_secs(8);
const MAX_KEPT: usize = 8;

#[derive(Debug, Default)]
pub struct Notices {
    /// The latest first, which is the one on show.
    unread: Vec<String>,
    shown_since: Option<Instant>,
}

impl Notices {
    pub fn on_show(&self) -> Option<&String> {
        self.unread.first()
    }

    /// A reconnection brings the same notices again.
    pub(super) fn add(&mut self, text: &str, now: Instant) {
        self.unread.retain(|other| other != text);
        self.unread.insert(0, text.into());
        self.unread.truncate(MAX_KEPT);
        self.shown_since = Some(now);
    }

    pub(super) fn dismiss_if_read(&mut self, now: Instant) {
        if self.shown_since.is_some_and(|since| now >= since + STAYS_FOR) {
            self.unread.remove(0);
            self.shown_since = self.on_show().map(|_| now);
        }
    }
}
