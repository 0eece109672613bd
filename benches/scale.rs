//! Everything but the plain turn, through sockets and a terminal, at one size and at ten times it.

use std::io::{BufRead, Read, Write};
use std::process::Stdio;
use std::thread::sleep;
use std::time::Duration;

use lootrace::client::Dialer;
use lootrace::load::Plan;

use crate::measure::*;
use crate::support::{Server, Terminal, Wire, certificate, field};

pub fn run() {
    [2000, 20_000].into_iter().for_each(among_rooms);
    [1000, 10_000].into_iter().for_each(crowd_and_restart);
    [199, 1990].into_iter().for_each(catch_up);
    [100, 1000].into_iter().for_each(bots_and_classic_clients);
    loads();
    [1, 250].into_iter().for_each(write_ahead_log);
    terminal();
}

fn seated(server: &Server, number: usize, commands: &str) -> Wire {
    let mut wire = Wire::named(server.address, &format!("p{number}"));
    wire.ask(commands);
    wire
}

fn among_rooms(rooms: usize) {
    let server = Server::start(&format!("{UNLIMITED} --max-rooms 30000 --turn-seconds 0"));
    // Half are playing with nobody there. The rest wait in quick match, each for a second "twin".
    (0..rooms / 2).for_each(|number| drop(seated(&server, number, "create#public=yes\0open")));
    let twin = |_| {
        let mut wire = Wire::connect(server.address);
        wire.ask("hello#1\0name#twin\0join");
        wire
    };
    let mut twins: Vec<_> = (0..rooms / 2).map(twin).collect();
    let connect = spread(500, |number| drop(seated(&server, rooms + number, "join\0leave")));
    row(format_args!("connect, name and quick match among {rooms} rooms"), connect);
    row("  quick match that no room can take", spread(500, |_| drop(twins[0].ask("leave\0join"))));
    row("  rooms", spread(500, |_| assert_eq!(twins[0].ask("rooms").len(), 51)));
}

fn crowd_and_restart(games: usize) {
    let (data, flags) =
        (tempfile::tempdir().unwrap(), format!("{UNLIMITED} --turn-seconds 0 --size 100"));
    let server = Server::start_in(data.path(), &flags);
    let (process, commands) = (server.child.id(), format!("create\0open{}", "\0dice".repeat(7)));
    let empty = memory_mib(process, "VmRSS");
    let mut crowd: Vec<_> = (0..games).map(|number| seated(&server, number, &commands)).collect();
    // The last moves are first copied into the database file.
    sleep(Duration::from_secs(5));
    let before = cpu_micros(process);
    sleep(Duration::from_secs(2));
    row(
        format_args!("{games} idle players in running games: CPU in 2 s"),
        format_args!("{:.0} µs", cpu_micros(process) - before),
    );
    drop(server);
    crowd.clear();

    let (took, server) = timed(|| Server::start_in(data.path(), &flags));
    row("  restart after a kill", format_args!("{took:.1?}"));
    let (took, ()) = timed(|| {
        crowd.extend((0..games).map(|_| Wire::connect(server.address)));
        crowd
            .iter_mut()
            .enumerate()
            .for_each(|(number, wire)| wire.introduce(&format!("p{number}")));
        crowd.iter_mut().for_each(|wire| drop(wire.until("end#room")));
    });
    row("  all reconnect at once and are caught up", format_args!("{took:.1?}"));
    let full = memory_mib(server.child.id(), "VmRSS");
    crowd.drain(..).for_each(|mut wire| drop(wire.ask("quit")));
    sleep(Duration::from_secs(3));
    let after = memory_mib(server.child.id(), "VmRSS");
    row(
        "  memory: empty, with them, after they quit",
        format_args!("{empty:.1}, {full:.1}, {after:.1} MiB"),
    );
}

