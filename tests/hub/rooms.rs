//! Greeting, rooms and play in the full dialect.

use std::collections::HashMap;

use super::rig::{MILLISECOND, Rig, SECOND};
use super::*;

#[test]
fn first_frame_must_greet() {
    let mut rig = Rig::new(unhurried());
    for (frame, code) in
        [("dice", "bad_command"), ("hello#2", "bad_version"), (&"x".repeat(1025), "too_long")]
    {
        let peer = rig.connect();
        assert_eq!(rig.refusal(peer, frame), code);
        assert!(rig.is_closed(peer));
    }
}

#[test]
fn line_client_is_answered_in_its_own_line_ends() {
    let mut rig = Rig::new(unhurried());
    for end in ["\n", "\r\n"] {
        let peer = rig.connect();
        rig.write(peer, format!("hello#1{end}{end}PING{end}").as_bytes());
        assert_eq!(
            rig.heard(peer),
            [format!("hello#1#lootrace {}{end}pong{end}", env!("CARGO_PKG_VERSION"))]
        );
    }
}

#[test]
fn each_command_needs_its_place() {
    let mut rig = Rig::new(unhurried());
    let stranger = rig.connect();
    rig.send(stranger, "hello#1");
    for frame in ["create", "join", "rooms", "dice", "claim#1", "stash", "standings", "leave"] {
        assert_eq!(rig.refusal(stranger, frame), "no_name", "{frame}");
    }
    let outsider = rig.named("out");
    for frame in ["dice", "open", "bot", "say#hi", "leave", "rules"] {
        assert_eq!(rig.refusal(outsider, frame), "no_room", "{frame}");
    }
    let (code, [ann, bob]) = rig.room("seats=2", ["ann", "bob"]);
    let join = format!("join#{code}");
    let refusals = [
        (outsider, "claim#1", "not_found"),
        (outsider, "join#ZZZZZZ", "not_found"),
        (outsider, &join, "room_full"),
        (outsider, "create#size=11#board=..........", "bad_option"),
        (ann, "create", "in_room"),
        (ann, "name#x", "in_room"),
        (ann, "replay#1", "in_room"),
        (ann, "dice", "not_playing"),
        (ann, "bot", "room_full"),
        (ann, "kick#zed", "not_found"),
        (bob, "open", "not_host"),
        (bob, "kick#ann", "not_host"),
    ];
    for (peer, frame, code) in refusals {
        assert_eq!(rig.refusal(peer, frame), code, "{frame}");
    }
    rig.send(ann, "open");
    for (peer, frame, code) in [
        (ann, "open", "in_progress"),
        (outsider, &join, "in_progress"),
        (bob, "dice", "not_your_turn"),
    ] {
        assert_eq!(rig.refusal(peer, frame), code, "{frame}");
    }
}

#[test]
fn newcomer_is_caught_up_and_the_others_are_told() {
    let mut rig = Rig::new(unhurried());
    let (code, [ann]) = rig.room("seats=4", ["ann"]);
    assert_eq!(rig.ask(ann, "bot"), ["joined#Pip#bot", "face#Pip#1"]);
    let (twin, korean) = (rig.named("\u{410}NN"), rig.named("김민수"));
    assert_eq!(rig.refusal(twin, &format!("join#{code}")), "name_taken");
    let room = format!("room#{code}#player#4");
    let catch_up = [
        &room,
        "joined#ann#person",
        "face#ann#0",
        "joined#Pip#bot",
        "face#Pip#1",
        "joined#김민수#person",
        "face#김민수#2",
        "host#ann",
        "tally#ann#0#0",
        "tally#Pip#0#0",
        "tally#김민수#0#0",
        "end#room",
    ];
    assert_eq!(rig.ask(korean, &format!("join#{}", code.to_lowercase())), catch_up);
    assert_eq!(rig.heard(ann), ["joined#김민수#person", "face#김민수#2"]);
    assert_eq!(
        rig.ask(korean, "rules"),
        ["rules#size=25#catch=ignore#capacity=10#seats=4#turn=30#public=no#mode=simple"]
    );
}

#[test]
fn roll_and_claims_are_told_in_order() {
    let mut rig = Rig::new(unhurried());
    let (_, [ann, bob]) = rig.game(CHESTS, ["ann", "bob"]);
    let roll = rig.ask(ann, "dice");
    let die: usize = field(&roll[0], 2).parse().unwrap();
    assert_eq!(words(&roll), [vec!["moved"], vec!["drop"; 2 * die], vec!["turn"]].concat());
    assert_eq!((roll.last().unwrap().as_str(), &rig.heard(bob)), ("turn#bob#30000", &roll));
    let weight: u32 =
        [4, 5].map(|index| field(&roll[1], index).parse::<u32>().unwrap()).iter().product();
    let bag = format!("bag#{weight}#10#{}:{}", field(&roll[1], 2), field(&roll[1], 4));
    assert_eq!(rig.ask(bob, "claim#1"), ["claimed#1#bob", &bag]);
    assert_eq!(rig.heard(ann), ["claimed#1#bob"]);
    assert_eq!(rig.ask(ann, "claim#1"), ["rejected#1#already_claimed#bob", "bag#0#10#"]);
    assert!(rig.heard(bob).is_empty());
}

