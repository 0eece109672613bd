//! Sentences about a room: who comes and goes, its rules, and its tally.

use std::time::Instant;

use crate::client::{RoomView, View};
use crate::game::{Mode, Name};
use crate::language::{Text, text};
use crate::room::{AutoReason, Departure, RoomEvent, RoomOptions, Tally, WatcherCount};

pub(super) fn room_event(event: &RoomEvent, view: &View) -> Option<Text> {
    let me = |name: &Name| super::reader(view.is_me(name), false);
    Some(match event {
        RoomEvent::Joined { name, bot: Some(level), .. } => {
            text!("terminal-bot-joined", name = name, level = level.word())
        }
        RoomEvent::Joined { name, .. } => text!("terminal-joined", name = name),
        RoomEvent::Left(_, why) if view.room.is_none() => own_departure(*why),
        // A kick may come from the host or the operator, or be a bot giving way, so nobody is named.
        RoomEvent::Left(name, why) => text!("terminal-left", name = name, why = <&str>::from(why)),
        RoomEvent::Host(name) => text!("terminal-host", name = name, me = me(name)),
        RoomEvent::Away(name) => text!("terminal-away", name = name, me = me(name)),
        RoomEvent::Returned(name) => text!("terminal-returned", name = name),
        RoomEvent::Said { name, .. } if view.is_muted(name) => return None,
        RoomEvent::Said { name, text } => text!("terminal-said", name = name, text = text.as_str()),
        RoomEvent::Ready { name, ready: true } => text!("terminal-ready", name = name),
        RoomEvent::Ready { name, ready: false } => text!("terminal-unready", name = name),
        RoomEvent::Casual(reason) => reason.sentence(),
        RoomEvent::Watchers(watchers) => {
            text!("terminal-watchers", count = watchers.watching).then(seat_wishes(*watchers))
        }
        RoomEvent::Auto(name, AutoReason::Timeout) => {
            text!("event-auto-timeout", name = name, me = me(name))
        }
        RoomEvent::Auto(name, AutoReason::Away) => {
            text!("event-auto-away", name = name, me = me(name))
        }
        RoomEvent::Opening { milliseconds_left: 0 } => text!("terminal-countdown-stopped"),
        RoomEvent::Opening { milliseconds_left } => {
            text!("room-starts-in", seconds = milliseconds_left.div_ceil(1000))
        }
        RoomEvent::Champion(_) => champion(view)?,
        RoomEvent::Daily { par, .. } => text!("daily-goal", par = *par),
        RoomEvent::Paused => text!("terminal-paused"),
        RoomEvent::Turn { .. } | RoomEvent::Tally(..) | RoomEvent::Face(..) => return None,
    })
}

pub(super) fn own_departure(why: Departure) -> Text {
    text!("room-left", why = <&str>::from(why))
}

/// A bot's level, in a room where that makes a difference.
pub fn level(room: &RoomView, name: &Name) -> Option<Text> {
    let level = room.occupant(name)?.bot.filter(|_| room.mode() == Some(Mode::Tactics))?;
    Some(text!("level-name", level = level.word()))
}

pub fn champion(view: &View) -> Option<Text> {
    let name = view.room.as_ref()?.champion.as_ref()?;
    Some(text!("match-champion", name = name, me = super::reader(view.is_me(name), false)))
}

/// "2 wins, 310 gold".
pub fn tally(tally: Tally) -> Text {
    text!("terminal-tally", wins = tally.wins, gold = tally.gold)
}

/// Everyone's results in the room, the best first.
pub fn tallies(room: &RoomView) -> Text {
    let all = room
        .best_first()
        .map(|one| {
            text!("line-tally", name = &one.name, wins = one.tally.wins, gold = one.tally.gold)
        })
        .reduce(|first, second| text!("line-two-tallies", first = first, second = second));
    text!("line-tallies", tallies = all.unwrap_or("".into()))
}

/// "1 watcher wants a seat.", if any does.
pub fn seat_wishes(watchers: WatcherCount) -> Option<Text> {
    (watchers.wanting > 0).then(|| text!("room-seat-wishes", count = watchers.wanting))
}

/// What a watcher who has asked for a seat is waiting for.
pub fn wait_for_seat(view: &View) -> Option<Text> {
    let room = view.room.as_ref().filter(|room| room.watching && view.wants_seat)?;
    Some(if room.is_playing() {
        text!("terminal-seat-after-game")
    } else {
        text!("room-next-free-seat")
    })
}

/// How long a quick match still waits, while it counts down.
pub fn countdown(view: &View, now: Instant) -> Option<Text> {
    let left = view.room.as_ref()?.opens_at?.saturating_duration_since(view.clock(now));
    Some(text!("room-starts-in", seconds = left.as_secs_f64().ceil() as u64))
}

/// A warning that applies for as long as the room stays as it is.
pub fn caution(view: &View) -> Option<Text> {
    let room = view.room.as_ref()?;
    let seconds = room.rules.as_ref()?.opens_after_seconds.filter(|_| !room.is_playing())?;
    Some(text!("terminal-opens-after", seconds = seconds))
}

/// The rules in force, a short sentence each.
pub fn rules(rules: &RoomOptions) -> Text {
    let board = |size| match rules.board {
        Some(_) => text!("rule-fixed-board", size = size),
        None => text!("rule-new-boards", size = size),
    };
    let sentences = [
        rules.wins.flatten().map(|wins| text!("rule-wins", wins = wins)),
        rules.mode.map(|mode| text!("rule-mode", mode = mode.word())),
        rules.size.map(board),
        rules.capacity.map(|capacity| text!("rule-capacity", capacity = capacity)),
        Some(text!("rule-turn", seconds = rules.turn_seconds.unwrap_or(0))),
        rules.catch.map(|rule| text!("rule-catch", catch = rule.word())),
        rules.public.map(|public| text!("rule-public", public = if public { "yes" } else { "no" })),
    ];
    Text::Sentences(sentences.into_iter().flatten().collect())
}
