//! One rude address against everyone else.

use std::collections::HashSet;

use super::rig::{Peer, Rig, SECOND};
use super::*;

const RUDE: &str = "10.0.0.1";

impl Rig {
    /// Someone with an address of their own.
    fn honest(&mut self, number: usize) -> Peer {
        self.named_at(&format!("10.1.0.{number}"), &format!("honest{number}"))
    }

    /// The code of the room that quick match finds.
    fn quick(&mut self, peer: Peer) -> String {
        field(&self.ask(peer, "join")[0], 1)
    }
}

/// How many of twenty honest players the rude address gets to sit with, if it ends each game so.
fn victims_of(
    config: Config,
    name: impl Fn(usize) -> String,
    exit: impl Fn(&mut Rig, Peer),
) -> usize {
    let mut rig = Rig::new(config);
    let victims = (0..20).filter(|&number| {
        let (rude, honest) = (rig.connect_from(RUDE), rig.honest(number));
        rig.send(rude, &name(number));
        rig.wait(SECOND);
        let met =
            words(&rig.ask(honest, "join")).iter().filter(|&&word| word == "joined").count() > 1;
        rig.send(rude, "open");
        exit(&mut rig, rude);
        rig.send(honest, "leave");
        met
    });
    victims.count()
}

#[test]
fn address_that_keeps_walking_out_is_matched_only_with_itself() {
    let keyed = |number| format!("{}\0join", greeting(&format!("rude{number}")));
    let classic = |_| "name#rude".to_owned();
    for exit in ["leave", "quit", "dice\0leave"] {
        assert_eq!(
            victims_of(Config::default(), keyed, |rig, rude| rig.send(rude, exit)),
            2,
            "{exit}"
        );
    }
    assert_eq!(victims_of(Config::default(), classic, Rig::cut), 2);
    assert_eq!(
        victims_of(Config::default(), keyed, Rig::cut),
        20,
        "a lost connection keeps its seat"
    );
    let unlimited = Config { max_per_address: 0, ..Config::default() };
    assert_eq!(victims_of(unlimited, keyed, |rig, rude| rig.send(rude, "leave")), 20);
}

#[test]
fn isolated_address_cannot_join_by_code_and_is_forgiven_in_ten_minutes() {
    let mut rig = Rig::new(Config::default());
    let rude = rig.named_at(RUDE, "rude");
    for number in 0..2 {
        let honest = rig.honest(number);
        assert_eq!(rig.quick(rude), rig.quick(honest));
        rig.send(rude, "open\0leave");
    }
    let (honest, housemate) = (rig.honest(2), rig.named_at(RUDE, "housemate"));
    let code = rig.quick(honest);
    assert_eq!(rig.refusal(rude, &format!("join#{code}")), "room_full");
    assert_eq!(rig.quick(rude), rig.quick(housemate));
    rig.send(rude, "leave");
    rig.wait(600 * SECOND);
    assert_eq!(rig.quick(rude), code);
}

#[test]
fn crowd_with_one_name_and_bots_cannot_keep_two_strangers_apart() {
    let mut rig = Rig::new(Config::default());
    let crowd = (0..256).map(|_| {
        let peer = rig.connect_from(RUDE);
        rig.send(peer, &format!("hello#1\0name#rude\0join{}", "\0bot".repeat(6)));
        peer
    });
    let crowd: Vec<_> = crowd.collect();
    let [ann, bob] = [1, 2].map(|number| rig.honest(number));
    let code = rig.quick(ann);
    assert_eq!(rig.refusal(crowd[0], "kick#honest1"), "bad_command");
    assert_eq!(rig.quick(bob), code);
    assert_eq!(rig.heard(ann), ["left#Widget#kicked", "joined#honest2#person", "face#honest2#6"]);
    assert_eq!(rig.ask(crowd[0], "kick#Pip"), ["left#Pip#kicked"]);
}

#[test]
fn host_who_starts_with_each_stranger_at_once_gets_only_five() {
    for stays in [true, false] {
        let mut rig = Rig::new(Config::default());
        let tables = (0..8).map(|number| {
            let (rude, honest) = (rig.named_at(RUDE, &format!("rude{number}")), rig.honest(number));
            rig.quick(rude);
            let code = rig.quick(honest);
            rig.send(rude, "open");
            if !stays {
                rig.cut(rude);
            }
            code
        });
        assert_eq!(tables.collect::<HashSet<_>>().len(), 5 + 1);
    }
}

