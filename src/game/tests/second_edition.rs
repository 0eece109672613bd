//! What the second edition of tactics changes, by name. Ann is always to move.

use Item::*;

use super::tactics::{dice, go, offered, table_of, victims};
use super::*;

const PLAIN: &str = "..............................";

fn on(board: &str, players: &[(u8, &[Item])]) -> Game {
    table_of(RuleSet::Tactics2, board, CatchRule::Ignore, players)
}

fn with_drops(rules: RuleSet, drops: &[(Item, u8)]) -> Game {
    let drops = (1..).zip(drops).map(|(id, &(item, quantity))| chest_drop(id, item, quantity));
    Game::fold(Setup { rules, capacity: 4, ..setup(PLAIN, 3) }, drops.map(Event::Dropped)).unwrap()
}

/// The chest's drops, when the first mover opens it with `steps`.
fn chest_after(steps: &[u8], players: usize) -> Vec<(Item, u8)> {
    let setup = Setup { rules: RuleSet::Tactics2, ..setup("....C.........", players) };
    let seed = "0123456789abcdef".repeat(4).parse().ok();
    let mut referee = Referee::new(Game::new(setup).unwrap(), seed, DropId::FIRST);
    for &steps in steps {
        let game = referee.game();
        let planned = game.position_of(game.turn().unwrap()).default_move(dice([steps; 2]));
        referee.take_turn(&planned, &mut Randomness::seeded(steps.into()).rng);
    }
    referee.game().loot().lying().map(|drop| (drop.item, drop.quantity.get())).collect()
}

#[test]
fn next_grab_waits_for_ones_own_move_and_a_rest_is_none() {
    let mut game = with_drops(RuleSet::Tactics2, &[(Coin, 1); 2]);
    game.apply(Event::Claimed { id: DropId(1), owner: BOB }).unwrap();
    game.apply(Event::Stunned { victim: BOB, by: ANN }).unwrap();
    for _ in ["ann, and bob rests", "cho", "ann", "bob"] {
        assert_eq!(game.judge_claim(BOB, DropId(2)).unwrap().1, ClaimVerdict::OnePerMove);
        go(&mut game, 1, None);
    }
    assert_eq!(game.judge_claim(BOB, DropId(2)).unwrap().1, ClaimVerdict::Claimed);
}

#[test]
fn squares_one_to_ten_are_safe_so_a_catch_always_costs_ten() {
    for (square, after) in [(1, 1), (10, 10), (11, 1)] {
        let mut game = on(PLAIN, &[(square - 1, &[]), (square, &[])]);
        go(&mut game, 1, None);
        assert_eq!(squares(&game), [square, after]);
    }
}

#[test]
fn safe_square_acts_as_if_it_were_empty() {
    let mut game = on("..J.S.......", &[(0, &[]), (2, &[Shield]), (4, &[])]);
    assert_eq!((go(&mut game, 2, None).len(), squares(&game)), (1, vec![4, 2, 4]));
    assert_eq!(offered(&on("..S.......", &[(0, &[Lantern]), (2, &[])]), [2, 2], Lantern), [2]);
}

#[test]
fn sword_spares_a_safe_piece() {
    let mut game = on(PLAIN, &[(8, &[Sword]), (10, &[]), (11, &[])]);
    assert_eq!(offered(&game, [3, 4], Sword), [4]);
    assert_eq!(victims(&go(&mut game, 4, Sword)), [CHO]);
}

#[test]
fn anvil_strikes_on_a_safe_square() {
    let mut game = on(PLAIN, &[(0, &[Anvil]), (5, &[])]);
    assert_eq!(go(&mut game, 1, Anvil)[1], Event::Stunned { victim: BOB, by: ANN });
}

#[test]
fn chest_makes_a_drop_for_each_player_at_least_two_and_at_most_six() {
    assert_eq!([1, 2, 5, 6, 8].map(|players| chest_after(&[4], players).len()), [2, 2, 5, 6, 6]);
}

#[test]
fn chest_holds_what_the_seed_and_its_square_say_whenever_it_opens() {
    // Worked out apart from this code, as the manual describes.
    let expected = [(Lantern, 1), (Anvil, 1), (Pearl, 1), (Anvil, 1), (Pearl, 1), (Anvil, 1)];
    assert_eq!(chest_after(&[4], 6), expected);
    assert_eq!(chest_after(&[1, 2, 6], 3), expected[..3]);
}

#[test]
fn audit_finds_a_drop_that_the_seed_does_not_give() {
    for (seed, is_found) in [(4, true), (2, false)] {
        let fair = random_game(seed);
        let mut audit = Audit::new(fair.setup().clone(), fair.revealed_seed()).unwrap();
        for event in fair.events() {
            if let Event::Dropped(drop @ LootDrop { source: DropSource::Chest, .. }) = *event {
                let item = if drop.item == Crown { Anvil } else { Crown };
                let forged = Event::Dropped(LootDrop { item, quantity: NonZeroU8::MIN, ..drop });
                assert_eq!(audit.check(forged).is_err(), is_found, "{:?}", fair.rules());
                break;
            }
            audit.check(event.clone()).unwrap();
        }
    }
}

#[test]
fn claim_of_an_item_takes_the_largest_drop_that_fits_and_the_oldest_of_equals() {
    let drops = [(Coin, 2), (Sword, 1), (Coin, 3), (Coin, 3), (Coin, 2), (Anvil, 1)];
    let mut referee = Referee::new(with_drops(RuleSet::Simple, &drops), None, DropId::FIRST);
    let mut claim = |seat, item| {
        referee.claim(seat, ClaimTarget::Item(item)).map(|(drop, verdict)| (drop.id.0, verdict))
    };
    assert_eq!(claim(ANN, Coin), Some((3, ClaimVerdict::Claimed)));
    assert_eq!(claim(ANN, Coin), Some((1, ClaimVerdict::Overweight)));
    assert_eq!(claim(BOB, Coin), Some((4, ClaimVerdict::Claimed)));
    assert_eq!(referee.claim(CHO, ClaimTarget::Id(DropId(5))).unwrap().1, ClaimVerdict::Claimed);
    let mut claim = |seat, item| {
        referee.claim(seat, ClaimTarget::Item(item)).map(|(drop, verdict)| (drop.id.0, verdict))
    };
    assert_eq!(claim(CHO, Coin), Some((1, ClaimVerdict::Claimed)));
    assert_eq!(claim(ANN, Coin), Some((1, ClaimVerdict::AlreadyClaimed(CHO))), "taken last");
    assert_eq!(claim(ANN, Crown), None);
}
