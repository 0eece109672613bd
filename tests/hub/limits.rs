//! Every limit, at its edge.

use lootrace::hub::{CloseReason, MAX_UNSENT_BYTES, PAUSE_AT_UNSENT_BYTES};

use super::rig::{MILLISECOND, Peer, Rig, SECOND};
use super::*;

fn greeted(rig: &mut Rig, address: &str) -> (Peer, String) {
    let peer = rig.connect_from(address);
    let answer = rig.ask(peer, "hello#1");
    (peer, field(&answer[0], 1))
}

fn unsent(rig: &Rig) -> usize {
    rig.hub.gauges().unsent_bytes
}

#[test]
fn burst_of_100_then_20_a_second_and_nothing_is_dropped() {
    let mut rig = Rig::new(Config::default());
    let peer = rig.connect();
    rig.write(peer, format!("hello#1\0{}", "ping\0".repeat(2000)).as_bytes());
    assert_eq!(rig.heard(peer).len(), 100);
    rig.wait(SECOND);
    assert_eq!(rig.heard(peer).len(), 20);
    rig.wait(100 * SECOND);
    assert_eq!(rig.heard(peer).len(), 1881);
}

#[test]
fn empty_frames_and_dribbled_bytes_are_paid_for() {
    let mut rig = Rig::new(Config::default());
    let [flooder, dribbler] = [(); 2].map(|()| rig.connect());
    rig.write(flooder, &vec![0; 1 << 20]);
    assert!(rig.io.sockets[flooder.0].unread.len() > 900 << 10);
    (0..7000).for_each(|_| rig.write(dribbler, &[0]));
    assert!(rig.io.sockets[dribbler.0].unread.len() > 500);
}

#[test]
fn each_kib_of_a_catch_up_counts_as_a_command() {
    let mut rig = Rig::new(Config::default());
    let (code, [ann]) = rig.game(&format!("board=.{}", "C".repeat(99)), ["ann"]);
    (0..15).for_each(|_| rig.send(ann, "dice"));
    let eye = rig.named("eye");
    rig.write(eye, format!("watch#{code}\0leave\0").repeat(100).as_bytes());
    let bytes = rig.io.sockets[eye.0].received.len();
    assert!((50 << 10..110 << 10).contains(&bytes), "{bytes}");
}

#[test]
fn reconnecting_buys_no_more_than_staying() {
    let mut rig = Rig::new(Config::default());
    let answered = (0..500).map(|_| {
        let peer = rig.connect();
        let answers = rig.ask(peer, &format!("hello#1{}", "\0ping".repeat(99))).len();
        rig.cut(peer);
        answers
    });
    assert!((5000..5400).contains(&answered.sum::<usize>()));
    assert_eq!(greeted(&mut rig, "127.0.0.2").1, "1", "another address is not held up");
    rig.wait(10 * SECOND);
    assert_eq!(greeted(&mut rig, "127.0.0.1").1, "1");
}

#[test]
fn address_guesses_ten_codes_a_second_however_many_connections_it_has() {
    ["join#222222\0", "find#222222\0"].into_iter().for_each(check_guesses_are_slowed);
}

fn check_guesses_are_slowed(guess: &str) {
    let mut rig = Rig::new(Config::default());
    let (code, _) = rig.room("", ["ann"]);
    let guessers: Vec<_> = (0..50).map(|number| rig.named(&format!("g{number}"))).collect();
    guessers.iter().for_each(|&peer| rig.write(peer, guess.repeat(1000).as_bytes()));
    rig.wait(60 * SECOND);
    rig.forget();
    rig.wait(100 * SECOND);
    let guesses: usize = guessers.iter().map(|&peer| rig.heard(peer).len()).sum();
    assert!((900..1100).contains(&guesses), "{guesses}");
    let friend = rig.named("bob");
    assert_eq!(
        words(&rig.ask(friend, &format!("join#{code}")))[0],
        "room",
        "a right code is not slowed"
    );
}

