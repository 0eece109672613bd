//! What a client knows of the room that it is in.

use std::cmp::Reverse;
use std::time::{Duration, Instant};

use itertools::Itertools;
use jiff::civil::Date;

use super::Speaker;
use crate::bot::BotLevel;
use crate::game::{Game, MAX_PLAYERS, Mode, Name, Roll};
use crate::protocol::RoomRules;
use crate::room::{Face, RoomCode, RoomEvent, Tag, Tally, WatcherCount};

/// A countdown that is longer than this is a server's mistake.
const LONGEST_COUNTDOWN: Duration = Duration::from_secs(1 << 32);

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
    /// Who has won the match, until the next one begins.
    pub champion: Option<Name>,
    /// The date and the par of a daily race.
    pub daily: Option<(Date, u16)>,
    /// When a quick match starts by itself.
    pub opens_at: Option<Instant>,
    /// What comes now is the past, being told to a newcomer.
    pub catching_up: bool,
    /// The server brought the player here from a quick match in which they waited alone.
    pub was_moved_here: bool,
    paused: bool,
    /// Of the occupants, and of the latest game's players who have left.
    faces: Vec<(Name, Face)>,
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
            champion: None,
            daily: None,
            catching_up: true,
            was_moved_here: false,
            paused: false,
            opens_at: None,
            faces: Vec::new(),
        }
    }

    pub fn is_playing(&self) -> bool {
        self.game.as_ref().is_some_and(|game| !game.is_over())
    }

    /// `None` until a game or the answer to `rules` has shown it.
    pub fn mode(&self) -> Option<Mode> {
        self.rules
            .as_ref()
            .and_then(|rules| rules.options.mode)
            .or(self.game.as_ref().map(Game::mode))
    }

    /// Whether the host can change its options.
    pub fn is_changeable(&self) -> bool {
        !self.quick && self.daily.is_none()
    }

    /// The most wins first, and then the most gold.
    pub fn best_first(&self) -> impl Iterator<Item = &Occupant> {
        self.occupants.iter().sorted_by_key(|one| Reverse((one.tally.wins, one.tally.gold)))
    }

    /// Whether the running game waits for a person to return.
    pub fn is_paused(&self) -> bool {
        self.paused && self.is_playing()
    }

    pub fn occupant(&self, name: &Name) -> Option<&Occupant> {
        self.occupants.iter().find(|occupant| occupant.name == *name)
    }

    /// `None` with a server that tells no faces.
    pub fn face(&self, name: &Name) -> Option<Face> {
        self.faces.iter().find(|(owner, _)| owner == name).map(|&(_, face)| face)
    }

    pub fn is_away(&self, name: &Name) -> bool {
        self.occupant(name).is_some_and(|occupant| occupant.away)
    }

    pub fn has_tallies(&self) -> bool {
        self.occupants.iter().any(|occupant| occupant.tally != Tally::default())
    }

    pub(super) fn start(&mut self) {
        (self.paused, self.opens_at, self.champion) = (false, None, None);
        self.occupants.iter_mut().for_each(|occupant| occupant.ready = false);
    }

    pub(super) fn fold(&mut self, event: &RoomEvent, now: Instant) {
        match event {
            RoomEvent::Joined { name, bot, tag } if self.occupants.len() < MAX_PLAYERS => {
                let (away, ready, tally) = Default::default();
                let Speaker { name, tag } = Speaker::new(name, *tag);
                self.occupants.push(Occupant { name, bot: *bot, tag, away, ready, tally });
            }
            RoomEvent::Left(name, _) => self.occupants.retain(|occupant| occupant.name != *name),
            RoomEvent::Host(name) => self.host = Some(name.clone()),
            RoomEvent::Turn { name, milliseconds_left, roll } => {
                let ends = end_of_countdown(*milliseconds_left, now);
                self.turn = Some(Turn { name: name.clone(), ends, roll: *roll });
            }
            RoomEvent::Face(name, face) => self.set_face(name, *face),
            RoomEvent::Opening { milliseconds_left } => {
                self.opens_at = end_of_countdown(*milliseconds_left, now)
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
            RoomEvent::Champion(name) => self.champion = name.clone(),
            &RoomEvent::Daily { date, par } => self.daily = Some((date, par)),
            RoomEvent::Joined { .. }
            | RoomEvent::Said { .. }
            | RoomEvent::Casual(_)
            | RoomEvent::Auto(..) => {}
        }
    }

    fn set_face(&mut self, name: &Name, face: Face) {
        let mut faces = std::mem::take(&mut self.faces);
        // A catch-up tells the leavers' faces before their game.
        let is_shown = |owner: &Name| {
            self.catching_up
                || self.occupant(owner).is_some()
                || self.game.as_ref().is_some_and(|game| game.setup().seat_of(owner).is_some())
        };
        faces.retain(|(owner, _)| owner != name && is_shown(owner));
        faces.truncate(2 * MAX_PLAYERS - 1);
        faces.push((name.clone(), face));
        self.faces = faces;
    }

    fn update(&mut self, name: &Name, change: impl FnMut(&mut Occupant)) {
        self.occupants.iter_mut().filter(|occupant| occupant.name == *name).for_each(change);
    }
}

fn end_of_countdown(milliseconds_left: u64, now: Instant) -> Option<Instant> {
    let left = Duration::from_millis(milliseconds_left).min(LONGEST_COUNTDOWN);
    (!left.is_zero()).then(|| now + left)
}
