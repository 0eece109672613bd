//! Each rule of tactics as its first edition had them, by name. Ann is always to move.

use Item::*;

use super::*;

const PLAIN: &str = "..............................";

/// A game in which each player stands on a square and holds some items.
pub fn table_of(rules: RuleSet, board: &str, catch: CatchRule, players: &[(u8, &[Item])]) -> Game {
    let setup = Setup { rules, catch, capacity: 99, ..setup(board, players.len()) };
    let mut game = Game::new(setup).unwrap();
    for (seat, &(square, items)) in game.setup().seats().zip(players) {
        let (roll, choice) = (dice([1, 1]), Choice { steps: 0, item: None });
        let place = Event::Moved(Move {
            seat,
            roll,
            choice,
            from: Square(0),
            to: Square(square),
            fired: Effect::Go,
        });
        for &item in items {
            let id = game.loot().newest_id().map_or(DropId::FIRST, DropId::next);
            for event in [
                Event::Dropped(chest_drop(id.0, item, 1)),
                Event::Claimed { id, owner: seat },
                place.clone(),
            ] {
                game.apply(event).unwrap();
            }
        }
        game.apply(place).unwrap();
    }
    game
}

fn table(board: &str, catch: CatchRule, players: &[(u8, &[Item])]) -> Game {
    table_of(RuleSet::Tactics1, board, catch, players)
}

fn on(board: &str, players: &[(u8, &[Item])]) -> Game {
    table(board, CatchRule::Ignore, players)
}

pub fn dice([first, second]: [u8; 2]) -> Roll {
    Roll::two(Die::new(first).unwrap(), Die::new(second).unwrap())
}

/// The distances that Ann may move with `item`.
pub fn offered(game: &Game, pips: [u8; 2], item: impl Into<Option<Item>>) -> Vec<u8> {
    let (moves, item) = (game.position_of(ANN).legal_moves(dice(pips)), item.into());
    let choices = moves.iter().map(|planned| planned.step.choice);
    choices.filter(|choice| choice.item == item).map(|choice| choice.steps).collect()
}

/// Moves the player whose turn it is, with `steps` on both dice.
pub fn go(game: &mut Game, steps: u8, item: impl Into<Option<Item>>) -> Vec<Event> {
    let position = game.position_of(game.turn().unwrap());
    let planned = position.legal_move(dice([steps; 2]), Choice { steps, item: item.into() });
    make_move(game, &planned.unwrap())
}

fn items(game: &Game, seat: Seat) -> Vec<(Item, u16)> {
    game.player(seat).bag.stacks().collect()
}

pub fn victims(events: &[Event]) -> Vec<Seat> {
    let victim =
        |event: &Event| if let Event::Caught { victim, .. } = *event { Some(victim) } else { None };
    events.iter().filter_map(victim).collect()
}

#[test]
fn player_moves_by_one_of_two_dice() {
    let game = on(PLAIN, &[(0, &[])]);
    assert_eq!((offered(&game, [2, 5], None), offered(&game, [4, 4], None)), (vec![2, 5], vec![4]));
}

#[test]
fn move_k_has_dice_2k_and_2k_plus_1() {
    let seed: Seed = "0123456789abcdef".repeat(4).parse().unwrap();
    assert_eq!(
        [0, 1].map(|number| seed.draws().roll(RuleSet::Tactics1, number)),
        [dice([5, 6]), dice([5, 1])]
    );
}

#[test]
fn spending_gives_up_the_items_gold_and_frees_its_weight() {
    let mut game = on(PLAIN, &[(0, &[Sword, Coin]), (1, &[])]);
    go(&mut game, 3, Sword);
    assert_eq!((game.load(ANN), game.haul(ANN)), (1, 5));
}

#[test]
fn coin_moves_one_more_or_fewer_but_at_least_one_and_never_what_a_die_shows() {
    let game = on(PLAIN, &[(0, &[Coin])]);
    assert_eq!(offered(&game, [1, 6], Coin), [2, 5, 7]);
    assert_eq!(offered(&game, [3, 4], Coin), [2, 5]);
    assert_eq!(offered(&game, [2, 4], Coin), [1, 3, 5]);
}

#[test]
fn pearl_turns_a_die_over_unless_the_other_shows_that() {
    let game = on(PLAIN, &[(0, &[Pearl])]);
    assert_eq!(
        (offered(&game, [1, 3], Pearl), offered(&game, [2, 5], Pearl)),
        (vec![6, 4], vec![])
    );
}

#[test]
fn crown_moves_by_both_dice_and_a_jump_repeats_that_distance() {
    let game = on("...........J..................", &[(0, &[Crown])]);
    let planned = game.position_of(ANN).legal_moves(dice([5, 6])).pop().unwrap();
    assert_eq!(
        (planned.step.choice, planned.step.to),
        (Choice { steps: 11, item: Some(Crown) }, Square(22))
    );
}