#[test]
fn address_stores_less_than_100_mb_a_day() {
    let games = format!("create#board=.{}\0open\0leave\0", "C".repeat(99)).repeat(300);
    // Returns the megabytes that were stored before a refusal, or `None` if there was none.
    let store_until_refused = |rig: &mut Rig, peer| {
        let mut bytes = 0;
        while bytes < 35_000_000 {
            let refused = rig.ask(peer, &games).concat().contains("server_full");
            bytes += std::mem::take(&mut rig.io.stored_bytes);
            rig.io.ended.clear();
            if refused {
                return Some(bytes as f64 / 1e6);
            }
        }
        None
    };
    let mut rig = Rig::new(unhurried());
    let peer = rig.named(&"😀".repeat(16));
    let burst = store_until_refused(&mut rig, peer).unwrap();
    rig.wait(3600 * SECOND);
    let hourly = store_until_refused(&mut rig, peer).unwrap();
    assert_eq!((burst + 24.0 * hourly).round(), 80.0);
    let neighbour = rig.named_at("127.0.0.2", "bob");
    assert!(words(&rig.ask(neighbour, "create\0open")).contains(&"start"));

    let mut rig = Rig::new(Config { max_per_address: 0, ..unhurried() });
    let peer = rig.named(&"😀".repeat(16));
    assert_eq!(store_until_refused(&mut rig, peer), None);
}

#[test]
fn name_must_come_within_two_minutes() {
    let mut rig = Rig::new(Config::default());
    let (pinger, named) = (greeted(&mut rig, "127.0.0.1").0, rig.named("ann"));
    rig.wait(120 * SECOND - MILLISECOND);
    assert_eq!(rig.ask(pinger, "ping"), ["pong"]);
    rig.wait(MILLISECOND);
    assert_eq!(field(&rig.heard(pinger)[0], 1), "timeout");
    assert!(rig.is_closed(pinger) && !rig.is_closed(named));
}

#[test]
fn connections_are_limited_and_refused_in_their_own_dialect() {
    let mut rig = Rig::new(Config { max_connections: 2, max_refused: 2, ..unhurried() });
    let [(first, one), (_, two), (third, three)] = [(); 3].map(|()| greeted(&mut rig, "127.0.0.1"));
    assert_eq!([one, two, three], ["1", "1", "server_full"]);
    assert!(rig.is_closed(third));
    let [classic, silent, dropped] = [(); 3].map(|()| rig.connect());
    assert!(rig.is_closed(dropped));
    rig.send(classic, "name#old");
    rig.wait(2 * SECOND);
    assert_eq!(rig.heard(classic), ["Unable in the game.", "quit"]);
    assert_eq!(field(&rig.heard(silent)[0], 1), "server_full");
    rig.cut(first);
    assert_eq!(greeted(&mut rig, "127.0.0.1").1, "1");
}

#[test]
fn ipv6_64_and_a_mapped_ipv4_count_as_one_address() {
    let mut rig = Rig::new(Config { max_per_address: 1, ..unhurried() });
    let addresses = [
        "2001:db8::1",
        "2001:db8::ffff:2",
        "2001:db8:0:1::1",
        "127.0.0.2",
        "::ffff:127.0.0.2",
        "::ffff:127.0.0.3",
    ];
    assert_eq!(
        addresses.map(|address| greeted(&mut rig, address).1),
        ["1", "server_full", "1", "1", "server_full", "1"]
    );
}

#[test]
fn held_seats_count_against_their_address_and_returning_takes_none() {
    let mut rig = Rig::new(Config { max_per_address: 2, ..unhurried() });
    let (_, peers) = rig.game("", ["ann", "bob"]);
    peers.into_iter().for_each(|peer| rig.cut(peer));
    let cho = rig.named("cho");
    assert_eq!(rig.refusal(cho, "create"), "server_full");
    let ann = rig.named("ann");
    assert!(words(&rig.heard(ann)).contains(&"start"));
    rig.send(ann, "leave");
    assert_eq!(words(&rig.ask(cho, "create"))[0], "room");
}

#[test]
fn rooms_and_watchers_are_limited() {
    let mut rig = Rig::new(Config { max_rooms: 1, max_per_address: 0, ..unhurried() });
    let (code, _) = rig.room("", ["ann"]);
    let answers: Vec<_> = (0..257)
        .map(|number| {
            let peer = rig.named(&format!("w{number}"));
            field(&rig.ask(peer, &format!("watch#{code}"))[0], 1)
        })
        .collect();
    assert_eq!(answers[255..], [&code, "room_full"]);
    let bob = rig.named("bob");
    assert_eq!(["create", "join"].map(|frame| rig.refusal(bob, frame)), ["server_full"; 2]);
}

