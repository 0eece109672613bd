//! How tactics plays: who beats whom, how long a game is, and what the items are used for.

use std::time::{Duration, Instant};

use lootrace::bot::{BotLevel, choose_drop};
use lootrace::game::{Board, ClaimTarget, DropId, Event, Game, Item, Randomness, Referee, Seed};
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
            "start#1#{}#ignore#10#casual##{}#tactics#2",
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
    let mut referee = Referee::new(game.clone(), Some(Seed(rng.random())), DropId::FIRST);
    let mut seats: Vec<_> = game.setup().seats().collect();
    while let Some((seat, roll)) = referee.game().turn().zip(referee.roll()) {
        let (level, began) = (level_in(seat.index()), Instant::now());
        let planned = level.choose_move(referee.game().position_of(seat), roll);
        if level == BotLevel::Hard {
            results.hard_moves.push(began.elapsed());
        }
        referee.take_turn(&planned, rng);
        // Equal reflexes: anyone may be first.
        seats.shuffle(rng);
        for &owner in &seats {
            if let Some(id) = choose_drop(level_in(owner.index()), referee.game(), owner) {
                let (drop, _) = referee.claim(owner, ClaimTarget::Id(id)).unwrap();
                results.claimed[drop.item as usize] += usize::from(drop.quantity.get());
            }
        }
    }
    *game = referee.into_game();
    for event in game.events().iter().filter(|event| !matches!(event, Event::Caught { .. })) {
        event.item_lost().into_iter().for_each(|(_, item)| results.spent[item as usize] += 1);
    }
}

fn quantile<T: Copy + Ord>(values: &mut [T], share: f64) -> T {
    *values.select_nth_unstable((values.len() as f64 * share) as usize).1
}

fn percent(part: usize, whole: usize) -> String {
    format!("{:.1}%", 100.0 * part as f64 / whole as f64)
}
