//! What each level chooses. How often each wins is measured by `cargo bench -- balance`.

use super::*;
use crate::game::Item::{self, *};
use crate::game::tests::tactics::{dice, table_of};
use crate::game::tests::{ANN, chest_drop};
use crate::game::{CatchRule, DropId, Event, RuleSet};

const PLAIN: &str = "........................................";

/// What the easy, the normal and the hard bot choose.
fn choices(board: &str, players: &[(u8, &[Item])], pips: [u8; 2]) -> [(u8, Option<Item>); 3] {
    let game = table_of(RuleSet::Tactics2, board, CatchRule::Ignore, players);
    let choice = |level: BotLevel| level.choose_move(game.position_of(ANN), dice(pips)).step.choice;
    BotLevel::ALL.map(choice).map(|choice| (choice.steps, choice.item))
}

#[test]
fn only_easy_spends_nothing() {
    assert_eq!(
        choices(PLAIN, &[(10, &[Sword]), (11, &[])], [2, 4]),
        [(4, None), (4, Some(Sword)), (4, Some(Sword))]
    );
}

#[test]
fn rest_counts_as_four_squares() {
    assert_eq!(choices("......S...", &[(0, &[])], [6, 3])[..2], [(3, None); 2]);
    assert_eq!(choices("......S...", &[(0, &[])], [6, 1])[..2], [(6, None); 2]);
}

#[test]
fn only_hard_gives_up_distance_for_a_catch() {
    assert_eq!(choices(PLAIN, &[(20, &[]), (22, &[])], [2, 5]), [(5, None), (5, None), (2, None)]);
}

#[test]
fn whoever_spends_takes_a_win() {
    assert_eq!(choices(PLAIN, &[(33, &[Crown]), (36, &[])], [3, 4])[1..], [(7, Some(Crown)); 2]);
}

#[test]
fn bot_claims_for_use() {
    let mut game = table_of(RuleSet::Tactics2, PLAIN, CatchRule::Ignore, &[(0, &[])]);
    for (id, item) in [(1, Crown), (2, Sword)] {
        game.apply(Event::Dropped(chest_drop(id, item, 1))).unwrap();
    }
    assert_eq!(choose_drop(BotLevel::Normal, &game, ANN), Some(DropId(2)));
}
