//! The hard bot.
//!
//! It measures its *lead*: how many turns its rivals need to finish, less how many it needs. It
//! makes each legal move on a copy of the pieces, and adds what it and its nearest rival can
//! expect from their next rolls.

use arrayvec::ArrayVec;

use super::distance::{TURNS_PER_REST, TurnsToFinish};
use super::item_values::TO_KEEP;
use crate::game::{
    Choice, Event, Item, MAX_PLAYERS, PlannedMove, Player, Position, Roll, Seat, steps_spending,
};

/// The next rolls count for less than the move itself, since much can happen before them.
const WEIGHT_OF_REPLY: f32 = 0.44;
const WEIGHT_OF_OWN_ROLL: f32 = 0.33;
/// With fewer turns than this left in the race, items are worth less the nearer its end is.
const TURNS_TO_USE_ITEMS: f32 = 11.0;
/// Two sixes and a crown.
pub(super) const MAX_STEPS: usize = 12;

type Players = ArrayVec<Player, MAX_PLAYERS>;

pub(super) struct Evaluator {
    me: Seat,
    turns: TurnsToFinish,
    /// What a turn that each player loses adds to the lead: -1 for the bot, and for the rivals
    /// shares that add up to 1, of which the leaders have most.
    weights: [f32; MAX_PLAYERS],
    /// The share of their worth that items still have.
    item_share: f32,
}

pub fn best_of(
    moves: impl IntoIterator<Item = PlannedMove>,
    position: Position,
) -> Option<PlannedMove> {
    let evaluator = Evaluator::new(position);
    let scored = moves.into_iter().map(|planned| (evaluator.score(position, &planned), planned));
    // Of equals the first, so that a plain die wins where an item would.
    scored.min_by(|(one, _), (other, _)| other.total_cmp(one)).map(|(_, planned)| planned)
}

impl Evaluator {
    pub fn new(position: Position) -> Self {
        let (me, turns) = (position.mover, TurnsToFinish::on(&position.setup.board));
        let needs = |seat| turns.from(position.player(seat).square);
        let race_left = position.rivals().map(needs).fold(needs(me), f32::min);
        let mut weights = [0.0; MAX_PLAYERS];
        for rival in position.rivals() {
            // The system's `exp` differs between machines in its last digit.
            weights[rival.index()] = libm::expf((race_left - needs(rival)) / 2.0);
        }
        let total = weights.iter().sum::<f32>().max(f32::MIN_POSITIVE);
        weights.iter_mut().for_each(|weight| *weight /= total);
        weights[me.index()] = -1.0;
        let item_share = ((race_left - 1.0) / TURNS_TO_USE_ITEMS).clamp(0.0, 1.0);
        Self { me, turns, weights, item_share }
    }

    /// What a move adds to the lead, in turns. A win is better than anything.
    pub fn score(&self, position: Position, planned: &PlannedMove) -> f32 {
        if planned.step.to == position.setup.board.finish() {
            return f32::INFINITY;
        }
        let (gain, players) = self.try_move(position, planned);
        let next = |mover| Position { players: &players, mover, ..position };
        // Looking at every rival's roll would take too long in a full room.
        let nearest = position
            .rivals()
            .min_by_key(|rival| players[rival.index()].square.0.abs_diff(planned.step.to.0));
        let reply = nearest.map_or(0.0, |rival| self.next_roll(next(rival)));
        gain + WEIGHT_OF_REPLY * reply + WEIGHT_OF_OWN_ROLL * self.next_roll(next(self.me))
    }

    /// The turns that a move gains by itself, without the rolls that follow.
    pub fn gain(&self, position: Position, planned: &PlannedMove) -> f32 {
        self.try_move(position, planned).0
    }

    /// What the mover's next roll does to the lead on average, beyond an ordinary turn's progress.
    fn next_roll(&self, position: Position) -> f32 {
        // A rest comes before this roll, and has been counted already.
        let mut players: Players = position.players.iter().copied().collect();
        Event::Rested(position.mover).apply_to_players(&mut players);
        let position = Position { players: &players, ..position };
        let sign = if position.mover == self.me { 1.0 } else { -1.0 };
        let payments: ArrayVec<_, { Item::COUNT + 1 }> = position.payments().collect();
        // A choice does the same whichever dice allow it, so each is tried once.
        let mut tried = [[None; MAX_STEPS + 1]; Item::COUNT + 1];
        let mut expected = 0.0;
        for (roll, chance) in Roll::pairs() {
            let mut best = f32::NEG_INFINITY;
            for (&item, tried) in payments.iter().zip(&mut tried) {
                for steps in steps_spending(item, roll) {
                    let gain = tried[usize::from(steps)].get_or_insert_with(|| {
                        let planned = position.plan(roll, Choice { steps, item });
                        planned.map_or(f32::NEG_INFINITY, |planned| {
                            sign * self.try_move(position, &planned).0
                        })
                    });
                    best = best.max(*gain);
                }
            }
            expected += chance * sign * best;
        }
        expected + self.weights[position.mover.index()]
    }

    /// What a move adds to the lead, and the players after it.
    fn try_move(&self, position: Position, planned: &PlannedMove) -> (f32, Players) {
        let mut after: Players = position.players.iter().copied().collect();
        Event::Moved(planned.step).apply_to_players(&mut after);
        position.hits(planned).for_each(|hit| hit.apply_to_players(&mut after));
        let gain = |seat: Seat| {
            let turns_lost =
                self.turns_needed(&after[seat.index()]) - self.turns_needed(position.player(seat));
            self.weights[seat.index()] * turns_lost
        };
        (gain(position.mover) + planned.victims().map(gain).sum::<f32>(), after)
    }

    fn turns_needed(&self, player: &Player) -> f32 {
        let rest = if player.resting { TURNS_PER_REST } else { 0.0 };
        self.turns.from(player.square) + rest - self.item_share * TO_KEEP.of(&player.bag)
    }
}