#[test]
fn commands_wait_behind_64_kib_of_unsent_output() {
    let mut rig = Rig::new(unhurried());
    let ann = rig.named("ann");
    rig.forget();
    rig.set_stalled(ann, true);
    rig.write(ann, "ping\0".repeat(20_000).as_bytes());
    assert_eq!(unsent(&rig), PAUSE_AT_UNSENT_BYTES.next_multiple_of("pong\0".len()));
    rig.set_stalled(ann, false);
    assert_eq!(rig.heard(ann).len(), 20_000);
}

#[test]
fn client_that_never_reads_is_cut_off_past_1_mib() {
    let mut rig = Rig::new(unhurried());
    let (_, [ann, deaf]) = rig.room("", ["ann", "deaf"]);
    rig.set_stalled(deaf, true);
    let frames = "bot\0kick#Pip\0".repeat(1000);
    while unsent(&rig) + 1000 * "joined#Pip#bot\0face#Pip#2\0left#Pip#kicked\0".len()
        <= MAX_UNSENT_BYTES
    {
        rig.ask(ann, &frames);
        assert!(!rig.is_closed(deaf));
    }
    assert!(rig.ask(ann, &frames).contains(&"away#deaf".into()));
    assert_eq!((unsent(&rig), rig.hub.counters().closes[CloseReason::SlowReader as usize]), (0, 1));
}

#[test]
fn past_the_total_the_client_with_the_most_is_cut_off() {
    let mut rig = Rig::new(Config { max_unsent_bytes_in_all: 1000, ..unhurried() });
    let [most, less] = ["most", "less"].map(|name| rig.named(name));
    for (peer, pings) in [(most, 120), (less, 80)] {
        rig.set_stalled(peer, true);
        rig.write(peer, "ping\0".repeat(pings).as_bytes());
    }
    assert_eq!(unsent(&rig), 1000);
    rig.send(less, "ping");
    assert!(rig.is_closed(most) && !rig.is_closed(less));
}

#[test]
fn qr_codes_and_long_commands_cost_more_of_the_burst() {
    let qr = |bytes| format!("qr#{}", "x".repeat(bytes));
    let long_name = format!("name#a{}", "\u{301}".repeat(400));
    for (command, answers) in [(qr(25), 49), (qr(200), 9), (long_name, 25)] {
        let mut rig = Rig::new(Config::default());
        let ann = rig.named("ann");
        assert_eq!(rig.ask(ann, &[&*command; 100].join("\0")).len(), answers);
    }
}

#[test]
fn bursts_of_one_address_do_not_hold_up_a_game() {
    let floods = [format!("qr#{}\0", "x".repeat(200)), "create\0open\0leave\0".into()];
    // All the bursts together take about 200 passes.
    let neighbours = [("10.0.0.1", 1), ("127.0.0.1", 25)];
    for (flood, (flooders_address, most_passes)) in itertools::iproduct!(&floods, neighbours) {
        let mut rig = Rig::new(Config::default());
        let (_, [ann]) = rig.game(PLAIN, ["ann"]);
        let flooders: Vec<_> =
            (0..250).map(|number| rig.named_at(flooders_address, &format!("f{number}"))).collect();
        rig.wait(SECOND);
        rig.forget();
        flooders
            .iter()
            .for_each(|peer| rig.io.sockets[peer.0].unread.extend(flood.repeat(80).bytes()));
        // The rig reads its sockets in order, and the worst place is the last.
        rig.io.sockets.swap(ann.0, flooders[249].0);
        let ann = flooders[249];
        rig.io.sockets[ann.0].unread.extend(b"dice\0");
        let mut passes = 0;
        while rig.io.sockets[ann.0].received.is_empty() {
            _ = rig.hub.pass(&mut rig.io, rig.now).unwrap();
            passes += 1;
        }
        let bytes: usize = rig.io.sockets.iter().map(|socket| socket.received.len()).sum();
        assert!(passes <= most_passes && bytes < passes * (100 << 10), "{passes}, {bytes}");
        rig.settle();
        assert!(
            flooders[..249].iter().all(|&peer| rig.heard(peer).len() >= 9),
            "all get their bursts"
        );
    }
}
