//! How the load's players and watchers behave.

use std::collections::BTreeMap;
use std::io;
use std::time::{Duration, Instant};

use mio::Registry;
use rand::{Rng, RngExt};

use super::Plan;
use super::report::Tally;
use crate::client::Link;
use crate::game::{DropId, Event, Move, Name, Seat};
use crate::protocol::{Command, ErrorCode, Message, Reply};
use crate::room::{Code, Options, RoomEvent, Rules};

/// Every report of a claim comes long before this many newer drops are claimed.
const OWNERS_REMEMBERED: usize = 256;

pub struct Actor {
    /// `None` once it is lost.
    link: Option<Link>,
    name: Name,
    named: bool,
    wants_flush: bool,
    seat: Option<Seat>,
    /// When the unanswered roll was sent, or was due.
    rolled: Option<Instant>,
}

/// One room. Its first actor is the host, and the watchers come last.
pub struct Table {
    pub actors: Vec<Actor>,
    code: Option<Code>,
    entered: usize,
    /// Who owns each drop, as any of the actors has been told.
    owners: BTreeMap<DropId, Name>,
    /// At a fixed rate: who waits for a roll to fall due, and the rolls due but not yet made.
    waiting: Option<usize>,
    owed: Owed,
    turns: u64,
}

#[derive(Default)]
struct Owed {
    rolls: u64,
    oldest_due: Option<Instant>,
    interval: Duration,
}

impl Actor {
    pub fn new(link: Link, room: usize, place: usize) -> Self {
        let name = Name::heard(&format!("load{room}x{place}"));
        let mut actor = Self {
            link: Some(link),
            name,
            named: false,
            wants_flush: false,
            seat: None,
            rolled: None,
        };
        actor.send(&Command::Hello);
        actor.send(&Command::Name { name: actor.name.clone(), key: None });
        actor
    }

    pub fn send(&mut self, command: &Command) {
        if let Some(link) = &mut self.link {
            link.send(command);
        }
        self.wants_flush = true;
    }

    pub fn receive(
        &mut self,
        event: &mio::event::Event,
        buffer: &mut [u8],
        messages: &mut Vec<Message>,
    ) -> io::Result<()> {
        let Some(mut link) = self.link.take() else { return Ok(()) };
        link.note(event);
        while link.is_readable() {
            link.receive(buffer, messages)?;
        }
        (self.link, self.wants_flush) = (Some(link), true);
        Ok(())
    }

    fn roll(&mut self, since: Instant) {
        self.rolled = Some(since);
        self.send(&Command::Dice(None));
    }
}

impl Table {
    pub fn new(actors: Vec<Actor>) -> Self {
        Self {
            actors,
            code: None,
            entered: 0,
            owners: BTreeMap::new(),
            waiting: None,
            owed: Owed::default(),
            turns: 0,
        }
    }

    pub fn is_seated(&self) -> bool {
        self.entered == self.actors.len()
    }

    /// It had a roll to make, and never got a turn through.
    pub fn is_stalled(&self) -> bool {
        self.turns == 0 && (self.waiting.is_none() || self.owed.rolls > 0)
    }

    /// A failed write shows as a lost connection at the next read.
    pub fn flush(&mut self, registry: &Registry) {
        for actor in self.actors.iter_mut().filter(|actor| actor.wants_flush) {
            actor.wants_flush = false;
            if let Some(link) = &mut actor.link {
                link.flush(registry).ok();
            }
        }
    }

    /// One more roll has fallen due; they come `interval` apart.
    pub fn grant_roll(&mut self, due: Instant, interval: Duration) {
        let oldest_due = self.owed.oldest_due.or(Some(due));
        self.owed = Owed { rolls: self.owed.rolls + 1, oldest_due, interval };
        self.roll_if_owed();
    }

