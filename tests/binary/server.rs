//! Playing over real sockets.

use std::io::{Read, Write};
use std::net::{Shutdown, TcpStream};
use std::process::Command;
use std::sync::Barrier;
use std::thread;

use crate::CHESTS;
use crate::support::*;

#[test]
fn eight_clients_claim_one_drop_at_once_and_one_gets_it() {
    let server = Server::start(&format!("--board {CHESTS} --capacity 100"));
    let (_, mut wires) = Wire::room(server.address, "", ["a", "b", "c", "d", "e", "f", "g", "h"]);
    wires[0].send("open\0dice");
    let ready = Barrier::new(wires.len());
    let answers = thread::scope(|scope| {
        let racers = wires.each_mut().map(|wire| {
            scope.spawn(|| {
                wire.until("turn#b");
                ready.wait();
                wire.ask("claim#1")
            })
        });
        racers.map(|racer| racer.join().unwrap())
    });
    let winner = field(&answers[0][0], 2);
    let lost = [
        format!("claimed#1#{winner}"),
        format!("rejected#1#already_claimed#{winner}"),
        "bag#0#100#".into(),
    ];
    let (losers, winners): (Vec<_>, Vec<_>) = answers.iter().partition(|answer| **answer == lost);
    assert_eq!((losers.len(), winners[0].len(), &winners[0][0]), (7, 2, &lost[0]));
}

#[test]
fn classic_clients_that_read_64_bytes_at_a_time_finish_a_game() {
    // Whether the gap keeps two frames out of one read depends on the machine, so the gap is
    // tested in virtual time. Here a read is made to end with its first frame.
    let server =
        Server::start("--board .C.J..S... --turn-seconds 0 --open-seconds 1 --classic-gap-ms 1");
    let original_client = |name: &str| {
        let mut socket = TcpStream::connect(server.address).unwrap();
        socket.set_read_timeout(Some(PATIENCE)).unwrap();
        write!(socket, "name#{name}\0").unwrap();
        let (mut buffer, mut kept) = ([0; 64], Vec::new());
        while let length @ 1.. = socket.peek(&mut buffer).unwrap() {
            let end =
                buffer[..length].iter().position(|&byte| byte == 0).expect("a frame fits one read");
            socket.read_exact(&mut buffer[..=end]).unwrap();
            let first = String::from_utf8_lossy(&buffer[..end]).into_owned();
            if first == "Your Turn" {
                socket.write_all(format!("{name}#{}\0", 3 + name.len() % 3).as_bytes()).unwrap();
            }
            kept.push(first);
        }
        kept
    };
    let heard = thread::scope(|scope| {
        ["ann", "bobby"]
            .map(|name| scope.spawn(move || original_client(name)))
            .map(|client| client.join().unwrap())
    });
    let mut endings = heard.map(|frames| field(frames.last().unwrap(), 0));
    endings.sort();
    assert_eq!(endings, ["lose", "win"]);
}

#[test]
fn what_broke_the_original_server_is_refused_and_the_others_carry_on() {
    let server = Server::start("--board .......... --classic-gap-ms 0");
    let classic = |name: &str| {
        let mut wire = Wire::connect(server.address);
        wire.send(&format!("name#{name}"));
        wire
    };
    let mut ann = classic("ann");
    ann.until("host");
    let mut korean = classic("김민수");
    ann.until("김민수 is just logged in");
    assert_eq!(classic("").rest(), ["* A name has 1 to 16 characters.", "quit"]);
    assert_eq!(classic("ANN").frame().unwrap(), "host", "a duplicate gets the next table");

    korean.send("open#null");
    korean.until("* Only the host");
    ann.send("open#null");
    korean.until("Game Start");
    korean.send("ann#3");
    assert!(korean.frame().unwrap().starts_with("* It is not your turn"));
    ann.until("Your Turn");
    ann.send("ann#100");
    assert!(ann.frame().unwrap().starts_with("* A die shows 1 to 6"));
    ann.send("김민수#2");
    assert_eq!([ann.frame(), korean.frame()].map(Option::unwrap), ["go#2#2", "ann#go#2#2"]);
    drop(korean);
    assert_eq!([ann.frame(), ann.frame()].map(Option::unwrap), ["김민수 is leaved", "Your Turn"]);
}

#[test]
fn frames_split_anywhere_mean_the_same() {
    let server = Server::start("--command-rate 0");
    let script = format!("hello#1\0name#한글#{}\0ping\0quit\0", key_of("x"));
    for split in 1..script.len() {
        let mut wire = Wire::connect(server.address);
        wire.0.get_mut().write_all(&script.as_bytes()[..split]).unwrap();
        // Another client's answer shows that the server has had a pass since.
        Wire::connect(server.address).ask("hello#1");
        wire.0.get_mut().write_all(&script.as_bytes()[split..]).unwrap();
        assert_eq!(wire.rest()[1..], [format!("welcome#한글#{}", key_of("x")), "pong".into()]);
    }
}

#[test]
fn disconnect_at_any_moment_lets_the_others_finish() {
    let server = Server::start(&format!(
        "--board {CHESTS} --bot-beat-ms 0 --command-rate 0 --turn-seconds 0"
    ));
    let script = "say#hello\0claim#1\0dice\0claim#2\0leave\0";
    for cut in 0..=script.len() {
        let (name, flaky_name) = (format!("ann{cut}"), format!("flaky{cut}"));
        let (_, [mut ann, mut flaky]) = Wire::room(server.address, "", [&name, &flaky_name]);
        ann.send("open\0dice");
        flaky.until("turn#flaky");
        flaky.0.get_mut().write_all(&script.as_bytes()[..cut]).unwrap();
        drop(flaky);
        // With no turn clock, the game only ends if the server notices who has gone.
        let mut heard = Vec::new();
        while let Some(frame) = ann.frame().filter(|frame| !frame.starts_with("over#")) {
            if frame.starts_with("turn#ann") {
                ann.send("dice");
            }
            heard.push(frame);
        }
        let gone = [format!("away#{flaky_name}"), format!("resigned#{flaky_name}")];
        assert!(gone.iter().any(|frame| heard.contains(frame)), "cut at {cut}: {heard:?}");
    }
}

#[test]
fn burst_and_half_close_lose_nothing() {
    let server = Server::start("--command-rate 0");
    let mut wire = Wire::named(server.address, "ann");
    let mut writer = wire.0.get_ref().try_clone().unwrap();
    thread::spawn(move || {
        writer.write_all(format!("{}stash\0", "ping\0".repeat(200_000)).as_bytes()).unwrap();
        writer.shutdown(Shutdown::Write).unwrap();
    });
    let answers = wire.rest();
    assert_eq!((answers.len(), answers.last().unwrap().as_str()), (200_002, "end#stash"));
}

#[test]
fn last_frame_survives_unread_input() {
    let server = Server::start("");
    let mut wire = Wire::connect(server.address);
    wire.send(&"x".repeat(30_000));
    assert_eq!(field(&wire.rest()[0], 1), "too_long");
}

#[test]
fn client_in_the_protocol_manual_plays_a_game() {
    let manual = include_str!("../../docs/protocol.md");
    let program = manual.split("```python\n").nth(1).unwrap().split("```").next().unwrap();
    let server = Server::start("--bot-beat-ms 0 --command-rate 0");
    assert!(Command::new("python3").arg("--version").output().is_ok(), "this test needs python3");
    let (code, output, errors) = run(
        Command::new("python3").args(["-", &server.address.port().to_string()]),
        program.as_bytes(),
    );
    assert!(code == 0 && output.contains("winner:"), "{output}{errors}");
}
