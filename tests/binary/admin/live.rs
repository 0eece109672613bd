//! `who`, `say` and `close`, and the socket that they go through.

use std::io::{BufRead, BufReader, Write};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::net::UnixStream;

use lootrace::store::database_in;
use serde_json::json;
use tempfile::tempdir;

use super::club::*;
use crate::support::*;

fn classic(club: &Club, name: &str) -> Wire {
    let mut wire = Wire::connect(club.address());
    wire.send(&format!("name#{name}"));
    wire.frame().unwrap();
    wire
}

#[test]
fn who_lists_everyone_with_the_tag_that_the_standings_then_show() {
    let club = Club::start("");
    let (code, mut wires) = Wire::room(club.address(), "", ["=ann", "김민수"]);
    let _others = (Wire::named(club.address(), "idle"), classic(&club, "old"));
    let _nameless = Wire::connect(club.address());
    let who = club.rows("admin who");
    let row = |name: &str| who.iter().find(|row| row["name"] == name).unwrap();
    Wire::play_out(&mut wires);
    for name in ["=ann", "김민수"] {
        let tag = club.tag(name);
        assert_eq!(
            *row(name),
            json!({"name": name, "tag": tag, "address": "127.0.0.1", "room": code})
        );
    }
    assert_eq!((who.len(), &row("idle")["room"], &row("old")["tag"]), (4, &json!(""), &json!("")));
    assert!(club.output("admin who --format csv").contains("\n'=ann,"));
    assert_eq!(club.output("admin who").lines().count(), 5);
}

#[test]
fn say_reaches_every_dialect_in_a_form_that_chat_cannot_take() {
    let club = Club::start("--open-seconds 0");
    let (mut old, mut idle) = (classic(&club, "old"), Wire::named(club.address(), "idle"));
    let [mut ann, mut fake] = ["ann", "notice"].map(|name| Wire::named(club.address(), name));
    ann.ask("join");
    fake.ask("join");
    let stars = "** ".repeat(60);
    fake.ask(&format!("say#notice#back in 5\0say#x\nnotice#y\0say#x\r** y\0say#{stars}"));
    succeed(club.server.command("admin say").args([" Back\n in", "5,", "table #2\x07"]));

    for wire in [&mut ann, &mut idle] {
        let mut notices = wire.ask("");
        notices.retain(|frame| frame.split(['\r', '\n']).any(|line| line.starts_with("notice")));
        assert_eq!(notices, ["notice#Back in 5, table #2"]);
    }
    let chat =
        std::iter::from_fn(|| old.frame()).take_while(|frame| frame != "** Back in 5, table ＃2");
    let chat: Vec<_> = chat.collect();
    assert!(chat.concat().contains("** **") && !has(&chat, "**"), "{chat:?}");
    for text in [" ", "\x07 \x07", &"x".repeat(501)] {
        let (code, _, error) = run(club.server.command("admin say").arg(text), b"");
        assert!(code == 1 && error.contains("1 to 500"), "{text:?}: {error}");
    }
}

#[test]
fn close_ends_a_game_with_no_winner_for_good() {
    let mut club = Club::start("");
    let (code, [mut ann, bob]) = club.begin(["ann", "bob"]);
    let mut watcher = Wire::named(club.address(), "cho");
    watcher.ask(&format!("watch#{code}"));
    drop(bob);
    succeed(club.server.command("admin close").arg(format!(" {} ", code.to_lowercase())));
    for wire in [&mut ann, &mut watcher] {
        let heard = wire.ask("rules");
        let expected = ["notice#", "over##", "left#", "error#no_room"];
        assert!(expected.iter().all(|frame| has(&heard, frame)), "{heard:?}");
    }
    assert!(club.refusal(&format!("close {code}")).contains("no room has the code"));
    assert!(club.refusal("close 12").contains("six letters"));

    let waiting = field(&ann.ask("create")[0], 1);
    club.output(&format!("admin close {waiting}"));
    assert!(has(&ann.ask(""), "left#ann"));
    club.restart();
    assert_eq!(club.log_in("bob", &key_of("bob")).1.len(), 1, "bob still has a seat");
    let won: Vec<_> = club.rows("games").iter().map(|row| row["won"].clone()).collect();
    assert_eq!(won, [false, false]);
    club.assert_sound();
}

#[test]
fn close_sends_classic_clients_off() {
    let club = Club::start("");
    let mut old = classic(&club, "old");
    club.output(&format!("admin close {}", club.column("admin who", "room")[0]));
    let heard = old.rest();
    assert!(has(&heard, "** The operator has closed") && has(&heard, "quit"), "{heard:?}");
}

#[test]
fn who_say_and_close_need_a_server() {
    let mut club = Club::start("");
    for state in [State::Stopped, State::Killed] {
        club.during(state, |club| {
            for command in ["who", "say hello", "close ABCDEF"] {
                assert!(club.refusal(command).contains("no server is running"));
            }
        });
    }
}

#[test]
fn socket_is_the_owners_alone_and_goes_with_the_server() {
    let mut club = Club::start("");
    let socket = club.data().join("lootrace.sock");
    assert_eq!(socket.metadata().unwrap().permissions().mode() & 0o077, 0);
    club.stop();
    assert!(!socket.exists());
}

#[cfg(target_os = "linux")]
#[test]
fn folder_may_be_deeper_than_a_sockets_path_can_be() {
    let top = tempdir().unwrap();
    let server = Server::start_in(&top.path().join("deep folder ".repeat(20)), "");
    let _ann = Wire::named(server.address, "ann");
    assert!(succeed(&mut server.command("admin who")).contains("ann"));
}

#[test]
fn request_that_comes_while_the_database_is_locked_is_answered_after() {
    let club = Club::start("");
    let (_, [mut ann]) = Wire::room(club.address(), "", ["ann"]);
    let other_program = rusqlite::Connection::open(database_in(club.data())).unwrap();
    other_program.execute_batch("BEGIN IMMEDIATE").unwrap();
    ann.send("open");
    eventually("the wait", || club.server.log().contains("games are waiting").then_some(()));
    let mut socket = UnixStream::connect(club.data().join("lootrace.sock")).unwrap();
    socket.set_read_timeout(Some(PATIENCE / 4)).unwrap();
    socket.write_all(b"\"Who\"\n").unwrap();
    // Only so that the request is likely to arrive first.
    std::thread::sleep(std::time::Duration::from_millis(200));
    drop(other_program);
    assert!(BufReader::new(socket).lines().next().unwrap().unwrap().contains("ann"));
}