#[test]
fn lantern_makes_a_back_or_skip_a_jump() {
    for steps in [2, 3] {
        let mut game = on("..BS.J....", &[(0, &[Lantern])]);
        assert_eq!(
            (offered(&game, [steps, 5], Lantern), offered(&game, [1, 1], Lantern)),
            (vec![steps], vec![])
        );
        assert_eq!(go(&mut game, steps, Lantern).len(), 1);
        assert_eq!(squares(&game), [2 * steps]);
    }
}

#[test]
fn lantern_is_not_offered_where_a_catch_would_end_the_move() {
    let offered_under =
        |catch| offered(&table("..S.......", catch, &[(0, &[Lantern]), (2, &[])]), [2, 2], Lantern);
    assert_eq!([CatchRule::Ignore, CatchRule::Apply].map(offered_under), [vec![], vec![2]]);
}

#[test]
fn sword_catches_each_piece_strictly_between_in_order_of_square() {
    let mut game = on(PLAIN, &[(11, &[Sword]), (15, &[]), (12, &[]), (11, &[]), (14, &[])]);
    assert_eq!(offered(&game, [1, 2], Sword), [2]);
    assert_eq!(victims(&go(&mut game, 4, Sword)), [CHO, Seat(4), BOB]);
    assert_eq!(squares(&game), [15, 5, 2, 11, 4]);
}

#[test]
fn sword_catches_even_if_back_then_fires() {
    let mut game = on("....B.....", &[(1, &[Sword]), (2, &[])]);
    go(&mut game, 3, Sword);
    assert_eq!(squares(&game), [1, 0]);
}

#[test]
fn sword_spares_those_that_a_jump_flies_over() {
    let mut game = on("...J......", &[(0, &[Sword]), (1, &[]), (4, &[])]);
    assert_eq!(victims(&go(&mut game, 3, Sword)), [BOB]);
}

#[test]
fn sword_and_anvil_are_not_offered_on_a_winning_move() {
    let game = on("..........", &[(5, &[Sword, Anvil]), (6, &[])]);
    assert_eq!([Sword, Anvil].map(|item| offered(&game, [5, 2], item)), [[2], [2]]);
}

#[test]
fn anvil_rests_the_leading_rival_and_a_tie_goes_to_the_sooner() {
    let mut game = on(PLAIN, &[(0, &[]), (20, &[]), (1, &[Anvil]), (20, &[]), (9, &[])]);
    go(&mut game, 3, None);
    go(&mut game, 1, None);
    let mut tied = on(PLAIN, &[(20, &[]), (0, &[Anvil]), (20, &[])]);
    tied.apply(Event::Rested(ANN)).unwrap();
    assert_eq!(go(&mut game, 1, Anvil)[1], Event::Stunned { victim: BOB, by: CHO });
    assert_eq!(
        go(&mut tied, 1, Anvil)[1..],
        [Event::Stunned { victim: CHO, by: BOB }, Event::Rested(CHO)]
    );
}

#[test]
fn anvil_needs_a_rival_who_is_not_resting() {
    let mut game = on(PLAIN, &[(0, &[Anvil]), (20, &[]), (9, &[])]);
    game.apply(Event::Stunned { victim: BOB, by: ANN }).unwrap();
    assert_eq!(game.position_of(ANN).legal_moves(dice([1, 1]))[1].anvil_target, Some(CHO));
    game.apply(Event::Resigned(CHO)).unwrap();
    assert!(offered(&game, [1, 2], Anvil).is_empty());
}

#[test]
fn anvil_strikes_before_the_catch_which_ends_the_rest() {
    let mut game = on(PLAIN, &[(0, &[Anvil]), (3, &[])]);
    assert!(matches!(go(&mut game, 3, Anvil)[1..3], [Event::Stunned { .. }, Event::Caught { .. }]));
    assert_eq!(game.turn(), Some(BOB));
}

#[test]
fn shield_is_never_spent_by_choice_and_breaks_to_stop_one_hit() {
    let mut game = on(PLAIN, &[(0, &[Anvil, Shield]), (3, &[Shield, Coin])]);
    assert!(offered(&game, [3, 4], Shield).is_empty());
    let events = go(&mut game, 3, Anvil);
    assert!(matches!(
        events[1..3],
        [Event::Blocked { .. }, Event::Caught { spilled: Some(Coin), .. }]
    ));
    assert_eq!(items(&game, BOB), []);
}

#[test]
fn blocked_catch_drops_nothing_and_still_ends_the_move() {
    let mut game = on("...J......", &[(0, &[]), (3, &[Shield, Shield])]);
    assert_eq!(go(&mut game, 3, None)[1..], [Event::Blocked { victim: BOB, by: ANN }]);
    assert_eq!((squares(&game), items(&game, BOB)), (vec![3, 3], vec![(Shield, 1)]));
}

