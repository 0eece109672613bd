//! Three servers behind HAProxy and 200 rooms, through faults in a seeded order.
//! `LOOTRACE_SEED` chooses another order.

mod player;
mod table;

use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::thread;
use std::time::Duration;

use itertools::Itertools;
use lootrace::game::Randomness;
use rand::RngExt;
use rand::rngs::StdRng;
use rand::seq::{IndexedRandom, SliceRandom};

use crate::rig::*;
use table::{Step, Table};

const ROOMS: usize = 200;

#[derive(Clone, Copy, Debug)]
enum Fault {
    Kill,
    KillAndStartAtOnce,
    Stop,
    Freeze,
    CutOff,
    BreakCommits,
    KillPostgres,
}

/// What the tables' threads share with the one that makes the faults.
struct Floor {
    moves: [AtomicUsize; ROOMS],
    is_closing: AtomicBool,
    has_failed: AtomicBool,
}

impl Floor {
    fn wait_for_a_move_at_every_table(&self) {
        let before = self.moves.each_ref().map(|moves| moves.load(SeqCst));
        for (number, (moves, before)) in self.moves.iter().zip(before).enumerate() {
            eventually(&format!("a move at table {number}"), || {
                assert!(!self.has_failed.load(SeqCst), "a table has failed");
                // The first may have been answered before the fault.
                (moves.load(SeqCst) > before + 1).then_some(())
            });
        }
    }
}

/// Ends every thread's work when its own thread panics.
struct Alarm<'a>(&'a Floor);

impl Drop for Alarm<'_> {
    fn drop(&mut self) {
        self.0.has_failed.fetch_or(thread::panicking(), SeqCst);
    }
}

#[test]
fn no_told_event_is_lost_no_game_forks_and_each_is_settled_once() {
    let seed = std::env::var("LOOTRACE_SEED").map_or(21, |seed| seed.parse().unwrap());
    let mut rng = Randomness::seeded(seed).rng;
    // The long beat keeps the server from moving for a player who is slow to come back.
    let flags = format!("{} --size 20 --bot-beat-ms 60000", Balancer::FLAGS);
    let cluster = Cluster::start(3, &flags);
    let balancer = Balancer::start(&cluster.nodes);
    let floor = &Floor {
        moves: [const { AtomicUsize::new(0) }; ROOMS],
        is_closing: AtomicBool::new(false),
        has_failed: AtomicBool::new(false),
    };
    let (cluster, mut tables) = thread::scope(|scope| {
        // Owned here, so that a failure kills the servers that the tables are waiting for.
        let (mut cluster, _alarm) = (cluster, Alarm(floor));
        let seat = |number| {
            let table = Table::new(number, rng.random(), balancer.address);
            scope.spawn(move || keep_playing(table, number, floor))
        };
        let threads = (0..ROOMS).map(seat).collect_vec();
        use Fault::*;
        let mut faults =
            [Kill, KillAndStartAtOnce, Stop, Freeze, CutOff, BreakCommits, KillPostgres];
        faults.shuffle(&mut rng);
        floor.wait_for_a_move_at_every_table();
        for fault in faults {
            inflict(fault, &mut cluster, floor, &mut rng);
            floor.wait_for_a_move_at_every_table();
        }
        floor.is_closing.store(true, SeqCst);
        for thread in &threads {
            eventually("the last games to end", || thread.is_finished().then_some(()));
        }
        (cluster, threads.into_iter().map(|thread| thread.join().unwrap()).collect_vec())
    });
    assert_stored_as_told(&cluster, &mut tables);
}

fn keep_playing(mut table: Table, number: usize, floor: &Floor) -> Table {
    let _alarm = Alarm(floor);
    let mut rng = Randomness::seeded(number as u64).rng;
    while !floor.has_failed.load(SeqCst) {
        let is_closing = floor.is_closing.load(SeqCst);
        match table.step(is_closing) {
            Step::Moved => drop(floor.moves[number].fetch_add(1, SeqCst)),
            Step::Other => {}
            Step::Done => break,
        }
        thread::sleep(Duration::from_millis(
            rng.random_range(0..if is_closing { 50 } else { 400 }),
        ));
    }
    table
}

fn inflict(fault: Fault, cluster: &mut Cluster, floor: &Floor, rng: &mut StdRng) {
    let rooms = cluster.nodes.iter().map(Node::rooms).collect_vec();
    let victim = *[0, 1, 2].choose_weighted(rng, |&index| rooms[index]).unwrap();
    let (node, relay) = (&mut cluster.nodes[victim], &cluster.relays[victim]);
    println!("{fault:?} at {}, with the rooms at {rooms:?}", node.name);
    match fault {
        Fault::Kill => {
            node.kill();
            floor.wait_for_a_move_at_every_table();
            node.start();
        }
        Fault::KillAndStartAtOnce => {
            node.kill();
            node.start();
        }
        Fault::Stop => {
            node.stop();
            node.start();
        }
        Fault::Freeze => {
            node.signal("STOP");
            floor.wait_for_a_move_at_every_table();
            node.signal("CONT");
        }
        // Its players stay, and would hear of the moves that it still has to commit.
        Fault::CutOff => {
            relay.fall_silent_at_next_commit();
            slowly("its rooms to be taken", || (!cluster.has_lease(victim)).then_some(()));
            cluster.relays[victim].end_silence_for_commits_first();
        }
        Fault::BreakCommits => {
            for loss in [Loss::Answer, Loss::Request].repeat(4) {
                relay.break_next_commit(loss);
                eventually("a commit", || relay.has_broken_it().then_some(()));
            }
        }
        Fault::KillPostgres => {
            cluster.postgres.kill();
            cluster.postgres.start_again();
        }
    }
}

fn assert_stored_as_told(cluster: &Cluster, tables: &mut [Table]) {
    let games = tables.iter().flat_map(|table| table.players[0].games.clone()).collect_vec();
    println!("{} games", games.len());
    let number = |game: &Vec<String>| field(&game[0], 1).parse::<u64>().unwrap();
    assert!(games.iter().map(number).all_unique());

    let told = games.iter().flat_map(|game| {
        let results = game.iter().filter(|frame| frame.starts_with("result#"));
        results.map(|result| (number(game), field(result, 1), field(result, 4)))
    });
    let told = told.sorted().collect_vec();
    let stored = cluster.results(told.len()).into_iter().map(|row| {
        let name = row["name"].as_str().unwrap().to_owned();
        (row["game"].as_u64().unwrap(), name, row["gold"].to_string())
    });
    itertools::assert_equal(stored.sorted(), told);

    let records = recount(&games);
    assert_eq!(records.len(), 2 * ROOMS);
    assert_standings_are(&cluster.rows("standings"), &records);

    for Table { players: [host, guest], .. } in tables {
        assert!(guest.games.iter().all(|game| host.games.contains(game)), "{:#?}", guest.games);
        let record = &records[&host.name];
        let mut ask =
            |frame: &str| slowly("an answer", || host.catch_up().then(|| host.ask(frame))?);
        assert_eq!(
            ask("stash"),
            stash_frames(record.gold, record.wins, record.games, &record.loot)
        );
        for game in host.games.clone() {
            let frame = format!("replay#{}", number(&game));
            let stored = slowly("a replay", || host.catch_up().then(|| host.ask(&frame))?);
            assert_eq!(events(&stored), game);
        }
    }
}
