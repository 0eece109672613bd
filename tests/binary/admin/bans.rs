//! `ban`, `unban` and `bans`.

use std::io::{ErrorKind, Read, Write};
use std::process::Stdio;

use jiff::Timestamp;
use serde_json::json;
use tempfile::tempdir;

use super::club::*;
use crate::support::*;

fn is_let_in(club: &Club, name: &str) -> bool {
    let mut wire = Wire::connect(club.address());
    let heard = wire.ask(&greeting(name));
    assert_ne!(has(&heard, "welcome"), has(&heard, "error#banned"), "{heard:?}");
    has(&heard, "welcome")
}

/// A connection that begins with `header`, and has said who it is.
fn after_header(club: &Club, header: &str, name: &str) -> Wire {
    let mut wire = Wire::connect(club.address());
    wire.send(&format!("{header}{}", greeting(name)));
    wire
}

fn websocket(club: &Club, proxy_header: &str, headers: &str, name: &str) -> Wire {
    let mut wire = Wire::connect(club.address());
    let opening = [
        proxy_header.into(),
        websocket::upgrade(headers).into_bytes(),
        websocket::text(&greeting(name)),
    ];
    wire.0.get_mut().write_all(&opening.concat()).ok();
    wire
}

/// Reads a connection in any dialect to its end.
fn all_text(mut wire: Wire) -> String {
    let mut bytes = Vec::new();
    if let Err(error) = wire.0.read_to_end(&mut bytes) {
        assert_ne!(error.kind(), ErrorKind::WouldBlock, "the connection stays open");
    }
    String::from_utf8_lossy(&bytes).into()
}

fn await_people(club: &Club, count: usize) {
    eventually("everyone", || (club.rows("admin who").len() == count).then_some(()));
}

#[test]
fn banned_tag_loses_its_seat_and_stays_out_until_it_is_unbanned() {
    for state in STATES {
        let mut club = Club::start("");
        club.play(["ann", "troll"]);
        let (tag, (_, [_ann, mut troll])) = (club.tag("troll"), club.begin(["ann", "troll"]));
        club.admin(state, &format!("ban {}", tag.to_uppercase()));
        if state == State::Running {
            assert_closed_with(&mut troll, "banned");
        }
        assert!(!is_let_in(&club, "troll"));
        club.restart();
        assert!(!is_let_in(&club, "troll"));
        assert!(has(&club.log_in("ann", &key_of("ann")).1, "resigned#troll"));
        let bans = club.during(state, |club| club.rows("admin bans"));
        assert_eq!(bans, [json!({"target": tag, "name": "troll", "until": "never"})]);

        club.admin(state, &format!("unban {tag}"));
        assert_eq!(club.log_in("troll", &key_of("troll")).1.len(), 1, "the seat is back");
        club.restart();
        assert!(is_let_in(&club, "troll") && club.rows("admin bans").is_empty());
    }
}

#[test]
fn ban_of_an_address_frees_the_seats_of_those_who_are_away_too() {
    let club = Club::start("--proxy-protocol 127.0.0.1");
    let local = |name| after_header(&club, "PROXY UNKNOWN\r\n", name);
    let mut ann = local("ann");
    ann.send("create#seats=3");
    let code = field(&ann.until("room#"), 1);
    let [mut here, mut away] = ["here", "away"].map(|name| {
        let mut wire = after_header(&club, "PROXY TCP4 192.0.2.7 127.0.0.1 1 2\r\n", name);
        wire.ask(&format!("join#{code}"));
        wire
    });
    away.0.get_mut().shutdown(std::net::Shutdown::Both).unwrap();
    ann.until("away#away");
    club.output("admin ban 192.0.2.0/24");
    assert_closed_with(&mut here, "banned");
    let heard = ann.ask("");
    assert!(has(&heard, "left#here") && has(&heard, "left#away"), "{heard:?}");
    assert!(has(&local("cho").ask(&format!("join#{code}")), "room#"));
}

