//! What `.ci/release` has built: the Linux binary in an empty `chroot`, and the Windows one under Wine.

mod unpacked;

use std::fs;
use std::io::{Read, Write};
use std::process::{Command, Stdio};

use serde_json::Value;

use self::unpacked::Unpacked;
use crate::support::*;

/// Too long to turn up in random bytes.
const TROLL: &str = "Zebediah";

#[test]
#[ignore = "needs the archives of .ci/release"]
fn linux_binary_needs_nothing_but_itself() {
    let release = Unpacked::in_chroot();
    does_all_that_an_operator_needs(&release);

    // Looking up a name needs the system's files, and none of its libraries.
    fs::create_dir(release.folder().join("etc")).unwrap();
    fs::write(release.folder().join("etc/hosts"), "127.0.0.1 games.test\n").unwrap();
    let server = release.serve("named", "");
    let play = format!("play --plain games.test:{} --name ann", server.address.port());
    assert!(release.output(&format!("{play} --config keys"), "").contains("Welcome"));
}

#[test]
#[ignore = "needs the archives of .ci/release, and Wine"]
fn windows_binary_runs_under_wine() {
    let release = Unpacked::under_wine();
    does_all_that_an_operator_needs(&release);
    programs_play_and_are_ended(&release);
}

fn does_all_that_an_operator_needs(release: &Unpacked) {
    clients_play_in_every_way(release);
    proxy_header_may_come_in_pieces(release);
    game_survives_a_kill_and_ctrl_c(release);
    admin_and_backup_work_while_it_serves(release);
    host_plays_on_its_own_server(release);
    assert!(release.output("arena easy normal --games 20", "").contains("Who beat whom"));
}

fn clients_play_in_every_way(release: &Unpacked) {
    certificate(release.folder());
    let tls = "--tls-listen 127.0.0.1:0 --tls-cert cert.pem --tls-key key.pem";
    let mut server = release.serve("clients", &format!("{tls} --metrics 127.0.0.1:0"));
    let (plain, secure) = (server.address, server.announced("TLS at tls://"));
    let links =
        [plain.to_string(), format!("http://{plain}"), format!("https://{secure} --ca cert.pem")];
    let script = format!("create board=.JJJJJJ...\nopen\n{}", "roll\n".repeat(10));
    for (number, link) in links.iter().enumerate() {
        let play = format!("play --plain {link} --name ann{number} --config keys");
        let said = release.output(&play, &script);
        assert!(said.contains("Game over. You won!"), "{link}: {said}");
    }
    assert!(http_get(plain, "/").to_lowercase().contains("<!doctype html>"));
    let metrics = http_get(server.announced("metrics at http://"), "/metrics");
    assert!(metrics.contains("\nlootrace_disk_free_bytes "), "{metrics}");

    // More than one read takes, and then a command that comes after a short read.
    let mut wire = Wire::named(plain, "bob");
    wire.send(&["ping"; 2000].join("\0"));
    (0..2000).for_each(|_| drop(wire.until("pong")));
    assert!(wire.ask("create")[0].starts_with("room#"));
}

fn proxy_header_may_come_in_pieces(release: &Unpacked) {
    let server = release.serve("proxied", "--proxy-protocol 127.0.0.1");
    let mut wire = Wire::connect(server.address);
    wire.0.get_mut().write_all(b"PROXY TCP4 192.0.2.7 ").unwrap();
    // By the time that this is answered, the server has looked at the first piece.
    release.output("admin who --data proxied", "");
    wire.send(&format!("127.0.0.1 4000 5001\r\n{}", greeting("ann")));
    wire.until("welcome");
    assert!(release.output("admin who --data proxied", "").contains("192.0.2.7"));
}

