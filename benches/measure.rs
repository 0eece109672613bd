//! Clocks and gauges. CPU and memory come from `/proc`, and read as NaN where there is none.

use std::time::{Duration, Instant};

use lootrace::client::Dialer;
use lootrace::game::Mode;
use lootrace::load::{self, LoadProgress, Plan, Report};

use crate::support::Server;

pub const UNLIMITED: &str = "--command-rate 0 --max-per-address 0";

/// Of all the threads of a process.
pub fn cpu_micros(process: u32) -> f64 {
    let of_thread = |thread: std::fs::DirEntry| {
        let figures = std::fs::read_to_string(thread.path().join("schedstat")).ok()?;
        figures.split(' ').next()?.parse::<f64>().ok()
    };
    std::fs::read_dir(format!("/proc/{process}/task"))
        .map_or(f64::NAN, |threads| threads.flatten().filter_map(of_thread).sum::<f64>() / 1e3)
}

/// `VmRSS` for now, `VmHWM` for the peak.
pub fn memory_mib(process: u32, which: &str) -> f64 {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).unwrap_or_default();
    let kib = status
        .lines()
        .find(|line| line.starts_with(which))
        .and_then(|line| line.split_whitespace().nth(1)?.parse().ok());
    kib.unwrap_or(f64::NAN) / 1024.0
}

pub fn timed<T>(work: impl FnOnce() -> T) -> (Duration, T) {
    let began = Instant::now();
    let outcome = work();
    (began.elapsed(), outcome)
}

/// The median and the worst of `times` tries.
pub fn spread(times: usize, mut work: impl FnMut(usize)) -> String {
    let mut took: Vec<_> = (0..times).map(|index| timed(|| work(index)).0).collect();
    took.sort();
    format!("median {:.1?}, worst {:.1?}", took[times / 2], took[times - 1])
}

pub fn row(what: impl std::fmt::Display, figure: impl std::fmt::Display) {
    println!("{:58}{figure}", what.to_string());
}

/// Rooms of four rolling flat out in ranked games, and nothing else.
pub fn plan(rooms: usize) -> Plan {
    let duration = Duration::from_secs(2);
    Plan {
        mode: Mode::Simple,
        rooms,
        players: 4,
        watchers: 0,
        duration,
        rate: None,
        claim_percent: 0,
        chat_percent: 0,
        ranked: true,
        sources: Vec::new(),
    }
}

pub fn dialer(server: &Server) -> Dialer {
    Dialer::new(server.address.into(), None).unwrap()
}

/// Runs a load, and returns the server's CPU for each turn in microseconds, seating aside.
pub fn cost_of_a_turn(server: &Server, dialer: &Dialer, plan: &Plan) -> (f64, Report) {
    let (mut first, mut last) = (None, (0.0, 0));
    let report = load::run(dialer, plan, |progress| {
        if let LoadProgress::Playing { turns, .. } = progress {
            last = (cpu_micros(server.child.id()), turns);
            first.get_or_insert(last);
        }
    });
    let report = report.unwrap();
    assert!(report.is_clean(), "{report}");
    ((last.0 - first.unwrap().0) / last.1 as f64, report)
}
