//! The result of a daily race, for its player and for their friends.

use itertools::Itertools;

use crate::client::{DailyOutcome, DailyTry};
use crate::language::{Language, Text, text, tr};

const TURNS_PER_LINE: usize = 10;

/// `first` is the try that counts.
pub fn result(this: &DailyTry, first: Option<&DailyTry>) -> Text {
    match first.filter(|first| first.is_same_game(this)) {
        Some(first) => outcome(this)
            .then([text!("daily-streak", days = first.streak), text!("daily-tomorrow")]),
        None => outcome(this).then([text!("daily-practice")]),
    }
}

fn outcome(one: &DailyTry) -> Text {
    text!(
        "daily-outcome",
        outcome = <&str>::from(one.outcome),
        turns = one.places.len(),
        par = one.par
    )
}

/// A square for each turn shows the player's place, and nothing of the board or the dice.
pub fn to_share(first: &DailyTry, link: &str, language: Language) -> String {
    let square = |place: &u8| ["🟩", "🟨", "🟥"][usize::from(*place).clamp(1, 3) - 1];
    let trophy = if first.outcome == DailyOutcome::Won { "🏆 " } else { "" };
    let heading = [
        format!("🎲 {}", tr!(language, "daily-share-title", date = first.date.to_string())),
        format!("{trophy}{}", language.render(&outcome(first))),
    ];
    let track =
        first.places.chunks(TURNS_PER_LINE).map(|places| places.iter().map(square).collect());
    let streak = (first.streak > 1)
        .then(|| format!("🔥 {}", tr!(language, "daily-streak", days = first.streak)));
    heading.into_iter().chain(track).chain(streak).chain([link.into()]).join("\n")
}
