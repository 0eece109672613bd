//! A match of several games, and changing a room's options between them.

use super::*;

const SPRINT: &str = "board=.JJJJJJ...";

fn starting<'a>(frames: &'a [String], start: &str) -> Vec<&'a str> {
    frames.iter().map(String::as_str).filter(|frame| frame.starts_with(start)).collect()
}

impl Rig {
    /// Plays until someone is champion, and returns all that the first player heard in that game.
    fn play_match(&mut self, players: &[Peer]) -> Vec<String> {
        loop {
            self.ask(players[0], "open");
            self.finish(players);
            let heard = self.heard(players[0]);
            if !starting(&heard, "champion").is_empty() {
                return heard;
            }
            assert!(
                starting(&heard, "tally")
                    .iter()
                    .all(|tally| ["0", "1"].contains(&&*field(tally, 2)))
            );
        }
    }
}

#[test]
fn first_to_the_wins_is_champion_in_catch_ups_and_after_a_restart_until_the_next_game() {
    let data = tempfile::tempdir().unwrap();
    let mut rig = Rig::stored_in(data.path(), unhurried(), 1);
    let (code, players) = rig.room(&format!("{SPRINT}#Wins = 2"), ["ann", "bob"]);
    let heard = rig.play_match(&players);
    assert_eq!(words(&heard)[heard.len() - 4..], ["over", "tally", "tally", "champion"]);
    let champion = heard.last().unwrap().clone();
    assert_eq!(starting(&heard, &format!("tally#{}#2#", field(&champion, 1))).len(), 1);

    drop(rig);
    let mut rig = Rig::stored_in(data.path(), unhurried(), 2);
    let [ann, _, watcher] = ["ann", "bob", "cho"].map(|name| rig.named(name));
    assert!(rig.ask(watcher, &format!("watch#{code}")).contains(&champion));
    let start = rig.ask(ann, "open");
    assert_eq!(starting(&start, "tally"), ["tally#ann#0#0", "tally#bob#0#0"]);
    rig.send(watcher, "leave");
    assert!(!rig.ask(watcher, &format!("watch#{code}")).contains(&champion));
}

#[test]
fn without_the_option_nobody_is_ever_champion() {
    let mut rig = Rig::new(unhurried());
    let (_, [ann]) = rig.room(SPRINT, ["ann"]);
    for _ in 0..10 {
        rig.send(ann, "open");
        rig.finish(&[ann]);
    }
    assert!(!words(&rig.heard(ann)).contains(&"champion"));
}

#[test]
fn everyone_hears_new_rules_and_only_a_new_mode_or_goal_resets_the_match() {
    let mut rig = Rig::new(unhurried());
    let (_, players @ [ann, bob]) = rig.room(&format!("{SPRINT}#wins=1"), ["ann", "bob"]);
    rig.play_match(&players);
    rig.send(bob, "ready");
    let heard = rig.ask(ann, "set#turn=60#wins=1");
    assert_eq!(words(&heard), ["rules", "ready"]);
    assert!(heard[0].contains("#turn=60#") && heard[1] == "ready#bob#no");
    assert_eq!(rig.heard(bob), heard);
    assert_eq!(
        rig.ask(ann, "set#MODE=Tactics")[1..],
        ["champion#", "tally#ann#0#0", "tally#bob#0#0"]
    );
    assert!(!rig.ask(ann, "set#wins=no")[0].contains("wins"));
    assert!(rig.ask(ann, "open")[0].ends_with("#tactics#2"));
}

#[test]
fn change_is_refused_whole() {
    let mut rig = Rig::new(unhurried());
    let (_, [ann, bob, cho]) = rig.room("seats=4", ["ann", "bob", "cho"]);
    let rules = rig.ask(ann, "rules");
    for options in
        ["turn=5#seats=2", "turn=5#wins=0", "wins=10", "", "turn=5#colour=red", "daily=1970-01-01"]
    {
        assert_eq!(rig.refusal(ann, &format!("set#{options}")), "bad_option");
    }
    assert_eq!(rig.refusal(bob, "set#turn=5"), "not_host");
    rig.cut(ann);
    assert_eq!(rig.refusal(bob, "set#turn=5#public=yes"), "not_host");
    assert_eq!(rig.ask(cho, "rules"), rules);
    rig.send(bob, "open");
    assert_eq!(rig.refusal(bob, "set#turn=5"), "in_progress");

    let stranger = rig.named("dan");
    rig.send(stranger, "join");
    assert_eq!(rig.refusal(stranger, "set#turn=5"), "bad_option");
}

#[test]
fn ranking_listing_and_waiting_watchers_follow_a_change() {
    let mut rig = Rig::new(unhurried());
    let (code, players @ [ann, _]) = rig.room("size=10#seats=2", ["ann", "bob"]);
    for (options, ranking) in [
        ("turn=20", "casual"),
        ("size=25", "ranked"),
        ("mode=tactics", "ranked"),
        ("public=yes#turn=0", "casual"),
        ("turn=30#capacity=11", "casual"),
        ("capacity=10", "ranked"),
    ] {
        rig.send(ann, &format!("set#{options}"));
        assert_eq!(field(&rig.ask(ann, "open")[0], 5), ranking, "{options}");
        rig.finish(&players);
    }
    let cho = rig.named("cho");
    assert!(rig.ask(cho, "rooms")[0].starts_with(&format!("table#{code}#waiting#2#2#ann#tactics")));
    rig.send(cho, &format!("watch#{code}"));
    rig.send(cho, &format!("watch#{code}#next"));
    assert_eq!(starting(&rig.ask(ann, "set#seats=3"), "joined#cho").len(), 1);
}