#[test]
fn rematch_has_a_new_number_and_never_reuses_a_drop_id() {
    let mut rig = Rig::new(unhurried());
    let (_, [ann]) = rig.game(CHESTS, ["ann"]);
    rig.finish(&[ann]);
    assert_eq!(field(&rig.ask(ann, "open")[0], 1), "2");
    assert_eq!(field(&rig.ask(ann, "dice")[1], 1), "13");
    assert_eq!(rig.refusal(ann, "claim#1"), "not_found");
}

#[test]
fn leaving_resigns_then_hands_over_the_host_and_the_turn() {
    let mut rig = Rig::new(unhurried());
    let (_, [ann, bob]) = rig.game(PLAIN, ["ann", "bob"]);
    assert_eq!(rig.ask(ann, "leave"), ["resigned#ann", "left#ann#chose"]);
    assert_eq!(rig.heard(bob), ["resigned#ann", "left#ann#chose", "host#bob", "turn#bob#30000"]);
    assert_eq!(
        words(&rig.ask(bob, "quit")),
        ["resigned", "result", "result", "over", "tally", "left"]
    );
    assert!(rig.is_closed(bob) && !rig.is_closed(ann));
    assert_eq!(rig.hub.gauges().playing_rooms + rig.hub.gauges().waiting_rooms, 0);
}

#[test]
fn watcher_sees_all_does_nothing_and_is_sent_off_at_the_close() {
    let mut rig = Rig::new(unhurried());
    let (code, [ann]) = rig.game(CHESTS, ["ann"]);
    let roll = rig.ask(ann, "dice");
    rig.wait(10 * SECOND);
    let watcher = rig.named("eye");
    let catch_up = rig.ask(watcher, &format!("watch#{code}"));
    assert_eq!(catch_up[0], format!("room#{code}#watcher#8"));
    assert_eq!(
        catch_up[6..],
        [
            &roll[..roll.len() - 1],
            &["tally#ann#0#0".into(), "turn#ann#20000".into(), "end#room".into()]
        ]
        .concat()
    );
    for (frame, code) in [
        ("dice", "not_playing"),
        ("say#hi", "not_playing"),
        ("claim#1", "not_found"),
        ("open", "not_host"),
    ] {
        assert_eq!(rig.refusal(watcher, frame), code);
    }
    assert_eq!(rig.ask(watcher, "leave"), ["left##chose"]);
    rig.send(watcher, &format!("watch#{code}"));
    rig.ask(ann, "leave");
    assert!(rig.heard(watcher).ends_with(&["left#ann#chose".into(), "left##closed".into()]));
}

#[test]
fn kicked_key_cannot_return() {
    let mut rig = Rig::new(unhurried());
    let (code, [ann, bob]) = rig.room("", ["ann", "bob"]);
    assert_eq!(rig.ask(ann, "kick#BOB"), ["left#bob#kicked"]);
    assert_eq!(rig.heard(bob), ["left#bob#kicked"]);
    for word in ["join", "watch"] {
        let answer = rig.ask(bob, &format!("{word}#{code}"));
        assert!(answer[0].starts_with("error#not_found#The host removed you"), "{answer:?}");
    }
}

#[test]
fn quick_match_takes_the_oldest_room_that_can_take_you() {
    let mut rig = Rig::new(unhurried());
    rig.room("public=yes", ["own"]);
    let mut quick = |name| {
        let peer = rig.named(name);
        (field(&rig.ask(peer, "join")[0], 1), peer)
    };
    let [(first, ann), (second, _), (third, bob)] = ["ann", "Ann", "bob"].map(&mut quick);
    assert!(first != second && third == first);
    rig.cut(ann);
    rig.cut(bob);
    let cho = rig.named("cho");
    assert_eq!(field(&rig.ask(cho, "join")[0], 1), second, "nobody is present in the first");
}

#[test]
fn quick_match_room_opens_a_minute_after_its_second_person() {
    let mut rig = Rig::new(unhurried());
    let peers = ["ann", "bob", "cho"].map(|name| rig.named(name));
    for (peer, seconds) in peers.into_iter().zip([500, 40, 19]) {
        rig.send(peer, "join");
        rig.wait(seconds * SECOND);
    }
    assert_eq!(rig.hub.gauges().playing_rooms, 0);
    rig.wait(SECOND);
    assert_eq!(rig.hub.gauges().playing_rooms, 1);
}

