//! The date and time of day, for a hub that otherwise knows only how much time has passed.

use std::time::{Instant, SystemTime};

use jiff::Timestamp;

#[derive(Clone, Copy, Debug)]
pub struct WallClock {
    read: SystemTime,
    read_at: Instant,
}

impl WallClock {
    /// A clock that showed `read` at the moment `read_at`.
    pub fn new(read: SystemTime, read_at: Instant) -> Self {
        Self { read, read_at }
    }

    /// What it shows at `moment`. Dates end with the year 9999.
    pub fn at(self, moment: Instant) -> Timestamp {
        let time = self.read.checked_add(moment.saturating_duration_since(self.read_at));
        time.and_then(|time| time.try_into().ok()).unwrap_or(Timestamp::MAX)
    }
}
