//! Events as plain sentences, for the log on the screen and for the line client.

mod lobby;
mod room;

use itertools::Itertools;
pub use lobby::{past_game, rank, room_summary, standing};
pub use room::{caution, countdown, rules, seat_wishes, tallies, tally, wait_for_seat};

use super::items;
use crate::bot::BotLevel;
use crate::client::{ClientError, IdentityChange, SoloRecord, View};
use crate::game::{
    Audit, Bag, DropId, DropSource, Effect, Event, Game, LootDrop, Mode, Move, Name, PlannedMove,
    RuleSet, Seat, Square,
};
use crate::protocol::{ErrorCode, Message, Rejection, Reply};
use crate::room::Departure;

pub const RECONNECTING: &str = "Connection lost, reconnecting…";
pub const NOT_SENT: &str = "Not sent: still reconnecting.";
pub const LEFT_ALONE: &str = "The other players left before your first move.";
pub const QUESTION_CLOSED: &str = "Things have changed, so that question no longer holds.";
pub const PAUSED: &str = "The game is paused until a player returns.";
pub const MOVED: &str = "You were waiting alone, so you were moved to a room with other players.";
pub const KEY_WARNING: &str = "Whoever has your key can play as you. Show it to nobody.";
pub const ROOM_LOST: &str = "Reconnected, but you are no longer in your room.";

/// What `message` says, once it is folded into `view`.
pub fn message(message: &Message, view: &View) -> Option<String> {
    match message {
        Message::Start(_) => view.game().map(start),
        Message::Game(happened) => Some(event(happened, view.game()?, view.my_seat())),
        Message::Room(happened) => room::room_event(happened, view),
        Message::Reply(Reply::Rejected { id, why }) => Some(rejection(*id, why, view)),
        Message::Reply(Reply::Dismissed(Departure::Chose)) => {
            Some("You are no longer watching.".into())
        }
        Message::Reply(Reply::Dismissed(why)) => Some(room::own_departure(*why).into()),
        Message::Reply(Reply::Error(failure)) if failure.code == ErrorCode::NameTaken => {
            Some("Someone there has your name. Change yours in the lobby, and try again.".into())
        }
        Message::Reply(Reply::Error(failure))
            if failure.code == ErrorCode::RoomFull && view.wants_seat =>
        {
            Some("The room is full. You get the next free seat.".into())
        }
        Message::Reply(Reply::Error(failure)) => Some(failure.to_string()),
        Message::Reply(_) => None,
    }
}

/// Why reconnecting has not worked so far.
pub fn reconnect_failure(error: &ClientError) -> String {
    format!("Not yet: {error}")
}

pub fn identity_change(change: &IdentityChange) -> String {
    match change {
        IdentityChange::Made { name, former, is_unknown } => {
            let outcome = if *is_unknown {
                format!(
                    "That key has no games on this server, so check it for a typo. You play as {name} now, from nothing."
                )
            } else {
                format!("You play as {name} now.")
            };
            let way_back = former
                .as_ref()
                .map(|former| format!(" For the earlier key, play with --name {former}."));
            outcome + &way_back.unwrap_or_default()
        }
        IdentityChange::NameIsFixed => {
            "The server's operator has set your name, so it stays.".into()
        }
        IdentityChange::NotSaved(error) => format!("That will not last: {error}"),
    }
}

pub fn start(game: &Game) -> String {
    let setup = game.setup();
    let names: Vec<_> = setup.names.iter().map(Name::as_str).collect();
    format!(
        "Game {} starts: {} race to square {}.",
        setup.id,
        names.join(", "),
        setup.board.finish()
    )
}

