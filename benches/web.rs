//! The page and WebSocket: loads, reconnects, idle memory, and a turn beside the same over TCP.

use std::io::{BufRead, Read, Write};

use lootrace::client::Dialer;
use lootrace::game::Mode;
use lootrace::load::Plan;

use crate::measure::{UNLIMITED, cost_of_a_turn, cpu_micros, memory_mib, plan, row, spread};
use crate::support::websocket::{text, upgrade};
use crate::support::{Server, Wire, greeting};

const ROUNDS: usize = 7;

pub fn run() {
    for count in [1000, 10_000] {
        page_loads(count);
        reconnects(count);
    }
    turns();
}

/// Every file of the page, on one connection.
fn page_loads(count: usize) {
    let server = Server::start(UNLIMITED);
    let request =
        |path: String| format!("GET {path} HTTP/1.1\r\nHost: a\r\nAccept-Encoding: gzip\r\n\r\n");
    let requests: String =
        lootrace::web::page_file_names().map(|name| request(format!("/app/{name}"))).collect();
    let (before, mut bytes) = (cpu_micros(server.child.id()), Vec::new());
    let took = spread(count, |_| {
        let mut wire = Wire::connect(server.address);
        write!(wire.0.get_mut(), "{requests}HEAD / HTTP/1.0\r\n\r\n").unwrap();
        bytes.clear();
        wire.0.read_to_end(&mut bytes).unwrap();
    });
    let cpu = (cpu_micros(server.child.id()) - before) / count as f64;
    row(
        format_args!("{count} page loads of {} KB", bytes.len() / 1000),
        format_args!("{took}, {cpu:.0} µs CPU"),
    );
}

fn reconnects(count: usize) {
    let server = Server::start(&format!("{UNLIMITED} --turn-seconds 0"));
    let connect = |number: usize, commands: &str| {
        let mut wire = Wire::connect(server.address);
        let frames = format!("{}\0{commands}\0ping", greeting(&format!("p{number}")));
        wire.0.get_mut().write_all(&[upgrade("").into_bytes(), text(&frames)].concat()).unwrap();
        let mut heard = Vec::new();
        while !heard.ends_with(b"pong") {
            assert!(wire.0.read_until(b'g', &mut heard).unwrap() > 0);
        }
        wire
    };
    let empty = memory_mib(server.child.id(), "VmRSS");
    let mut crowd: Vec<_> = (0..count).map(|number| connect(number, "")).collect();
    let each = (memory_mib(server.child.id(), "VmRSS") - empty) * 1_048_576.0 / count as f64;
    row(format_args!("{count} idle WebSockets"), format_args!("{each:.0} B each"));
    (0..count)
        .for_each(|number| crowd[number] = connect(number, "create#mode=tactics\0open\0dice"));
    row("  reconnect and catch up", spread(count, |number| crowd[number] = connect(number, "")));
}

/// Interleaved, so that a noisy moment hits all alike.
fn turns() {
    let kinds = [
        ("simple over TCP", "", Mode::Simple),
        ("tactics over TCP", "", Mode::Tactics),
        ("tactics over WebSocket", "http://", Mode::Tactics),
    ];
    let rounds = [(); ROUNDS].map(|()| {
        kinds.map(|(_, scheme, mode)| {
            let server = Server::start(UNLIMITED);
            let dialer =
                Dialer::new(format!("{scheme}{}", server.address).parse().unwrap(), None).unwrap();
            cost_of_a_turn(&server, &dialer, &Plan { mode, ..plan(250) }).0
        })
    });
    for (index, (what, ..)) in kinds.into_iter().enumerate() {
        let mut costs = rounds.map(|round| round[index]);
        costs.sort_by(f64::total_cmp);
        row(
            format_args!("a turn of {what}"),
            format_args!("least {:.1} µs CPU, median {:.1}", costs[0], costs[ROUNDS / 2]),
        );
    }
}
