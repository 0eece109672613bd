//! How tactics plays: who beats whom, how long a game is, and what the items are used for.

use std::time::{Duration, Instant};

use lootrace::bot::{BotLevel, choose_drop};
use lootrace::game::{Board, DropGenerator, DropId, Event, Game, Item, Randomness, RuleSet, Seed};
use lootrace::protocol::transcript;
use rand::RngExt;
use rand::rngs::StdRng;
use rand::seq::SliceRandom;

use crate::measure::row;

const GAMES: usize = 20_000;

#[derive(Default)]
struct Results {
    wins_by_player: [usize; 8],
    wins_by_seat: [usize; 8],
    moves: Vec<u16>,
    claimed: [usize; Item::ALL.len()],
    spent: [usize; Item::ALL.len()],
    hard_moves: Vec<Duration>,
}

pub fn run() {
    use BotLevel::{Easy, Hard, Normal};
    let rng = &mut Randomness::seeded(11).rng;
    for levels in [[Hard, Normal], [Hard, Easy], [Normal, Easy]] {
        let results = play(&levels, 40, GAMES, rng);
        row(
            format_args!("{} beats {}", levels[0].word(), levels[1].word()),
            percent(results.wins_by_player[0], GAMES),
        );
    }
    row(
        "hard wins against three normal",
        percent(play(&[Hard, Normal, Normal, Normal], 40, GAMES, rng).wins_by_player[0], GAMES),
    );
    for (players, level) in [(2, Normal), (3, Normal), (4, Normal), (8, Normal), (4, Hard)] {
        let mut results = play(&vec![level; players], 40, GAMES, rng);
        let by_seat: Vec<_> =
            results.wins_by_seat[..players].iter().map(|&wins| percent(wins, GAMES)).collect();
        let [median, long] = [0.5, 0.99].map(|share| quantile(&mut results.moves, share));
        row(
            format_args!("{players} {} bots: moves, median and 99th percentile", level.word()),
            format_args!("{median}, {long}"),
        );
        row("  wins by seat", by_seat.join(" "));
        if players == 4 {
            for (index, item) in Item::ALL.into_iter().enumerate() {
                let (spent, claimed) = (results.spent[index], results.claimed[index]);
                let a_game = spent as f64 / GAMES as f64;
                row(
                    format_args!("  {} spent", item.name()),
                    format_args!(
                        "{a_game:.2} a game, {} of those claimed",
                        percent(spent, claimed)
                    ),
                );
            }
        }
    }
    for (players, size) in [(2, 40), (8, 40), (8, 100)] {
        let mut times = play(&vec![Hard; players], size, 300, rng).hard_moves;
        let [median, slow] = [0.5, 0.99].map(|share| quantile(&mut times, share));
        row(
            format_args!("a hard move, {players} players on {size} squares"),
            format_args!("median {median:.1?}, 99th percentile {slow:.1?}"),
        );
    }
}

/// The players change seats from game to game.
fn play(levels: &[BotLevel], size: u8, games: usize, rng: &mut StdRng) -> Results {
    let names: Vec<_> = (0..levels.len()).map(|player| format!("p{player}")).collect();
    let mut results = Results::default();
    for number in 0..games {
        let start = format!(
            "start#1#{}#ignore#10#casual##{}#tactics",
            Board::draw(size, rng),
            names.join(",")
        );
        let mut game = transcript::read(&start).unwrap();
        let player_in = |seat: usize| (seat + number) % levels.len();
        play_out(&mut game, |seat| levels[player_in(seat)], &mut results, rng);
        let winner = game.winner().unwrap().index();
        results.wins_by_seat[winner] += 1;
        results.wins_by_player[player_in(winner)] += 1;
        results.moves.push(game.moves_made());
    }
    results
}

fn play_out(
    game: &mut Game,
    level_in: impl Fn(usize) -> BotLevel,
    results: &mut Results,
    rng: &mut StdRng,
) {
    let (seed, mut drops) = (Seed(rng.random()), DropGenerator { next_id: DropId::FIRST });
    let mut seats: Vec<_> = game.setup().seats().collect();
    while let Some(seat) = game.turn() {
        let (level, roll, began) = (
            level_in(seat.index()),
            seed.draws().roll(RuleSet::Tactics1, game.moves_made()),
            Instant::now(),
        );
        let planned = level.choose_move(game.position_of(seat), roll);
        if level == BotLevel::Hard {
            results.hard_moves.push(began.elapsed());
        }
        for event in game.turn_events(&planned, |origin| drops.next(RuleSet::Tactics1, origin, rng))
        {
            if let (Event::Moved(_) | Event::Blocked { .. }, Some((_, item))) =
                (&event, event.item_lost())
            {
                results.spent[item as usize] += 1;
            }
            game.apply(event).unwrap();
        }
        while let Some(rest) = game.automatic_rest() {
            game.apply(rest).unwrap();
        }
        // Equal reflexes: anyone may be first.
        seats.shuffle(rng);
        for &owner in &seats {
            if let Some(id) = choose_drop(level_in(owner.index()), game, owner, drops.next_id) {
                let (drop, _) = game.loot().get(id).unwrap();
                results.claimed[drop.item as usize] += usize::from(drop.quantity.get());
                game.apply(Event::Claimed { id, owner }).unwrap();
            }
        }
    }
}

fn quantile<T: Copy + Ord>(values: &mut [T], share: f64) -> T {
    *values.select_nth_unstable((values.len() as f64 * share) as usize).1
}

fn percent(part: usize, whole: usize) -> String {
    format!("{:.1}%", 100.0 * part as f64 / whole as f64)
}
