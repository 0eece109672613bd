//! Kills, shutdowns, full disks and damaged files.

use std::collections::HashMap;
use std::fs;
use std::net::{SocketAddr, TcpStream};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::SeqCst;
use std::thread;

use lootrace::game::{Bag, GameId, Randomness};
use lootrace::protocol::transcript;
use lootrace::store::{StoreReader, database_in};
use rand::RngExt;
use tempfile::tempdir;

use crate::support::*;

/// Plays and claims until the connection ends. Returns each game as it was heard.
fn play_until_killed(
    address: SocketAddr,
    name: &str,
    frames_heard: &AtomicUsize,
) -> Vec<Vec<String>> {
    let Ok(stream) = TcpStream::connect(address) else { return Vec::new() };
    let (mut wire, mut games) = (Wire::over(stream), Vec::<Vec<String>>::new());
    wire.introduce(name);
    wire.send("join");
    while let Some(frame) = wire.frame() {
        frames_heard.fetch_add(1, SeqCst);
        match field(&frame, 0).as_str() {
            "turn" if field(&frame, 1) == name => wire.send("dice"),
            "drop" => wire.send(&format!("claim#{}", field(&frame, 1))),
            "over" | "joined" if !games.is_empty() || field(&frame, 1) != name => wire.send("open"),
            "start" => games.push(Vec::new()),
            _ => {}
        }
        games
            .last_mut()
            .filter(|_| is_game_event(&frame))
            .into_iter()
            .for_each(|game| game.push(frame.clone()));
    }
    games
}

/// Lets every running game be abandoned, and checks that all that was heard is stored.
fn assert_all_kept(data: &Path, heard: &[Vec<String>]) -> Server {
    let server = Server::start_in(data, "--abandon-seconds 1");
    let reader = StoreReader::open(data).unwrap();
    for frames in heard {
        let id = GameId(field(&frames[0], 1).parse().unwrap());
        let stored = transcript::write(&eventually("the game to end", || reader.game(id).unwrap()));
        let stored = str::from_utf8(&stored).unwrap();
        assert!(stored.starts_with(&frames.join("\n")), "heard {frames:#?}\nstored {stored}");
        // Among all else, this refuses a second owner of a drop.
        transcript::verify(stored).unwrap();
    }
    server
}

#[test]
fn kills_at_random_moments_lose_nothing_and_settle_once() {
    let (data, mut rng, mut heard) = (tempdir().unwrap(), Randomness::seeded(9).rng, Vec::new());
    let names: Vec<_> = (0..12).map(|number| format!("p{number}")).collect();
    for _ in 0..25 {
        let server =
            Server::start_in(data.path(), "--seats 3 --size 15 --command-rate 0 --bot-beat-ms 20");
        let (address, frames_heard, kill_after) =
            (server.address, &AtomicUsize::new(0), rng.random_range(20..4000));
        thread::scope(|scope| {
            let players: Vec<_> = names
                .iter()
                .map(|name| scope.spawn(move || play_until_killed(address, name, frames_heard)))
                .collect();
            eventually("some play", || (frames_heard.load(SeqCst) > kill_after).then_some(()));
            drop(server);
            heard.extend(players.into_iter().flat_map(|player| player.join().unwrap()));
        });
    }
    let server = assert_all_kept(data.path(), &heard);

    let (reader, mut won) =
        (StoreReader::open(data.path()).unwrap(), HashMap::<String, (u32, u32, u32, Bag)>::new());
    let last: u64 = heard.iter().map(|frames| field(&frames[0], 1).parse().unwrap()).max().unwrap();
    for game in (1..last + 100)
        .filter_map(|id| reader.game(GameId(id)).unwrap())
        // One that was abandoned is void.
        .filter(|game| game.setup().ranked && game.winner().is_some())
    {
        for seat in game.setup().seats() {
            let (gold, wins, games, bag) =
                won.entry(game.setup().name(seat).to_string()).or_default();
            (*gold, *wins, *games) = (
                *gold + game.score(seat).gold,
                *wins + u32::from(game.winner() == Some(seat)),
                *games + 1,
            );
            game.player(seat).bag.stacks().for_each(|(item, quantity)| bag.add(item, quantity));
        }
    }
    assert!(won.len() > 6, "few ranked games were played");
    for (name, (gold, wins, games, bag)) in won {
        let stash = stash_frames(gold, wins, games, &bag);
        // The room that they were in comes first.
        let told = Wire::named(server.address, &name).ask("stash");
        assert!(told.ends_with(&stash), "{told:?} is not {stash:?}");
    }
}