#[test]
fn quick_match_room_tells_when_its_countdown_starts_and_stops() {
    let openings = |mut frames: Vec<String>| {
        frames.retain(|frame| frame.starts_with("opening#"));
        frames
    };
    let mut rig = Rig::new(unhurried());
    let [ann, bob, cho] = ["ann", "bob", "cho"].map(|name| rig.named(name));
    assert!(openings(rig.ask(ann, "join")).is_empty());
    assert_eq!(openings(rig.ask(bob, "join")), ["opening#60000"]);
    assert_eq!(openings(rig.heard(ann)), ["opening#60000"]);
    rig.wait(20 * SECOND);
    assert_eq!(openings(rig.ask(cho, "join")), ["opening#40000"]);
    rig.send(cho, "leave");
    assert!(openings(rig.heard(ann)).is_empty());
    rig.cut(bob);
    assert_eq!(openings(rig.heard(ann)), ["opening#0"]);
    rig.named("bob");
    rig.wait(60 * SECOND);
    assert_eq!(openings(rig.heard(ann)), ["opening#60000"], "a start needs no opening#0");
    assert_eq!(rig.hub.gauges().playing_rooms, 1);
}

#[test]
fn find_describes_a_private_room_to_anyone_or_refuses_as_join_does() {
    let mut rig = Rig::new(unhurried());
    let (code, [ann, bob]) = rig.room("seats=3", ["ann", "bob"]);
    let [nameless, named_find] = [rig.connect(), rig.named("find")];
    rig.send(nameless, "hello#1");
    for asker in [nameless, named_find, bob] {
        let answer = rig.ask(asker, &format!("find#{}", code.to_lowercase()));
        assert_eq!(answer, [format!("table#{code}#waiting#2#3#ann#simple#30")]);
        assert!(rig.heard(ann).is_empty());
    }
    rig.send(ann, "kick#bob");
    for (asker, code) in [(named_find, "222222"), (named_find, "22"), (bob, &code)] {
        let answer = rig.ask(asker, &format!("find#{code}"));
        assert!(answer[0].starts_with("error#not_found#"));
        assert_eq!(answer, rig.ask(asker, &format!("join#{code}")));
    }
}

#[test]
fn rooms_lists_fifty_public_ones_waiting_first() {
    let mut rig = Rig::new(unhurried());
    let (playing, _) = rig.game("public=yes", ["ann"]);
    let (waiting, [bob]) = rig.room("public=yes#seats=3", ["bob"]);
    rig.room("", ["hidden"]);
    let expected = [
        format!("table#{waiting}#waiting#1#3#bob#simple#30"),
        format!("table#{playing}#playing#1#8#ann#simple#30"),
        "end#rooms".into(),
    ];
    assert_eq!(rig.ask(bob, "rooms"), expected);
    (0..60).for_each(|number| drop(rig.room("public=yes", [&format!("p{number}")])));
    assert_eq!(rig.ask(bob, "rooms").len(), 51);
}

#[test]
fn game_is_ranked_with_two_keys_and_the_servers_own_stakes() {
    for (options, with_bob, kind) in [
        ("catch=apply#turn=5", true, "ranked"),
        ("", false, "casual"),
        ("size=25", true, "casual"),
        ("capacity=10", true, "casual"),
    ] {
        let mut rig = Rig::new(unhurried());
        let (_, [ann, bob]) = rig.room(options, ["ann", "bob"]);
        rig.send(ann, "bot");
        rig.send(bob, if with_bob { "ping" } else { "leave" });
        assert_eq!(field(&rig.ask(ann, "open")[0], 5), kind, "{options}");
    }
}

#[test]
fn bot_rolls_after_a_beat_and_claims_after_two_to_four() {
    let mut rig = Rig::new(unhurried());
    let (_, [ann]) =
        rig.room(&format!("board=.{}#capacity=1000#turn=600", "C".repeat(99)), ["ann"]);
    rig.send(ann, "bot\0bot\0bot\0open");
    rig.ask(ann, "dice");
    let (mut rolls, mut dropped, mut reactions) = (Vec::new(), HashMap::new(), Vec::new());
    for millisecond in 1..6000 {
        rig.wait(MILLISECOND);
        for frame in rig.heard(ann) {
            match field(&frame, 0).as_str() {
                "moved" => rolls.push(millisecond),
                "drop" => dropped.extend([(field(&frame, 1), millisecond)]),
                "claimed" => {
                    reactions.push(millisecond - dropped.get(&field(&frame, 1)).unwrap_or(&0))
                }
                _ => {}
            }
        }
    }
    assert_eq!(rolls, [800, 1600, 2400]);
    assert!(
        !reactions.is_empty() && reactions.iter().all(|delay| (1600..=3200).contains(delay)),
        "{reactions:?}"
    );
}
