//! Reviews of finished games.

use lootrace::bot::{self, BotLevel};
use lootrace::game::{Event, Game};
use tempfile::tempdir;

use super::rig::SECOND;
use super::*;

#[test]
fn each_move_is_reviewed_for_its_players_alone_inside_a_room_and_outside() {
    let data = tempdir().unwrap();
    let mut rig = Rig::stored_in(data.path(), unhurried(), 1);
    let (_, players @ [ann, bob]) = rig.game("mode=tactics", ["ann", "bob"]);
    assert_eq!(rig.refusal(ann, "review#1"), "not_found");
    rig.finish(&players);
    let told = rig.heard(ann);
    let review = rig.ask(ann, "REVIEW# 1");
    assert_eq!(review.last().unwrap(), "end#review");
    let moves: Vec<_> = told.iter().filter(|frame| frame.starts_with("moved#")).collect();
    assert_eq!(review.len(), moves.len() + 1);
    let mut criticised = 0;
    for (number, (moved, reviewed)) in moves.into_iter().zip(&review).enumerate() {
        assert!(reviewed.starts_with(&format!("reviewed#{number}#{}#", field(moved, 1))));
        let is_as_played =
            [field(moved, 2), field(moved, 6)] == [field(reviewed, 5), field(reviewed, 6)];
        assert_eq!(is_as_played, field(reviewed, 4) == "0", "{moved} {reviewed}");
        criticised += usize::from(!is_as_played);
    }
    rig.send(bob, "leave");
    let with_moves = rig.ask(bob, "review#1#moves");
    assert!(criticised > 0 && with_moves.len() == review.len() + criticised, "{review:?}");
    assert!(with_moves.iter().filter(|frame| !frame.starts_with("move#")).eq(&review));

    let (_, [cho]) = rig.game("size=10", ["cho"]);
    rig.finish(&[cho]);
    assert_eq!(["review#1", "review#2"].map(|frame| rig.refusal(cho, frame)), ["not_found"; 2]);
}

#[test]
fn verdict_depends_on_nothing_that_came_later_and_the_hard_bot_is_never_criticised() {
    let mut rig = Rig::new(unhurried());
    let (_, [ann]) = rig.room("mode=tactics#turn=5", ["ann"]);
    rig.send(ann, "bot#hard\0open");
    while rig.io.ended.is_empty() {
        rig.send(ann, "dice");
        rig.wait(4 * SECOND);
    }
    let game = &rig.io.ended[0].game;
    let whole = bot::review(game).unwrap();
    let half = game.events()[..game.events().len() / 2].iter().cloned();
    let early = bot::review(&Game::fold(game.setup().clone(), half).unwrap()).unwrap();
    assert_eq!(whole[..early.len()], early);
    assert!(whole.iter().all(|one| one.best.step.seat.0 == 0 || one.loss == 0));
}

#[test]
fn luck_averages_out_and_recommended_moves_win_more_playouts_of_hard_bots() {
    let (mut luck, mut moves, mut wins) = (0, 0, [0, 0]);
    let mut rig = Rig::new(unhurried());
    let (_, players) = rig.room("mode=tactics#size=30", ["ann", "bob"]);
    for _ in 0..6 {
        rig.send(players[0], "open");
        rig.finish(&players);
    }
    for game in rig.io.ended.iter().map(|record| &record.game) {
        let played =
            game.events().iter().enumerate().filter(|(_, event)| matches!(event, Event::Moved(_)));
        for ((index, _), verdict) in played.zip(bot::review(game).unwrap()) {
            (luck, moves) = (luck + i32::from(verdict.luck), moves + 1);
            let before =
                Game::fold(game.setup().clone(), game.events()[..index].iter().cloned()).unwrap();
            let mover = verdict.best.step.seat;
            let criticised = before.position_of(mover).default_move(verdict.best.step.roll);
            for number in (1000..1020).filter(|_| verdict.loss > 0) {
                for (first, wins) in [&criticised, &verdict.best].into_iter().zip(&mut wins) {
                    *wins += usize::from(
                        bot::play_out(&before, first, BotLevel::Hard, number).winner()
                            == Some(mover),
                    );
                }
            }
        }
    }
    assert!((luck / moves).abs() < 8, "{luck} in {moves} moves");
    assert!(wins[1] > wins[0] * 11 / 10, "{wins:?}");
}

#[test]
fn review_is_priced_against_the_command_rate() {
    let data = tempdir().unwrap();
    let mut rig = Rig::stored_in(data.path(), Config::default(), 1);
    let (_, [ann]) = rig.game("mode=tactics#size=10", ["ann"]);
    rig.finish(&[ann]);
    rig.ask(ann, "leave");
    rig.wait(10 * SECOND);
    let answered = rig.ask(ann, &"review#1\0".repeat(50));
    assert!(
        (5..=10).contains(&answered.iter().filter(|frame| *frame == "end#review").count()),
        "{answered:?}"
    );
}

#[test]
fn commands_in_a_room_do_not_wait_for_a_review_and_a_later_one_replaces_it() {
    let data = tempdir().unwrap();
    let mut rig = Rig::stored_in(data.path(), Config::default(), 1);
    let (_, [ann]) = rig.game("mode=tactics#size=10", ["ann"]);
    rig.finish(&[ann]);
    let heard = rig.ask(ann, "review#1\0review#1\0open");
    let place = |word: &str| heard.iter().position(|frame| frame.starts_with(word)).unwrap();
    assert!(place("start#") < place("reviewed#"), "{heard:?}");
    assert_eq!(heard.iter().filter(|frame| *frame == "end#review").count(), 1);
}