#[test]
fn caught_piece_goes_back_ten_but_not_past_zero() {
    for (square, back) in [(14, 4), (7, 0)] {
        let mut game = on(PLAIN, &[(square - 1, &[]), (square, &[])]);
        go(&mut game, 1, None);
        assert_eq!(squares(&game), [square, back]);
    }
}

#[test]
fn catch_spills_one_unit_of_the_most_valuable_item() {
    let mut game = on(PLAIN, &[(0, &[]), (2, &[Coin, Coin, Coin, Coin, Pearl, Pearl, Lantern])]);
    go(&mut game, 2, None);
    let lying: Vec<_> =
        game.loot().lying().map(|drop| (drop.item, drop.quantity.get(), drop.source)).collect();
    assert_eq!(lying, [(Pearl, 1, DropSource::Catch)]);
    assert_eq!(items(&game, BOB), [(Coin, 4), (Pearl, 1), (Lantern, 1)]);
}

#[test]
fn empty_bag_gives_a_drawn_drop_after_the_chests_drops() {
    let mut game = table("..J.C.....", CatchRule::Apply, &[(0, &[]), (2, &[]), (0, &[])]);
    go(&mut game, 2, None);
    let chest = (DropSource::Chest, 4);
    assert_eq!(drops(&game), [chest, chest, chest, (DropSource::Catch, 2)]);
}

#[test]
fn piece_that_is_sent_back_fires_nothing_and_catches_nobody() {
    let mut game =
        on("..J...........B...............", &[(11, &[]), (12, &[]), (2, &[]), (12, &[])]);
    go(&mut game, 1, None);
    assert_eq!(squares(&game), [12, 2, 2, 2]);
    let mut game = on("....B.....", &[(2, &[]), (2, &[])]);
    assert_eq!(go(&mut game, 2, None).len(), 1);
}

#[test]
fn landing_on_a_shared_square_catches_each_in_the_order_of_the_start() {
    let mut game = on(PLAIN, &[(5, &[]), (1, &[]), (5, &[])]);
    game.apply(Event::Rested(ANN)).unwrap();
    assert_eq!(victims(&go(&mut game, 4, None)), [ANN, CHO]);
}

#[test]
fn winning_move_catches_spills_and_drops_nothing() {
    let mut game = table(".......JC.", CatchRule::Apply, &[(4, &[]), (7, &[Crown])]);
    assert_eq!((go(&mut game, 3, None).len(), game.winner()), (1, Some(ANN)));
}

#[test]
fn resting_player_is_passed_over_at_once_and_uses_no_dice() {
    let mut game = on("..S.S.....", &[(0, &[]), (0, &[])]);
    go(&mut game, 2, None);
    let moves = game.moves_made();
    assert_eq!(go(&mut game, 4, None)[1..], [Event::Rested(ANN), Event::Rested(BOB)]);
    assert_eq!((game.turn(), game.moves_made()), (Some(ANN), moves + 1));
}

#[test]
fn one_grab_a_move_is_judged_after_ownership_and_before_weight() {
    let mut game = Game::new(Setup { rules: RuleSet::Tactics1, ..setup(PLAIN, 2) }).unwrap();
    (1..=3).for_each(|id| game.apply(Event::Dropped(chest_drop(id, Anvil, 1))).unwrap());
    game.apply(Event::Claimed { id: DropId(1), owner: BOB }).unwrap();
    let verdict = |game: &Game, seat, id| game.judge_claim(seat, DropId(id)).unwrap().1;
    assert_eq!(verdict(&game, BOB, 1), ClaimVerdict::AlreadyClaimed(BOB));
    assert_eq!(
        [ANN, BOB].map(|seat| verdict(&game, seat, 2)),
        [ClaimVerdict::Claimed, ClaimVerdict::OnePerMove]
    );
    go(&mut game, 1, None);
    assert_eq!(verdict(&game, BOB, 2), ClaimVerdict::Overweight);
}

#[test]
fn default_move_ends_further_then_avoids_a_skip_then_takes_the_higher_die() {
    let steps = |board, pips| {
        on(board, &[(0, &[Crown])]).position_of(ANN).default_move(dice(pips)).step.choice.steps
    };
    assert_eq!(steps("...J......", [5, 3]), 3);
    assert_eq!(steps("..J.S.....", [2, 4]), 2);
    assert_eq!(steps("..J.......", [4, 2]), 4);
}

#[test]
fn places_go_by_square_and_the_first_to_resign_is_last() {
    let mut game = on("..........", &[(9, &[]), (8, &[]), (3, &[]), (7, &[]), (3, &[]), (5, &[])]);
    [BOB, Seat(3)].into_iter().for_each(|seat| game.apply(Event::Resigned(seat)).unwrap());
    go(&mut game, 1, None);
    let places: Vec<_> = game.places().into_iter().map(|(seat, place)| (seat.0, place)).collect();
    assert_eq!(places, [(0, 1), (5, 2), (2, 3), (4, 3), (3, 5), (1, 6)]);
}
