//! Many clients of both dialects do their worst to a hub and its store, from a seed.
//!
//! `LOOTRACE_STEPS` makes it run longer, and `LOOTRACE_SEED` picks the first episode.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::ops::ControlFlow;
use std::time::Duration;

use lootrace::client::View;
use lootrace::game::{Audit, Bag, Event, Game, GameId, Item, Name, Randomness, RuleSet};
use lootrace::hub::Config;
use lootrace::moderation::{AdminReply, AdminRequest, BanTarget, Moderation};
use lootrace::protocol::{Framer, decode};
use lootrace::records::{Query, QueryResult, Totals};
use lootrace::room::{BoardLayout, Identity, KeyHash, PlayerKey, Room, RoomRecord};
use rand::RngExt;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use tempfile::TempDir;

use super::rig::{MILLISECOND, Peer, Rig, SECOND, Socket};
use super::{greeting, key_of};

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
    "Bot1",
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
        let (finished, restarted) =
            episode.unwrap_or_else(|_| panic!("run it again with LOOTRACE_SEED={seed}"));
        (games, restarts) = (games + finished, restarts + restarted);
    }
    println!("{steps} steps, {games} games finished, {restarts} restarts");
    assert!(games as u64 > steps / 1000, "the clients hardly played");
}

#[derive(Default)]
struct SimulatedClient {
    classic: bool,
    framer: Framer<4096>,
    view: View,
}

