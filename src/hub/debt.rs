//! Rate limiting in one number: the moment when everything taken so far will be paid for.

use std::time::{Duration, Instant};

#[derive(Clone, Copy, Debug)]
pub struct Debt {
    paid_at: Instant,
}

impl Debt {
    pub fn none(now: Instant) -> Self {
        Self { paid_at: now }
    }

    pub fn charge(&mut self, cost: Duration, now: Instant) {
        self.paid_at = self.paid_at.max(now) + cost;
    }

    pub fn owed(&self, now: Instant) -> Duration {
        self.paid_at.saturating_duration_since(now)
    }

    /// How long until no more than `credit` is owed.
    pub fn wait(&self, credit: Duration, now: Instant) -> Duration {
        self.owed(now).saturating_sub(credit)
    }
}
