//! Tactics over the protocol.

use std::collections::HashMap;

use lootrace::bot::{BotLevel, choose_drop};
use lootrace::game::{Audit, Event, Game, Item, Randomness};
use rand::seq::IndexedRandom;

use super::rig::{MILLISECOND, SECOND};
use super::*;

const TACTICS: &str = "mode=tactics";

fn find<'a>(frames: &'a [String], word: &str) -> &'a str {
    frames.iter().rfind(|frame| field(frame, 0) == word).unwrap_or_else(|| panic!("{frames:?}"))
}

#[test]
fn bare_create_is_simple_and_tactics_has_55_squares_and_two_dice() {
    for (options, mode, squares, fields) in [("", "simple", 25, 3), (TACTICS, "tactics", 55, 5)] {
        let mut rig = Rig::new(unhurried());
        let (_, [ann]) = rig.room(&format!("public=yes#{options}"), ["ann"]);
        let rules = rig.ask(ann, "rules").remove(0);
        assert!(rules.ends_with(&format!("#mode={mode}")));
        assert_eq!(field(&rig.ask(ann, "rooms")[0], 6), mode);
        assert!(
            rig.ask(ann, &format!("defaults#{options}"))[0].contains(&format!("size={squares}"))
        );
        let opened = rig.ask(ann, "open");
        assert_eq!((field(&opened[0], 2).len(), opened[1].split('#').count()), (squares, fields));
        assert_eq!(opened[0].ends_with("#ann#tactics#2"), mode == "tactics");
    }
}

#[test]
fn quick_match_keeps_the_modes_apart() {
    let mut rig = Rig::new(unhurried());
    let joins = [
        ("ann", "join"),
        ("bob", "join#mode=tactics"),
        ("cho", "join#mode=simple"),
        ("dee", "join#MODE=tactics"),
    ];
    let [ann, bob, cho, dee] = joins.map(|(name, join)| {
        let peer = rig.named(name);
        field(&rig.ask(peer, join)[0], 1)
    });
    assert!(ann == cho && bob == dee && ann != bob);
    let eve = rig.named("eve");
    assert_eq!(
        ["join#mode=hard", "join#size=30"].map(|join| rig.refusal(eve, join)),
        ["bad_option"; 2]
    );
}

#[test]
fn simple_rules_ignore_a_choice_and_list_no_moves() {
    let mut rig = Rig::new(unhurried());
    let (_, [ann]) = rig.game(PLAIN, ["ann"]);
    assert_eq!(rig.ask(ann, "moves"), ["end#moves"]);
    for frame in ["dice#9#crown", "dice#what"] {
        assert_eq!(words(&rig.ask(ann, frame)), ["moved", "turn"]);
    }
}

#[test]
fn bare_dice_and_a_timeout_take_the_further_die() {
    let mut rig = Rig::new(unhurried());
    let (_, [ann, bob]) = rig.game(&format!("{TACTICS}#{PLAIN}"), ["ann", "bob"]);
    assert_eq!(
        (rig.ask(bob, "moves"), rig.refusal(bob, "dice#9")),
        (vec!["end#moves".into()], "not_your_turn".into())
    );
    rig.send(ann, "dice");
    rig.wait(30 * SECOND);
    let moves: Vec<_> =
        rig.heard(bob).into_iter().filter(|frame| frame.starts_with("moved")).collect();
    assert_eq!(moves.len(), 2);
    for moved in moves {
        assert_eq!(
            (field(&moved, 2), field(&moved, 6)),
            (field(&moved, 7).max(field(&moved, 8)), String::new())
        );
    }
}

#[test]
fn next_player_has_the_dice_that_were_shown_before_a_resignation() {
    let mut rig = Rig::new(unhurried());
    let (_, [ann, bob]) = rig.room(TACTICS, ["ann", "bob"]);
    let shown = rig.ask(ann, "open").remove(1);
    rig.send(ann, "leave");
    assert_eq!(find(&rig.heard(bob), "turn"), shown.replace("ann", "bob"));
}

#[test]
fn bag_says_when_the_grab_is_used_and_when_it_is_back() {
    let mut rig = Rig::new(unhurried());
    let (_, [ann, bob]) = rig.game(&format!("{TACTICS}#{CHESTS}#capacity=99"), ["ann", "bob"]);
    let item = field(find(&rig.ask(ann, "dice"), "drop"), 3).to_uppercase();
    assert!(find(&rig.ask(ann, &format!("claim# {item}")), "bag").ends_with("#wait"));
    assert!(!words(&rig.ask(bob, "dice")).contains(&"bag"));
    let lying = rig.hub.rooms().next().unwrap().game().unwrap().loot().lying().next().unwrap().id;
    assert_eq!(
        rig.ask(ann, &format!("claim#{lying}"))[0],
        format!("rejected#{lying}#one_per_move")
    );
    let ann = rig.named("ann");
    assert!(find(&rig.heard(ann), "bag").ends_with("#wait"), "after a reload too");
    assert!(find(&rig.ask(ann, "dice"), "bag").ends_with("#grab"));
    assert_eq!(rig.ask(ann, &format!("claim#{lying}"))[0], format!("claimed#{lying}#ann"));
}

