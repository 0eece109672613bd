//! A seeded league of five levels of skill, and the ways in which people have tried to top it.

use itertools::Itertools;
use lootrace::bot::{BotLevel, choose_drop};
use lootrace::game::{Game, Item, Randomness, Seat};
use rand::RngExt;
use rand::rngs::StdRng;
use rand::seq::{IndexedRandom, SliceRandom};
use tempfile::{TempDir, tempdir};

use super::rig::SECOND;
use super::*;

/// How each level moves, and the share of its moves that it makes at random. The worst is first.
const LEVELS: [(BotLevel, f64); 5] = [
    (BotLevel::Easy, 1.0),
    (BotLevel::Easy, 0.3),
    (BotLevel::Normal, 0.4),
    (BotLevel::Normal, 0.1),
    (BotLevel::Hard, 0.0),
];
const MEMBERS: usize = 40;

struct League {
    rig: Rig,
    rng: StdRng,
    /// Each with their level.
    members: Vec<(Peer, usize)>,
    _folder: TempDir,
}

impl League {
    /// Forty newcomers behind one address, who each play `rounds` games of two to eight.
    fn after(rounds: usize, seed: u64) -> Self {
        let _folder = tempdir().unwrap();
        let mut rig = Rig::stored_in(_folder.path(), unhurried(), seed);
        let member = |number| (rig.named(&format!("member{number}")), number % LEVELS.len());
        let members = (0..MEMBERS).map(member).collect();
        let mut league = Self { rig, rng: Randomness::seeded(seed).rng, members, _folder };
        for _ in 0..rounds {
            let mut waiting = league.members.clone();
            waiting.shuffle(&mut league.rng);
            while !waiting.is_empty() {
                let size = league.rng.random_range(2..=8usize);
                // Nobody is left over to play alone.
                let rest = match waiting.len().saturating_sub(size) {
                    1 if size == 8 => 2,
                    1 => 0,
                    rest => rest,
                };
                league.play(&waiting.split_off(rest));
            }
        }
        league
    }

    fn game(&self) -> &Game {
        self.rig.hub.rooms().next().unwrap().game().unwrap()
    }

    fn play(&mut self, table: &[(Peer, usize)]) {
        let peers = table.iter().map(|&(peer, _)| peer).collect_vec();
        self.rig.start_among("mode=tactics", &peers);
        while let Some(seat) = self.game().turn() {
            self.take_turn(seat, table[seat.index()]);
            let mut seats = self.game().setup().seats().collect_vec();
            seats.shuffle(&mut self.rng);
            for seat in seats {
                let (peer, level) = table[seat.index()];
                if let Some(drop) = choose_drop(LEVELS[level].0, self.game(), seat) {
                    self.rig.send(peer, &format!("claim#{drop}"));
                }
            }
        }
        peers.iter().for_each(|&peer| self.rig.send(peer, "leave"));
    }

    fn take_turn(&mut self, seat: Seat, (peer, level): (Peer, usize)) {
        let (bot, random_share) = LEVELS[level];
        let is_random = self.rng.random_bool(random_share);
        let room = self.rig.hub.rooms().next().unwrap();
        let (game, seed) = (room.game().unwrap(), room.record().room.seed.unwrap());
        let (position, roll) =
            (game.position_of(seat), seed.draws().roll(game.rules(), game.moves_made()));
        let choice = if is_random {
            let moves = position.legal_moves(roll);
            let plain = moves.iter().filter(|planned| planned.step.choice.item.is_none());
            plain.collect_vec().choose(&mut self.rng).unwrap().step.choice
        } else {
            bot.choose_move(position, roll).step.choice
        };
        self.rig
            .send(peer, &format!("dice#{}#{}", choice.steps, choice.item.map_or("", Item::name)));
    }

    /// Each member's level, from the top of the standings down.
    fn levels_by_rank(&mut self) -> Vec<usize> {
        let ranked = self.members.iter().map(|&(peer, level)| (self.rig.rank(peer)[0], level));
        ranked.sorted().map(|(_, level)| level).collect()
    }
}

#[test]
fn order_is_by_skill_after_one_evening_behind_one_address() {
    let levels = League::after(30, 1).levels_by_rank();
    let sums_of_ranks: Vec<usize> =
        (0..LEVELS.len()).map(|level| levels.iter().positions(|&one| one == level).sum()).collect();
    assert!(sums_of_ranks.is_sorted_by(|worse, better| worse > better), "{levels:?}");
    let pairs = levels.iter().tuple_combinations().filter(|(above, below)| above != below);
    let (right, wrong): (Vec<_>, Vec<_>) = pairs.partition(|(above, below)| above > below);
    println!("{levels:?}: {} pairs in order, {} not", right.len(), wrong.len());
    assert!(right.len() > 9 * wrong.len(), "{levels:?}");
}

#[test]
fn spare_keys_put_nobody_in_the_top_tenth() {
    let mut league = League::after(10, 2);
    let rig = &mut league.rig;
    for (trick, (spares, moves, then)) in
        [(7, 1, "leave"), (1, 1, "leave"), (1, 3, "leave"), (3, 1, "cut")].into_iter().enumerate()
    {
        let cheat = rig.named_at("10.0.0.1", &format!("cheat{trick}"));
        for game in 0..40 {
            let spare = |number| {
                rig.named_at(&format!("10.{trick}.{game}.2"), &format!("s{trick}-{game}-{number}"))
            };
            let table = [cheat].into_iter().chain((0..spares).map(spare)).collect_vec();
            rig.start_among("mode=tactics", &table);
            table.iter().cycle().take(moves * table.len()).for_each(|&peer| rig.send(peer, "dice"));
            for &spare in &table[1..] {
                if then == "cut" { rig.cut(spare) } else { rig.send(spare, "quit") }
            }
            while let Some(seat) = whose_turn(rig) {
                if seat == Seat(0) { rig.send(cheat, "dice") } else { rig.wait(SECOND) }
            }
            rig.send(cheat, "leave");
            rig.wait(700 * SECOND);
        }
        let [rank, rating, _] = rig.rank(cheat);
        assert!(
            rank as usize > MEMBERS / 10 && rating < 1250,
            "trick {trick}: rank {rank}, {rating}"
        );
    }
}

fn whose_turn(rig: &Rig) -> Option<Seat> {
    rig.hub.rooms().next()?.game()?.turn()
}

#[test]
fn one_game_of_eight_puts_no_newcomer_above_an_established_player() {
    let mut league = League::after(10, 3);
    let newcomers =
        (0..8).map(|number| (league.rig.named(&format!("new{number}")), 4)).collect_vec();
    league.play(&newcomers);
    for (peer, _) in newcomers {
        assert!(league.rig.rank(peer)[0] as usize > MEMBERS);
        assert!(league.rig.ask(peer, "rank")[0].ends_with("#provisional"));
    }
    let standings = league.rig.ask(league.members[0].0, "standings");
    assert_eq!(standings.iter().position(|row| row.ends_with("#provisional")), Some(MEMBERS));
}
