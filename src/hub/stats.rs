//! What the hub counts, and the short diary that it keeps in the log.

use std::fmt::Arguments;
use std::time::{Duration, Instant};

use log::{Level, debug, log};
use strum::{EnumCount, IntoStaticStr, VariantArray};

use crate::room::RateLimiter;

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumCount, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum CloseReason {
    Quit,
    /// The peer closed the connection, or it broke.
    Lost,
    /// A classic client's game ended, or it lost its seat.
    Dismissed,
    BadGreeting,
    TooLong,
    Timeout,
    Replaced,
    ServerFull,
    SlowReader,
    Shutdown,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumCount, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum ClaimOutcome {
    Claimed,
    AlreadyClaimed,
    Overweight,
    NotFound,
}

/// Counts since the start.
#[derive(Clone, Debug, Default)]
pub struct Counters {
    pub turns: u64,
    pub games: u64,
    pub claims: [u64; ClaimOutcome::COUNT],
    pub closes: [u64; CloseReason::COUNT],
}

/// How full the server is now.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Gauges {
    pub connections: usize,
    pub waiting_rooms: usize,
    pub playing_rooms: usize,
    pub unsent_bytes: usize,
}

const LINE_EVERY: Duration = Duration::from_secs(10);
const LINE_BURST: u32 = 30;

/// Log lines that clients can cause. A quiet server tells of everything; on a busy one most
/// lines sink to the debug level, so that nobody can flood the log.
#[derive(Debug)]
pub struct ThrottledLog {
    level: Level,
    debt: RateLimiter,
    skipped: u64,
}

impl ThrottledLog {
    pub fn new(level: Level) -> Self {
        Self { level, debt: RateLimiter::default(), skipped: 0 }
    }

    pub fn note(&mut self, now: Instant, line: Arguments) {
        if !self.debt.wait(LINE_EVERY * LINE_BURST, now).is_zero() {
            self.skipped += 1;
            return debug!("{line}");
        }
        self.debt.charge(LINE_EVERY, now);
        match std::mem::take(&mut self.skipped) {
            0 => log!(self.level, "{line}"),
            skipped => log!(self.level, "{line} ({skipped} earlier lines left out)"),
        }
    }
}
