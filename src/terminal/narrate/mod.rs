//! Which sentences tell of each event, for the log on the screen and for the line client.

pub mod daily;
mod game;
mod lobby;
pub mod review;
mod room;

pub use game::{choice, event, fairness, goods, grab, last_safe_square, offer, start};
pub use lobby::{past_game, rank, room_summary, standing};
pub use room::{
    caution, champion, countdown, level, rules, seat_wishes, tallies, tally, wait_for_seat,
};

use crate::bot::BotLevel;
use crate::client::{ClientError, IdentityChange, SoloRecord, View};
use crate::game::Name;
use crate::language::{Text, text};
use crate::protocol::{ErrorCode, Message, Reply};
use crate::room::Departure;

/// What `message` says, once it is folded into `view`.
pub fn message(message: &Message, view: &View) -> Option<Text> {
    match message {
        Message::Start(_) => view.game().map(start),
        Message::Game(happened) => Some(event(happened, view.game()?, view.my_seat())),
        Message::Room(happened) => room::room_event(happened, view),
        Message::Reply(Reply::Rejected { id, why }) => game::rejection(*id, why, view),
        Message::Reply(Reply::Dismissed(Departure::Chose)) => {
            Some(text!("terminal-stopped-watching"))
        }
        Message::Reply(Reply::Dismissed(why)) => Some(room::own_departure(*why)),
        Message::Reply(Reply::Error(failure)) => Some(match failure.code {
            ErrorCode::NameTaken => text!("terminal-name-taken"),
            ErrorCode::RoomFull if view.wants_seat => {
                text!("terminal-room-full").then([text!("room-next-free-seat")])
            }
            _ => failure.sentence.clone(),
        }),
        Message::Reply(Reply::Reported(name, _)) => Some(text!("report-stored", name = name)),
        Message::Reply(_) => None,
    }
}

/// The place `me` of a sentence about `name` and `other`: which of them is the reader.
pub fn reader(is_name: bool, is_other: bool) -> &'static str {
    match (is_name, is_other) {
        (true, _) => "name",
        (_, true) => "other",
        _ => "nobody",
    }
}

pub fn report_question(name: &Name) -> Text {
    text!("ask-report", name = name).then([text!("report-cost")])
}

/// Why reconnecting has not worked so far.
pub fn reconnect_failure(error: &ClientError) -> Text {
    text!("terminal-not-yet", cause = error.sentence())
}

pub fn identity_change(change: &IdentityChange) -> Text {
    match change {
        IdentityChange::Made { name, former, is_unknown } => {
            let outcome = if *is_unknown {
                text!("terminal-unknown-key", name = name)
            } else {
                text!("terminal-new-name", name = name)
            };
            outcome.then(former.as_ref().map(|former| text!("terminal-earlier-key", name = former)))
        }
        IdentityChange::NameIsFixed => text!("terminal-name-fixed"),
        IdentityChange::NotSaved(error) => text!("terminal-not-saved", cause = error.sentence()),
    }
}

pub fn record(record: &SoloRecord) -> Text {
    let levels = BotLevel::ALL.map(|level| {
        let results = record.against(level);
        let games = u64::from(results.wins) + u64::from(results.losses);
        text!("terminal-level-record", level = level.word(), wins = results.wins, games = games)
    });
    text!("terminal-solo-record", levels = Text::list(levels))
}
