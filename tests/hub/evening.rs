//! One game after another in a room: the tally, rematches, latecomers, and keeping the room.

use super::rig::SECOND;
use super::*;

fn starting_with(frames: Vec<String>, prefix: &str) -> Vec<String> {
    frames.into_iter().filter(|frame| frame.starts_with(prefix)).collect()
}

fn play(rig: &mut Rig, peers: &[Peer]) -> Vec<String> {
    rig.forget();
    peers.iter().for_each(|&peer| rig.send(peer, "open"));
    rig.finish(peers);
    rig.heard(peers[0])
}

#[test]
fn tally_adds_up_the_games_and_survives_leaving_and_coming_back() {
    let mut rig = Rig::new(unhurried());
    let (code, [ann, bob]) = rig.room("", ["ann", "bob"]);
    let heard: Vec<_> = (0..3).flat_map(|_| play(&mut rig, &[ann, bob])).collect();
    let tallies = ["ann", "bob"].map(|name| {
        let wins = starting_with(heard.clone(), &format!("over#{name}")).len();
        let results = starting_with(heard.clone(), &format!("result#{name}"));
        let gold: u32 = results.iter().map(|result| field(result, 4).parse::<u32>().unwrap()).sum();
        format!("tally#{name}#{wins}#{gold}")
    });
    let after_over = heard.iter().rposition(|frame| frame.starts_with("over")).unwrap() + 1;
    assert_eq!(heard[after_over..][..2], tallies);
    rig.send(bob, "leave");
    assert_eq!(starting_with(rig.ask(bob, &format!("join#{code}")), "tally"), tallies);
    assert_eq!(rig.heard(ann), ["joined#bob#person", "face#bob#1", &tallies[1]]);
}

#[test]
fn first_move_passes_to_the_next_seat_with_each_rematch() {
    let mut rig = Rig::new(unhurried());
    let (_, [ann, bob, cho]) = rig.room("", ["ann", "bob", "cho"]);
    let order = |rig: &mut Rig, peers: &[Peer]| field(&play(rig, peers)[0], 7);
    for wanted in ["ann,bob,cho", "bob,cho,ann", "cho,ann,bob", "ann,bob,cho", "bob,cho,ann"] {
        assert_eq!(order(&mut rig, &[ann, bob, cho]), wanted);
    }
    rig.send(bob, "leave");
    assert_eq!(order(&mut rig, &[ann, cho]), "cho,ann");
}

#[test]
fn latecomers_watch_and_are_seated_when_the_game_ends_or_told_why_not() {
    let mut rig = Rig::new(unhurried());
    let (code, [ann]) = rig.game("seats=2", ["ann"]);
    let late = ["Ann", "gone", "bob", "cho"].map(|name| rig.named(name));
    for peer in late {
        assert_eq!(field(&rig.ask(peer, &format!("watch#{code}#next"))[0], 2), "watcher");
    }
    rig.cut(late[1]);
    rig.finish(&[ann]);
    let [twin, _, bob, cho] = late.map(|peer| rig.heard(peer));
    assert_eq!(starting_with(twin, "error#name_taken").len(), 1);
    assert_eq!(starting_with(bob, "room#"), [format!("room#{code}#player#2")]);
    assert_eq!(starting_with(cho, "error#room_full").len(), 1);
    assert_eq!(field(&rig.ask(ann, "open")[0], 7), "bob,ann");
    assert_eq!(words(&rig.heard(late[3])), ["start", "turn"], "still watching");
}

#[test]
fn watching_for_the_next_game_of_a_waiting_room_is_joining_it() {
    let mut rig = Rig::new(unhurried());
    let ((code, _), bob) = (rig.room("", ["ann"]), rig.named("bob"));
    assert_eq!(field(&rig.ask(bob, &format!("watch#{code}#NEXT"))[0], 2), "player");
}

#[test]
fn guest_is_ready_until_the_game_starts_and_cannot_flood_with_it() {
    let mut rig = Rig::new(Config::default());
    let (code, [ann, bob]) = rig.room("", ["ann", "bob"]);
    assert_eq!(rig.ask(bob, "ready#no\0ready"), ["ready#bob#no", "ready#bob#yes"]);
    rig.send(bob, &"ready\0".repeat(50));
    assert_eq!(rig.heard(ann).len(), 5);
    let watcher = rig.named("cho");
    let ready =
        |rig: &mut Rig| starting_with(rig.ask(watcher, &format!("watch#{code}\0leave")), "ready");
    assert_eq!(ready(&mut rig), ["ready#bob#yes"]);
    rig.send(ann, "open");
    assert!(ready(&mut rig).is_empty());
}

#[test]
fn players_hear_the_number_of_watchers_at_most_once_a_second() {
    let mut rig = Rig::new(unhurried());
    let (code, [ann]) = rig.room("", ["ann"]);
    let [bob, cho] = ["bob", "cho"].map(|name| rig.named(name));
    rig.send(bob, &format!("watch#{code}"));
    rig.send(cho, &format!("watch#{code}\0leave\0").repeat(40));
    rig.send(cho, &format!("watch#{code}"));
    assert_eq!(rig.heard(ann), ["watchers#1#0"]);
    rig.wait(5 * SECOND);
    rig.cut(bob);
    assert_eq!(rig.heard(ann), ["watchers#2#0", "watchers#1#0"]);
}

