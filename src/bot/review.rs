//! Judging the dice and the choice of each move of a finished game.
//!
//! The amounts are the hard bot's measure. That alone is too often wrong about which move is better,
//! so a criticism must also hold when the position is played out. Neither sees the later dice.

use super::distance::TurnsToFinish;
use super::lookahead::{Evaluator, MAX_STEPS};
use super::{BotLevel, play_out};
use crate::game::{Event, Game, Item, PlannedMove, Position, Roll, Square};

/// A smaller loss, in turns, is not worth a word.
const LEAST_LOSS_TURNS: f32 = 0.05;
/// Playouts stop once one move leads by this many standard deviations.
const CLEAR_LEAD: f32 = 2.0;
/// Normal bots are quick, but misjudge some items, so hard bots check what they find.
const TRIALS: [Trial; 2] = [
    Trial { level: BotLevel::Normal, round: 64, rounds: 8, least_lead: 1.0, work_per_move: 1 },
    Trial { level: BotLevel::Hard, round: 16, rounds: 8, least_lead: 0.0, work_per_move: 12 },
];
/// Bounds the work for one game, to about two seconds. Past it, nothing more is criticised.
const MAX_WORK: u32 = 400_000;
/// What reaching the finish is worth beyond its squares: nobody gets another roll.
const TURNS_FOR_A_WIN: f32 = 1.0;

/// The verdict on one move. Luck and loss are in tenths of a square.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MoveReview {
    /// How much better its dice were than the average roll.
    pub luck: i16,
    /// How much worse the choice was than `best`, or 0 if that is little.
    pub loss: u16,
    /// Without a loss, the move that was played.
    pub best: PlannedMove,
}

/// One for each move of a game of tactics. A stored game that breaks the rules has none.
pub fn review(finished: &Game) -> Option<Vec<MoveReview>> {
    let board = &finished.setup().board;
    let turns = TurnsToFinish::on(board).from(Square::START);
    let tenths_per_turn = 10.0 * f32::from(board.finish().0) / turns;
    let (mut game, mut reviews) = (Game::new(finished.setup().clone()).ok()?, Vec::new());
    let mut work_left = MAX_WORK;
    for event in finished.events() {
        if let Event::Moved(step) = event {
            let position = game.position_of(step.seat);
            let played = position.legal_move(step.roll, step.choice)?;
            let (luck, loss, best) = measure(position, &played)?;
            let luck = (luck * tenths_per_turn).round() as i16;
            let holds = |trial: &Trial| trial.favours(&game, &best, &played, &mut work_left);
            reviews.push(if loss >= LEAST_LOSS_TURNS && TRIALS.iter().all(holds) {
                MoveReview { luck, loss: (loss * tenths_per_turn).ceil() as u16, best }
            } else {
                MoveReview { luck, loss: 0, best: played }
            });
        }
        game.apply(event.clone()).ok()?;
    }
    Some(reviews)
}

/// A comparison of two moves by playing each out many times.
struct Trial {
    level: BotLevel,
    /// The playouts between two looks at the lead.
    round: u64,
    rounds: u64,
    /// In standard deviations.
    least_lead: f32,
    work_per_move: u32,
}

impl Trial {
    fn favours(
        &self,
        game: &Game,
        better: &PlannedMove,
        played: &PlannedMove,
        work_left: &mut u32,
    ) -> bool {
        let (mut lead, mut differing) = (0i16, 0i16);
        let deviation = |differing: i16| f32::from(differing).sqrt();
        for number in 0..self.round * self.rounds {
            if *work_left == 0 {
                return false;
            }
            let [with_better, with_played] = [better, played].map(|first| {
                let ended = play_out(game, first, self.level, number);
                let moves = u32::from(ended.moves_made() - game.moves_made());
                // Copying the game's past is work too.
                let work = moves * self.work_per_move + u32::from(game.moves_made() / 8);
                *work_left = work_left.saturating_sub(work);
                i16::from(ended.winner() == Some(first.step.seat))
            });
            lead += with_better - with_played;
            differing += i16::from(with_better != with_played);
            let is_clear = f32::from(lead.abs()) > CLEAR_LEAD * deviation(differing);
            if is_clear && (number + 1) % self.round == 0 {
                break;
            }
        }
        f32::from(lead) > self.least_lead * deviation(differing)
    }
}

/// A move's luck and its loss in turns, and the best move.
fn measure(position: Position, played: &PlannedMove) -> Option<(f32, f32, PlannedMove)> {
    let evaluator = Evaluator::new(position);
    // A choice does the same whichever dice allow it, so each is scored once.
    let mut scores = [[None; MAX_STEPS + 1]; Item::COUNT + 1];
    let mut score = |planned: &PlannedMove| {
        let choice = planned.step.choice;
        let item = choice.item.map_or(Item::COUNT, |item| item as usize);
        *scores[item][usize::from(choice.steps)]
            .get_or_insert_with(|| evaluator.score(position, planned))
    };
    // A win scores without end, which picks it, but is no amount.
    let amount = |score: f32, planned: &PlannedMove| match score.is_finite() {
        true => score,
        false => evaluator.gain(position, planned) + TURNS_FOR_A_WIN,
    };
    let played_score = score(played);
    let mut best_with = |roll: Roll| {
        let scored =
            position.legal_moves(roll).into_iter().map(|planned| (score(&planned), planned));
        let (score, best) = scored.min_by(|(one, _), (other, _)| other.total_cmp(one))?;
        Some((amount(score, &best), best))
    };
    let average: f32 =
        Roll::pairs().map(|(roll, chance)| Some(chance * best_with(roll)?.0)).sum::<Option<_>>()?;
    let (most, best) = best_with(played.step.roll)?;
    // To pass over a win is always worth a look.
    let least = if best.step.to == position.setup.board.finish() { LEAST_LOSS_TURNS } else { 0.0 };
    let loss = if played_score.is_finite() { (most - played_score).max(least) } else { 0.0 };
    Some((most - average, loss, best))
}
