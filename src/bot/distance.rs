//! How far each square is from the finish, measured in turns with plain dice.

use arrayvec::ArrayVec;

use crate::game::{BOARD_SIZES, Board, Effect, Square};

/// A missed turn costs more than one with plain dice, because it could have used an item.
pub const TURNS_PER_REST: f32 = 1.76;

/// For each square, the turns that a lone piece without items needs to finish, on average.
pub struct TurnsToFinish([f32; *BOARD_SIZES.end() as usize + 1]);

impl TurnsToFinish {
    pub fn on(board: &Board) -> Self {
        let mut turns = Self([0.0; _]);
        for from in (0..board.finish().0).rev().map(Square) {
            let mut outcomes = ArrayVec::<f32, 6>::new();
            for steps in 1..=6 {
                let fired = board.tile(board.ahead(from, steps)).effect();
                let rest = if fired == Effect::Skip { TURNS_PER_REST } else { 0.0 };
                if fired != Effect::Back {
                    outcomes.push(turns.from(board.end_of_move(from, steps, fired)) + rest);
                }
            }
            outcomes.sort_unstable_by(f32::total_cmp);
            // The best face is on one of two dice in 11 rolls of 36, the next in 9 more, and so on.
            let (mut sum, mut moving_rolls) = (36.0, 0.0);
            for (outcome, rolls) in outcomes.into_iter().zip([11.0, 9.0, 7.0, 5.0, 3.0, 1.0]) {
                sum += rolls * outcome;
                moving_rolls += rolls;
            }
            // Two Backs lead to this square again, which is why the other rolls are the divisor.
            turns.0[usize::from(from.0)] = sum / moving_rolls;
        }
        turns
    }

    pub fn from(&self, square: Square) -> f32 {
        self.0[usize::from(square.0)]
    }
}
