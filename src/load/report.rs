//! What a load run counts, and its report.

use std::fmt;
use std::time::Duration;

use hdrhistogram::Histogram;
use serde::Serialize;

use super::Plan;

pub struct LoadStats {
    latency_nanos: Histogram<u64>,
    pub games: u64,
    pub claims_won: u64,
    pub claims_refused: u64,
    pub drops_with_two_owners: u64,
    errors: u64,
    pub first_error: Option<String>,
}

/// What a load run measured.
#[derive(Clone, Debug, Serialize)]
pub struct Report {
    /// How many played at once.
    pub rooms: usize,
    pub(crate) connections: usize,
    pub(crate) seconds: f64,
    /// In all.
    pub turns: u64,
    /// Over all rooms.
    pub turns_per_second: f64,
    /// How many were finished.
    pub games: u64,
    /// The time that a roll took to be answered.
    pub latency_us: Latency,
    pub(crate) claims_won: u64,
    pub(crate) claims_refused: u64,
    pub(crate) drops_with_two_owners: u64,
    pub(crate) stalled_rooms: usize,
    /// Unexpected `error` frames and lost connections.
    pub errors: u64,
    pub(crate) first_error: Option<String>,
}

/// From sending a roll, or from when it was due, to reading its result.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Latency {
    pub p50: f64,
    pub p90: f64,
    pub p99: f64,
    pub p999: f64,
    pub max: f64,
}

impl LoadStats {
    pub fn new() -> Self {
        const AN_HOUR_IN_NANOS: u64 = 3_600_000_000_000;
        let latency_nanos = Histogram::new_with_max(AN_HOUR_IN_NANOS, 3).expect("valid bounds");
        let (games, claims_won, claims_refused, drops_with_two_owners, errors, first_error) =
            Default::default();
        Self {
            latency_nanos,
            games,
            claims_won,
            claims_refused,
            drops_with_two_owners,
            errors,
            first_error,
        }
    }

    pub fn turn(&mut self, took: Duration) {
        self.latency_nanos.saturating_record(took.as_nanos() as u64);
    }

    pub fn turns(&self) -> u64 {
        self.latency_nanos.len()
    }

    pub fn error(&mut self, cause: impl fmt::Display) {
        self.errors += 1;
        self.first_error.get_or_insert_with(|| cause.to_string());
    }

    pub fn report(self, plan: &Plan, played: Duration, stalled_rooms: usize) -> Report {
        let at = |quantile| self.latency_nanos.value_at_quantile(quantile) as f64 / 1e3;
        Report {
            rooms: plan.rooms,
            connections: plan.rooms * (usize::from(plan.players) + plan.watchers),
            seconds: played.as_secs_f64(),
            turns: self.turns(),
            turns_per_second: self.turns() as f64 / played.as_secs_f64(),
            games: self.games,
            latency_us: Latency {
                p50: at(0.5),
                p90: at(0.9),
                p99: at(0.99),
                p999: at(0.999),
                max: at(1.0),
            },
            claims_won: self.claims_won,
            claims_refused: self.claims_refused,
            drops_with_two_owners: self.drops_with_two_owners,
            stalled_rooms,
            errors: self.errors,
            first_error: self.first_error,
        }
    }
}

impl Report {
    /// Whether the server made no mistake.
    pub fn is_clean(&self) -> bool {
        self.errors == 0 && self.drops_with_two_owners == 0 && self.stalled_rooms == 0
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Latency { p50, p90, p99, p999, max } = self.latency_us;
        writeln!(
            f,
            "load     {} rooms, {} connections, {:.1} s",
            self.rooms, self.connections, self.seconds
        )?;
        writeln!(
            f,
            "turns    {:.0} a second, {} in all, {} games finished",
            self.turns_per_second, self.turns, self.games
        )?;
        writeln!(
            f,
            "latency  p50 {p50:.0} µs, p90 {p90:.0} µs, p99 {p99:.0} µs, p99.9 {p999:.0} µs, max {max:.0} µs"
        )?;
        writeln!(
            f,
            "claims   {} won, {} refused, {} drops with two owners",
            self.claims_won, self.claims_refused, self.drops_with_two_owners
        )?;
        write!(f, "errors   {}, and {} stalled rooms", self.errors, self.stalled_rooms)?;
        self.first_error.iter().try_for_each(|error| write!(f, "; the first: {error}"))
    }
}
