//! Sentences about a room: who comes and goes, its rules, and its tally.

use std::time::Instant;

use itertools::Itertools;

use super::{PAUSED, count};
use crate::client::{RoomView, View};
use crate::game::{CatchRule, Mode, Name};
use crate::room::{AutoReason, Departure, RoomEvent, RoomOptions, Tally, WatcherCount};

pub(super) fn room_event(event: &RoomEvent, view: &View) -> Option<String> {
    Some(match event {
        RoomEvent::Joined { name, .. } => format!("{name} joined."),
        RoomEvent::Left(_, why) if view.room.is_none() => own_departure(*why).into(),
        RoomEvent::Left(name, why) => departure(name, *why),
        RoomEvent::Host(name) if view.is_me(name) => "You are the host now.".into(),
        RoomEvent::Host(name) => format!("{name} is the host now."),
        RoomEvent::Away(name) if view.is_me(name) => "You count as away.".into(),
        RoomEvent::Away(name) => format!("{name} is away."),
        RoomEvent::Returned(name) => format!("{name} is back."),
        RoomEvent::Said { name, .. } if view.is_muted(name) => return None,
        RoomEvent::Said { name, text } => format!("{name}: {text}"),
        RoomEvent::Ready { name, ready: true } => format!("{name} is ready."),
        RoomEvent::Ready { name, ready: false } => format!("{name} is not ready."),
        RoomEvent::Casual(reason) => reason.sentence().into(),
        RoomEvent::Watchers(watchers) => match (watchers.watching, seat_wishes(*watchers)) {
            (0, _) => "Nobody is watching now.".into(),
            (all, None) => format!("This room has {}.", count(all, "watcher")),
            (all, Some(wishes)) => format!("This room has {}. {wishes}.", count(all, "watcher")),
        },
        RoomEvent::Auto(name, why) => match (why, view.is_me(name)) {
            (AutoReason::Timeout, true) => "Your time ran out, so the server moved for you.".into(),
            (AutoReason::Timeout, false) => {
                format!("Time ran out, so the server moved for {name}.")
            }
            (AutoReason::Away, true) => "You are away, so the server moved for you.".into(),
            (AutoReason::Away, false) => format!("The server moved for {name}, who is away."),
        },
        RoomEvent::Opening { milliseconds_left: 0 } => "The countdown has stopped.".into(),
        RoomEvent::Opening { milliseconds_left } => starts_in(milliseconds_left.div_ceil(1000)),
        RoomEvent::Paused => PAUSED.into(),
        RoomEvent::Turn { .. } | RoomEvent::Tally(..) | RoomEvent::Face(..) => return None,
    })
}

/// A kick may come from the host or the operator, or be a bot giving way, so nobody is named.
fn departure(name: &Name, why: Departure) -> String {
    match why {
        Departure::Chose => format!("{name} left."),
        Departure::Kicked => format!("{name} was removed from the room."),
        Departure::Absent => format!("{name} was away, and lost the seat."),
        Departure::Closed => format!("{name} is out, because the room is closing."),
    }
}

pub(super) fn own_departure(why: Departure) -> &'static str {
    match why {
        Departure::Chose => "You left the room.",
        Departure::Kicked => "You were removed from the room.",
        Departure::Absent => "You lost your seat, because you were away.",
        Departure::Closed => "The room has closed.",
    }
}

/// "2 wins, 310 gold".
pub fn tally(tally: Tally) -> String {
    format!("{}, {} gold", count(tally.wins, "win"), tally.gold)
}

/// Everyone's results in the room, the best first.
pub fn tallies(room: &RoomView) -> String {
    let best_first = room
        .occupants
        .iter()
        .sorted_by_key(|one| std::cmp::Reverse((one.tally.wins, one.tally.gold)));
    let mut entries = best_first.map(|one| format!("{} {}", one.name, tally(one.tally)));
    format!("So far in this room: {}.", entries.join("; "))
}

/// "1 watcher wants a seat", if any does.
pub fn seat_wishes(watchers: WatcherCount) -> Option<String> {
    match watchers.wanting {
        0 => None,
        1 => Some("1 watcher wants a seat".into()),
        several => Some(format!("{several} watchers want a seat")),
    }
}

/// What a watcher who has asked for a seat is waiting for.
pub fn wait_for_seat(view: &View) -> Option<&'static str> {
    let room = view.room.as_ref().filter(|room| room.watching && view.wants_seat)?;
    Some(if room.is_playing() {
        "A game is running. You watch it, and get a seat when it ends, if one is free."
    } else {
        "You get the next free seat."
    })
}

/// How long a quick match still waits, while it counts down.
pub fn countdown(view: &View, now: Instant) -> Option<String> {
    let left = view.room.as_ref()?.opens_at?.saturating_duration_since(now);
    Some(starts_in(left.as_secs_f64().ceil() as u64))
}

fn starts_in(seconds: u64) -> String {
    format!("The game starts by itself in {}.", count(seconds, "second"))
}

/// A warning that applies for as long as the room stays as it is.
pub fn caution(view: &View) -> Option<String> {
    let room = view.room.as_ref()?;
    let seconds = room.rules.as_ref()?.opens_after_seconds.filter(|_| !room.is_playing())?;
    Some(format!("The game starts by itself once two people have waited {seconds} seconds."))
}

/// The rules in force, a phrase each.
pub fn rules(rules: &RoomOptions) -> Vec<String> {
    let kind = if rules.board.is_some() { "a fixed board" } else { "a new board each game" };
    let catch = |rule| match rule {
        CatchRule::Ignore => "A catch ends the move".into(),
        CatchRule::Apply => "A square still acts after a catch".into(),
    };
    let mode = |mode| match mode {
        Mode::Simple => "Simple rules".into(),
        Mode::Tactics => "Tactics".into(),
    };
    let phrases = [
        rules.mode.map(mode),
        rules.size.map(|size| format!("{size} squares, {kind}")),
        rules.capacity.map(|capacity| format!("A bag holds {capacity} kg")),
        Some(
            rules
                .turn_seconds
                .map_or("No time limit".into(), |seconds| format!("{seconds} seconds a turn")),
        ),
        rules.catch.map(catch),
        rules.public.map(|public| if public { "Public" } else { "Private" }.into()),
    ];
    phrases.into_iter().flatten().collect()
}
