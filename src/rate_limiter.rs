//! Rate limiting in one number: the moment when everything taken so far will be paid for.

use std::time::{Duration, Instant};

/// The greater of two limiters is the one that owes more.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct RateLimiter {
    paid_at: Option<Instant>,
}

impl RateLimiter {
    pub fn charge(&mut self, cost: Duration, now: Instant) {
        self.paid_at = Some(self.paid_at.map_or(now, |paid_at| paid_at.max(now)) + cost);
    }

    pub fn owed(&self, now: Instant) -> Duration {
        self.paid_at.map_or(Duration::ZERO, |paid_at| paid_at.saturating_duration_since(now))
    }

    /// How long until no more than `credit` is owed.
    pub fn wait(&self, credit: Duration, now: Instant) -> Duration {
        self.owed(now).saturating_sub(credit)
    }
}
