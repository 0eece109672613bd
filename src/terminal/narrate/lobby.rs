//! Sentences about the server's lists: rooms, standings and past games.

use super::count;
use crate::game::Name;
use crate::protocol::RoomSummary;
use crate::records::{OwnStanding, PastGame, Standing, Totals};

pub fn rank(own: Option<&OwnStanding>) -> String {
    let Some(OwnStanding { standing, rating_change }) = own else {
        return "You are not in the standings yet.".into();
    };
    let change = if *rating_change == 0 { String::new() } else { format!(" ({rating_change:+})") };
    let Standing { rating, rank, provisional, .. } = standing;
    let kind = if *provisional { "provisional rating" } else { "rating" };
    format!("Your {kind} is {rating}{change}, and your rank is {rank}.")
}

pub fn standing(Standing { rank, name, tag, totals, rating, provisional }: &Standing) -> String {
    let Totals { gold, wins, games } = totals;
    let mark = if *provisional { " (provisional)" } else { "" };
    format!(
        "{rank}. {name} ({tag}): gold {gold}, wins {wins}, games {games}, rating {rating}{mark}."
    )
}

pub fn room_summary(summary: &RoomSummary) -> String {
    let RoomSummary { code, players, seats, host, .. } = summary;
    let state = if summary.playing { "playing" } else { "waiting" };
    let clock = match summary.turn_seconds {
        None => String::new(),
        Some(0) => " A turn has no time limit.".into(),
        Some(seconds) => format!(" A turn may take {}.", count(seconds, "second")),
    };
    format!(
        "Room {code} is {state}, with {players} of {seats} seats taken; {host} is host. It plays {}.{clock}",
        summary.mode.word()
    )
}

pub fn past_game(game: &PastGame, ended: &str) -> String {
    let winner = if game.won { "you" } else { game.winner.as_ref().map_or("nobody", Name::as_str) };
    let pay = if game.ranked {
        format!(", and your gold was {}.", game.gold)
    } else {
        ". It was casual, so it paid no gold.".into()
    };
    format!("Game {}, {ended}: {winner} won{pay}", game.id)
}
