//! Asking one server for what is on another.

use crate::rig::*;

#[test]
fn room_on_another_server_is_a_redirect_and_a_close() {
    let cluster = Cluster::start(2, "");
    let [a, b] = &cluster.nodes[..] else { unreachable!() };
    let (code, _ann) = Wire::room(a.address, "", ["ann"]);
    for (name, command) in [("bob", "join"), ("cho", "watch"), ("dee", "find")] {
        let mut wire = b.named(name);
        wire.send(&format!("{command}#{code}"));
        assert_eq!(redirect(&wire.rest()).as_deref(), Some("a"), "{command}");
    }
    assert!(has(&arrive(a, "bob", &format!("join#{code}")).1, &format!("room#{code}#player")));

    let unknown = if code == "AAAAAA" { "BBBBBB" } else { "AAAAAA" };
    assert!(has(&b.named("lost").ask(&format!("join#{unknown}")), "error#not_found"));
}

#[test]
fn key_is_at_one_server_for_as_long_as_it_is_connected_or_seated() {
    let cluster = Cluster::start(2, "");
    let [a, b] = &cluster.nodes[..] else { unreachable!() };
    let assert_sent_to_a = || {
        let heard = Wire::connect(b.address).ask(&greeting("ann"));
        assert!(
            redirect(&heard).is_some_and(|to| to == "a") && !has(&heard, "welcome"),
            "{heard:?}"
        );
    };
    let mut ann = a.named("ann");
    assert_sent_to_a();

    let code = field(&ann.ask("create")[0], 1);
    let (mut bob, _) = arrive(a, "bob", &format!("join#{code}"));
    drop(ann);
    bob.until("away#ann");
    assert_sent_to_a();

    a.named("ann").ask("quit");
    assert!(!has(&arrive(b, "ann", "").1, "room#"));
}

#[test]
fn key_that_asks_two_servers_at_once_gets_one_seat() {
    let cluster = Cluster::start(2, "");
    for number in 0..20 {
        let mut wires = [0, 1].map(|index| Wire::connect(cluster.nodes[index].address));
        let frames = format!("{}\0create", greeting(&format!("twin{number}")));
        wires.iter_mut().for_each(|wire| wire.send(&frames));
        let heard = wires.each_mut().map(|wire| wire.ask(""));
        assert_eq!(heard.iter().filter(|frames| has(frames, "room#")).count(), 1, "{heard:?}");
    }
}

#[test]
fn strangers_who_ask_two_servers_for_a_quick_match_meet() {
    let cluster = Cluster::start(2, "");
    for mode in ["simple", "tactics"] {
        let seats = [0, 1].map(|mut index| {
            let frames = format!("{}\0join#mode={mode}", greeting(&format!("{mode}{index}")));
            slowly("a quick match", || {
                let mut wire = Wire::connect(cluster.nodes[index].address);
                let heard = wire.ask(&frames);
                if let Some(name) = redirect(&heard) {
                    index = cluster.nodes.iter().position(|node| node.name == name).unwrap();
                }
                Some((heard.into_iter().find(|frame| frame.starts_with("room#"))?, wire))
            })
        });
        assert_eq!(seats[0].0, seats[1].0);
    }
}

#[test]
fn classic_clients_play_where_they_land() {
    let cluster = Cluster::start(2, "--classic-gap-ms 0");
    for node in &cluster.nodes {
        let mut wire = Wire::connect(node.address);
        wire.send(&format!("name#old-{}", node.name));
        assert_eq!(wire.frame().unwrap(), "host");
        wire.send("open#null");
        wire.until("Your Turn");
        assert_eq!(node.rooms(), 1);
    }
}

#[test]
fn rooms_lists_the_public_rooms_of_all_servers() {
    let cluster = Cluster::start(2, "");
    let [a, b] = &cluster.nodes[..] else { unreachable!() };
    let (playing, [mut ann]) = Wire::room(a.address, "public=yes#turn=0", ["ann"]);
    let (waiting, [mut bob]) = Wire::room(b.address, "public=yes", ["bob"]);
    let _private = Wire::room(b.address, "", ["cho"]);
    ann.ask("open");
    let wait_for_list = |wire: &mut Wire, expected: &[String]| {
        slowly("the list of rooms", || {
            let tables = wire.ask("rooms").into_iter().filter(|frame| frame.starts_with("table#"));
            let tables = tables.map(|table| format!("{} {}", field(&table, 1), field(&table, 2)));
            tables.eq(expected.iter().cloned()).then_some(())
        });
    };
    let both = [format!("{waiting} waiting"), format!("{playing} playing")];
    wait_for_list(&mut ann, &both);
    wait_for_list(&mut bob, &both);
    bob.ask("leave");
    wait_for_list(&mut ann, &both[1..]);
}
