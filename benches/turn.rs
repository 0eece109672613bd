//! What a turn costs the real server, storage included, beside a bare socket loop.

use std::process::Command;

use crate::measure::{UNLIMITED, cost_of_a_turn, dialer, plan, row};
use crate::support::Server;

const ROUNDS: usize = 3;

pub fn run() {
    let data = tempfile::tempdir().unwrap();
    let bare = || Server::spawn(Command::new(std::env::current_exe().unwrap()), data.path(), "");
    for rooms in [1, 250] {
        // Interleaved, so that a noisy moment hits both alike.
        let rounds = [(); ROUNDS].map(|()| {
            [bare(), Server::start(UNLIMITED)].map(|server| {
                let (cpu, report) = cost_of_a_turn(&server, &dialer(&server), &plan(rooms));
                [cpu, report.turns_per_second, report.latency_us.p50]
            })
        });
        for (index, figure) in
            ["server CPU a turn, µs", "turns a second", "median answer, µs"].into_iter().enumerate()
        {
            let [bare, ours] = [0, 1].map(|server| {
                let mut figures = rounds.map(|round| round[server][index]);
                figures.sort_by(f64::total_cmp);
                figures[ROUNDS / 2]
            });
            row(
                format_args!("{rooms} rooms: {figure}"),
                format_args!("{ours:>9.1}   bare {bare:>9.1}   ratio {:.2}", ours / bare),
            );
        }
    }
}
