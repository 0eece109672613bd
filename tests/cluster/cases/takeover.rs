//! A server goes, and its rooms go on.

use crate::rig::*;

/// Brings both players back to `node`, finds that they are shown `told`, and ends the game.
#[track_caller]
fn assert_goes_on(cluster: &Cluster, node: &Node, code: &str, told: &[String]) {
    let mut wires = ["ann", "bob"].map(|name| {
        let (wire, heard) = arrive(node, name, "");
        assert!(has(&heard, &format!("room#{code}#player")), "{heard:?}");
        assert_eq!(events(&heard), told);
        wire
    });
    let game = [told, &finish(&mut wires)].concat();
    assert_eq!(cluster.export(&told[0]), game);
}

#[test]
fn killed_servers_rooms_keep_their_codes_and_are_never_not_found() {
    let mut cluster = Cluster::start(2, "");
    let (running, _players, told) = begin(&cluster.nodes[0], ["ann", "bob"]);
    let (waiting, _host) = Wire::room(cluster.nodes[0].address, "", ["cho"]);
    cluster.nodes[0].kill();
    let (_, heard) = arrive(&cluster.nodes[1], "dee", &format!("join#{waiting}"));
    assert!(has(&heard, &format!("room#{waiting}#")) && has(&heard, "joined#cho"), "{heard:?}");
    assert_goes_on(&cluster, &cluster.nodes[1], &running, &told);
}

#[test]
fn frozen_server_wakes_to_store_and_tell_nothing_and_rejoins_empty() {
    let cluster = Cluster::start(2, "");
    let [a, b] = &cluster.nodes[..] else { unreachable!() };
    let (code, mut stale, told) = begin(a, ["ann", "bob"]);
    a.signal("STOP");
    stale[1].send("dice");
    arrive(b, "ann", "");
    a.signal("CONT");
    assert_rejoins_empty(a, &mut stale);
    assert_goes_on(&cluster, b, &code, &told);
}

#[test]
fn commit_that_arrives_after_the_takeover_is_refused() {
    let cluster = Cluster::start(2, "");
    let [a, b] = &cluster.nodes[..] else { unreachable!() };
    let (code, mut stale, told) = begin(a, ["ann", "bob"]);
    cluster.relays[0].fall_silent_at_next_commit();
    stale[1].send("dice");
    arrive(b, "ann", "");
    cluster.relays[0].end_silence_for_commits_first();
    assert_rejoins_empty(a, &mut stale);
    assert_goes_on(&cluster, b, &code, &told);
}

#[track_caller]
fn assert_rejoins_empty(node: &Node, stale: &mut [Wire]) {
    for wire in stale {
        let heard = wire.rest();
        assert!(events(&heard).is_empty(), "{heard:?}");
    }
    let (_cho, heard) = arrive(node, "cho", "create");
    assert!(has(&heard, "room#"), "{heard:?}");
    assert_eq!(node.rooms(), 1);
}

#[test]
fn stopped_server_hands_its_rooms_over_and_the_last_one_leaves_them_for_the_next() {
    let mut cluster = Cluster::new(3, "");
    cluster.nodes[..2].iter_mut().for_each(Node::start);
    let (code, mut wires, told) = begin(&cluster.nodes[0], ["ann", "bob"]);
    cluster.nodes[0].stop();
    assert!(has(&wires[0].rest(), "error#shutdown"));
    assert!(!cluster.has_lease(0), "the others would have to wait out its lease");
    assert_eq!(events(&arrive(&cluster.nodes[1], "ann", "").1), told);

    cluster.nodes[1].stop();
    cluster.nodes[2].start();
    assert_goes_on(&cluster, &cluster.nodes[2], &code, &told);
}

#[test]
fn name_is_refused_while_its_holder_lives_and_taken_once_it_is_dead() {
    let mut cluster = Cluster::start(1, "");
    let (code, mut wires, told) = begin(&cluster.nodes[0], ["ann", "bob"]);
    let mut twin = Node::new("a", &format!("--database {}", cluster.postgres.url()));
    twin.spawn();
    assert_eq!(twin.exit_status().code(), Some(1));
    assert!(twin.log().contains("--server-name"), "{}", twin.log());
    assert!(has(&wires[0].ask("rules"), "rules#"));

    cluster.nodes[0].kill();
    twin.start();
    assert_goes_on(&cluster, &twin, &code, &told);
}

#[test]
fn server_takes_as_many_rooms_as_it_has_space_for_and_the_rest_when_it_has_more() {
    let mut cluster = Cluster::start(2, "--max-rooms 4");
    let host = |server: usize, name: &str| {
        let mut wire = cluster.nodes[server].named(name);
        assert!(has(&wire.ask("create"), "room"));
        wire
    };
    let _leaving = ["ann", "bob", "cho"].map(|name| host(0, name));
    let mut staying = ["dee", "eve"].map(|name| host(1, name));
    cluster.nodes[0].stop();
    slowly("the server to be full", || (cluster.nodes[1].rooms() == 4).then_some(()));
    assert_eq!(cluster.postgres.sql("SELECT count(*) FROM parcels"), "1");
    slowly("the log to say so", || cluster.nodes[1].log().contains("rooms wait").then_some(()));

    staying[0].ask("leave");
    for name in ["ann", "bob", "cho"] {
        slowly("a seat to be back", || {
            has(&Wire::connect(cluster.nodes[1].address).ask(&greeting(name)), "room").then_some(())
        });
    }
    assert_eq!(cluster.nodes[1].rooms(), 4);
}

#[test]
fn damaged_parcel_holds_up_neither_its_players_nor_other_parcels() {
    let mut cluster = Cluster::start(1, "");
    let (code, _bob) = Wire::room(cluster.nodes[0].address, "", ["bob"]);
    cluster.nodes[0].stop();
    let ann = hex::encode(key_of("ann").parse::<lootrace::room::PlayerKey>().unwrap().hash().0);
    cluster.postgres.sql(&format!(
        "INSERT INTO parcels (id, last_order, entries) VALUES (0, 0, 'spoiled');
         INSERT INTO homes VALUES (decode('{ann}', 'hex'), 0)"
    ));
    cluster.nodes[0].start();
    let log_in = |name| arrive(&cluster.nodes[0], name, "").1;
    assert!(has(&log_in("bob"), &format!("room#{code}")));
    assert!(!has(&log_in("ann"), "room#"));
    assert!(cluster.nodes[0].log().contains("are not opened"));
}
