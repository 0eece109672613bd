//! The operator's commands on a million games while 250 rooms play, and 10,000 bans.

use std::thread;
use std::time::Duration;

use lootrace::game::Mode;
use lootrace::load::{self, LoadProgress, Plan};

use crate::history::fill;
use crate::measure::{UNLIMITED, cost_of_a_turn, dialer, plan, row, spread, timed};
use crate::support::{Server, Wire, field, run as run_command};

/// In all rooms together.
const ROLLS_A_SECOND: f64 = 2500.0;

pub fn run() {
    let data = tempfile::tempdir().unwrap();
    fill(data.path(), 1_000_000);
    let server = Server::start_in(data.path(), UNLIMITED);
    let mut players: Vec<_> =
        (0..300).map(|number| Wire::named(server.address, &format!("p{}", number * 333))).collect();
    let tags: Vec<_> = players.iter_mut().map(|wire| field(&wire.ask("rank")[0], 3)).collect();
    let (code, _waiting) = Wire::room(server.address, "", ["ann", "bob"]);

    beside_a_load(&server, "no command", 1, String::new);
    for query in ["standings", "rank"] {
        beside_a_load(&server, query, 1, || {
            spread(players.len(), |index| assert!(!players[index].ask(query).is_empty()))
        });
    }
    let commands = [
        ("who".into(), 1),
        ("say Restarting".into(), 1),
        (format!("close {code}"), 1),
        (format!("ban {}", tags[0]), 1),
        ("bans".into(), 1),
        (format!("unban {}", tags[0]), 1),
        (format!("rename {} Ann", tags[1]), 1),
        (format!("unrank {}", tags[2]), 1),
        (format!("rekey {}", tags[3]), 1),
        (format!("forget {}", tags[4]), 1),
        ("prune --before 9000-01-01".into(), 60),
    ];
    for (arguments, seconds) in commands {
        let command = arguments.split(' ').next().unwrap();
        beside_a_load(&server, command, seconds, || {
            format!("{:.1?}", timed(|| admin(&server, &arguments)).0)
        });
    }
}

pub fn bans() {
    for count in [0, 1000, 10_000] {
        let data = tempfile::tempdir().unwrap();
        let server = Server::start_in(data.path(), UNLIMITED);
        let ban = |number: usize| {
            admin(
                &server,
                &format!("ban 10.{}.{}.0/{}", number / 250, number % 250, 24 + number % 9),
            )
        };
        row(format_args!("{count} bans, and one more"), spread(count + 1, ban));
        row("  lootrace admin bans", format_args!("{:.1?}", timed(|| admin(&server, "bans")).0));
        row("  connect and name", spread(1000, |_| drop(Wire::named(server.address, "ann"))));
        row(
            "  CPU a turn",
            format_args!("{:.1} µs", cost_of_a_turn(&server, &dialer(&server), &plan(250)).0),
        );
        drop(server);
        row(
            "  start-up",
            format_args!("{:.1?}", timed(|| Server::start_in(data.path(), UNLIMITED)).0),
        );
    }
}

pub fn admin(server: &Server, arguments: &str) {
    let (code, _, error) =
        run_command(&mut server.command(&format!("admin {arguments} --yes")), b"");
    assert_eq!(code, 0, "{arguments}: {error}");
}

/// Prints the figure of `work`, and the players' answer times in the `seconds` from its start.
fn beside_a_load(server: &Server, what: &str, seconds: u64, work: impl FnOnce() -> String + Send) {
    let plan = Plan {
        mode: Mode::Tactics,
        rate: Some(ROLLS_A_SECOND),
        duration: Duration::from_secs(seconds),
        ..plan(250)
    };
    thread::scope(|scope| {
        let (mut work, mut worker) = (Some(work), None);
        let report = load::run(&dialer(server), &plan, |progress| {
            if let Some(work) = work.take_if(|_| matches!(progress, LoadProgress::Playing { .. })) {
                worker = Some(scope.spawn(work));
            }
        });
        let (report, figure) = (report.unwrap(), worker.unwrap().join().unwrap());
        assert!(report.is_clean(), "{report}");
        let (p99, worst) = (report.latency_us.p99 / 1e3, report.latency_us.max / 1e3);
        row(
            format_args!("{what}: {figure}"),
            format_args!("answers: p99 {p99:.1} ms, worst {worst:.1} ms"),
        );
    });
}