    pub fn react(
        &mut self,
        place: usize,
        message: Message,
        plan: &Plan,
        rng: &mut impl Rng,
        tally: &mut Tally,
    ) {
        let actor = &mut self.actors[place];
        let mut happens =
            |percent: u8| percent > 0 && rng.random_ratio(percent.min(100).into(), 100);
        match message {
            Message::Room(RoomEvent::Turn { name, .. }) if name == actor.name => {
                if happens(plan.chat_percent) {
                    actor.send(&Command::Say("Here comes a six.".into()));
                }
                match plan.rate {
                    None => actor.roll(Instant::now()),
                    Some(_) => self.waiting = Some(place),
                }
                self.roll_if_owed();
            }
            Message::Game(Event::Moved(Move { seat, .. }) | Event::Rested(seat))
                if actor.seat == Some(seat) =>
            {
                if let Some(since) = actor.rolled.take() {
                    tally.turn(since.elapsed());
                }
                self.turns += 1;
            }
            Message::Game(Event::Dropped(drop))
                if actor.seat.is_some() && happens(plan.claim_percent) =>
            {
                actor.send(&Command::Claim(drop.id));
            }
            Message::Game(Event::Claimed { id, owner }) => {
                tally.claims_won += u64::from(actor.seat == Some(owner));
                let name = actor
                    .link
                    .as_ref()
                    .and_then(Link::setup)
                    .map(|setup| setup.name(owner).clone());
                if let Some(name) = name {
                    self.check_owner(id, name, tally);
                }
            }
            Message::Reply(Reply::Rejected { id, owner }) => {
                tally.claims_refused += 1;
                if let Some(name) = owner {
                    self.check_owner(id, name, tally);
                }
            }
            Message::Game(Event::Over { .. }) if place == 0 => {
                tally.games += 1;
                actor.send(&Command::Open);
            }
            Message::Start(setup) => actor.seat = setup.seat_of(&actor.name),
            Message::Reply(Reply::Welcome { .. }) => {
                actor.named = true;
                self.enter(place, plan);
            }
            Message::Reply(Reply::Room { code, .. }) => {
                self.entered += 1;
                if self.code.replace(code).is_none() {
                    (1..self.actors.len()).for_each(|guest| self.enter(guest, plan));
                }
            }
            // A claim that crossed the end of its game.
            Message::Reply(Reply::Error(failure))
                if failure.code == ErrorCode::NotFound && actor.seat.is_some() =>
            {
                tally.claims_refused += 1;
            }
            // Scripted players chat faster than people may.
            Message::Reply(Reply::Error(failure)) if failure.code == ErrorCode::TooFast => {}
            Message::Reply(Reply::Error(failure)) => tally.error(failure),
            _ => {}
        }
    }

    fn enter(&mut self, place: usize, plan: &Plan) {
        // Choosing the capacity, even the usual one, keeps the load out of the standings.
        let capacity = (!plan.ranked).then_some(Rules::default().capacity);
        let command = match self.code {
            _ if place == 0 => Command::Create(Options {
                seats: Some(plan.players),
                capacity,
                ..Options::default()
            }),
            Some(code) if place < plan.players.into() => Command::Join(Some(code)),
            Some(code) => Command::Watch(code),
            None => return,
        };
        if self.actors[place].named {
            self.actors[place].send(&command);
        }
    }

    /// Timed from when the roll was due, so that a slow server cannot hide its backlog.
    fn roll_if_owed(&mut self) {
        if let Some(due) = self.owed.oldest_due
            && let Some(place) = self.waiting.take()
        {
            self.owed.rolls -= 1;
            self.owed.oldest_due = (self.owed.rolls > 0).then(|| due + self.owed.interval);
            self.actors[place].roll(due);
        }
    }

    fn check_owner(&mut self, id: DropId, owner: Name, tally: &mut Tally) {
        tally.drops_with_two_owners +=
            u64::from(*self.owners.entry(id).or_insert(owner.clone()) != owner);
        if self.owners.len() > OWNERS_REMEMBERED {
            self.owners.pop_first();
        }
    }
}