/// The code of a room whose game has had `turns` turns, and its players. They are classic clients
/// that all roll ones, so each catches the one before, for ever.
pub fn long_game(server: &Server, turns: usize) -> (String, [Wire; 8]) {
    let say = |wire: &mut Wire, line: &str| wire.0.get_mut().write_all(line.as_bytes()).unwrap();
    let hear = |wire: &mut Wire, line: &str| {
        assert!(wire.0.by_ref().lines().any(|heard| heard.unwrap() == line))
    };
    let mut players = [0, 1, 2, 3, 4, 5, 6, 7].map(|number| {
        let mut wire = Wire::connect(server.address);
        say(&mut wire, &format!("name#old{number}\nclaim#0\n"));
        hear(&mut wire, "* not found: no such drop");
        wire
    });
    say(&mut players[0], "open\n");
    for turn in 0..turns {
        hear(&mut players[turn % 8], "Your Turn");
        say(&mut players[turn % 8], "dice#1\n");
    }
    hear(&mut players[turns % 8], "Your Turn");
    (field(&Wire::named(server.address, "finder").ask("rooms")[0], 1), players)
}

fn catch_up(turns: usize) {
    let server = Server::start(&format!("{UNLIMITED} --board ....C....."));
    let (code, _players) = long_game(&server, turns);
    let (mut watcher, commands) =
        (Wire::named(server.address, "eye"), format!("watch#{code}\0leave"));
    row(
        format_args!("catch-up of {turns} turns"),
        spread(200, |_| assert!(watcher.ask(&commands).len() > turns)),
    );
}

fn bots_and_classic_clients(rooms: usize) {
    let server = Server::start(&format!(
        "{UNLIMITED} --bot-beat-ms 0 --size 100 --classic-gap-ms 0 --seats 8"
    ));
    let per_turn = |what: &str, play: &mut dyn FnMut() -> usize| {
        let before = cpu_micros(server.child.id());
        let turns = play();
        let cpu = (cpu_micros(server.child.id()) - before) / turns as f64;
        row(format_args!("{rooms} rooms of {what}"), format_args!("{cpu:.1} µs CPU a turn"));
    };
    let commands = format!("create{}\0open", "\0bot".repeat(7));
    let mut people: Vec<_> = (0..rooms).map(|number| seated(&server, number, &commands)).collect();
    per_turn("a person and seven bots", &mut || {
        for _ in 0..8 {
            people.iter_mut().for_each(|wire| wire.send("dice"));
            people.iter_mut().for_each(|wire| drop(wire.until("turn#p")));
        }
        rooms * 8 * 8
    });
    let commands = format!("create#mode=tactics{}\0open", "\0bot#hard".repeat(7));
    let mut people: Vec<_> =
        (rooms..2 * rooms).map(|number| seated(&server, number, &commands)).collect();
    row(
        format_args!("moves, among {rooms} rooms"),
        spread(rooms, |number| assert!(people[number].ask("moves").len() > 1)),
    );
    per_turn("a person and seven hard bots", &mut || {
        let mut moves = 0;
        for _ in 0..5 {
            people.iter_mut().for_each(|wire| wire.send("dice"));
            for wire in &mut people {
                let round = std::iter::from_fn(|| wire.frame()).take_while(|frame| {
                    !frame.starts_with("turn#p") && !frame.starts_with("error")
                });
                moves += round
                    .take_while(|frame| !frame.starts_with("over"))
                    .filter(|frame| frame.starts_with("moved"))
                    .count();
            }
        }
        moves
    });
    let classic = |_| {
        let mut wire = Wire::connect(server.address);
        wire.send("name#old\0open");
        wire.until("Your Turn");
        wire
    };
    let mut classics: Vec<_> = (0..rooms).map(classic).collect();
    per_turn("one classic client", &mut || {
        for _ in 0..40 {
            classics.iter_mut().for_each(|wire| wire.send("old#1"));
            classics.iter_mut().for_each(|wire| drop(wire.until("Your Turn")));
        }
        rooms * 40
    });
}

