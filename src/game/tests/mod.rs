//! Each rule, by name, on a board drawn for it.

mod second_edition;
pub mod tactics;

use std::num::NonZeroU8;

use proptest::prelude::*;

use super::state::MAX_TURNS;
use super::*;

pub const ANN: Seat = Seat(0);
pub const BOB: Seat = Seat(1);
pub const CHO: Seat = Seat(2);

/// The same cases on every run.
pub fn seeded_cases(cases: u32) -> ProptestConfig {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(5001);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

pub fn setup(board: &str, players: usize) -> Setup {
    let names = ["ann", "bob", "cho", "dee", "eve", "fay", "gus", "hal"][..players]
        .iter()
        .map(|name| Name::sanitized(name));
    let (id, board) = (GameId(1), board.parse().unwrap());
    Setup {
        id,
        rules: RuleSet::Simple,
        board,
        catch: CatchRule::Ignore,
        capacity: 10,
        ranked: false,
        commitment: None,
        names: names.collect(),
    }
}

pub fn chest_drop(id: u64, item: Item, quantity: u8) -> LootDrop {
    let quantity = NonZeroU8::new(quantity).unwrap();
    LootDrop { id: DropId(id), item, quantity, source: DropSource::Chest, square: Square(1) }
}

/// A fair game from start to end, with claims and perhaps a resignation. Even seeds play tactics.
pub fn random_game(seed: u64) -> Game {
    use rand::RngExt;
    use rand::seq::IndexedRandom;
    let mut randomness = Randomness::seeded(seed);
    let (secret, rng) = (Seed(randomness.secret()), &mut randomness.rng);
    let mut setup = setup("..........", rng.random_range(1..=MAX_PLAYERS));
    setup.board = Board::draw(rng.random_range(BOARD_SIZES), rng);
    setup.catch = if rng.random() { CatchRule::Apply } else { CatchRule::Ignore };
    setup.commitment = Some(secret.commitment());
    setup.rules = match seed % 4 {
        0 => RuleSet::Tactics2,
        2 => RuleSet::Tactics1,
        _ => RuleSet::Simple,
    };
    let mut referee = Referee::new(Game::new(setup).unwrap(), Some(secret), DropId::FIRST);
    while let Some((seat, roll)) = referee.game().turn().zip(referee.roll()) {
        let wanted = referee.game().claimable(seat).next();
        match (rng.random_range(0..200), wanted) {
            (0, _) => referee.resign(seat, false),
            (..60, Some(drop)) => _ = referee.claim(seat, ClaimTarget::Id(drop.id)),
            _ => {
                let moves = referee.game().position_of(seat).legal_moves(roll);
                referee.take_turn(moves.choose(rng).unwrap(), rng);
            }
        }
    }
    referee.into_game()
}

fn game(board: &str, players: usize) -> Game {
    Game::new(setup(board, players)).unwrap()
}

fn applying(board: &str, players: usize) -> Game {
    Game::new(Setup { catch: CatchRule::Apply, ..setup(board, players) }).unwrap()
}

/// Takes one turn for each die, and returns the events of the last.
fn roll(game: &mut Game, dice: &[u8]) -> Vec<Event> {
    let mut events = Vec::new();
    for &pips in dice {
        let planned =
            game.position_of(game.turn().unwrap()).default_move(Roll::one(Die::new(pips).unwrap()));
        events = make_move(game, &planned);
    }
    events
}

/// Applies a move and the rests that follow it, and returns those events.
fn make_move(game: &mut Game, planned: &PlannedMove) -> Vec<Event> {
    let (first, mut referee) =
        (game.events().len(), Referee::new(game.clone(), None, DropId::FIRST));
    referee.take_turn(planned, &mut Randomness::seeded(0).rng);
    let is_ending = |event: &&Event| matches!(event, Event::Scored(_) | Event::Over { .. });
    for event in referee.game().events()[first..].iter().filter(|event| !is_ending(event)) {
        game.apply(event.clone()).unwrap();
    }
    game.events()[first..].to_vec()
}

fn after(mut game: Game, dice: &[u8]) -> Game {
    roll(&mut game, dice);
    game
}

fn squares(game: &Game) -> Vec<u8> {
    game.setup().seats().map(|seat| game.player(seat).square.0).collect()
}

fn drops(game: &Game) -> Vec<(DropSource, u8)> {
    game.loot().lying().map(|drop| (drop.source, drop.square.0)).collect()
}

#[test]
fn go_stays_where_the_die_lands() {
    assert_eq!(squares(&after(game("..........", 2), &[3, 4])), [3, 4]);
}

#[test]
fn jump_moves_on_by_the_same_die() {
    assert_eq!(squares(&after(game("...J......", 1), &[3])), [6]);
}

#[test]
fn jump_fires_only_once() {
    for board in ["..J.J.....", "..J.B.....", "..J.S....."] {
        let game = after(game(board, 1), &[2]);
        assert_eq!((squares(&game), game.player(ANN).resting), (vec![4], false), "{board}");
    }
}

#[test]
fn back_returns_to_where_the_move_began() {
    assert_eq!(squares(&after(game("....B.....", 1), &[1, 3])), [1]);
}

#[test]
fn skip_rests_for_one_turn_that_uses_no_die() {
    let mut game = after(game("..S.......", 2), &[2, 1]);
    assert_eq!(roll(&mut game, &[6]), [Event::Rested(ANN)]);
    assert_eq!(game.moves_made(), 2);
    assert_eq!(squares(&after(game, &[3, 1])), [3, 4]);
}

#[test]
fn skip_fires_again_right_after_a_rest() {
    let mut game = after(game("..S.S.....", 1), &[2, 1, 2]);
    assert_eq!(roll(&mut game, &[1]), [Event::Rested(ANN)]);
}

#[test]
fn reaching_or_passing_the_size_wins() {
    for last in [4, 6] {
        let game = after(game("..........", 1), &[6, last]);
        assert_eq!((game.winner(), squares(&game), game.turn()), (Some(ANN), vec![10], None));
    }
}

#[test]
fn jump_past_the_end_wins() {
    assert_eq!(after(game("......J...", 2), &[6]).winner(), Some(ANN));
}

#[test]
fn catch_sends_a_piece_to_the_start_and_drops_loot() {
    let game = after(game("..........", 2), &[3, 3]);
    assert_eq!((squares(&game), drops(&game)), (vec![0, 3], vec![(DropSource::Catch, 3)]));
}

#[test]
fn piece_caught_while_resting_loses_no_move() {
    assert_eq!(squares(&after(game("..S.......", 2), &[2, 2, 5])), [5, 2]);
}

#[test]
fn square_zero_is_safe() {
    assert_eq!(roll(&mut game("..B.......", 2), &[2]).len(), 1);
}

#[test]
fn under_ignore_a_catch_ends_the_move() {
    let game = after(game("..J.J.....", 2), &[2, 4]);
    assert_eq!(squares(&game), [0, 4]);
    assert!(!after(self::game("..S.......", 2), &[2, 2]).player(BOB).resting);
}

#[test]
fn under_apply_the_square_still_fires() {
    assert_eq!(squares(&after(applying("..J.J.....", 2), &[2, 4])), [0, 8]);
    assert_eq!(squares(&after(applying("..J.B.....", 2), &[2, 4])), [0, 0]);
    assert!(after(applying("..S.......", 2), &[2, 2]).player(BOB).resting);
}

#[test]
fn jump_catches_where_it_ends() {
    assert_eq!(squares(&after(game("..J.......", 2), &[4, 2])), [0, 4]);
}

#[test]
fn under_apply_one_move_can_catch_twice() {
    let game = after(applying(".JJ.......", 3), &[1, 4, 2]);
    assert_eq!(squares(&game), [0, 0, 2 + 2]);
    assert_eq!(drops(&game), [(DropSource::Catch, 2), (DropSource::Catch, 4)]);
}

#[test]
fn resigning_does_not_skip_the_next_player() {
    let mut game = after(game("..........", 3), &[1]);
    game.apply(Event::Resigned(BOB)).unwrap();
    assert_eq!(game.turn(), Some(CHO));
    game.apply(Event::Resigned(ANN)).unwrap();
    assert_eq!(after(game, &[2]).turn(), Some(CHO), "the last player plays on alone");
}

#[test]
fn resigned_piece_leaves_the_board() {
    let mut game = after(game("..........", 2), &[3]);
    game.apply(Event::Resigned(ANN)).unwrap();
    assert_eq!(roll(&mut game, &[3]).len(), 1);
    assert_eq!(game.score(ANN).square, Square(3));
}

#[test]
fn game_ends_without_a_winner_after_2000_turns() {
    let game = after(game(".B........", 1), &[1; 1999]);
    assert!(!game.is_decided());
    let game = after(game, &[1]);
    assert_eq!((game.is_decided(), game.winner()), (true, None));
}

#[test]
fn chest_opens_once_when_reached_or_passed() {
    let game = after(game(".C.C.C....", 2), &[3, 4]);
    assert_eq!(drops(&game), [1, 1, 3, 3].map(|square| (DropSource::Chest, square)));
}

#[test]
fn piece_sent_back_has_passed_the_chest() {
    assert_eq!(drops(&after(game(".CB.......", 1), &[2])).len(), 2);
}

#[test]
fn jump_opens_the_chests_that_it_flies_over() {
    assert_eq!(drops(&after(game("..JCC.....", 1), &[2])).len(), 4);
}

#[test]
fn chest_gives_a_drop_for_each_starter_but_two_to_four() {
    let counts: Vec<_> =
        (1..=8).map(|players| drops(&after(game(".C........", players), &[1])).len()).collect();
    assert_eq!(counts, [2, 2, 3, 4, 4, 4, 4, 4]);
}

#[test]
fn winning_move_makes_no_drops() {
    let mut game = after(applying("...J..JC..", 2), &[3]);
    let events = roll(&mut game, &[6]);
    assert!(
        matches!(events[..], [Event::Moved(_), Event::Caught { victim: ANN, .. }]),
        "{events:?}"
    );
    assert_eq!(game.winner(), Some(BOB));
}

#[test]
fn gold_is_the_haul_and_50_for_the_winner_and_a_catch_costs_no_loot() {
    let mut game = game("......J...", 2);
    game.apply(Event::Dropped(chest_drop(1, Item::Crown, 1))).unwrap();
    game.apply(Event::Claimed { id: DropId(1), owner: ANN }).unwrap();
    let game = after(game, &[1, 1, 2, 5]);
    assert_eq!(
        [ANN, BOB].map(|seat| (game.score(seat).haul, game.score(seat).gold)),
        [(80, 80), (0, 50)]
    );
}

#[test]
fn board_is_read_in_either_case_and_refused_by_cause() {
    assert_eq!(" ..j.cb.s.. ".parse::<Board>().unwrap().to_string(), "..J.CB.S..");
    let refusal = |letters: &str| letters.parse::<Board>().unwrap_err();
    assert_eq!(refusal("........."), BadBoard::Size(9));
    assert_eq!(refusal(&".".repeat(101)), BadBoard::Size(101));
    assert_eq!(refusal("C........."), BadBoard::Start);
    assert_eq!(refusal("...한......"), BadBoard::Letter(3));
    assert_eq!(refusal("..BBBBBBB."), BadBoard::Wall(2));
    assert!("..BBBBB.B.".parse::<Board>().is_ok());
}

#[test]
fn squares_and_items_are_drawn_by_their_odds() {
    let rng = &mut Randomness::seeded(1).rng;
    let letters: String = (0..1000).map(|_| Board::draw(100, rng).to_string()).collect();
    let percent = |count: usize| (count + 500) / 1000;
    assert_eq!(
        ['J', 'B', 'S', 'C'].map(|letter| percent(letters.matches(letter).count())),
        [15, 15, 10, 20]
    );
    let items: Vec<_> =
        (0..100_000).map(|_| RuleSet::Simple.drop_contents(rand::RngExt::random(rng)).0).collect();
    let odds = Item::ALL.map(|kind| percent(items.iter().filter(|&&item| item == kind).count()));
    assert_eq!(odds, [35, 15, 15, 15, 10, 5, 5]);
}

/// Stored games are judged by these numbers. To change one, add a rule set instead.
#[test]
fn released_rule_set_never_changes() {
    for rules in [RuleSet::Simple, RuleSet::Tactics1, RuleSet::Tactics2] {
        let stats = Item::ALL.map(|item| rules.stats(item));
        assert_eq!(stats.map(|item| item.weight), [1, 1, 2, 3, 4, 5, 7]);
        assert_eq!(stats.map(|item| item.value), [5, 15, 12, 30, 25, 80, 20]);
        assert_eq!(stats.map(|item| item.max_quantity), [3, 1, 1, 1, 1, 1, 1]);
    }
    assert_eq!((WINNER_BONUS, MAX_TURNS, CATCH_SETBACK), (50, 2000, 10));
}

#[test]
fn dice_follow_from_the_seed_as_published() {
    // Worked out apart from this code, with another SHA-256. The hash for die 2 starts above 251.
    let seed: Seed = "0123456789abcdef".repeat(4).parse().unwrap();
    assert_eq!(
        &seed.commitment().hex(),
        b"a8ae6e6ee929abea3afcfc5258c8ccd6f85273e0d4626d26c7279f3250f77c8e"
    );
    assert_eq!(
        [0, 1, 2, 3, 10, 2].map(|number| seed.draws().die(number).pips()),
        [5, 6, 5, 1, 6, 5]
    );
}

#[test]
fn names_are_cleaned_or_refused() {
    let name = |typed: &str| typed.parse::<Name>().map(|name| name.to_string());
    assert_eq!(name(" \u{1100}\u{1161} 나 "), Ok("가 나".into()));
    assert_eq!(name("❤\u{FE0F}👩\u{200D}🚀"), Ok("❤👩🚀".into()));
    assert_eq!(name(&"한".repeat(16)), Ok("한".repeat(16)));
    for typed in ["", "  ", "\u{200D}", &"a".repeat(17)] {
        assert_eq!(name(typed), Err(BadName::Length), "{typed:?}");
    }
    for typed in ["a#b", "a,b", "*a"] {
        assert_eq!(name(typed), Err(BadName::Punctuation), "{typed:?}");
    }
    for typed in [
        "a\u{1b}b",
        "a\nb",
        "a\u{200B}",
        "\u{3164}",
        "a\u{202E}b",
        "\u{2800}",
        "\u{301}",
        "a\u{A0}b",
    ] {
        assert_eq!(name(typed), Err(BadName::Invisible), "{typed:?}");
    }
}

#[test]
fn names_that_look_alike_resemble_each_other() {
    let alike = |(a, b)| Name::sanitized(a).appearance().resembles(Name::sanitized(b).appearance());
    let twins = [
        ("ÉMILE", "émile"),
        ("Straße", "STRASSE"),
        ("\u{410}nna", "Anna"),
        ("\u{410}NNA", "anna"),
        ("\u{39D}ed", "Ned"),
        ("PauI", "Paul"),
        ("B0B", "BOB"),
        ("Ａｎｎ", "ann"),
        ("a  b", "a b"),
    ];
    assert_eq!(twins.map(alike), [true; 9]);
    assert_eq!(
        [("ann", "anna"), ("Bot1", "Bot2"), ("Zoe", "Zoë"), ("민수", "민주")].map(alike),
        [false; 4]
    );
}

proptest! {
    #![proptest_config(seeded_cases(128))]

    #[test]
    fn drawn_board_is_valid_and_a_fifth_chests(seed: u64, size in BOARD_SIZES) {
        let letters = Board::draw(size, &mut Randomness::seeded(seed).rng).to_string();
        prop_assert_eq!(letters.parse::<Board>().map(|board| board.finish().0), Ok(size));
        prop_assert_eq!(letters.matches('C').count(), usize::from(size / 5));
    }

    #[test]
    fn fair_game_passes_its_audit_and_folds_to_itself(seed: u64) {
        let game = random_game(seed);
        prop_assert_eq!(Audit::of(&game), Ok(()));
        prop_assert_eq!(Game::fold(game.setup().clone(), game.events().to_vec()), Ok(game));
    }

    #[test]
    fn refused_event_changes_nothing(seed: u64, other: u64) {
        let mut game = Game::new(random_game(seed).setup().clone()).unwrap();
        for event in random_game(other).events().iter().take(100) {
            let before = game.clone();
            prop_assert!(game.apply(event.clone()).is_ok() || game == before);
        }
    }
}