fn game_survives_a_kill_and_ctrl_c(release: &Unpacked) {
    let events = |frames: Vec<String>| -> Vec<_> {
        frames.into_iter().filter(|frame| is_game_event(frame)).collect()
    };
    let mut server = release.serve("killed", "");
    let (_, [mut ann, mut bob]) = Wire::room(server.address, "", ["ann", "bob"]);
    let mut heard = ann.ask("open\0dice");
    bob.ask("dice");
    heard.extend(ann.ask(""));
    let heard = events(heard);
    assert!(heard.iter().any(|frame| frame.starts_with("moved#")), "{heard:?}");
    assert!(release.refusal("serve --listen 127.0.0.1:0 --data killed").contains("is using"));

    for (name, is_clean) in [("KILL", false), ("INT", true)] {
        signal(server.child.id(), name);
        assert_eq!(server.exit_status().success(), is_clean, "{}", server.log());
        assert_eq!(server.log().contains("stopping"), is_clean, "{}", server.log());
        assert!(release.refusal("admin who --data killed").contains("no server is running"));
        assert_eq!(release.folder().join("killed/lootrace.db-wal").exists(), !is_clean);
        server = release.serve("killed", "");
        assert_eq!(events(Wire::named(server.address, "ann").ask("")), heard);
    }
}

fn admin_and_backup_work_while_it_serves(release: &Unpacked) {
    let server = release.serve("club", "");
    let (_, mut players) = Wire::room(server.address, "", ["ann", TROLL]);
    Wire::play_out(&mut players);
    let who = release.output("admin who --format json --data club", "");
    let who: Vec<Value> = serde_json::from_str(&who).unwrap();
    let tag = who.iter().find(|row| row["name"] == TROLL).unwrap()["tag"].as_str().unwrap();

    release.output(&format!("admin ban {tag} --data club"), "");
    players[1].until("error#banned");
    release.output("backup copy.db --data club", "");
    assert!(release.refusal("backup copy.db --data club").contains("exists"));

    let is_stored = || {
        let files = fs::read_dir(release.folder().join("club")).unwrap();
        let mut contents = files.filter_map(|file| fs::read(file.unwrap().path()).ok());
        contents.any(|bytes| memchr::memmem::find(&bytes, TROLL.as_bytes()).is_some())
    };
    assert!(is_stored());
    release.output(&format!("admin forget {tag} --yes --data club"), "");
    assert!(!is_stored());

    fs::create_dir(release.folder().join("restored")).unwrap();
    let restored = release.folder().join("restored/lootrace.db");
    fs::rename(release.folder().join("copy.db"), restored).unwrap();
    let _restored = release.serve("restored", "");
    let game = release.output("export 1 --data restored", "");
    assert!(game.contains(TROLL), "{game}");
    release.output("verify -", &game);
}

fn host_plays_on_its_own_server(release: &Unpacked) {
    let flags = "--plain --name ann --config hosts";
    let mut host = release.command(&format!("host {flags} --listen 127.0.0.1:0 --data hosted"));
    let mut host = host.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (mut said, mut output) = (String::new(), host.stdout.take().unwrap());
    while !said.contains("in room") {
        let mut byte = [0];
        output.read_exact(&mut byte).expect(&said);
        said.push(byte[0].into());
    }
    let address = said.split_whitespace().nth(2).unwrap();
    // The key is locked, so a second terminal cannot take over the seat.
    let second = run(&mut release.command(&format!("play {address} {flags}")), b"");
    assert!(format!("{second:?}").contains("another terminal"), "{second:?}");
    drop(host.stdin.take());
    assert!(host.wait().unwrap().success());
}

fn programs_play_and_are_ended(release: &Unpacked) {
    release.compile(include_str!("archives/bot.c"), &["-o", "my bot.exe"]);
    // The folder's name tells these processes from any others.
    let mark = release.folder().file_name().unwrap().to_str().unwrap();
    let arena = |manner: &str| {
        let mut arena = release.command("arena easy --games 2 --jobs 1 --format json");
        arena.arg(format!(r#"mine="my bot.exe" {manner} {mark}"#));
        arena.args(["--move-ms", if manner == "hang" { "1" } else { "60000" }]);
        let (_, table, errors) = run(&mut arena, b"");
        let mut search = Command::new("pgrep");
        search.args(["-f", &format!("{manner} {mark}")]);
        eventually("the programs to end", || (run(&mut search, b"").0 == 1).then_some(()));
        let rows: Vec<Value> = serde_json::from_str(&table).expect(&errors);
        (rows.iter().find(|row| row["name"] == "mine").unwrap()["forfeits"].clone(), errors)
    };
    assert_eq!(arena("play").0, 0);
    let (forfeits, errors) = arena("crash");
    assert!(forfeits == 2 && errors.contains("code: 3") && errors.contains("| oops"), "{errors}");
    let (forfeits, errors) = arena("hang");
    assert!(forfeits == 2 && errors.contains("gave no answer"), "{errors}");
}