#[test]
fn leaving_a_host_who_stalls_is_no_walk_out() {
    let mut rig = Rig::new(Config::default());
    let ann = rig.honest(1);
    for number in 0..3 {
        let rude = rig.named_at(RUDE, &format!("rude{number}"));
        assert_eq!(rig.quick(rude), rig.quick(ann));
        rig.send(rude, "open");
        rig.wait(15 * SECOND);
        rig.send(ann, "leave");
    }
}

#[test]
fn nobody_sits_with_more_than_three_seats_of_another_address() {
    let mut rig = Rig::new(Config::default());
    let [ann, bob] = [1, 2].map(|number| rig.honest(number));
    let crowd = ["a", "b", "c", "d", "e", "f", "g"].map(|name| rig.named_at(RUDE, name));
    let code = rig.quick(ann);
    let tables = crowd[..6].iter().map(|&peer| rig.quick(peer)).collect::<Vec<_>>();
    assert_eq!(tables.iter().filter(|&table| *table == code).count(), 3);
    assert_eq!(rig.refusal(crowd[6], &format!("join#{code}")), "room_full");
    let theirs = rig.quick(crowd[6]);
    assert_eq!(rig.refusal(bob, &format!("join#{theirs}")), "room_full");
    assert_eq!(rig.quick(bob), code);
}

#[test]
fn forty_people_behind_one_address_fill_five_tables() {
    let mut rig = Rig::new(Config::default());
    let tables = (0..40).map(|number| {
        let peer = rig.named_at(RUDE, &format!("pupil{number}"));
        rig.quick(peer)
    });
    assert_eq!(tables.collect::<HashSet<_>>().len(), 5);
}

#[test]
fn chat_is_a_line_a_second_whoever_reconnects_and_never_delays_a_move() {
    let mut rig = Rig::new(Config::default());
    let (code, [mut ann, bob]) = rig.room(PLAIN, ["ann", "bob"]);
    let flood = "say#spam\0".repeat(95);
    let said =
        |rig: &mut Rig| words(&rig.heard(bob)).iter().filter(|&&word| word == "said").count();
    assert_eq!(field(rig.ask(ann, &flood).last().unwrap(), 1), "too_fast");
    assert_eq!(said(&mut rig), 5);
    for number in 0..10 {
        rig.wait(SECOND);
        ann = rig.named("ann");
        rig.send(ann, &flood);
        let twin = rig.named(&format!("twin{number}"));
        rig.send(twin, &format!("join#{code}\0{flood}leave"));
    }
    assert_eq!(said(&mut rig), 10 + 5 + 9);
    assert!(words(&rig.ask(ann, &format!("open\0{flood}{flood}{flood}dice"))).contains(&"moved"));
}

#[test]
fn reconnecting_to_a_seat_gives_no_new_burst_of_commands() {
    let mut rig = Rig::new(Config::default());
    let (_, [_, bob]) = rig.room("", ["ann", "bob"]);
    for _ in 0..20 {
        let ann = rig.named("ann");
        rig.send(ann, &"bot\0kick#Pip\0".repeat(45));
    }
    assert!(words(&rig.heard(bob)).iter().filter(|&&word| word != "face").count() < 100);
}

#[test]
fn new_keys_join_a_room_ten_times_a_second_in_the_long_run() {
    let mut rig = Rig::new(Config::default());
    let (code, [ann]) = rig.room("", ["ann"]);
    for number in 0..100 {
        let peer = rig.named_at(RUDE, &format!("rude{number}"));
        rig.write(peer, format!("join#{code}\0leave\0").repeat(500).as_bytes());
    }
    rig.wait(30 * SECOND);
    rig.forget();
    rig.wait(30 * SECOND);
    let joins = words(&rig.heard(ann)).iter().filter(|&&word| word == "joined").count();
    assert!(joins <= 350, "{joins}");
}

#[test]
fn backed_up_reader_loses_chat_and_never_the_game() {
    let mut rig = Rig::new(unhurried());
    let (_, [ann, slow]) = rig.game(PLAIN, ["ann", "slow"]);
    rig.set_stalled(slow, true);
    (0..3000).for_each(|_| rig.send(ann, &format!("say#{}", "한".repeat(200))));
    rig.send(ann, "dice");
    rig.send(slow, "dice");
    assert_eq!(rig.hub.counters().turns, 2);
    rig.set_stalled(slow, false);
    let heard = rig.heard(slow);
    assert!(
        heard.len() < 100 && words(&heard).iter().filter(|&&word| word == "moved").count() == 2
    );
}

