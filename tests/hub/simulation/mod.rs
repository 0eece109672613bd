//! Many clients of every dialect do their worst to a hub and its store, from a seed.
//!
//! `LOOTRACE_STEPS` makes it run longer, and `LOOTRACE_SEED` picks the first episode.

mod checks;
mod clients;
mod faults;
mod operator;

use std::collections::{HashMap, HashSet};
use std::hash::{DefaultHasher, Hasher};
use std::path::Path;
use std::time::{Duration, SystemTime};

use lootrace::game::{GameId, Randomness};
use lootrace::hub::Config;
use lootrace::records::Totals;
use lootrace::room::{BoardLayout, KeyHash, Room};
use rand::RngExt;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use tempfile::TempDir;

use self::clients::SimulatedClient;
use super::key_of;
use super::rig::{MILLISECOND, Peer, Rig, SECOND, Socket};

const STEPS_PER_EPISODE: u64 = 5000;
const PEERS: usize = 24;
const NAMES: [&str; 20] = [
    "ann",
    "Ann",
    "bob",
    "cho",
    "dee",
    "eve",
    "fay",
    "gus",
    "hal",
    "김민수",
    "😀",
    "Pip",
    "ivy",
    "jo",
    "kit",
    "lou",
    "max",
    "ned",
    "oz",
    "pam",
];

#[test]
fn simulation() {
    let setting =
        |name, default| std::env::var(name).map_or(default, |value: String| value.parse().unwrap());
    let (first, steps) = (setting("LOOTRACE_SEED", 1), setting("LOOTRACE_STEPS", 40_000u64));
    let (mut games, mut restarts) = (0, 0);
    for seed in first..first + steps.div_ceil(STEPS_PER_EPISODE) {
        let episode = std::panic::catch_unwind(|| Episode::new(seed).run());
        let episode = episode.unwrap_or_else(|_| panic!("run it again with LOOTRACE_SEED={seed}"));
        (games, restarts) = (games + episode.settled.len(), restarts + episode.restarts);
    }
    println!("{steps} steps, {games} games finished, {restarts} restarts");
    assert!(games as u64 > steps / 1000, "the clients hardly played");
}

#[test]
fn seed_replays_frame_for_frame() {
    let heard = |seed| Episode::new(seed).run().heard.finish();
    assert_eq!(heard(77), heard(77));
}

struct Episode {
    rig: Rig,
    config: Config,
    rng: StdRng,
    clients: Vec<SimulatedClient>,
    /// The key of each name, which the operator may replace.
    keys: HashMap<&'static str, String>,
    settled: HashSet<GameId>,
    /// How many of those have been pruned.
    pruned: usize,
    owed: HashMap<KeyHash, Totals>,
    /// The games that were running when a key was forgotten. They owe it nothing.
    forgotten: HashSet<(GameId, KeyHash)>,
    /// How many events of each running game have been checked.
    checked: HashMap<GameId, usize>,
    restarts: usize,
    /// Of every frame that any client has heard.
    heard: DefaultHasher,
    folder: TempDir,
}

/// The store's date stands still in the past, or timed bans would run by the machine's clock.
fn start_server(folder: &Path, config: &Config, seed: u64) -> Rig {
    let mut rig = Rig::stored_in(folder, config.clone(), seed);
    rig.io.date = Some(SystemTime::UNIX_EPOCH);
    rig.io.sockets = (0..PEERS).map(|_| Socket::default()).collect();
    rig
}

impl Episode {
    fn new(seed: u64) -> Self {
        let mut rng = Randomness::seeded(seed).rng;
        let mut config = Config {
            max_connections: 22,
            max_refused: 1,
            max_rooms: 8,
            max_per_address: 10,
            ..Config::default()
        };
        config.command_rate = *[0, 20].choose(&mut rng).unwrap();
        config.classic_gap = *[0, 60].choose(&mut rng).unwrap() * MILLISECOND;
        config.max_unsent_bytes_in_all = 20_000;
        (config.settings.layout, config.settings.seats) =
            (BoardLayout::Drawn(rng.random_range(10..25)), rng.random_range(2..=8));
        let folder = tempfile::tempdir().unwrap();
        let (settled, owed, forgotten, checked, heard) = Default::default();
        Self {
            rig: start_server(folder.path(), &config, seed),
            config,
            rng,
            clients: (0..PEERS).map(|_| SimulatedClient::default()).collect(),
            keys: NAMES.map(|name| (name, key_of(name))).into(),
            settled,
            owed,
            forgotten,
            checked,
            heard,
            pruned: 0,
            restarts: 0,
            folder,
        }
    }

    fn run(mut self) -> Self {
        for _ in 0..STEPS_PER_EPISODE {
            if self.rng.random_ratio(1, 1500) {
                self = self.restart();
            }
            self.step();
            self.check();
        }
        (0..PEERS).for_each(|peer| self.rig.cut(Peer(peer)));
        // Long enough for every address to be forgiven.
        self.rig.wait(100_000 * SECOND);
        self.check();
        assert!(self.rig.hub.is_empty(), "something is left over: {:?}", self.rig.hub.gauges());
        self = self.restart();
        assert_eq!(self.stored_games(), self.settled.len() - self.pruned);
        self
    }

    fn step(&mut self) {
        let peer = Peer(self.rng.random_range(0..PEERS));
        match self.rng.random_range(0..1000) {
            0 => self.rig.wait(self.rng.random_range(0..700) * SECOND),
            1..5 => self.rig.wait(self.rng.random_range(0..40) * SECOND),
            5..11 => self.administer(),
            11..13 => self.play_under_a_lock(),
            13..100 => self.rig.wait(Duration::from_millis(self.rng.random_range(0..1000))),
            _ if self.rig.is_closed(peer) => self.arrive(peer),
            100..115 => self.rig.cut(peer),
            115..125 => {
                self.rig.io.sockets[peer.0].takes_first = self.rng.random_range(0..300);
                self.rig.set_stalled(peer, true);
            }
            125..200 => self.rig.set_stalled(peer, false),
            200..215 => self.send_nonsense(peer),
            roll => self.send_command(peer, if roll < 220 { 130 } else { 1 }),
        }
    }

    fn rooms(&self) -> impl Iterator<Item = &Room> {
        self.rig.hub.rooms()
    }
}