pub fn event(event: &Event, game: &Game, me: Option<Seat>) -> String {
    let who = |seat| if me == Some(seat) { "You" } else { game.setup().name(seat).as_str() };
    let whom = |seat| if me == Some(seat) { "you" } else { who(seat) };
    match *event {
        Event::Moved(step) => {
            let (mover, steps) = (who(step.seat), step.choice.steps);
            match (step.choice.item, game.mode()) {
                (Some(item), _) => format!(
                    "{mover} spent {}, went {steps} and {}",
                    items::with_article(item),
                    outcome(step, game)
                ),
                (None, Mode::Tactics) => {
                    format!("{mover} took the {steps} and {}", outcome(step, game))
                }
                (None, Mode::Simple) => {
                    format!("{mover} rolled {steps} and {}", outcome(step, game))
                }
            }
        }
        Event::Rested(seat) => format!("{} missed a turn.", who(seat)),
        Event::Caught { victim, by, square, to, spilled } => {
            let setback = match (game.mode(), spilled) {
                (Mode::Simple, _) => String::new(),
                (_, None) => format!(" {} fell back to {to}.", who(victim)),
                (_, Some(item)) => format!(
                    " {} fell back to {to} and spilled {}.",
                    who(victim),
                    items::with_article(item)
                ),
            };
            format!("{} caught {} on {square}!{setback}", who(by), whom(victim))
        }
        Event::Stunned { victim, by } => {
            format!("{} stunned {} with the anvil!", who(by), whom(victim))
        }
        Event::Blocked { victim, by } => {
            let whose =
                if me == Some(victim) { "Your".into() } else { format!("{}'s", who(victim)) };
            format!("{whose} shield broke, and stopped {}!", whom(by))
        }
        Event::Dropped(drop) => {
            let source = if drop.source == DropSource::Chest { "chest" } else { "catch" };
            format!("{}, from the {source} on {}.", offer(&drop, game.rules()), drop.square)
        }
        Event::Claimed { id, owner } => {
            format!("{} claimed {}.", who(owner), goods_with_id(game, id))
        }
        Event::Resigned(seat) => format!("{} resigned.", game.setup().name(seat)),
        Event::Scored(score) => {
            format!(
                "{} ended on square {} with {} gold.",
                who(score.seat),
                score.square,
                score.gold
            )
        }
        Event::Over { winner: Some(seat), .. } => format!("Game over. {} won!", who(seat)),
        Event::Over { winner: None, .. } => "Game over, without a winner.".into(),
    }
}

fn outcome(step: Move, game: &Game) -> String {
    let (landing, to) = (step.landing(), step.to);
    match step.fired {
        _ if to == game.setup().board.finish() => "reached the finish!".into(),
        Effect::Go => format!("moved to {to}."),
        Effect::Jump => format!("jumped from {landing} to {to}."),
        Effect::Back => format!("bounced back to {to}."),
        Effect::Skip => format!("landed on Skip at {to}."),
    }
}

/// A move that could be made, such as "Spend a coin to go 3, to square 17. It catches Bob."
pub fn choice(planned: &PlannedMove, game: &Game) -> String {
    let Move { choice, to, fired, .. } = planned.step;
    let means = match choice.item {
        Some(item) => format!("Spend {} to go {}", items::with_article(item), choice.steps),
        None => format!("Go {}", choice.steps),
    };
    let end = match fired {
        _ if to == game.setup().board.finish() => "and win".into(),
        Effect::Go => format!("to square {to}"),
        Effect::Jump => format!("and jump to square {to}"),
        Effect::Back => format!("and bounce back to square {to}"),
        Effect::Skip => format!("to square {to}, and miss a turn"),
    };
    let name = |seat| game.setup().name(seat);
    let hits = game
        .position_of(planned.step.seat)
        .hits(planned)
        .filter_map(|hit| match hit {
            Event::Caught { victim, .. } => Some(format!(" It catches {}.", name(victim))),
            Event::Stunned { victim, .. } => Some(format!(" It stuns {}.", name(victim))),
            Event::Blocked { victim, .. } => Some(format!(" It breaks {}'s shield.", name(victim))),
            _ => None,
        })
        .join("");
    format!("{means}, {end}.{hits}")
}

/// "coin×3 sword".
pub fn contents(bag: &Bag) -> String {
    let mut stacks = bag.stacks().map(|(item, quantity)| match quantity {
        1 => item.name().into(),
        _ => format!("{}×{quantity}", item.name()),
    });
    stacks.join(" ")
}

