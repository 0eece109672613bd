//! What a client knows of the room that it is in.

use std::time::{Duration, Instant};

use crate::bot::BotLevel;
use crate::game::{Game, MAX_PLAYERS, Mode, Name, Roll};
use crate::protocol::RoomRules;
use crate::room::{RoomCode, RoomEvent, Tag, Tally, WatcherCount};

/// A countdown that is longer than this is a server's mistake.
const LONGEST_TURN: Duration = Duration::from_secs(1 << 32);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Occupant {
    pub name: Name,
    pub bot: Option<BotLevel>,
    pub tag: Option<Tag>,
    pub away: bool,
    pub ready: bool,
    pub tally: Tally,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Turn {
    pub name: Name,
    pub ends: Option<Instant>,
    /// In tactics, the dice to choose from.
    pub roll: Option<Roll>,
}

#[derive(Clone, Debug)]
pub struct RoomView {
    pub code: RoomCode,
    pub watching: bool,
    pub seats: u8,
    pub quick: bool,
    pub rules: Option<RoomRules>,
    pub occupants: Vec<Occupant>,
    pub watchers: WatcherCount,
    pub host: Option<Name>,
    /// The latest game, running or finished.
    pub game: Option<Game>,
    pub turn: Option<Turn>,
    /// What comes now is the past, being told to a newcomer.
    pub catching_up: bool,
    /// The server brought the player here from a quick match in which they waited alone.
    pub was_moved_here: bool,
    paused: bool,
}

impl Occupant {
    pub fn is_person(&self) -> bool {
        self.bot.is_none()
    }
}

impl RoomView {
    pub(super) fn new(code: RoomCode, watching: bool, seats: u8, quick: bool) -> Self {
        let (rules, occupants, watchers, host, game, turn) = Default::default();
        Self {
            code,
            watching,
            seats,
            quick,
            rules,
            occupants,
            watchers,
            host,
            game,
            turn,
            catching_up: true,
            was_moved_here: false,
            paused: false,
        }
    }

    pub fn is_playing(&self) -> bool {
        self.game.as_ref().is_some_and(|game| !game.is_over())
    }

    /// `None` until a game or the answer to `rules` has shown it.
    pub fn mode(&self) -> Option<Mode> {
        self.game.as_ref().map(Game::mode).or_else(|| self.rules.as_ref()?.options.mode)
    }

    /// Whether the running game waits for a person to return.
    pub fn is_paused(&self) -> bool {
        self.paused && self.is_playing()
    }

    pub fn occupant(&self, name: &Name) -> Option<&Occupant> {
        self.occupants.iter().find(|occupant| occupant.name == *name)
    }

    pub fn is_away(&self, name: &Name) -> bool {
        self.occupant(name).is_some_and(|occupant| occupant.away)
    }

    pub fn has_tallies(&self) -> bool {
        self.occupants.iter().any(|occupant| occupant.tally != Tally::default())
    }

    pub(super) fn start(&mut self) {
        self.paused = false;
        self.occupants.iter_mut().for_each(|occupant| occupant.ready = false);
    }

    pub(super) fn fold(&mut self, event: &RoomEvent, now: Instant) {
        match event {
            RoomEvent::Joined { name, bot, tag } if self.occupants.len() < MAX_PLAYERS => {
                let (away, ready, tally) = Default::default();
                let tag = Some(*tag).filter(|tag| !tag.as_str().is_empty());
                self.occupants.push(Occupant {
                    name: name.clone(),
                    bot: *bot,
                    tag,
                    away,
                    ready,
                    tally,
                });
            }
            RoomEvent::Left(name, _) => self.occupants.retain(|occupant| occupant.name != *name),
            RoomEvent::Host(name) => self.host = Some(name.clone()),
            RoomEvent::Turn { name, milliseconds_left, roll } => {
                let left = Duration::from_millis(*milliseconds_left).min(LONGEST_TURN);
                let ends = (!left.is_zero()).then(|| now + left);
                self.turn = Some(Turn { name: name.clone(), ends, roll: *roll });
            }
            RoomEvent::Away(name) => self.update(name, |one| one.away = true),
            RoomEvent::Returned(name) => {
                self.paused = false;
                self.update(name, |one| one.away = false)
            }
            RoomEvent::Paused => self.paused = true,
            RoomEvent::Ready { name, ready } => self.update(name, |one| one.ready = *ready),
            RoomEvent::Tally(name, tally) => self.update(name, |one| one.tally = *tally),
            RoomEvent::Watchers(count) => self.watchers = *count,
            RoomEvent::Joined { .. }
            | RoomEvent::Face(..)
            | RoomEvent::Opening { .. }
            | RoomEvent::Said { .. }
            | RoomEvent::Casual(_)
            | RoomEvent::Auto(..) => {}
        }
    }

    fn update(&mut self, name: &Name, change: impl FnMut(&mut Occupant)) {
        self.occupants.iter_mut().filter(|occupant| occupant.name == *name).for_each(change);
    }
}
