//! Sentences about the server's lists: rooms, standings and past games.

use crate::game::Name;
use crate::language::{Text, text};
use crate::protocol::RoomSummary;
use crate::records::{OwnStanding, PastGame, Standing, Totals};

pub fn rank(own: Option<&OwnStanding>) -> Text {
    let Some(OwnStanding { standing, rating_change }) = own else {
        return text!("terminal-unranked");
    };
    let rating = match rating_change {
        0 => standing.rating.to_string(),
        change => format!("{} ({change:+})", standing.rating),
    };
    text!("terminal-rank", kind = kind_of_rating(standing), rating = rating, rank = standing.rank)
}

pub fn standing(row: &Standing) -> Text {
    let Totals { gold, wins, games } = row.totals;
    text!(
        "line-standing",
        rank = row.rank,
        name = &row.name,
        tag = row.tag.as_str(),
        gold = gold,
        wins = wins,
        games = games,
        rating = row.rating,
        kind = kind_of_rating(row),
    )
}

fn kind_of_rating(row: &Standing) -> &'static str {
    if row.provisional { "provisional" } else { "settled" }
}

pub fn room_summary(room: &RoomSummary) -> Text {
    let facts = text!(
        "line-room",
        code = room.code.as_str(),
        phase = room.phase(),
        players = room.players,
        seats = room.seats,
        name = &room.host,
        mode = room.mode.word(),
    );
    facts.then(room.turn_seconds.map(|seconds| text!("line-room-clock", seconds = seconds)))
}

pub fn past_game(game: &PastGame, ended: String) -> Text {
    let winner = match game.winner {
        _ if game.won => "me",
        Some(_) => "other",
        None => "nobody",
    };
    text!(
        "line-past-game",
        id = game.id.0,
        ended = ended,
        winner = winner,
        name = game.winner.as_ref().map_or("", Name::as_str),
        kind = if game.ranked { "ranked" } else { "casual" },
        gold = game.gold,
    )
}
