//! Timeouts, lost connections and coming back.

use super::rig::{MILLISECOND, Rig, SECOND};
use super::*;

#[test]
fn two_timeouts_in_a_row_make_a_player_away_until_any_try() {
    let mut rig = Rig::new(unhurried());
    let (_, [ann, bob]) = rig.game(PLAIN, ["ann", "bob"]);
    rig.wait(30 * SECOND);
    assert_eq!(words(&rig.heard(bob)), ["auto", "moved", "turn"]);
    rig.ask(bob, "dice");
    rig.wait(30 * SECOND);
    assert_eq!(rig.heard(bob)[..3], ["away#ann", "host#bob", "auto#ann#timeout"]);
    assert_eq!(words(&rig.ask(ann, "dice")), ["returned", "error"]);
}

#[test]
fn server_rolls_for_an_absentee_and_claims_nothing() {
    let mut rig = Rig::new(unhurried());
    let (_, [ann, bob]) = rig.game(CHESTS, ["ann", "bob"]);
    rig.cut(ann);
    rig.wait(30 * SECOND - MILLISECOND);
    assert_eq!(rig.heard(bob), ["away#ann", "host#bob"]);
    rig.wait(20 * SECOND);
    let heard = rig.heard(bob);
    assert_eq!(heard[0], "auto#ann#away");
    assert!(heard[1].starts_with("moved#ann#") && !words(&heard).contains(&"claimed"));
}

#[test]
fn key_brings_back_the_seat_its_name_and_ten_seconds() {
    let mut rig = Rig::new(unhurried());
    let (_, [ann, bob]) = rig.game(PLAIN, ["ann", "bob"]);
    rig.wait(20 * SECOND);
    rig.cut(ann);
    let back = rig.connect();
    let heard = rig.ask(back, &format!("hello#1\0name#other#{}", key_of("ann").to_uppercase()));
    assert_eq!(heard[1], format!("welcome#ann#{}", key_of("ann")));
    assert_eq!(
        words(&heard[2..]),
        [
            "room", "joined", "face", "joined", "face", "host", "start", "tally", "tally", "turn",
            "end"
        ]
    );
    assert_eq!(heard[11], "turn#ann#20000");
    assert_eq!(rig.heard(bob), ["returned#ann", "turn#ann#20000"]);
}

#[test]
fn returning_again_and_again_cannot_hold_up_a_game() {
    let mut rig = Rig::new(unhurried());
    let (_, [mut ann, _]) = rig.game(PLAIN, ["ann", "bob"]);
    for _ in 0..39 {
        rig.wait(SECOND);
        rig.cut(ann);
        ann = rig.named("ann");
    }
    assert_eq!(rig.hub.counters().turns, 0);
    rig.wait(SECOND);
    assert_eq!(rig.hub.counters().turns, 1);
}

#[test]
fn newer_connection_takes_over_unseen() {
    let mut rig = Rig::new(unhurried());
    let (_, [old, bob]) = rig.game(PLAIN, ["ann", "bob"]);
    let new = rig.named("ann");
    assert_eq!(field(&rig.heard(old)[0], 1), "replaced");
    assert!(rig.is_closed(old) && rig.heard(bob).is_empty());
    assert_eq!(words(&rig.ask(new, "dice")), ["moved", "turn"]);
}

#[test]
fn game_stands_still_without_people_and_is_abandoned_after_ten_minutes() {
    let mut rig = Rig::new(unhurried());
    let (code, [ann]) = rig.room(CHESTS, ["ann"]);
    let watcher = rig.named("eye");
    rig.send(ann, "bot\0open\0dice");
    rig.cut(ann);
    assert!(rig.ask(watcher, &format!("watch#{code}")).contains(&"paused".into()));
    rig.wait(599 * SECOND);
    assert!(rig.heard(watcher).is_empty());
    rig.wait(SECOND);
    let heard = rig.heard(watcher);
    assert_eq!(words(&heard), ["result", "result", "over", "tally", "tally", "left"]);
    assert_eq!((field(&heard[2], 1), heard[5].as_str()), (String::new(), "left##closed"));
    rig.cut(watcher);
    // The watcher can still report the player.
    rig.wait(600 * SECOND);
    assert!(rig.hub.is_empty());
}

#[test]
fn absentee_leaves_a_public_waiting_room_after_a_minute_or_when_it_opens() {
    let mut rig = Rig::new(unhurried());
    let (_, [ann, bob, cho]) = rig.room("public=yes", ["ann", "bob", "cho"]);
    rig.cut(bob);
    rig.wait(59 * SECOND);
    rig.cut(cho);
    assert_eq!(rig.heard(ann), ["away#bob", "away#cho"]);
    rig.wait(SECOND);
    assert_eq!(rig.heard(ann), ["left#bob#absent"]);
    let opened = rig.ask(ann, "open");
    assert_eq!((opened[0].as_str(), field(&opened[1], 7)), ("left#cho#absent", "ann".into()));
}

