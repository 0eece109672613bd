//! Games that end on several servers, and the records that they go to.

use std::process::Command;

use itertools::Itertools;

use crate::rig::*;

#[test]
fn games_of_the_same_players_on_servers_an_hour_apart_are_each_settled_once() {
    let mut cluster = Cluster::new(2, "--size 20");
    // The faketime command would stand between the test and the server that it has to kill.
    let library = succeed(Command::new("faketime").args(["now", "printenv", "LD_PRELOAD"]));
    let ahead = [("LD_PRELOAD", library.trim()), ("FAKETIME", "+1h"), ("DONT_FAKE_MONOTONIC", "1")];
    cluster.nodes[1].command.envs(ahead);
    cluster.nodes.iter_mut().for_each(Node::start);

    let pairs = [["ann", "bob"], ["bob", "cho"], ["cho", "ann"]].repeat(2);
    let nodes = cluster.nodes.iter().cycle();
    let games = nodes.zip(pairs).map(|(node, names)| play(node, names)).collect_vec();
    assert!(games.iter().map(|game| field(&game[0], 1)).all_unique());
    assert_eq!(cluster.results(12).len(), 12);
    let [behind, ahead] = [0, 1].map(|index| {
        let log = cluster.nodes[index].log();
        let line = log.lines().find_map(|line| line.strip_prefix('[')).unwrap();
        line.split(' ').next().unwrap().parse::<jiff::Timestamp>().unwrap().as_second()
    });
    assert!(ahead - behind > 3000, "faketime did not move the clock");
    assert_standings_are(&cluster.rows("standings"), &recount(&games));
    let listed = arrive(&cluster.nodes[0], "ann", "games").1;
    assert_eq!(listed.iter().filter(|frame| frame.starts_with("game#")).count(), 4);
}

#[test]
fn players_queries_include_the_game_that_has_just_ended() {
    let cluster = Cluster::start(2, "--size 20");
    for (played, node) in (1..=6).zip(cluster.nodes.iter().cycle()) {
        let (_, mut wires, _) = begin(node, ["ann", "bob"]);
        finish(&mut wires);
        assert_eq!(field(&wires[0].ask("stash")[0], 3), played.to_string());
        wires.iter_mut().for_each(|wire| drop(wire.ask("quit")));
    }
}

#[test]
fn game_that_ends_after_a_forget_revives_no_record() {
    let cluster = Cluster::start(2, "");
    play(&cluster.nodes[0], ["ann", "Secret"]);
    cluster.results(2);
    let (_, [ann, _gone], told) = begin(&cluster.nodes[1], ["ann", "Secret"]);
    cluster.output(&format!("admin forget {} --yes", cluster.tag("Secret")));
    finish(&mut [ann]);
    cluster.export(&told[0]);
    let standings = cluster.rows("standings");
    assert!(standings.len() == 1 && standings[0]["name"] == "ann", "{standings:?}");
    let games = cluster.output("games");
    assert!(games.lines().count() == 5 && !games.contains("Secret"), "{games}");
    assert!(has(&arrive(&cluster.nodes[0], "Secret", "stash").1, "stash#0#0#0"));
}

#[test]
fn game_that_ends_after_a_rekey_goes_to_the_new_key() {
    let cluster = Cluster::start(2, "");
    let first = play(&cluster.nodes[0], ["ann", "bob"]);
    cluster.results(2);
    let (_, [ann, mut old], told) = begin(&cluster.nodes[1], ["ann", "bob"]);
    let printed = cluster.output(&format!("admin rekey {} --yes", cluster.tag("bob")));
    assert!(has(&old.rest(), "error#replaced"));
    let greeting = format!("hello#1\0name#bob#{}", printed.lines().last().unwrap());
    let elsewhere = Wire::connect(cluster.nodes[0].address).ask(&greeting);
    assert_eq!(redirect(&elsewhere).as_deref(), Some("b"), "{elsewhere:?}");
    let mut new = Wire::connect(cluster.nodes[1].address);
    assert_eq!(events(&new.ask(&greeting)), told);

    let second = [told, finish(&mut [ann, new])].concat();
    cluster.results(4);
    assert_standings_are(&cluster.rows("standings"), &recount([&first, &second]));
    assert!(has(&arrive(&cluster.nodes[0], "bob", "stash").1, "stash#0#0#0"));
}