#[test]
fn bot_leaves_a_drop_for_two_beats_and_uses_its_grab_before_it_moves() {
    for beat in [0, 100, 800] {
        let mut config = unhurried();
        config.timing.bot_beat = beat * MILLISECOND;
        let mut rig = Rig::new(config);
        let (_, [ann]) = rig.room(TACTICS, ["ann"]);
        rig.send(ann, "bot\0bot#hard\0open");
        let (mut dropped_at, mut claims) = (HashMap::new(), 0);
        while rig.io.ended.is_empty() {
            rig.send(ann, "dice");
            for frame in rig.heard(ann) {
                match &*field(&frame, 0) {
                    "drop" => _ = dropped_at.insert(field(&frame, 1), rig.now),
                    "claimed" => {
                        assert!(rig.now - dropped_at[&field(&frame, 1)] >= 2 * beat * MILLISECOND);
                        claims += 1;
                    }
                    _ => {}
                }
            }
            rig.wait(10 * MILLISECOND);
        }
        let played = &rig.io.ended[0].game;
        let mut game = Game::new(played.setup().clone()).unwrap();
        for event in played.events() {
            if let Event::Moved(step) = event
                && step.seat.index() > 0
            {
                let level = [BotLevel::Normal, BotLevel::Hard][step.seat.index() - 1];
                assert_eq!(choose_drop(level, &game, step.seat), None, "it moved without its grab");
            }
            game.apply(event.clone()).unwrap();
        }
        assert!(claims > 4);
    }
}

#[test]
fn bots_of_each_level_claim_and_finish_and_only_easy_never_spends() {
    for (level, name) in [("easy", "Mochi"), ("normal", "Pip"), ("HARD", "Viper")] {
        let mut rig = Rig::new(unhurried());
        let (_, [ann]) = rig.room(&format!("{TACTICS}#size=100#turn=1"), ["ann"]);
        assert_eq!(rig.refusal(ann, "bot#great"), "bad_option");
        rig.send(ann, &format!("bot#{level}\0open"));
        while rig.io.ended.is_empty() {
            rig.send(ann, "dice");
            rig.wait(SECOND);
        }
        let heard = rig.heard(ann);
        let spent = heard.iter().any(|frame| {
            frame.starts_with(&format!("moved#{name}")) && !field(frame, 6).is_empty()
        });
        assert!(
            heard.iter().any(|frame| frame.starts_with("claimed")) && spent == (level != "easy")
        );
    }
}

/// Seeded games in which every player tries everything at each turn, and then makes a listed move.
#[test]
fn moves_lists_exactly_what_dice_accepts_and_says_what_it_does() {
    let (mut rig, rng) = (Rig::new(unhurried()), &mut Randomness::seeded(5).rng);
    let names = ["ann", "bob", "cho", "dee"];
    let (_, peers) = rig.room(&format!("{TACTICS}#capacity=16#catch=apply"), names);
    let items: Vec<_> = [""].into_iter().chain(Item::ALL.map(Item::name)).chain(["axe"]).collect();
    let mut seen = std::collections::BTreeSet::new();
    for _ in 0..12 {
        let mut news = rig.ask(peers[0], "open");
        while !words(&news).contains(&"over") {
            let mover = peers
                [names.iter().position(|&name| name == field(find(&news, "turn"), 1)).unwrap()];
            for drop in news.iter().filter(|frame| frame.starts_with("drop#")) {
                rig.send(*peers.choose(rng).unwrap(), &format!("claim#{}", field(drop, 1)));
            }
            let mut moves = rig.ask(mover, "moves");
            assert_eq!(moves.pop().unwrap(), "end#moves");
            let mut refused = 0;
            for (steps, item) in
                (0..=13).flat_map(|steps| items.iter().map(move |item| (steps, item)))
            {
                if !moves.iter().any(|listed| listed.starts_with(&format!("move#{steps}#{item}#")))
                {
                    assert_eq!(rig.refusal(mover, &format!("dice#{steps}#{item}")), "bad_move");
                    refused += 1;
                }
            }
            assert_eq!(refused + moves.len(), 14 * items.len(), "a move is listed twice");
            let chosen = moves.choose(rng).unwrap();
            news = rig.ask(mover, &format!("dice#{}#{}", field(chosen, 1), field(chosen, 2)));
            check_move(chosen, &news);
            seen.extend(
                [field(chosen, 2)].into_iter().chain(news.iter().map(|frame| field(frame, 0))),
            );
        }
    }
    let wanted = [
        "coin", "pearl", "crown", "lantern", "sword", "anvil", "stunned", "blocked", "caught",
        "rested",
    ];
    assert!(wanted.iter().all(|&word| seen.contains(word)), "{seen:?}");
    assert!(rig.io.ended.iter().all(|record| Audit::of(&record.game).is_ok()));
}

fn check_move(listed: &str, news: &[String]) {
    assert_eq!(
        [2, 6, 4, 5].map(|at| field(&news[0], at)),
        [1, 2, 3, 4].map(|at| field(listed, at))
    );
    let is_hit = |frame: &&String| ["stunned", "blocked", "caught"].contains(&&*field(frame, 0));
    let victims =
        itertools::Itertools::unique(news.iter().filter(is_hit).map(|frame| field(frame, 1)));
    assert_eq!(victims.collect::<Vec<_>>().join(","), field(listed, 5));
    assert!(words(news).contains(&"bag") || field(listed, 2).is_empty());
    let order =
        ["moved", "stunned", "caught", "drop", "rested", "result", "over", "bag", "tally", "turn"];
    let places =
        words(news).into_iter().filter_map(|word| order.iter().position(|&known| known == word));
    assert!(places.is_sorted(), "{news:?}");
}
