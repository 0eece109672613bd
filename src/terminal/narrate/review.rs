//! What decided a game, in three sentences.

use crate::client::{GameReview, JudgedMove};
use crate::game::{Choice, Event, Game, Name};
use crate::language::{Text, text};

/// Less luck than this, in tenths of a square, is not worth naming.
const NOTABLE_LUCK: i32 = 10;

/// Each sentence, and the index of the event that it is about.
pub fn summary(review: &GameReview, game: &Game, me: &Name) -> Vec<(Text, Option<usize>)> {
    let turning_point = review.turning_point().map(|one| {
        // A hit says more than the move that made it.
        let following = game.events().get(one.event + 1);
        let hit =
            following.filter(|event| matches!(event, Event::Caught { .. } | Event::Stunned { .. }));
        let event = super::game::headline(
            hit.unwrap_or(&Event::Moved(one.step)),
            game,
            game.setup().seat_of(me),
        );
        let (luck, loss) = (i32::from(one.verdict.luck), i32::from(one.verdict.loss));
        let cause = if loss > luck.abs() { "choice" } else { kind_of(luck) };
        let sentence =
            text!("review-turning-point", move = number(one), cause = cause, event = event);
        (sentence, Some(one.event))
    });
    let luck = review.luck_of(me).map(|(luck, roll)| {
        (text!("review-luck", luck = kind_of(luck), squares = squares(luck)), Some(roll.event))
    });
    let costliest = review.costliest_of(me).map_or((text!("review-flawless"), None), |one| {
        let (played, better, loss) = (way(one.step.choice), way(one.verdict.best), one.verdict.loss.into());
        let sentence = text!("review-costliest", move = number(one), played = played, better = better, squares = squares(loss));
        (sentence, Some(one.event))
    });
    // A player who has changed their name since is not known in the game.
    turning_point
        .into_iter()
        .chain(luck.into_iter().flat_map(|luck| [luck, costliest.clone()]))
        .collect()
}

/// What a replay says while it stands before this move.
pub fn verdict(one: &JudgedMove) -> Text {
    let (name, luck) = (&one.verdict.name, one.verdict.luck.into());
    match one.verdict.loss {
        0 => {
            text!("review-roll", move = number(one), name = name, luck = kind_of(luck), squares = squares(luck))
        }
        loss => {
            text!("review-choice", move = number(one), name = name, squares = squares(loss.into()))
        }
    }
}

/// People count from 1.
fn number(one: &JudgedMove) -> u32 {
    u32::from(one.verdict.number) + 1
}

fn way(Choice { steps, item }: Choice) -> Text {
    match item {
        Some(item) => text!("review-item-way", steps = steps, item = item.name()),
        None => text!("review-plain-way", steps = steps),
    }
}

fn kind_of(luck: i32) -> &'static str {
    match luck {
        NOTABLE_LUCK.. => "good",
        _ if luck <= -NOTABLE_LUCK => "bad",
        _ => "even",
    }
}

fn squares(tenths: i32) -> String {
    format!("{:.1}", f64::from(tenths).abs() / 10.0)
}
