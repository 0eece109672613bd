//! How the load's players and watchers behave.

use std::collections::BTreeMap;
use std::io;
use std::time::{Duration, Instant};

use mio::Registry;
use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};

use super::Plan;
use super::report::LoadStats;
use crate::client::ServerConnection;
use crate::game::{Choice, ClaimTarget, DropId, Event, Mode, Move, Name, Seat};
use crate::language::Language;
use crate::protocol::{Command, ErrorCode, JoinTarget, ListKind, Message, Rejection, Reply};
use crate::room::{RoomCode, RoomEvent, RoomOptions, RoomSettings, TurnRequest};

/// Every report of a claim comes long before this many newer drops are claimed.
const OWNERS_REMEMBERED: usize = 256;

pub struct ScriptedClient {
    /// `None` once it is lost.
    connection: Option<ServerConnection>,
    name: Name,
    named: bool,
    wants_flush: bool,
    seat: Option<Seat>,
    /// The players of the latest game, in turn order.
    names: Vec<Name>,
    /// The moves on offer for its turn, if it has asked.
    choices: Vec<Choice>,
    request: TurnRequest,
    /// When the unanswered roll was sent, or was due.
    rolled: Option<Instant>,
}

/// One room. Its first actor is the host, and the watchers come last.
pub struct ScriptedRoom {
    pub clients: Vec<ScriptedClient>,
    code: Option<RoomCode>,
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

impl ScriptedClient {
    pub fn new(connection: ServerConnection, room: usize, place: usize) -> Self {
        let name = Name::sanitized(&format!("load{room}x{place}"));
        let mut client = Self {
            connection: Some(connection),
            name,
            named: false,
            wants_flush: false,
            seat: None,
            names: Vec::new(),
            choices: Vec::new(),
            request: TurnRequest::Default,
            rolled: None,
        };
        client.send(&Command::Hello(Language::ENGLISH));
        client.send(&Command::name(client.name.clone(), None));
        client
    }

    pub fn send(&mut self, command: &Command) {
        if let Some(connection) = &mut self.connection {
            connection.send(command);
        }
        self.wants_flush = true;
    }

    pub fn receive(
        &mut self,
        event: &mio::event::Event,
        buffer: &mut [u8],
        messages: &mut Vec<Message>,
    ) -> io::Result<()> {
        let Some(mut connection) = self.connection.take() else { return Ok(()) };
        connection.note(event);
        while connection.is_readable() {
            connection.receive(buffer, messages)?;
        }
        (self.connection, self.wants_flush) = (Some(connection), true);
        Ok(())
    }

    fn roll(&mut self, since: Instant) {
        self.rolled = Some(since);
        self.send(&Command::Dice(self.request));
    }
}

impl ScriptedRoom {
    pub fn new(clients: Vec<ScriptedClient>) -> Self {
        Self {
            clients,
            code: None,
            entered: 0,
            owners: BTreeMap::new(),
            waiting: None,
            owed: Owed::default(),
            turns: 0,
        }
    }

    pub fn is_seated(&self) -> bool {
        self.entered == self.clients.len()
    }

    /// It had a roll to make, and never got a turn through.
    pub fn is_stalled(&self) -> bool {
        self.turns == 0 && (self.waiting.is_none() || self.owed.rolls > 0)
    }