struct Episode {
    rig: Rig,
    config: Config,
    rng: StdRng,
    clients: Vec<SimulatedClient>,
    settled: HashSet<GameId>,
    /// How many of those have been pruned.
    pruned: usize,
    owed: HashMap<KeyHash, Totals>,
    /// The games that were running when a key was forgotten. They owe it nothing.
    forgotten: HashSet<(GameId, KeyHash)>,
    /// How many events of each running game have been checked.
    checked: HashMap<GameId, usize>,
    restarts: usize,
    folder: TempDir,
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
        let rig = Rig::stored_in(folder.path(), config.clone(), seed);
        let (clients, settled, owed, forgotten, checked) = Default::default();
        let mut episode = Self {
            rig,
            config,
            rng,
            clients,
            settled,
            owed,
            forgotten,
            checked,
            pruned: 0,
            restarts: 0,
            folder,
        };
        episode.unplug_everyone();
        episode
    }

    /// Returns how many games finished, and how often the server restarted.
    fn run(mut self) -> (usize, usize) {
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
        (self.settled.len(), self.restarts)
    }

    fn stored_games(&self) -> usize {
        let mut stored = 0;
        let (reader, _) = self.rig.io.storage.as_ref().unwrap();
        reader
            .each_game(0, |_| -> anyhow::Result<()> {
                stored += 1;
                Ok(())
            })
            .unwrap();
        stored
    }

    fn administer(&mut self) {
        let [player, other] = [(); 2].map(|()| *NAMES.choose(&mut self.rng).unwrap());
        let key = key_of(player).parse::<PlayerKey>().unwrap().hash();
        let a_while = Some(self.rng.random_range(1..60) * SECOND);
        let moderation = match self.rng.random_range(0..11) {
            0 => return self.ask(AdminRequest::Say("Back soon.".into())),
            1 => {
                let Some(code) = self.rooms().next().map(Room::code) else { return };
                return self.ask(AdminRequest::Close(code.to_string()));
            }
            2 => Moderation::Ban(BanTarget::Player(key, player.into()), a_while),
            3 => Moderation::Ban(BanTarget::Network("127.0.0.3/32".parse().unwrap()), a_while),
            4 => Moderation::Unban(BanTarget::Player(key, player.into())),
            5 | 6 => Moderation::Rename(key, Some(Name::sanitized(other))),
            7 => Moderation::Rename(key, None),
            8 => Moderation::Unrank(key),
            9 => Moderation::Forget(key),
            _ => Moderation::Prune(i64::MAX),
        };
        self.ask(AdminRequest::Moderate(moderation.clone()));
        match moderation {
            Moderation::Ban(BanTarget::Player(..), _) => {
                let mut members = self.rooms().flat_map(Room::members);
                assert!(
                    members.all(|member| member.identity.key() != Some(key)),
                    "a banned player has a seat"
                );
            }
            // A game that the removal itself ended is wiped with the rest.
            Moderation::Unrank(_) => _ = self.owed.insert(key, Totals::default()),
            Moderation::Forget(_) => {
                self.owed.insert(key, Totals::default());
                let games = self.rig.hub.rooms().filter_map(Room::game);
                self.forgotten.extend(games.map(|game| (game.setup().id, key)));
            }
            Moderation::Prune(_) => self.pruned = self.settled.len() - self.stored_games(),
            _ => {}
        }
        self.owed.keys().for_each(|&key| self.check_stash(key));
    }

    fn ask(&mut self, request: AdminRequest) {
        assert_eq!(self.rig.hub.administer(request), AdminReply::Done);
        self.rig.settle();
        self.note_settlements();
    }

    fn step(&mut self) {
        let peer = Peer(self.rng.random_range(0..PEERS));
        match self.rng.random_range(0..1000) {
            0 => self.rig.wait(self.rng.random_range(0..700) * SECOND),
            1..5 => self.rig.wait(self.rng.random_range(0..40) * SECOND),
            5..11 => self.administer(),
            11..100 => self.rig.wait(Duration::from_millis(self.rng.random_range(0..1000))),
            _ if self.rig.is_closed(peer) => self.arrive(peer),
            100..115 => self.rig.cut(peer),
            115..125 => self.rig.set_stalled(peer, true),
            125..200 => self.rig.set_stalled(peer, false),
            200..215 => {
                let length = *[1, 8, 8, 40, 1500].choose(&mut self.rng).unwrap();
                let nonsense: Vec<u8> = (0..length)
                    .map(|_| *b"dice#1 \xFF\n\0".choose(&mut self.rng).unwrap())
                    .collect();
                self.rig.write(peer, &[nonsense, vec![0]].concat());
            }
            roll => {
                let bytes =
                    format!("{}\0", self.command(peer)).repeat(if roll < 220 { 130 } else { 1 });
                let (head, tail) = bytes.as_bytes().split_at(self.rng.random_range(0..bytes.len()));
                self.rig.write(peer, head);
                self.rig.write(peer, tail);
            }
        }
    }

    fn arrive(&mut self, peer: Peer) {
        self.rig.connect_from(&format!("127.0.0.{}", self.rng.random_range(1..=3)));
        self.rig.io.sockets.swap_remove(peer.0);
        let (classic, name) = (self.rng.random_ratio(1, 4), NAMES.choose(&mut self.rng).unwrap());
        self.clients[peer.0] = SimulatedClient { classic, ..SimulatedClient::default() };
        self.rig.send(peer, &if classic { format!("name#{name}") } else { greeting(name) });
    }

    fn command(&mut self, peer: Peer) -> String {
        let codes: Vec<_> = self.rooms().map(Room::code).collect();
        let (client, rng) = (&self.clients[peer.0], &mut self.rng);
        let code = codes.choose(rng).map_or("222222".into(), ToString::to_string);
        let newest =
            client.view.game().and_then(|game| game.loot().newest_id()).map_or(9, |id| id.0);
        let claim = format!("claim#{}", newest.saturating_sub(rng.random_range(0..4)));
        let (name, number) = (NAMES.choose(rng).unwrap(), rng.random_range(0..8));
        let any = [
            "leave".into(),
            "quit".into(),
            "bot".into(),
            "open".into(),
            "rooms".into(),
            "stash".into(),
            "standings".into(),
            "rank".into(),
            "games".into(),
            format!("kick#{name}"),
            "ready".into(),
            "moves".into(),
            "bot#hard".into(),
            format!("say#{name}"),
            format!("replay#{number}"),
            format!("name#{name}#{}", key_of(name)),
        ];
        let likely = match &client.view.room {
            _ if client.classic => vec![
                format!("me#{number}"),
                format!("me#{number}"),
                "dice".into(),
                "open".into(),
                claim,
            ],
            None => {
                let options = [
                    "",
                    "mode=tactics",
                    "public=yes#catch=apply#mode=tactics",
                    "board=.CJCBSCJC.#capacity=4#turn=2",
                ]
                .choose(rng)
                .unwrap();
                vec![
                    "join".into(),
                    "join#mode=tactics".into(),
                    format!("watch#{code}#next"),
                    format!("join#{code}"),
                    format!("watch#{code}"),
                    format!("create#{options}"),
                ]
            }
            Some(room) if room.is_playing() => {
                let item = Item::ALL.choose(rng).unwrap().name();
                let spend: String =
                    (1..=12).map(|steps| format!("dice#{steps}#{item}\0")).collect();
                vec!["dice".into(), "dice".into(), spend, claim.clone(), claim]
            }
            Some(room) => {
                let kick = format!(
                    "kick#{}",
                    room.occupants.choose(rng).map_or(*name, |one| one.name.as_str())
                );
                vec![
                    "open".into(),
                    "open".into(),
                    "ping".into(),
                    "ping".into(),
                    "bot".into(),
                    kick,
                    claim,
                ]
            }
        };
        if rng.random_ratio(1, 8) { any.choose(rng) } else { likely.choose(rng) }.unwrap().clone()
    }

    /// A kill in the middle of a pass: whatever was not committed never happened.
    fn restart(mut self) -> Self {
        let before = self.records();
        self.rig.forget();
        self.rig.io.sockets.iter_mut().for_each(|socket| socket.unread.extend(b"dice\0"));
        self.rig.io.fails_to_commit = true;
        if self.rig.hub.pass(&mut self.rig.io, self.rig.now).is_err() {
            let silent = self.rig.io.sockets.iter().all(|socket| socket.received.is_empty());
            assert!(silent, "a client was told what was never stored");
        }
        drop(self.rig);
        self.rig = Rig::stored_in(self.folder.path(), self.config.clone(), self.rng.random());
        self.restarts += 1;
        self.unplug_everyone();
        let after = self.records();
        for (code, old) in &before {
            let is_keyless = |identity| identity == Identity::Keyless;
            // A classic player resigns at a restart, which may even close the room.
            if !old.1.iter().copied().any(is_keyless) {
                assert_eq!(Some(old), after.get(code), "a room was lost, or changed");
            } else if let Some((new, _)) = after.get(code) {
                let events = |record: &RoomRecord| {
                    record.game.iter().flat_map(Game::events).cloned().collect::<Vec<_>>()
                };
                assert!(events(new).starts_with(&events(&old.0)), "an event was lost");
            }
        }
        assert!(
            after.keys().all(|code| before.contains_key(code)),
            "a room came back from the dead"
        );
        self.rig.settle();
        self.check();
        self.owed.keys().for_each(|&key| self.check_stash(key));
        self
    }

    /// Each room as it is stored, and who sits in it.
    fn records(&self) -> BTreeMap<String, (RoomRecord, Vec<Identity>)> {
        let members = |room: &Room| room.members().iter().map(|member| member.identity).collect();
        self.rooms().map(|room| (room.code().to_string(), (room.record(), members(room)))).collect()
    }

    fn unplug_everyone(&mut self) {
        self.rig.io.sockets = (0..PEERS).map(|_| Socket::default()).collect();
        self.clients = (0..PEERS).map(|_| SimulatedClient::default()).collect();
    }

    fn rooms(&self) -> impl Iterator<Item = &Room> {
        self.rig.hub.rooms()
    }

    fn check(&mut self) {
        self.note_settlements().into_iter().for_each(|key| self.check_stash(key));
        for room in self.rig.hub.rooms() {
            self.check_room_can_move(room);
            if let Some(game) = room.game().filter(|game| !game.is_over())
                && self.checked.insert(game.setup().id, game.events().len())
                    != Some(game.events().len())
            {
                check_loot(game);
            }
        }
        (0..PEERS).for_each(|peer| self.check_view(peer));
    }

    fn check_room_can_move(&self, room: &Room) {
        let connected = |id| self.rig.io.sockets.iter().any(|socket| socket.client == Some(id));
        assert!(
            room.members()
                .iter()
                .filter_map(|member| member.client)
                .chain(room.watchers().iter().copied())
                .all(connected)
        );
        match room.deadline(&self.config.timing) {
            Some(due) => assert!(
                due > self.rig.now && self.rig.hub.deadline().is_some_and(|alarm| alarm <= due),
                "a room's alarm is not set"
            ),
            None => assert!(
                !room.is_playing()
                    && room.host().is_some_and(|host| host.is_present() && host.client.is_some()),
                "a room is stuck"
            ),
        }
    }

    /// Checks the games that have ended, and returns the keys that were in them.
    fn note_settlements(&mut self) -> Vec<KeyHash> {
        let mut paid = Vec::new();
        for record in std::mem::take(&mut self.rig.io.ended) {
            let game = &record.game;
            assert!(self.settled.insert(game.setup().id), "a game ended twice");
            assert_eq!(Audit::of(game), Ok(()));
            check_loot(game);
            for (seat, &key) in game.setup().seats().zip(&record.keys) {
                let Some(key) = key else { continue };
                assert!(
                    !self.forgotten.contains(&(game.setup().id, key)),
                    "a forgotten key was paid"
                );
                let owed = self.owed.entry(key).or_default();
                if record.is_ranked {
                    owed.gold += u64::from(game.score(seat).gold);
                    owed.wins += u64::from(game.winner() == Some(seat));
                    owed.games += 1;
                }
            }
            self.checked.remove(&game.setup().id);
            paid.extend(record.keys.iter().flatten());
        }
        paid
    }

    fn check_stash(&self, key: KeyHash) {
        let (reader, _) = self.rig.io.storage.as_ref().unwrap();
        let Ok(QueryResult::Stash(totals, _)) = reader.answer(Query::Stash(key)) else { panic!() };
        assert_eq!(totals, self.owed[&key], "gold was not settled once");
    }

    fn check_view(&mut self, peer: usize) {
        let (SimulatedClient { classic, framer, view }, now) =
            (&mut self.clients[peer], self.rig.now);
        let socket = &mut self.rig.io.sockets[peer];
        let received = std::mem::take(&mut socket.received);
        if *classic {
            return assert!(received.split(|&byte| byte == 0).all(|frame| frame.len() < 64));
        }
        let fed = framer.feed(&received, |frame| {
            let message = decode(frame.bytes, view.game().map(Game::setup)).unwrap();
            assert!(view.fold(&message, now), "the client cannot take {message:?}");
            ControlFlow::Continue(())
        });
        fed.unwrap();
        let Some(id) = socket.client.filter(|_| !socket.stalled) else { return };
        let room = self
            .rig
            .hub
            .rooms()
            .find(|room| room.member(id).is_some() || room.watchers().contains(&id));
        assert_eq!(view.room.as_ref().map(|seen| seen.code), room.map(Room::code));
        let Some((seen, room)) = view.room.as_ref().zip(room) else { return };
        let occupants =
            seen.occupants.iter().map(|one| (&one.name, one.bot.is_some(), one.away, one.ready));
        assert!(
            occupants.eq(room.members().iter().map(|member| (
                &member.name,
                !member.is_person(),
                member.is_away(),
                member.ready
            ))),
            "the seats differ"
        );
        assert_eq!(seen.host.as_ref(), room.host().map(|host| &host.name));
        assert_eq!(seen.game.as_ref(), room.game(), "the client's game differs");
        assert_eq!(
            seen.turn.as_ref().map(|turn| &turn.name),
            room.game().and_then(|game| Some(game.setup().name(game.turn()?)))
        );
    }
}

/// Works the owners and bags out again from the events alone.
fn check_loot(game: &Game) {
    let (mut owners, mut bags) = (HashMap::new(), [Bag::default(); 8]);
    for event in game.events() {
        if let Event::Claimed { id, owner } = *event {
            assert_eq!(owners.insert(id, owner), None, "a drop has two owners");
            let (drop, _) = game.loot().get(id).unwrap();
            bags[owner.index()].add(drop.item, drop.quantity.get().into());
        } else if let Some((seat, item)) = event.item_lost() {
            bags[seat.index()].remove(item);
        }
    }
    assert!(game.loot().all().iter().all(|(drop, owner)| owners.get(&drop.id) == owner.as_ref()));
    for seat in game.setup().seats() {
        assert_eq!(game.player(seat).bag, bags[seat.index()]);
        assert!(
            bags[seat.index()].weight(RuleSet::Simple) <= game.setup().capacity.into(),
            "a bag is over capacity"
        );
    }
}
