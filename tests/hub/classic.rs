//! The classic dialect: its frames, and how they are delivered.

use std::time::Duration;

use lootrace::game::CatchRule;
use lootrace::room::BoardLayout;

use super::rig::{MILLISECOND, Peer, Rig, SECOND};
use super::*;

const GAP: Duration = Duration::from_millis(60);

fn config(board: &str, classic_gap: Duration) -> Config {
    let mut config = Config { classic_gap, ..unhurried() };
    config.settings.layout = BoardLayout::Given(Box::new(board.parse().unwrap()));
    config
}

impl Rig {
    fn classic(&mut self, name: &str) -> Peer {
        let peer = self.connect();
        self.send(peer, &format!("name#{name}"));
        peer
    }

    fn orders(&mut self, peer: Peer) -> String {
        self.heard(peer)
            .into_iter()
            .filter(|frame| !frame.starts_with("* "))
            .collect::<Vec<_>>()
            .join(" | ")
    }
}

/// Three players take turns with `dice`. Returns what each is told of the last roll, notices aside.
fn told(config: Config, dice: &[u8]) -> [String; 3] {
    let mut rig = Rig::new(config);
    let peers = ["ann", "bob", "cho"].map(|name| rig.classic(name));
    rig.send(peers[0], "open#null");
    for (&peer, die) in peers.iter().cycle().zip(dice) {
        rig.forget();
        rig.send(peer, &format!("me#{die}"));
    }
    peers.map(|peer| rig.orders(peer))
}

#[test]
fn each_move_has_its_frames() {
    let told = |dice| told(config("..JBS.J...", Duration::ZERO), dice);
    assert_eq!(told(&[1]), ["go#1#1", "ann#go#1#1 | Your Turn", "ann#go#1#1"]);
    assert_eq!(told(&[2]), ["jump#4#2", "ann#jump#4#2 | Your Turn", "ann#jump#4#2"]);
    assert_eq!(told(&[3]), ["back#0#3", "ann#back#0#3 | Your Turn", "ann#back#0#3"]);
    assert_eq!(told(&[4]), ["skip#4", "ann#skip#4 | Your Turn", "ann#skip#4"]);
    assert_eq!(told(&[4, 1, 5, 6]), ["skip2#0", "ann#skip2#0 | Your Turn", "ann#skip2#0"]);
    assert_eq!(told(&[1, 1]), ["bob#catch#1", "catch#1", "Your Turn"]);
    assert_eq!(told(&[4, 2]), ["bob#catch", "catch#jump#4#2", "Your Turn"]);
    assert_eq!(told(&[1, 6]), ["lose#1", "win#10", "lose#0"]);
}

#[test]
fn under_apply_the_events_frames_follow_the_catch() {
    let mut config = config("..J.J.....", Duration::ZERO);
    config.settings.catch = CatchRule::Apply;
    assert_eq!(
        told(config.clone(), &[2, 4]),
        ["bob#catch#4 | bob#jump#8#4", "catch#4 | jump#8#4", "bob#jump#8#4 | Your Turn"]
    );
    assert_eq!(told(config, &[1, 1]), ["bob#catch#1", "catch#1", "Your Turn"]);
}

#[test]
fn arrivals_quits_and_the_host() {
    let mut rig = Rig::new(config("..........", Duration::ZERO));
    let [ann, bob, cho] = ["ann", "bob", "cho"].map(|name| rig.classic(name));
    assert_eq!(rig.orders(ann), "host | bob is just logged in | cho is just logged in");
    assert!(rig.ask(ann, "ann#quit").is_empty() && rig.is_closed(ann));
    assert_eq!(rig.orders(bob), "ann is leaved | host");
    assert!(rig.ask(cho, "open")[0].starts_with("* Only the host"));
    assert_eq!(rig.ask(bob, "open#null"), ["Game Start", "Your Turn"]);
    assert!(rig.ask(bob, "open#null").is_empty());
    rig.cut(bob);
    assert_eq!(rig.orders(cho), "bob is leaved | Your Turn");
}

#[test]
fn loot_notices_have_fixed_forms() {
    let mut config = config(".CCCCCC...", Duration::ZERO);
    config.settings.capacity = 1;
    let mut rig = Rig::new(config);
    let [ann, bob] = ["ann", "bob"].map(|name| rig.classic(name));
    rig.send(ann, "open");
    let drops = rig.ask(ann, "ann#6");
    let light = drops.iter().position(|frame| frame.contains("weight 1,")).unwrap();
    let heavy = drops.iter().position(|frame| frame.contains("weight 3,")).unwrap();
    assert!(
        [
            format!("* drop {light}: 1 coin, weight 1, value 5"),
            format!("* drop {light}: 1 pearl, weight 1, value 15")
        ]
        .contains(&drops[light])
    );
    assert_eq!(
        rig.ask(ann, &format!("claim#{heavy}")),
        [format!("* rejected {heavy}: overweight")]
    );
    assert_eq!(rig.ask(bob, &format!("claim#{light}")), [format!("* claimed {light}: bob")]);
    assert_eq!(
        rig.ask(ann, &format!("claim#{light}")),
        [format!("* rejected {light}: already claimed by bob")]
    );
    assert_eq!(rig.ask(ann, "claim#999"), ["* not found: no such drop"]);
}