#[test]
fn ban_holds_on_every_kind_of_connection() {
    let home = tempdir().unwrap();
    let (authority, tls) = certificate(home.path());
    let mut club = Club::start(&tls);
    let over_tls = |club: &mut Club| {
        let secure = club.server.announced("TLS at tls://");
        let mut play = lootrace(&format!("play tls://{secure} --plain --name tls --ca"));
        play.arg(&authority).arg("--config").arg(home.path());
        play
    };
    let others = |club: &Club| {
        let mut classic = Wire::connect(club.address());
        classic.send("name#classic");
        [after_header(club, "", "tcp"), websocket(club, "", "", "web"), classic]
    };
    let are_told = |wires: [Wire; 3]| {
        let [tcp, web, classic] = wires.map(all_text);
        [tcp, web].iter().all(|text| text.contains("error#banned#"))
            && classic.contains("has banned you")
            && classic.ends_with("quit\0")
    };

    let mut play = over_tls(&mut club);
    play.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
    let (mut client, wires) = (play.spawn().unwrap(), others(&club));
    await_people(&club, 4);
    club.output("admin ban 127.0.0.1");
    assert!(are_told(wires));
    assert!(club.rows("admin who").is_empty());
    client.kill().unwrap();
    client.wait().unwrap();

    club.restart();
    // Whoever is slow to show their dialect is closed without being told in it.
    eventually("the refusals", || are_told(others(&club)).then_some(()));
    let mut play = over_tls(&mut club);
    eventually("the refusal over TLS", || {
        let (code, _, error) = run(&mut play, b"");
        assert_eq!(code, 1);
        error.contains("has banned you").then_some(())
    });
    club.output("admin unban 127.0.0.1");
    assert!(is_let_in(&club, "tcp"));
}

#[test]
fn banned_key_is_kept_out_of_the_websocket_too() {
    let club = Club::start("");
    let before = websocket(&club, "", "", "troll");
    await_people(&club, 1);
    club.output(&format!("admin ban {}", club.tag("troll")));
    for wire in [before, websocket(&club, "", "", "troll")] {
        assert!(all_text(wire).contains("error#banned#"));
    }
}

#[test]
fn behind_a_trusted_proxy_it_is_the_clients_address_that_is_banned() {
    const SECOND_PROXY: &str = "PROXY TCP6 ::1 ::1 1 2\r\n";
    for limit in ["", "--max-per-address 0"] {
        let club = Club::start(&format!("--proxy-protocol 127.0.0.1 --trusted-proxy ::1 {limit}"));
        let by_header =
            |from: &str, name| after_header(&club, &format!("PROXY TCP6 {from} ::1 1 2\r\n"), name);
        let visitors = |from: &str| {
            [
                by_header(from, "tcp"),
                websocket(&club, SECOND_PROXY, &format!("X-Forwarded-For: {from}\r\n"), "web"),
            ]
        };
        let (before, mut neighbour) =
            (visitors("2001:db8::1"), by_header("2001:db8:0:1::1", "ann"));
        await_people(&club, 3);
        assert!(club.output("admin ban 2001:DB8::1").contains("2001:db8::/64"));
        for wire in before.into_iter().chain(visitors("2001:db8::2")) {
            let text = all_text(wire);
            assert!(text.contains("error#banned#"), "{text}");
        }
        assert!(has(&neighbour.ask("rooms"), "end#rooms"));
        assert!(has(&by_header("::1", "local").ask(""), "welcome"));
    }
}

#[test]
fn ban_for_a_time_says_when_it_ends_and_ends() {
    let mut club = Club::start("");
    for (time, hours) in [("7d", 168), ("2 Weeks", 336), (" 12H ", 12), ("1h60m", 2)] {
        let began = Timestamp::now().as_second();
        let said = succeed(club.server.command("admin ban 127.0.0.1").args(["--for", time]));
        let listed = club.column("admin bans", "until").remove(0);
        for until in [said.trim().trim_end_matches('.').rsplit(' ').next().unwrap(), &listed] {
            let start = until.parse::<Timestamp>().expect(until).as_second() - hours * 3600;
            assert!((began - 1..=Timestamp::now().as_second() + 1).contains(&start), "{until}");
        }
    }
    club.restart();
    assert!(!is_let_in(&club, "ann"));
    club.output("admin ban 127.0.0.1 --for 1s");
    eventually("the end of the ban", || club.rows("admin bans").is_empty().then_some(()));
    eventually("a welcome", || is_let_in(&club, "ann").then_some(()));
}

#[test]
fn network_is_unbanned_as_it_was_typed_or_as_it_is_listed() {
    let club = Club::start("");
    for (typed, listed) in [
        (" 192.0.2.7 ", "192.0.2.7"),
        ("192.0.2.7/32", "192.0.2.7"),
        ("192.0.2.7/24", "192.0.2.0/24"),
        ("::ffff:192.0.2.7", "192.0.2.7"),
        ("::ffff:192.0.2.0/120", "192.0.2.0/24"),
        ("2001:db8::1", "2001:db8::/64"),
        ("2001:db8::1/128", "2001:db8::1/128"),
    ] {
        for unban in [typed, listed] {
            succeed(club.server.command("admin ban").arg(typed));
            assert_eq!(club.column("admin bans", "target"), [listed]);
            succeed(club.server.command("admin unban").arg(unban));
        }
    }
    club.output("admin ban 192.0.2.0/24");
    assert!(club.refusal("unban 192.0.2.7").contains("the ban of 192.0.2.0/24"));
}
