//! Servers that share PostgreSQL. It needs the feature `postgres`, `psql`, and in `BENCH_POSTGRES` the
//! address of a local PostgreSQL that trusts the user `postgres`. It replaces the database `lootrace_bench`.

use std::io::{Read, Write};
use std::net::{SocketAddr, TcpListener, TcpStream};
use std::path::Path;
use std::process::{Command, Stdio};
use std::thread::{self, sleep};
use std::time::Duration;

use lootrace::load::Plan;
use lootrace::store::Store;

use crate::measure::*;
use crate::memory_hub::MemoryHub;
use crate::support::{BINARY, Server, Wire, lootrace, signal};

const ROUNDS: usize = 3;
/// `RECORDS_LOCK` in `src/store/cluster`.
const HOLD_SETTLEMENT: &[u8] = b"SELECT pg_advisory_lock(1280266068);\n";

/// An empty database, which is reached at this address.
struct Database(SocketAddr);

impl Database {
    fn new() -> Self {
        let address = std::env::var("BENCH_POSTGRES").expect("BENCH_POSTGRES is not set");
        let renew = [
            "-c",
            "DROP DATABASE IF EXISTS lootrace_bench (FORCE)",
            "-c",
            "CREATE DATABASE lootrace_bench",
        ];
        let mut psql = Command::new("psql");
        assert!(
            psql.arg(format!("postgres://postgres@{address}"))
                .args(renew)
                .output()
                .unwrap()
                .status
                .success()
        );
        Self(address.parse().unwrap())
    }

    fn url(&self) -> String {
        format!("postgres://postgres@{}/lootrace_bench", self.0)
    }

    fn numbers(&self, sql: &str) -> Vec<u32> {
        let output = Command::new("psql").args(["-XAt", "-c", sql, &self.url()]).output().unwrap();
        String::from_utf8(output.stdout)
            .unwrap()
            .lines()
            .map(|line| line.parse().unwrap())
            .collect()
    }

    fn wait_until_none(&self, rows: &str) {
        while self.numbers(&format!("SELECT count(*) FROM {rows}")) != [0] {
            sleep(Duration::from_millis(20));
        }
    }

    fn server(&self, name: &str) -> Server {
        // In place of the first arguments, which name a data folder.
        let mut shell = Command::new("sh");
        shell.args(["-c", &format!("shift 5; exec {BINARY} serve --listen 0 \"$@\""), "sh"]);
        let flags =
            format!("{UNLIMITED} --turn-seconds 0 --database {} --server-name {name}", self.url());
        Server::spawn(shell, Path::new("."), &flags)
    }

    /// The same database, half a millisecond away in each direction.
    fn further_away(&self) -> Self {
        let (listener, target) = (TcpListener::bind("127.0.0.1:0").unwrap(), self.0);
        let address = listener.local_addr().unwrap();
        let relay = |mut from: TcpStream, mut to: TcpStream| {
            let mut buffer = vec![0; 1 << 16];
            to.set_nodelay(true).unwrap();
            while let Ok(bytes @ 1..) = from.read(&mut buffer) {
                sleep(Duration::from_micros(500));
                to.write_all(&buffer[..bytes]).ok();
            }
        };
        thread::spawn(move || {
            for near in listener.incoming().map(Result::unwrap) {
                let far = TcpStream::connect(target).unwrap();
                for (from, to) in [(&near, &far), (&far, &near)] {
                    let (from, to) = (from.try_clone().unwrap(), to.try_clone().unwrap());
                    thread::spawn(move || relay(from, to));
                }
            }
        });
        Self(address)
    }
}

pub fn run() {
    [1, 250].into_iter().for_each(turns);
    [1, 250].into_iter().for_each(answers);
    settlement();
    ["KILL", "TERM"].into_iter().for_each(takeover);
    million_players();
}

