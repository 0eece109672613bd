//! Log lines that clients or an outage can repeat. A quiet server logs them all. On a busy one most sink to the
//! debug level, so that nobody can flood the log.

use std::fmt::Arguments;
use std::time::{Duration, Instant};

use log::{Level, debug, log};

use crate::rate_limiter::RateLimiter;

const LINE_EVERY: Duration = Duration::from_secs(10);
const LINE_BURST: u32 = 30;

#[derive(Debug)]
pub struct ThrottledLog {
    level: Level,
    limiter: RateLimiter,
    skipped: u64,
}

impl ThrottledLog {
    pub fn new(level: Level) -> Self {
        Self { level, limiter: RateLimiter::default(), skipped: 0 }
    }

    pub fn note(&mut self, now: Instant, line: Arguments) {
        if !self.limiter.wait(LINE_EVERY * LINE_BURST, now).is_zero() {
            self.skipped += 1;
            return debug!("{line}");
        }
        self.limiter.charge(LINE_EVERY, now);
        match std::mem::take(&mut self.skipped) {
            0 => log!(self.level, "{line}"),
            skipped => log!(self.level, "{line} ({skipped} earlier lines left out)"),
        }
    }
}
