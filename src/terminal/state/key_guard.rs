//! Telling a key that was meant from one that was pressed twice, or for what was there before.

use std::time::{Duration, Instant};

use super::KeyPress;

/// Longer than a double press, and than it takes to notice that the screen has changed.
const TOO_SOON: Duration = Duration::from_millis(500);

#[derive(Debug, Default)]
pub struct KeyGuard {
    /// The latest key that did something.
    taken: Option<(KeyPress, Instant)>,
    surprised_at: Option<Instant>,
}

impl KeyGuard {
    /// The keys have changed their meaning, and not because the player asked.
    pub fn note_surprise(&mut self, now: Instant) {
        self.surprised_at = Some(now);
    }

    pub fn note_taken(&mut self, key: KeyPress, now: Instant) {
        self.taken = Some((key, now));
    }

    pub fn is_slip(&self, key: KeyPress, now: Instant) -> bool {
        let pressed_at = self.taken.filter(|&(taken, _)| taken == key).map(|(_, at)| at);
        pressed_at.max(self.surprised_at).is_some_and(|at| now < at + TOO_SOON)
    }
}
