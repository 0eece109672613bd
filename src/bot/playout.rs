//! Playing a position to its end with new dice, to see what a move leads to.

use rand::rngs::StdRng;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

use super::{BotLevel, choose_drop};
use crate::game::{ClaimTarget, Die, DropId, Game, PlannedMove, Referee, Roll};

/// The finished game, if `first` is made and bots of `level` then play every seat. Playouts of one
/// `number` have the same dice, so that two moves can be compared with less noise.
pub fn play_out(game: &Game, first: &PlannedMove, level: BotLevel, number: u64) -> Game {
    let mut dice = StdRng::seed_from_u64(number);
    let mut loot = StdRng::seed_from_u64(dice.random());
    let mut claimers: Vec<_> = game.setup().seats().collect();
    let mut referee = Referee::new(game.clone(), None, DropId::FIRST);
    referee.take_turn(first, &mut loot);
    while let Some(mover) = referee.game().turn() {
        claimers.shuffle(&mut dice);
        for &seat in &claimers {
            if let Some(id) = choose_drop(level, referee.game(), seat) {
                referee.claim(seat, ClaimTarget::Id(id));
            }
        }
        let roll = Roll::two(Die::draw(&mut dice), Die::draw(&mut dice));
        referee.take_turn(&level.choose_move(referee.game().position_of(mover), roll), &mut loot);
    }
    referee.into_game()
}