/// "1 win", or "2 wins".
pub fn count(number: impl Into<u64>, noun: &str) -> String {
    match number.into() {
        1 => format!("1 {noun}"),
        number => format!("{number} {noun}s"),
    }
}

pub fn record(record: &SoloRecord) -> String {
    let levels = BotLevel::ALL.map(|level| {
        let results = record.against(level);
        format!(
            "{} {} of {}",
            level.word(),
            results.wins,
            u64::from(results.wins) + u64::from(results.losses)
        )
    });
    format!("Your wins against bots: {}.", levels.join(", "))
}

fn rejection(id: DropId, why: &Rejection, view: &View) -> String {
    let goods = view.game().map_or_else(|| "it".into(), |game| goods_with_id(game, id));
    match why {
        Rejection::AlreadyClaimed(owner) if view.is_me(owner) => {
            format!("You already have {goods}.")
        }
        Rejection::AlreadyClaimed(owner) => format!("{owner} was faster and claimed {goods}."),
        Rejection::OnePerMove => match view.game() {
            Some(game) if !game.rules().has_one_grab_a_round() => {
                "One grab a move: you can claim again when someone has moved.".into()
            }
            _ => "One grab a round: you can claim again when you have moved.".into(),
        },
        Rejection::Overweight => format!("Too heavy: your bag has no room for {goods}."),
    }
}

/// Whether `me` may claim now. The simple rules have no grab to speak of.
pub fn grab(game: &Game, me: Seat) -> Option<&'static str> {
    match game.mode() {
        Mode::Simple => None,
        _ if game.is_over() => None,
        _ if game.may_claim(me) => Some("You have your grab."),
        _ if game.rules().has_one_grab_a_round() => Some("No grab until you move."),
        _ => Some("No grab until anyone moves."),
    }
}

/// "squares 1 to 10", if the rules have safe squares.
pub fn safe_squares(rules: RuleSet) -> Option<String> {
    let last = (1..).map(Square).take_while(|&square| rules.is_safe(square)).last()?;
    Some(format!("squares 1 to {last}"))
}

/// "crown", or "3 coins".
pub fn goods(drop: &LootDrop) -> String {
    match drop.quantity.get() {
        1 => drop.item.name().into(),
        quantity => format!("{quantity} {}s", drop.item.name()),
    }
}

pub fn offer(drop: &LootDrop, rules: RuleSet) -> String {
    let purpose = match rules.mode() {
        Mode::Simple => String::new(),
        Mode::Tactics => format!(" ({})", items::text(drop.item).use_in_full),
    };
    format!(
        "Drop {}: {}{purpose}, weight {}, value {}",
        drop.id,
        goods(drop),
        drop.weight(rules),
        drop.value(rules)
    )
}

fn goods_with_id(game: &Game, id: DropId) -> String {
    game.loot().get(id).map_or_else(
        || format!("drop {id}"),
        |(drop, _)| match drop.quantity.get() {
            1 => format!("the {}", goods(&drop)),
            _ => goods(&drop),
        },
    )
}

/// Whether the finished game in `view` was fair, if that can be known, and a sentence saying so.
pub fn fairness(game: &Game, view: &View) -> (Option<bool>, String) {
    let unfair = |why: &dyn std::fmt::Display| (Some(false), format!("NOT a fair game: {why}."));
    match (Audit::of(game), game.setup().commitment) {
        _ if view.room.is_some() && view.fairness.is_contradicted() => {
            unfair(&"the server changed the dice after it had shown them")
        }
        (Err(error), _) => unfair(&error),
        (Ok(()), Some(_)) => {
            (Some(true), "Fair dice: nobody could change a roll once the game began.".into())
        }
        // Only a room of classic clients goes without, and this client is none.
        (Ok(()), None) if view.my_seat().is_some() => {
            unfair(&"the server did not commit to the dice in advance")
        }
        (Ok(()), None) => {
            (None, "The players brought their own dice, which cannot be checked.".into())
        }
    }
}
