//! Who a client is: its key files and its remembered names.

use std::fs;
use std::net::TcpListener;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use tempfile::tempdir;

use crate::support::*;

fn said(config: &Path, arguments: &str, input: &str) -> String {
    let mut command = lootrace(&format!("{arguments} --plain --config {}", config.display()));
    let (code, said, error) = run(&mut command, input.as_bytes());
    assert_eq!(code, 0, "{error}");
    said
}

fn key_files(config: &Path) -> Vec<PathBuf> {
    fs::read_dir(config.join("keys")).unwrap().map(|entry| entry.unwrap().path()).collect()
}

#[test]
fn saved_key_is_never_replaced_and_may_be_read_only() {
    let (listener, config) = (TcpListener::bind("127.0.0.1:0").unwrap(), tempdir().unwrap());
    let play = format!("play {} --name ann", listener.local_addr().unwrap());
    let mock = std::thread::spawn(move || {
        ["first", "second", "third"].map(|key| {
            let mut wire = Wire::over(listener.accept().unwrap().0);
            wire.send("hello#1#mock");
            let name = wire.until("name");
            wire.until("ping");
            wire.send(&format!("welcome#other#{}\0pong", key_of(key)));
            wire.until("ping");
            wire.send("pong");
            name
        })
    });
    for mode in [0o600, 0o400, 0o400] {
        said(config.path(), &play, "");
        let [file] = &key_files(config.path())[..] else { panic!("not one key") };
        assert_eq!(fs::read_to_string(file).unwrap().trim(), key_of("first"));
        fs::set_permissions(file, fs::Permissions::from_mode(mode)).unwrap();
    }
    assert_eq!(field(&mock.join().unwrap()[2], 2), key_of("first"));
}

#[test]
fn name_taken_in_a_room_keeps_the_player_and_is_remembered_for_that_server() {
    let (server, other, config) = (Server::start(""), Server::start(""), tempdir().unwrap());
    let (code, _namesake) = Wire::room(server.address, "", ["alex"]);
    let play = format!("play {}", server.address);
    let first = format!("{play} --join {code}");
    assert!(
        said(config.path(), &first, "alex\nleave\ncreate\nopen\nleave\n")
            .contains("Welcome, alex2.")
    );
    let back = said(config.path(), &play, "games\n");
    assert!(back.contains("Welcome, alex2.") && back.contains("Game 1,"), "{back}");
    assert!(said(config.path(), &format!("play {}", other.address), "").contains("Welcome, alex."));
    assert!(said(config.path(), &format!("{play} --name alex"), "games\n").contains("Game 1,"));
}

#[test]
fn host_and_later_play_at_its_address_are_one_player_unless_the_address_has_a_key() {
    let (data, config) = (tempdir().unwrap(), tempdir().unwrap());
    let host = |name: &str, listen: &str| {
        let host = format!("host --name {name} --listen {listen} --data {}", data.path().display());
        said(config.path(), &host, "open\nleave\n")
    };
    let hosted = host("ann", "127.0.0.1:0");
    let address = hosted.lines().find_map(|line| line.strip_prefix("listening on ")).unwrap();
    let serve = || Server::spawn_at(lootrace(""), address, data.path(), "");
    let games = |name| said(config.path(), &format!("play {address} --name {name}"), "games\n");
    host("bob", "127.0.0.1:0");
    let server = serve();
    assert!(games("ann").contains("Game 1,") && games("bob").contains("no game yet"));
    drop(server);
    host("bob", address);
    let _server = serve();
    assert!(games("bob").contains("no game yet"), "the key saved for the address wins");
}

fn key_shown(said: &str) -> String {
    said.lines().find_map(|line| line.split_once("It is ")).unwrap().1.into()
}

#[test]
fn new_name_keeps_the_record_and_is_remembered() {
    let (server, config) = (Server::start(""), tempdir().unwrap());
    let play = format!("play {}", server.address);
    let first =
        said(config.path(), &play, "ann\ncreate\nname Early\nopen\nleave\nNAME  Annie \nkey\n");
    assert!(
        first.contains("Leave it first") && first.contains("You play as Annie now."),
        "{first}"
    );
    let back = said(config.path(), &play, "games\nkey\n");
    assert!(back.contains("Welcome, Annie.") && back.contains("Game 1,"), "{back}");
    assert_eq!(key_shown(&first), key_shown(&back));
}

#[test]
fn entered_key_brings_its_record_and_the_earlier_key_is_kept() {
    let (server, laptop, desktop) = (Server::start(""), tempdir().unwrap(), tempdir().unwrap());
    let play = |config: &Path, name: &str, input: &str| {
        said(config, &format!("play {} --name {name}", server.address), input)
    };
    let key = key_shown(&play(laptop.path(), "ann", "create\nopen\nleave\nkey\n"));
    let entering =
        play(desktop.path(), "ann", &format!("key\nkey nonsense\nkey {}\n", key.to_uppercase()));
    assert!(entering.contains("32 characters") && entering.contains("--name ann2"), "{entering}");
    assert!(!entering.contains("typo") && !entering.contains("Game 1,"), "{entering}");
    let mistyped = play(laptop.path(), "ann", &format!("key {}\n", key_of("mistyped")));
    assert!(mistyped.contains("check it for a typo"), "{mistyped}");
    assert!(play(desktop.path(), "ann", "games\n").contains("Game 1,"));
    assert_eq!(key_shown(&play(desktop.path(), "ann2", "key\n")), key_shown(&entering));
}

#[test]
fn link_with_a_key_asks_first_and_stays_out_of_the_log() {
    let data = tempdir().unwrap();
    let server = Server::start_after("export RUST_LOG=trace", data.path(), "");
    let (laptop, desktop) = (tempdir().unwrap(), tempdir().unwrap());
    let play = format!("play {} --name 김민수", server.address);
    let shown = said(laptop.path(), &play, "key\n");
    let link =
        shown.lines().find_map(|line| line.strip_prefix("On another device, open ")).unwrap();
    let own = key_shown(&said(desktop.path(), &play, "key\n"));
    assert_eq!(key_shown(&said(desktop.path(), &format!("play {link}"), "n\n김민수\nkey\n")), own);
    let agreed = said(desktop.path(), &format!("play {link}"), "y\nkey\n");
    assert!(agreed.contains("Welcome, 김민수.") && agreed.contains("--name 김민수2"), "{agreed}");
    assert_eq!(key_shown(&agreed), key_shown(&shown));
    assert!(!server.log().contains(&key_shown(&shown)));
}