#[test]
fn rooms_shows_three_of_another_address_and_deserted_ones_last() {
    let mut rig = Rig::new(Config::default());
    for number in 0..50 {
        let peer = rig.named_at(RUDE, &format!("rude{number}"));
        rig.send(peer, "create#public=yes#seats=1");
        rig.cut(peer);
    }
    let (honest, housemate) = (rig.honest(1), rig.named_at(RUDE, "housemate"));
    rig.send(honest, "create#public=yes\0open");
    let hosts = |rooms: Vec<String>| -> Vec<_> {
        rooms[..rooms.len() - 1].iter().map(|table| field(table, 5)).collect()
    };
    assert_eq!(hosts(rig.ask(honest, "rooms")), ["honest1", "rude0", "rude1", "rude2"]);
    assert_eq!(hosts(rig.ask(housemate, "rooms")).len(), 50);
}

#[test]
fn refused_handshakes_are_paid_for() {
    let mut rig = Rig::new(Config { max_per_address: 1, ..Config::default() });
    rig.named_at(RUDE, "idle");
    let handshakes = (0..2000).filter(|_| {
        let peer = rig.connect_from(RUDE);
        let client = rig.io.sockets[peer.0].client.inspect(|&id| rig.hub.note_tls(id));
        rig.cut(peer);
        client.is_some()
    });
    assert!((250..260).contains(&handshakes.count()));
}

/// Ann is away while bob asks for a quick match. Each then has sent `commands` in a room of one.
fn two_rooms_of_one(commands: [&str; 2]) -> (Rig, [Peer; 2]) {
    let mut rig = Rig::new(Config::default());
    let (ann, bob) = (rig.honest(1), rig.honest(2));
    rig.send(ann, commands[0]);
    rig.cut(ann);
    rig.send(bob, commands[1]);
    rig.wait(5 * SECOND);
    rig.forget();
    assert_eq!(rig.hub.gauges().waiting_rooms, 2);
    let ann = rig.honest(1);
    rig.wait(2 * SECOND);
    (rig, [ann, bob])
}

#[test]
fn people_who_wait_alone_are_brought_together_by_a_catch_up() {
    let (mut rig, [ann, bob]) = two_rooms_of_one(["join", "join"]);
    let code = rig.hub.rooms().next().unwrap().code();
    assert_eq!(
        rig.heard(bob)[..2],
        [&format!("room#{code}#player#8#quick"), "joined#honest1#person"]
    );
    assert!(rig.heard(ann).contains(&"joined#honest2#person".into()));
    assert_eq!(field(&rig.ask(ann, "open")[0], 7), "honest1,honest2");
}

#[test]
fn nobody_is_moved_to_another_mode_or_away_from_their_bots() {
    for commands in [["join", "join#mode=tactics"], ["join\0bot", "join\0bot"]] {
        assert_eq!(two_rooms_of_one(commands).0.hub.gauges().waiting_rooms, 2, "{commands:?}");
    }
    let (mut rig, [_, bob]) = two_rooms_of_one(["join", "join\0bot"]);
    assert_eq!(rig.heard(bob), ["joined#honest1#person", "face#honest1#2", "opening#60000"]);
}

#[test]
fn classic_client_stays_and_the_other_comes_to_it() {
    let mut rig = Rig::new(Config::default());
    let (ann, old) = (rig.honest(1), rig.connect());
    rig.send(ann, "join");
    rig.cut(ann);
    rig.send(old, "name#old");
    rig.honest(1);
    rig.wait(2 * SECOND);
    assert_eq!(rig.heard(old), ["host", "honest1 is just logged in"]);
}

#[test]
fn lone_players_are_matched_as_soon_as_an_address_is_forgiven() {
    let mut rig = Rig::new(Config::default());
    let (rude, ann) = (rig.named_at(RUDE, "rude"), rig.honest(1));
    for _ in 0..2 {
        rig.send(rude, "join");
        rig.send(ann, "join");
        rig.send(rude, "open\0leave");
        rig.send(ann, "leave");
    }
    assert_ne!(rig.quick(rude), rig.quick(ann));
    rig.wait(598 * SECOND);
    assert_eq!(rig.hub.gauges().waiting_rooms, 2);
    rig.wait(4 * SECOND);
    assert_eq!(rig.hub.gauges().waiting_rooms, 1);
}

#[test]
fn seats_that_are_only_being_kept_are_no_company() {
    let mut rig = Rig::new(Config::default());
    for pair in [[1, 2], [3, 4]] {
        let peers = pair.map(|number| rig.honest(number));
        peers.into_iter().for_each(|peer| rig.send(peer, "join"));
        peers.into_iter().for_each(|peer| rig.cut(peer));
    }
    let (ann, _) = (rig.honest(1), rig.honest(3));
    rig.wait(2 * SECOND);
    assert!(rig.heard(ann).contains(&"joined#honest3#person".into()));
}
