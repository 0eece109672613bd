//! Whether reviews are right: each criticised position is played out with both moves. And how long
//! a player waits for a review or a daily race.

use std::time::Instant;

use lootrace::bot::{self, BotLevel, MoveReview};
use lootrace::game::{Event, Game, PlannedMove, Seat};

use crate::balance::{percent, play, quantile};
use crate::measure::{UNLIMITED, row, spread};
use crate::support::{Server, Wire, field};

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
}

pub fn over_the_wire() {
    const RACES: usize = 1000;
    const REVIEWS: usize = 20;
    let server = Server::start(&format!("{UNLIMITED} --bot-beat-ms 0"));
    let mut player = Wire::named(server.address, "ann");
    let mut days = jiff::civil::date(2020, 1, 1).series(jiff::ToSpan::day(1));
    let race = |_| {
        player.send(&format!("create#daily={}\0leave", days.next().unwrap()));
        player.until("left#ann");
    };
    row("starting and leaving a new day's race", spread(RACES, race));
    for (size, bots) in [(55, 1), (55, 7), (100, 7)] {
        let play = |_| {
            player.send(&format!("create#mode=tactics#size={size}\0{}open", "bot\0".repeat(bots)));
            let game = field(&player.until("start#"), 1);
            while let Some(frame) = player.frame().filter(|frame| !frame.starts_with("over#")) {
                if frame.starts_with("turn#ann#") {
                    player.send("dice");
                }
            }
            player.ask("leave");
            game
        };
        let games: Vec<_> = (0..REVIEWS).map(play).collect();
        let review = |index: usize| {
            player.send(&format!("review#{}#moves", games[index]));
            player.until("end#review");
        };
        row(
            format_args!("review of {} players on {size} squares", bots + 1),
            spread(REVIEWS, review),
        );
    }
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