fn loads() {
    let home = tempfile::tempdir().unwrap();
    let (authority, tls) = certificate(home.path());
    let load = |what: &str, flags: &str, plan: Plan| {
        let mut server = Server::start(&format!("{UNLIMITED} {flags}"));
        let secure = (flags == tls).then(|| format!("tls://{}", server.announced("TLS at tls://")));
        let dialer = secure.map_or(dialer(&server), |address| {
            Dialer::new(address.parse().unwrap(), Some(&authority)).unwrap()
        });
        let (cpu, _) = cost_of_a_turn(&server, &dialer, &plan);
        let each = cpu / (usize::from(plan.players) + plan.watchers) as f64;
        row(
            format_args!("{} rooms of {what}", plan.rooms),
            format_args!("{cpu:.1} µs CPU a turn, {each:.1} a listener"),
        );
    };
    for rooms in [100, 1000] {
        load("four", "", plan(rooms));
        load("four who all race for every drop", "", Plan { claim_percent: 100, ..plan(rooms) });
        load("eight on 100 squares", "--size 100", Plan { players: 8, ..plan(rooms) });
        load("four over TLS", &tls, plan(rooms));
    }
    [25, 256].into_iter().for_each(|watchers| {
        load(&format!("four with {watchers} watchers"), "", Plan { watchers, ..plan(4) })
    });
}

fn write_ahead_log(rooms: usize) {
    let data = tempfile::tempdir().unwrap();
    let server =
        Server::start_after("export RUST_LOG=lootrace::store=debug", data.path(), UNLIMITED);
    cost_of_a_turn(&server, &dialer(&server), &plan(rooms));
    let mut never_read = server.command("games").stdout(Stdio::piped()).spawn().unwrap();
    let (_, report) = cost_of_a_turn(
        &server,
        &dialer(&server),
        &Plan { duration: Duration::from_secs(20), ..plan(rooms) },
    );
    let log_mib = data.path().join("lootrace.db-wal").metadata().unwrap().len() >> 20;
    never_read.kill().and_then(|()| never_read.wait()).unwrap();
    let log = server.log();
    let pauses = log
        .lines()
        .filter_map(|line| line.strip_suffix(" µs")?.rsplit(' ').next()?.parse::<f64>().ok());
    let (resets, worst) =
        pauses.fold((0, 0f64), |(count, worst), pause| (count + 1, worst.max(pause / 1e3)));
    row(
        format_args!("{rooms} rooms flat out for 22 s beside a stalled `games`"),
        format_args!("log of {log_mib} MiB"),
    );
    row(
        "  resets, the longest, and the slowest answer",
        format_args!("{resets}, {worst:.1} ms, {:.1} ms", report.latency_us.max / 1e3),
    );
}

fn terminal() {
    for (columns, rows) in [(80, 24), (250, 77)] {
        let home = tempfile::tempdir().unwrap();
        let mut terminal = Terminal::open(
            home.path(),
            "--bots 7 --size 100 --bot-beat-ms 0 --command-rate 0 --turn-seconds 600",
        );
        terminal.shows("YOUR TURN");
        terminal.resize(columns, rows);
        (0..6).for_each(|_| {
            terminal.press(" ");
            sleep(Duration::from_millis(300));
        });
        let round_trip = spread(200, |number| {
            terminal.press(&format!("tline{number}.\r"));
            terminal.shows(&format!("Player: line{number}."));
        });
        row(format_args!("{columns}×{rows}, eight players: keys, server, redraw"), round_trip);
        sleep(Duration::from_secs(5));
        let process = terminal.child.process_id().unwrap();
        let before = cpu_micros(process);
        sleep(Duration::from_secs(5));
        row(
            "  waiting, with a countdown",
            format_args!("{:.3}% of a core", (cpu_micros(process) - before) / 5e4),
        );
    }
}
