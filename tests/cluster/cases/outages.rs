//! The database goes, and the games wait for it.

use crate::rig::*;

#[test]
fn games_wait_with_their_clocks_through_a_silence_and_no_room_moves() {
    let cluster = Cluster::start(2, "");
    let (_, mut wires, told) = begin(&cluster.nodes[0], ["ann", "bob"]);
    let (_, [mut cho]) = Wire::room(cluster.nodes[1].address, "turn=10", ["cho"]);
    cho.ask("open");
    cluster.relays.iter().for_each(|relay| relay.set_silent(true));
    wires[1].send("dice");
    // Five of these last longer than a lease, and than cho's turn.
    for _ in 0..5 {
        for wire in wires.iter_mut().chain([&mut cho]) {
            assert_eq!(wire.frame().unwrap(), "waiting");
        }
        assert!(cluster.nodes.iter().all(Node::is_healthy));
    }
    cluster.relays.iter().for_each(|relay| relay.set_silent(false));
    let heard = cho.ask("dice");
    assert!(has(&heard, "moved#cho") && !has(&heard, "auto#"), "{heard:?}");
    let game = [told, finish(&mut wires)].concat();
    assert_eq!(cluster.export(&game[0]), game);
    assert_eq!([0, 1].map(|index| cluster.nodes[index].rooms()), [1, 1]);
}

#[test]
fn players_stay_connected_while_postgres_is_killed_and_started() {
    let mut cluster = Cluster::start(2, "");
    let (_, mut wires, told) = begin(&cluster.nodes[0], ["ann", "bob"]);
    cluster.postgres.kill();
    wires[1].send("dice");
    for _ in 0..3 {
        assert_eq!(wires[0].frame().unwrap(), "waiting");
        assert!(cluster.nodes.iter().all(Node::is_healthy));
    }
    cluster.postgres.start_again();
    let game = [told, finish(&mut wires)].concat();
    assert_eq!(cluster.export(&game[0]), game);
    assert_eq!([0, 1].map(|index| cluster.nodes[index].rooms()), [1, 0]);
}

#[test]
fn commit_that_is_cut_or_loses_its_answer_is_neither_dropped_nor_doubled() {
    for loss in [Loss::Answer, Loss::Request] {
        let mut cluster = Cluster::start(1, "--size 20");
        // This one is read back from the journal, and the other is settled.
        let (_, [mut solo]) = Wire::room(cluster.nodes[0].address, "turn=0", ["cho"]);
        let mut journalled = events(&solo.ask("open"));
        let (_, mut wires, mut told) = begin(&cluster.nodes[0], ["ann", "bob"]);
        let relay = &cluster.relays[0];
        relay.break_next_commit(loss);
        journalled.extend(events(&solo.ask("dice")));
        assert!(relay.has_broken_it() && has(&journalled, "moved#"), "{journalled:?}");
        while !has(&told, "over#") {
            relay.break_next_commit(loss);
            wires[1].ask("dice");
            relay.break_next_commit(loss);
            told.extend(events(&wires[0].ask("dice")));
        }
        assert_eq!(cluster.export(&told[0]), told);
        assert_standings_are(&cluster.rows("standings"), &recount([&told]));
        cluster.nodes[0].stop();
        cluster.nodes[0].start();
        assert_eq!(events(&arrive(&cluster.nodes[0], "cho", "").1), journalled);
    }
}