#[test]
fn failed_commit_stops_the_server_with_the_cause_and_tells_nothing_uncommitted() {
    let data = tempdir().unwrap();
    let mut server =
        Server::start_after("ulimit -f 600", data.path(), "--command-rate 0 --seats 2");
    let frames_heard = &AtomicUsize::new(0);
    let heard = thread::scope(|scope| {
        let address = server.address;
        ["ann", "bob"]
            .map(|name| scope.spawn(move || play_until_killed(address, name, frames_heard)))
            .map(|player| player.join().unwrap())
    });
    assert_eq!(server.exit_status().code(), Some(1));
    assert!(
        server.log().contains("a commit failed") && server.log().contains("disk"),
        "{}",
        server.log()
    );
    assert!(!heard[0].is_empty());
    assert_all_kept(data.path(), &heard.concat());
}

#[test]
fn sigterm_and_ctrl_c_tell_the_clients_and_keep_the_game() {
    let data = tempdir().unwrap();
    let mut server = Server::start_in(data.path(), "");
    let (_, [mut ann]) = Wire::room(server.address, "", ["ann"]);
    let moved = ann.ask("open\0dice").remove(2);
    for name in ["TERM", "INT"] {
        signal(server.child.id(), name);
        assert_eq!(field(&ann.rest().pop().unwrap(), 1), "shutdown");
        assert!(server.exit_status().success());
        server = Server::start_in(data.path(), "");
        ann = Wire::named(server.address, "ann");
        assert_eq!(ann.until("moved"), moved);
    }
}

#[test]
fn second_server_on_a_folder_is_refused() {
    let server = Server::start("");
    let (code, _, error) = run(&mut server.command("serve --listen 127.0.0.1:0"), b"");
    assert!(
        code == 1 && error.contains("another lootrace server") && error.contains("--data"),
        "{error}"
    );
}

#[test]
fn damaged_newer_or_foreign_database_is_refused_and_left_untouched() {
    let sound = include_bytes!("../fixtures/format1.db");
    let changed =
        |at: usize, bytes: &[u8]| [&sound[..at], bytes, &sound[at + bytes.len()..]].concat();
    let in_journal = sound.windows(3).position(|bytes| bytes == b"ann").unwrap();
    let cases = [
        (changed(in_journal, b"eve"), "damaged"),
        (changed(0, b"not a database"), "damaged"),
        (sound[..sound.len() / 2].to_vec(), "damaged"),
        (changed(60, &[0, 0, 0, 99]), "newer version"),
        (changed(68, b"ELSE"), "not a lootrace database"),
    ];
    for (bytes, complaint) in cases {
        let data = tempdir().unwrap();
        fs::write(database_in(data.path()), &bytes).unwrap();
        let (code, _, error) =
            run(lootrace("serve --listen 127.0.0.1:0 --data").arg(data.path()), b"");
        assert!(code == 1 && error.contains(complaint), "{error}");
        assert!(fs::read(database_in(data.path())).unwrap() == bytes);
    }
}

#[test]
fn damage_met_later_is_named_and_the_server_carries_on() {
    let server = Server::start("--command-rate 0");
    let (_, mut wires) = Wire::room(server.address, "", ["ann"]);
    Wire::play_out(&mut wires);
    rusqlite::Connection::open(database_in(&server.data))
        .unwrap()
        .execute("UPDATE games SET events = zeroblob(9)", [])
        .unwrap();
    assert!(wires[0].ask("leave\0replay#1")[1].contains("damaged"));
    assert_eq!(wires[0].ask("games").len(), 2);
    let (code, _, error) = run(&mut server.command("export 1"), b"");
    assert!(code == 1 && error.contains("damaged (game 1"), "{error}");
}

#[test]
fn folder_is_private_and_holds_no_key() {
    let data = tempdir().unwrap();
    fs::set_permissions(data.path(), fs::Permissions::from_mode(0o755)).unwrap();
    let server = Server::start_after("export RUST_LOG=trace", data.path(), "--command-rate 0");
    // The key is made of the first 16 bytes of a name, so that player plays under another.
    let name = "a-long-name-here";
    let (code, [bob]) = Wire::room(server.address, "", ["bob"]);
    let mut ann = Wire::connect(server.address);
    ann.ask(&format!("hello#1\0name#ann#{}\0join#{code}", key_of(name)));
    Wire::play_out(&mut [bob, ann]);
    let is_private = |path: &Path| path.metadata().unwrap().permissions().mode() & 0o077 == 0;
    assert!(is_private(data.path()));
    for file in fs::read_dir(data.path()).unwrap().map(|entry| entry.unwrap().path()) {
        let is_socket = file.ends_with("lootrace.sock");
        let (bytes, digits) =
            (if is_socket { Vec::new() } else { fs::read(&file).unwrap() }, key_of(name));
        let holds = |secret: &[u8]| bytes.windows(secret.len()).any(|window| window == secret);
        assert!(is_private(&file) && !holds(digits.as_bytes()), "{file:?}");
        assert!(!holds(&hex::decode(digits).unwrap()), "{file:?}");
    }
    assert!(server.log().contains("name#ann#(masked)") && !server.log().contains(&key_of(name)));
}
