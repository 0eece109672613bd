//! Each reader of the store, on 100,000 and a million finished games, with a player for every ten.

use std::io::Read;
use std::path::Path;
use std::process::{Command, Stdio};

use lootrace::store::{Store, database_in};

use crate::measure::{UNLIMITED, memory_mib, row, spread, timed};
use crate::memory_hub::MemoryHub;
use crate::support::{Server, Wire, field};

const GAMES_PER_SITTING: usize = 4;
const SITTINGS: usize = 10;

pub fn run() {
    for games in [100_000, 1_000_000] {
        let data = tempfile::tempdir().unwrap();
        fill(data.path(), games);
        row(
            format_args!("{games} games"),
            format_args!("{} MiB", database_in(data.path()).metadata().unwrap().len() >> 20),
        );
        let (took, server) = timed(|| Server::start_in(data.path(), UNLIMITED));
        row("  start-up", format_args!("{took:.1?}"));
        let players = || {
            (0..300)
                .map(|number| Wire::named(server.address, &format!("p{}", number * games / 3000)))
                .collect::<Vec<_>>()
        };
        let mut wires = players();
        for query in ["standings", "stash", "games"] {
            row(
                format_args!("  {query} over the wire"),
                spread(wires.len(), |index| assert!(wires[index].ask(query).len() > 1)),
            );
        }
        let replays: Vec<_> = wires
            .iter_mut()
            .map(|wire| format!("replay#{}", field(&wire.ask("games")[9], 1)))
            .collect();
        row(
            "  replay over the wire",
            spread(wires.len(), |index| assert!(wires[index].ask(&replays[index]).len() > 9)),
        );
        let commands = [
            "standings",
            "games",
            "games --format csv",
            "games --format json",
            "games --since 9000-01-01",
            "export 77777",
            "replay 77777",
            "backup copy.db",
        ];
        for arguments in commands {
            let (took, peak) =
                timed(|| run_to_the_end(server.command(arguments).current_dir(&data)));
            row(format_args!("  lootrace {arguments}"), format_args!("{took:.1?}, {peak:.0} MiB"));
        }
    }
}

/// Upgrades a million copies of a format-1 game, with a player for every ten.
pub fn upgrade() {
    let data = tempfile::tempdir().unwrap();
    std::fs::write(database_in(data.path()), include_bytes!("../tests/fixtures/format1.db"))
        .unwrap();
    let count = |limit| {
        format!("WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n LIMIT {limit})")
    };
    let fill = format!(
        "{} INSERT INTO games SELECT i, i + 100, ended, summary, story FROM n, games WHERE number = 1;
         {} INSERT INTO players (key_hash, name, last_game, gold, games)
            SELECT randomblob(16), 'p' || i, 1, abs(random() % 9999), 1 FROM n",
        count(1_000_000),
        count(100_000)
    );
    rusqlite::Connection::open(database_in(data.path())).unwrap().execute_batch(&fill).unwrap();
    let mib = || database_in(data.path()).metadata().unwrap().len() >> 20;
    let (before, (took, server)) = (mib(), timed(|| Server::start_in(data.path(), "")));
    let peak = memory_mib(server.child.id(), "VmHWM");
    row(
        "a million games",
        format_args!("{took:.1?}, {peak:.0} MiB of memory, file from {before} to {} MiB", mib()),
    );
}

/// Real games through the hub, with each player's spread over the whole history.
pub fn fill(data: &Path, games: usize) {
    let (store, recovered) = Store::open(data, &|_| {}).unwrap();
    let mut server = MemoryHub::new(recovered, Some(store));
    let tables = games / SITTINGS / GAMES_PER_SITTING;
    for table in (0..tables).cycle().take(tables * SITTINGS) {
        let players = server.seat_four(table * 4, "");
        (0..GAMES_PER_SITTING).for_each(|_| server.play_game(&players, |_| {}));
        players.into_iter().for_each(|id| server.send(id, b"quit\0"));
    }
    server.pass();
    assert_eq!(server.hub.counters().games, games as u64);
    // Otherwise the next start takes it for a kill, and checks the whole file.
    server.io.store.unwrap().close().unwrap();
}

/// Reads all of a command's output, and returns its peak memory while it wrote.
fn run_to_the_end(command: &mut Command) -> f64 {
    let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
    let (mut output, mut peak) = (child.stdout.take().unwrap(), 0f64);
    while std::io::copy(&mut output.by_ref().take(256 << 10), &mut std::io::sink()).unwrap() > 0 {
        peak = peak.max(memory_mib(child.id(), "VmHWM"));
    }
    assert!(child.wait().unwrap().success());
    peak
}
