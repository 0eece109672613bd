//! Whether reviews are right: each criticised position is played out with both moves.

use std::time::Instant;

use lootrace::bot::{self, BotLevel, MoveReview};
use lootrace::game::{Event, Game, PlannedMove, Seat};
use lootrace::room::DailyRace;

use crate::balance::{percent, play, quantile};
use crate::measure::row;

const GAMES: u32 = 1000;
const POSITIONS: usize = 200;
const PLAYOUTS: u32 = 1000;
/// The review's own playouts have low numbers.
const OTHER_DICE: u64 = 1 << 32;

/// A position, and the move that was made and the one that the review recommends.
struct Criticism {
    game: Game,
    moves: [PlannedMove; 2],
}

pub fn run() {
    // The normal bot is the greedy player: it goes furthest, whatever that costs.
    for bots in ["normal hard", "normal hard hard hard"] {
        let (mut lost, mut criticisms, mut times) = (0, Vec::new(), Vec::new());
        for game in play(bots, GAMES).1 {
            let greedy =
                game.setup().seats().find(|&seat| game.setup().name(seat).as_str() == "normal");
            let (greedy, began) = (greedy.unwrap(), Instant::now());
            let reviews = bot::review(&game).unwrap();
            times.push(began.elapsed());
            if game.winner() != Some(greedy) {
                lost += 1;
                criticisms.extend(costliest(&game, &reviews, greedy));
            }
        }
        println!("{bots}");
        let [median, slow] = [0.5, 0.99].map(|share| quantile(&mut times, share));
        row("  a review", format_args!("median {median:.1?}, 99th percentile {slow:.1?}"));
        row("  lost games with a costly move", percent(criticisms.len(), lost));
        let wins: Vec<_> = criticisms.iter().take(POSITIONS).map(Criticism::wins).collect();
        let right = wins.iter().filter(|[played, better]| better > played).count();
        row("  the recommended move wins more often", format_args!("{right} of {}", wins.len()));
        let [played, better] = [0, 1].map(|which| {
            percent(wins.iter().map(|both| both[which]).sum(), wins.len() * PLAYOUTS as usize)
        });
        row("  games won from there", format_args!("{played} as played, {better} as recommended"));
    }
    let days = jiff::civil::date(2027, 1, 1).series(jiff::ToSpan::day(1)).take(3650);
    let timed = |day| {
        let began = Instant::now();
        std::hint::black_box(DailyRace::of(day));
        began.elapsed()
    };
    let mut times: Vec<_> = days.map(timed).collect();
    let [median, slow] = [0.5, 0.99].map(|share| quantile(&mut times, share));
    row("finding a day's race", format_args!("median {median:.1?}, 99th percentile {slow:.1?}"));
}

/// The one that a player is shown.
fn costliest(finished: &Game, reviews: &[MoveReview], seat: Seat) -> Option<Criticism> {
    let moves = finished.events().iter().enumerate().filter_map(|(index, event)| match event {
        Event::Moved(step) => Some((index, step)),
        _ => None,
    });
    let own = moves.zip(reviews).filter(|((_, step), review)| step.seat == seat && review.loss > 0);
    let ((index, step), review) = own.max_by_key(|(_, review)| review.loss)?;
    let game =
        Game::fold(finished.setup().clone(), finished.events()[..index].iter().cloned()).unwrap();
    let mut legal = game.position_of(seat).legal_moves(step.roll).into_iter();
    let played = legal.find(|planned| planned.step == *step)?;
    Some(Criticism { moves: [played, review.best.clone()], game })
}

impl Criticism {
    /// With new dice, the same for both moves, and hard bots in every seat.
    fn wins(&self) -> [usize; 2] {
        let won = |first: &PlannedMove, number: u32| {
            let ended =
                bot::play_out(&self.game, first, BotLevel::Hard, OTHER_DICE + u64::from(number));
            ended.winner() == Some(first.step.seat)
        };
        self.moves
            .each_ref()
            .map(|first| (0..PLAYOUTS).filter(|&number| won(first, number)).count())
    }
}