    /// A failed write shows as a lost connection at the next read.
    pub fn flush(&mut self, registry: &Registry) {
        for client in self.clients.iter_mut().filter(|client| client.wants_flush) {
            client.wants_flush = false;
            if let Some(connection) = &mut client.connection {
                connection.flush(registry).ok();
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
        stats: &mut LoadStats,
    ) {
        let client = &mut self.clients[place];
        let mut happens =
            |percent: u8| percent > 0 && rng.random_ratio(percent.min(100).into(), 100);
        match message {
            Message::Room(RoomEvent::Turn { name, .. }) if name == client.name => {
                if happens(plan.chat_percent) {
                    client.send(&Command::Say("Here comes a six.".into()));
                }
                // Without claims nobody has an item, so there is little to choose.
                if plan.mode == Mode::Tactics && plan.claim_percent > 0 {
                    client.send(&Command::Moves);
                } else {
                    self.take_turn(place, plan);
                }
            }
            Message::Reply(Reply::Move(offer)) => client.choices.push(offer.choice),
            Message::Reply(Reply::End(ListKind::Moves)) => {
                client.request = client
                    .choices
                    .choose(rng)
                    .map_or(TurnRequest::Default, |&choice| TurnRequest::Choose(choice));
                client.choices.clear();
                self.take_turn(place, plan);
            }
            Message::Game(Event::Moved(Move { seat, .. }) | Event::Rested(seat))
                if client.seat == Some(seat) =>
            {
                if let Some(since) = client.rolled.take() {
                    stats.turn(since.elapsed());
                    self.turns += 1;
                }
            }
            Message::Game(Event::Dropped(drop))
                if client.seat.is_some() && happens(plan.claim_percent) =>
            {
                client.send(&Command::Claim(ClaimTarget::Id(drop.id)));
            }
            Message::Game(Event::Claimed { id, owner }) => {
                stats.claims_won += u64::from(client.seat == Some(owner));
                if let Some(name) = client.names.get(owner.index()).cloned() {
                    self.check_owner(id, name, stats);
                }
            }
            Message::Reply(Reply::Rejected { id, why }) => {
                stats.claims_refused += 1;
                if let Rejection::AlreadyClaimed(name) = why {
                    self.check_owner(id, name, stats);
                }
            }
            Message::Game(Event::Over { .. }) if place == 0 => {
                stats.games += 1;
                client.send(&Command::Open);
            }
            Message::Start(setup) => {
                (client.seat, client.names) = (setup.seat_of(&client.name), setup.names)
            }
            Message::Reply(Reply::Welcome { .. }) => {
                client.named = true;
                self.enter(place, plan);
            }
            Message::Reply(Reply::Room { code, .. }) => {
                self.entered += 1;
                if self.code.replace(code).is_none() {
                    (1..self.clients.len()).for_each(|guest| self.enter(guest, plan));
                }
            }
            // A claim that crossed the end of its game.
            Message::Reply(Reply::Error(failure))
                if failure.code == ErrorCode::NotFound && client.seat.is_some() =>
            {
                stats.claims_refused += 1;
            }
            // Scripted players chat faster than people may.
            Message::Reply(Reply::Error(failure)) if failure.code == ErrorCode::TooFast => {}
            Message::Reply(Reply::Error(failure)) => stats.error(failure),
            _ => {}
        }
    }

    fn take_turn(&mut self, place: usize, plan: &Plan) {
        match plan.rate {
            None => self.clients[place].roll(Instant::now()),
            Some(_) => self.waiting = Some(place),
        }
        self.roll_if_owed();
    }

    fn enter(&mut self, place: usize, plan: &Plan) {
        // Choosing the capacity, even the usual one, keeps the load out of the standings.
        let capacity = (!plan.ranked).then_some(RoomSettings::default().capacity);
        let command = match self.code {
            _ if place == 0 => Command::Create(RoomOptions {
                seats: Some(plan.players),
                capacity,
                ..RoomOptions::of_mode(plan.mode)
            }),
            Some(code) if place < plan.players.into() => Command::Join(JoinTarget::Code(code)),
            Some(code) => Command::Watch { code, next: false },
            None => return,
        };
        if self.clients[place].named {
            self.clients[place].send(&command);
        }
    }

    /// Timed from when the roll was due, so that a slow server cannot hide its backlog.
    fn roll_if_owed(&mut self) {
        if let Some(due) = self.owed.oldest_due
            && let Some(place) = self.waiting.take()
        {
            self.owed.rolls -= 1;
            self.owed.oldest_due = (self.owed.rolls > 0).then(|| due + self.owed.interval);
            self.clients[place].roll(due);
        }
    }

    fn check_owner(&mut self, id: DropId, owner: Name, stats: &mut LoadStats) {
        stats.drops_with_two_owners +=
            u64::from(*self.owners.entry(id).or_insert(owner.clone()) != owner);
        if self.owners.len() > OWNERS_REMEMBERED {
            self.owners.pop_first();
        }
    }
}