fn turns(rooms: usize) {
    for _ in 0..ROUNDS {
        let alone = Server::start(UNLIMITED);
        let (on_sqlite, _) = cost_of_a_turn(&alone, &dialer(&alone), &plan(rooms));
        let database = Database::new();
        let server = database.server("a");
        let processes =
            database.numbers("SELECT pid FROM pg_stat_activity WHERE pid <> pg_backend_pid()");
        let spent = || {
            processes.iter().map(|&id| cpu_micros(id)).filter(|cpu| cpu.is_finite()).sum::<f64>()
        };
        let (before, (cpu, report)) =
            (spent(), cost_of_a_turn(&server, &dialer(&server), &plan(rooms)));
        database.wait_until_none("queue");
        let postgres = (spent() - before) / report.turns as f64;
        row(
            format_args!("{rooms} rooms: CPU a turn, µs"),
            format_args!(
                "{cpu:.1}, on SQLite {on_sqlite:.1}, ratio {:.2}; PostgreSQL {postgres:.1}",
                cpu / on_sqlite
            ),
        );
    }
}

fn answers(rooms: usize) {
    let median = |server: Server| {
        let plan = Plan { rate: Some(10.0 * rooms as f64), ..plan(rooms) };
        cost_of_a_turn(&server, &dialer(&server), &plan).1.latency_us.p50
    };
    let [sqlite, near, far] = [
        median(Server::start(UNLIMITED)),
        median(Database::new().server("a")),
        median(Database::new().further_away().server("a")),
    ];
    row(
        format_args!("{rooms} rooms, each at 10 turns a second: median answer, µs"),
        format_args!("SQLite {sqlite:.0}, PostgreSQL {near:.0}, with 1 ms more {far:.0}"),
    );
}

fn settlement() {
    for (distance, is_far) in [("", false), (", with 1 ms more", true)] {
        let database = Database::new();
        let server =
            if is_far { database.further_away().server("a") } else { database.server("a") };
        let mut psql = Command::new("psql");
        let mut holder =
            psql.arg(database.url()).stdin(Stdio::piped()).stdout(Stdio::null()).spawn().unwrap();
        holder.stdin.as_mut().unwrap().write_all(HOLD_SETTLEMENT).unwrap();
        let plan = Plan { rate: Some(20_000.0), duration: Duration::from_secs(5), ..plan(250) };
        cost_of_a_turn(&server, &dialer(&server), &plan);
        let (took, ()) = timed(|| {
            holder.wait().unwrap();
            database.wait_until_none("queue");
        });
        let games = database.numbers("SELECT count(*) FROM games")[0];
        row(
            format_args!("games of four settled a second{distance}"),
            format_args!("{:.0} ({games} in {took:.1?})", f64::from(games) / took.as_secs_f64()),
        );
    }
}

fn takeover(name: &str) {
    let database = Database::new();
    let first = database.server("a");
    let commands = format!("create#size=100\0open{}", "\0dice".repeat(7));
    for batch in 0..20 {
        let seat = |number| {
            let mut wire = Wire::connect(first.address);
            wire.introduce(&format!("p{}", batch * 500 + number));
            wire.send(&commands);
            wire
        };
        (0..500).map(seat).collect::<Vec<_>>().iter_mut().for_each(|wire| drop(wire.ask("rules")));
    }
    let _second = database.server("b");
    let (took, ()) = timed(|| {
        signal(first.child.id(), name);
        database.wait_until_none("servers WHERE name = 'a'");
        database.wait_until_none("parcels");
    });
    row(
        format_args!("10,000 running games are elsewhere after SIG{name}"),
        format_args!("{took:.1?}"),
    );
}

fn million_players() {
    let (data, database) = (tempfile::tempdir().unwrap(), Database::new());
    let (store, recovered) = Store::open(data.path(), &|_| {}).unwrap();
    let mut hub = MemoryHub::new(recovered, Some(store));
    for table in 0..250_000 {
        let players = hub.seat_four(table * 4, "");
        hub.play_game(&players, |_| {});
        players.into_iter().for_each(|id| hub.send(id, b"quit\0"));
    }
    hub.pass();
    hub.io.store.unwrap().close().unwrap();
    let mut import = lootrace(&format!("import --database {} --data", database.url()));
    let (took, output) = timed(|| import.arg(data.path()).output().unwrap());
    assert!(output.status.success(), "{output:?}");
    row("a million players: import", format_args!("{took:.1?}"));
    let server = database.server("a");
    let mut wires: Vec<_> = (0..100)
        .map(|number| Wire::named(server.address, &format!("p{}", number * 9973)))
        .collect();
    for query in ["standings", "rank"] {
        row(
            format_args!("  {query}"),
            spread(wires.len(), |index| assert!(wires[index].ask(query)[0].contains("#p"))),
        );
    }
}
