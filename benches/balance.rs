//! How tactics plays: who beats whom, how long a game is, and what the items are used for.

use std::time::{Duration, Instant};

use lootrace::arena::{ArenaResults, Terms, Tournament};
use lootrace::bot::BotLevel;
use lootrace::game::{Event, Game, Item};

use crate::measure::row;

const GAMES: u32 = 20_000;

pub fn run() {
    for bots in ["hard normal", "hard easy", "normal easy", "hard normal normal normal"] {
        let (results, _) = play(bots, GAMES);
        let (first, others) = bots.split_once(' ').unwrap();
        row(
            format_args!("{first} wins against {others}"),
            format_args!("{:.1}%", 100.0 * results.overall[0].share()),
        );
    }
    for (players, level) in
        [(2, "normal"), (3, "normal"), (4, "normal"), (8, "normal"), (4, "hard")]
    {
        let (_, games) = play(&vec![level; players].join(" "), GAMES);
        let mut moves: Vec<_> = games.iter().map(Game::moves_made).collect();
        let [median, long] = [0.5, 0.99].map(|share| quantile(&mut moves, share));
        row(
            format_args!("{players} {level} bots: moves, median and 99th percentile"),
            format_args!("{median}, {long}"),
        );
        let wins = |seat| games.iter().filter(|game| game.winner() == Some(seat)).count();
        let by_seat = games[0].setup().seats().map(|seat| percent(wins(seat), games.len()));
        row("  wins by seat", by_seat.collect::<Vec<_>>().join(" "));
        if players == 4 {
            show_items(&games);
        }
    }
    for players in [2, 8] {
        let (_, games) = play(&vec!["hard"; players].join(" "), 304);
        let mut times: Vec<_> = games.iter().flat_map(time_hard_moves).collect();
        let [median, slow] = [0.5, 0.99].map(|share| quantile(&mut times, share));
        row(
            format_args!("a hard move, {players} players"),
            format_args!("median {median:.1?}, 99th percentile {slow:.1?}"),
        );
    }
}

/// All the bots sit at one table.
pub fn play(bots: &str, games: u32) -> (ArenaResults, Vec<Game>) {
    let entrants: Vec<_> = bots.split(' ').map(|bot| bot.parse().unwrap()).collect();
    let terms = Terms { seats: entrants.len(), games, seed: "11".into(), patience: Duration::ZERO };
    let (mut results, mut games) = (ArenaResults::new(entrants.len()), Vec::new());
    let jobs = std::thread::available_parallelism().unwrap().get();
    let played = Tournament::new(&entrants, terms).unwrap().play_all(jobs, |played| {
        results.add(&played);
        games.push(played.game);
        Ok(())
    });
    played.unwrap();
    (results, games)
}

fn show_items(games: &[Game]) {
    let (mut claimed, mut spent) = ([0; Item::ALL.len()], [0; Item::ALL.len()]);
    for game in games {
        for (drop, _) in game.loot().all().iter().filter(|(_, owner)| owner.is_some()) {
            claimed[drop.item as usize] += usize::from(drop.quantity.get());
        }
        for event in game.events().iter().filter(|event| !matches!(event, Event::Caught { .. })) {
            event.item_lost().into_iter().for_each(|(_, item)| spent[item as usize] += 1);
        }
    }
    for (index, item) in Item::ALL.into_iter().enumerate() {
        let a_game = spent[index] as f64 / games.len() as f64;
        row(
            format_args!("  {} spent", item.name()),
            format_args!(
                "{a_game:.2} a game, {} of those claimed",
                percent(spent[index], claimed[index])
            ),
        );
    }
}

/// How long the hard bot takes over each position of a finished game.
fn time_hard_moves(finished: &Game) -> Vec<Duration> {
    let (mut game, mut times) = (Game::new(finished.setup().clone()).unwrap(), Vec::new());
    for event in finished.events() {
        if let Event::Moved(step) = event {
            let began = Instant::now();
            std::hint::black_box(
                BotLevel::Hard.choose_move(game.position_of(step.seat), step.roll),
            );
            times.push(began.elapsed());
        }
        game.apply(event.clone()).unwrap();
    }
    times
}

pub fn quantile<T: Copy + Ord>(values: &mut [T], share: f64) -> T {
    *values.select_nth_unstable((values.len() as f64 * share) as usize).1
}

pub fn percent(part: usize, whole: usize) -> String {
    format!("{:.1}%", 100.0 * part as f64 / whole as f64)
}