#[test]
fn at_a_mixed_table_the_server_rolls() {
    let mut rig = Rig::new(config("..............", Duration::ZERO));
    let full = rig.named("full");
    rig.send(full, "join");
    let old = rig.classic("old");
    assert_eq!(field(&rig.ask(full, "open")[0], 6).len(), 64);
    rig.send(full, "dice");
    let told = rig.ask(old, "old#1");
    assert_eq!(told[0], format!("* The server rolled {} for you.", field(&rig.heard(full)[0], 2)));
}

#[test]
fn one_room_turns_latecomers_away_as_the_original_did() {
    let mut rig = Rig::new(Config { max_rooms: 1, ..config("..........", Duration::ZERO) });
    let ann = rig.classic("ann");
    rig.send(ann, "open");
    let [late, nameless] = ["late", ""].map(|name| rig.classic(name));
    assert_eq!(rig.heard(late), ["Unable in the game.", "quit"]);
    assert_eq!(rig.heard(nameless), ["* A name has 1 to 16 characters.", "quit"]);
    assert!(rig.is_closed(late) && rig.is_closed(nameless));
}

/// Ann is at her prompt, and Bob waits for his turn.
fn paced() -> (Rig, Peer, Peer) {
    let mut rig = Rig::new(config(&PLAIN[6..], GAP));
    let [ann, bob] = ["ann", "bob"].map(|name| rig.classic(name));
    rig.send(ann, "open");
    (rig, ann, bob)
}

#[test]
fn frames_leave_a_gap_apart_and_wait_at_the_prompt() {
    let (mut rig, ann, bob) = paced();
    for frame in ["host", "bob is just logged in", "Game Start", "Your Turn"] {
        rig.wait(GAP - MILLISECOND);
        assert_eq!(rig.heard(ann), [frame]);
        rig.wait(MILLISECOND);
    }
    rig.send(bob, "say#hi");
    rig.send(ann, "open#null");
    rig.wait(SECOND);
    assert!(rig.ask(ann, "ann#2").is_empty());
    rig.wait(GAP);
    assert_eq!(rig.heard(ann), ["* bob says: hi"]);
    rig.wait(GAP);
    assert_eq!(rig.heard(ann), ["go#2#2"]);
}

#[test]
fn roll_sent_before_its_your_turn_has_left_is_ignored() {
    let (mut rig, ann, _) = paced();
    rig.send(ann, "ann#2");
    rig.wait(SECOND);
    assert_eq!((rig.hub.counters().turns, rig.heard(ann).pop()), (0, Some("Your Turn".into())));
}

#[test]
fn waiting_client_is_reminded_and_a_stale_your_turn_is_dropped() {
    let (mut rig, ann, bob) = paced();
    rig.wait(SECOND);
    rig.forget();
    rig.wait(30 * SECOND);
    assert_eq!(rig.heard(ann), ["* Roll?", "Your Turn", "* Roll?", "Your Turn"]);
    rig.send(bob, "bob#1");
    rig.wait(31 * SECOND);
    rig.ask(ann, "say#back");
    rig.wait(2 * SECOND);
    let orders = rig.orders(ann);
    assert!(orders.contains("go#") && !orders.contains("Your Turn"), "{orders}");
}

#[test]
fn chat_is_dropped_behind_twenty_frames() {
    let (mut rig, ann, bob) = paced();
    rig.wait(SECOND);
    (0..40).for_each(|_| rig.send(bob, "say#hi"));
    rig.ask(ann, "ann#1");
    rig.wait(5 * SECOND);
    assert_eq!(rig.heard(ann), [vec!["* bob says: hi"; 20], vec!["go#1#1"]].concat());
}

#[test]
fn rival_who_keeps_coming_and_going_cannot_bury_the_game() {
    let mut rig = Rig::new(config(&PLAIN[6..], GAP));
    let (ann, pest) = (rig.classic("ann"), rig.named("pest"));
    rig.send(pest, &"join\0leave\0".repeat(1000));
    rig.send(pest, "join");
    rig.send(ann, "open");
    for _ in 0..200 {
        let pest = rig.named("pest");
        rig.cut(pest);
    }
    rig.wait(7 * SECOND);
    assert!(rig.orders(ann).ends_with("Game Start | Your Turn"));
}

#[test]
fn closing_waits_a_minute_at_most_for_a_client_at_its_prompt() {
    let mut rig = Rig::new(config(".JJJJJJ...", GAP));
    let ann = rig.classic("ann");
    rig.send(ann, "open");
    while rig.hub.counters().games == 0 {
        rig.wait(SECOND);
    }
    rig.wait(58 * SECOND);
    assert!(!rig.is_closed(ann));
    rig.wait(2 * SECOND);
    assert!(rig.is_closed(ann));
}

#[test]
fn shutdown_reaches_a_client_at_its_prompt() {
    let (mut rig, ann, _) = paced();
    rig.wait(SECOND);
    rig.forget();
    rig.hub.shut_down(rig.now);
    rig.settle();
    rig.wait(3 * GAP);
    assert_eq!(rig.heard(ann), ["* The server is stopping. Come back shortly.", "quit"]);
    assert!(rig.is_closed(ann));
}