#[test]
fn zero_turns_the_timers_off() {
    let mut config = unhurried();
    (config.settings.turn_seconds, config.timing.abandon_after) = (0, None);
    let mut rig = Rig::new(config);
    let (_, [ann]) = rig.room("", ["ann"]);
    assert_eq!(rig.ask(ann, "open")[1], "turn#ann#0");
    rig.wait(9999 * SECOND);
    rig.cut(ann);
    rig.wait(9999 * SECOND);
    assert_eq!((rig.hub.counters().turns, rig.hub.gauges().playing_rooms), (0, 1));
}

#[test]
fn player_who_just_dropped_out_gets_one_full_clock() {
    for (options, dropped_ago, seconds) in
        [("turn=60", 0, 60), ("turn=60", 29, 60), ("turn=0", 0, 32), ("turn=60", 31, 1)]
    {
        let mut rig = Rig::new(unhurried());
        let (_, [ann, bob]) = rig.game(&format!("{PLAIN}#{options}"), ["ann", "bob"]);
        rig.cut(bob);
        rig.wait(dropped_ago * SECOND);
        for seconds in [seconds, 1] {
            rig.ask(ann, "dice");
            rig.wait((seconds - 1) * SECOND);
            assert!(rig.heard(ann).is_empty(), "{options} {dropped_ago}");
            rig.wait(SECOND);
            assert!(rig.heard(ann)[1].starts_with("moved#bob"));
        }
    }
}

#[test]
fn creator_gets_any_room_back_and_a_later_host_only_a_private_one() {
    for (options, is_creator, is_back) in [
        ("", true, true),
        ("", false, true),
        ("public=yes", true, true),
        ("public=yes", false, false),
    ] {
        let mut rig = Rig::new(unhurried());
        let (code, [ann, bob]) = rig.room(options, ["ann", "bob"]);
        if !is_creator {
            rig.send(ann, &format!("leave\0join#{code}"));
            rig.send(bob, &format!("leave\0join#{code}"));
            rig.forget();
        }
        rig.cut(ann);
        rig.named("ann");
        let told = ["away#ann", "host#bob", "returned#ann", "host#ann"];
        assert_eq!(rig.heard(bob), told[..3 + usize::from(is_back)]);
    }
}

#[test]
fn nobody_can_kick_the_creator_until_they_leave() {
    for options in ["", "public=yes"] {
        let mut rig = Rig::new(unhurried());
        let (code, [ann, bob]) = rig.room(options, ["ann", "bob"]);
        rig.cut(ann);
        assert_eq!(rig.refusal(bob, "kick#ann"), "bad_command");
        rig.send(bob, "open");
        rig.finish(&[bob]);
        rig.send(bob, &"bot\0".repeat(7));
        let ann = rig.named("ann");
        rig.send(ann, &format!("join#{code}"));
        assert_eq!(rig.refusal(bob, "kick#ann"), "not_host", "a game without them changes nothing");
        rig.send(ann, &format!("leave\0join#{code}"));
        assert_eq!(rig.ask(bob, "kick#ann"), ["left#ann#kicked"]);
    }
}

#[test]
fn game_says_when_it_pauses_and_here_brings_a_player_back() {
    let mut rig = Rig::new(unhurried());
    let (code, [ann, bob]) = rig.game(PLAIN, ["ann", "bob"]);
    let eye = rig.named("eye");
    rig.send(eye, &format!("watch#{code}"));
    assert!(rig.ask(ann, "here").is_empty());
    rig.wait(119 * SECOND);
    rig.forget();
    rig.wait(SECOND);
    assert_eq!(words(&rig.heard(eye)), ["away", "auto", "moved", "paused", "turn"]);
    assert_eq!(rig.ask(bob, "here"), ["returned#bob"]);
    rig.forget();
    rig.cut(bob);
    assert_eq!(rig.heard(eye), ["away#bob", "paused"]);
    assert_eq!(rig.refusal(eye, "here"), "not_playing");
}

#[test]
fn client_that_reconnects_by_itself_takes_no_seat_from_another_device() {
    let mut rig = Rig::new(unhurried());
    let (_, [_, bob]) = rig.game(PLAIN, ["ann", "bob"]);
    let connect = |rig: &mut Rig, device: &str| {
        let peer = rig.connect();
        let answer = rig.ask(peer, &format!("{}#{device}", greeting("ann"))).remove(1);
        (peer, answer)
    };
    let (desktop, _) = connect(&mut rig, "desktop");
    for device in ["phone#resume", "#resume"] {
        let (phone, answer) = connect(&mut rig, device);
        assert!(answer.starts_with("error#replaced#") && rig.is_closed(phone), "{answer}");
        assert!(!rig.is_closed(desktop) && rig.heard(bob).is_empty());
    }
    let (again, answer) = connect(&mut rig, " Desktop # RESUME");
    assert!(answer.starts_with("welcome#") && rig.is_closed(desktop), "its own stale connection");
    let (phone, _) = connect(&mut rig, "phone");
    assert!(rig.is_closed(again), "a person's act takes the seat");
    rig.cut(phone);
    assert!(connect(&mut rig, "desktop#resume").1.starts_with("welcome#"));
}