#[test]
fn room_waits_for_its_creator_for_the_abandon_time_and_a_quick_match_for_a_minute() {
    for (command, seconds) in [("create", 600), ("create#public=yes", 600), ("join", 60)] {
        let mut rig = Rig::new(unhurried());
        let ann = rig.named("ann");
        rig.send(ann, command);
        rig.cut(ann);
        rig.wait((seconds - 1) * SECOND);
        assert_eq!(rig.hub.gauges().waiting_rooms, 1);
        rig.wait(SECOND);
        assert_eq!(rig.hub.gauges().waiting_rooms, 0);
    }
}

#[test]
fn code_seats_tally_and_first_move_outlast_a_kill_between_games_and_in_one() {
    let folder = tempfile::tempdir().unwrap();
    let start = || Rig::stored_in(folder.path(), unhurried(), 1);
    let mut rig = start();
    let (code, [ann, bob]) = rig.room("mode=tactics", ["ann", "bob"]);
    let tallies = starting_with(play(&mut rig, &[ann, bob]), "tally");
    rig.send(ann, "bot#hard");
    for order in ["bob,Viper,ann", "Viper,ann,bob"] {
        drop(rig);
        rig = start();
        let [ann, bob] = ["ann", "bob"].map(|name| rig.named(name));
        let heard = without_tags(rig.heard(ann));
        assert_eq!(
            heard[2..8],
            [
                &format!("room#{code}#player#8"),
                "joined#ann#person",
                "face#ann#0",
                "joined#bob#person",
                "face#bob#1",
                "joined#Viper#bot#hard"
            ]
        );
        assert_eq!(starting_with(heard, "tally")[..2], tallies);
        while rig.hub.gauges().playing_rooms > 0 {
            rig.wait(SECOND);
            [ann, bob].into_iter().for_each(|peer| rig.send(peer, "dice"));
        }
        let start = rig.ask(ann, "open").remove(0);
        assert_eq!([field(&start, 7), field(&start, 8)], [order, "tactics"]);
    }
}

#[test]
fn new_bot_starts_from_nothing_though_it_has_the_name_of_an_earlier_one() {
    let mut rig = Rig::new(unhurried());
    let (_, [ann]) = rig.room("board=.BBBBB.BBBBB.BBBBB#turn=0", ["ann"]);
    rig.send(ann, "bot");
    while !rig.heard(ann).iter().any(|frame| frame.starts_with("tally#Pip#1")) {
        rig.send(ann, "open\0dice");
        rig.wait(SECOND);
    }
    assert_eq!(rig.ask(ann, "kick#Pip\0bot"), ["left#Pip#kicked", "joined#Pip#bot", "face#Pip#1"]);
    let ann = rig.named("ann");
    assert_eq!(starting_with(rig.heard(ann), "tally#Pip"), ["tally#Pip#0#0"]);
}

#[test]
fn watcher_can_ask_for_a_seat_and_waits_for_one_in_a_full_room() {
    let mut rig = Rig::new(unhurried());
    let (code, [ann, bob]) = rig.game("seats=2", ["ann", "bob"]);
    let ((other, _), eye) = (rig.room("", ["dee"]), rig.named("eye"));
    let next = format!("watch#{code}#next");
    rig.send(eye, &format!("watch#{code}"));
    assert_eq!(rig.refusal(eye, &format!("watch#{other}#next")), "in_room");
    assert_eq!(rig.refusal(bob, &next), "in_room");
    rig.wait(SECOND);
    assert_eq!(rig.ask(eye, &next)[..2], ["watchers#1#1", &format!("room#{code}#watcher#2")]);
    assert_eq!(rig.heard(ann), ["watchers#1#1"]);
    rig.finish(&[ann, bob]);
    assert_eq!(starting_with(rig.heard(eye), "error#room_full").len(), 1);
    assert_eq!(rig.refusal(eye, &next), "room_full");
    rig.wait(SECOND);
    assert_eq!(rig.ask(bob, "leave"), ["left#bob#chose"]);
    assert_eq!(rig.heard(ann)[1..], ["watchers#0#0", "joined#eye#person", "face#eye#2"]);
    assert_eq!(starting_with(rig.heard(eye), "room#"), [format!("room#{code}#player#2")]);
}

#[test]
fn public_room_comes_back_with_its_host_tags_and_last_result() {
    let folder = tempfile::tempdir().unwrap();
    let mut rig = Rig::stored_in(folder.path(), unhurried(), 1);
    let (code, [ann, bob, _]) = rig.room("public=yes#turn=7", ["ann", "bob", "out"]);
    rig.send(ann, "kick#out");
    play(&mut rig, &[ann, bob]);
    let catch_up = |rig: &mut Rig| {
        let [bob, ann] = ["bob", "ann"].map(|name| rig.named(name));
        rig.send(ann, "rules\0rooms");
        (rig.heard(ann), bob)
    };
    let (before, _) = catch_up(&mut rig);
    assert!(words(&before).contains(&"over") && before.contains(&"host#ann".into()));
    drop(rig);
    let mut rig = Rig::stored_in(folder.path(), unhurried(), 2);
    let (after, bob) = catch_up(&mut rig);
    assert_eq!(after, before);

    let ann = rig.named("ann");
    [ann, bob].into_iter().for_each(|peer| rig.send(peer, "leave"));
    drop(rig);
    let mut rig = Rig::stored_in(folder.path(), unhurried(), 3);
    let ann = rig.named("ann");
    assert_eq!(rig.refusal(ann, &format!("join#{code}")), "not_found", "a closed room stays so");
}
