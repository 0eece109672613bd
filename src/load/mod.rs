//! The load generator: many rooms of scripted players on one thread.

mod report;
mod script;

use std::net::IpAddr;
use std::time::{Duration, Instant};

use mio::{Events, Poll, Token};
pub use report::{Latency, Report};

use self::report::Tally;
use self::script::{Actor, Table};
use crate::client::{Dialer, Trouble};
use crate::game::Chance;
use crate::os;
use crate::protocol::{Command, Message};

/// Rooms being seated at once; few enough for any listen backlog.
const SEATING_WAVE: usize = 16;
const SILENCE_LIMIT: Duration = Duration::from_secs(15);
const PROGRESS_EVERY: Duration = Duration::from_millis(100);
/// A poll sleeps in whole milliseconds, so the last one before a roll is due is spun through.
const POLL_GRAIN: Duration = Duration::from_millis(1);

#[derive(Clone, Debug)]
pub struct Plan {
    pub rooms: usize,
    pub players: u8,
    pub watchers: usize,
    pub duration: Duration,
    /// Turns a second over all rooms; `None` for flat out.
    pub rate: Option<f64>,
    /// The chance that each player goes for each drop.
    pub claim_percent: u8,
    /// The chance that a player says something with their roll.
    pub chat_percent: u8,
    pub ranked: bool,
    /// Local addresses that the rooms take turns to connect from; empty for any.
    pub sources: Vec<IpAddr>,
}

#[derive(Clone, Copy, Debug)]
pub enum Progress {
    Seating { rooms: usize },
    Playing { elapsed: Duration, turns: u64 },
}

#[derive(Debug, thiserror::Error)]
pub enum LoadError {
    #[error(transparent)]
    Trouble(#[from] Trouble),
    #[error(transparent)]
    Io(#[from] std::io::Error),
    #[error(
        "only {rooms} rooms could be seated ({cause}); use fewer, or start the server with --max-per-address 0"
    )]
    Seating { rooms: usize, cause: String },
}

/// Roll `k` is due `k / rate` after the start, in room `k % rooms`.
struct Schedule {
    start: Instant,
    rate: f64,
    next: u64,
}

impl Schedule {
    fn due(&self) -> Instant {
        self.start + Duration::from_secs_f64(self.next as f64 / self.rate)
    }
}

struct Load<'a> {
    plan: &'a Plan,
    poll: Poll,
    events: Events,
    tables: Vec<Table>,
    rooms_seated: usize,
    tally: Tally,
    chance: Chance,
    buffer: Vec<u8>,
    messages: Vec<Message>,
}

pub fn run(
    dialer: &Dialer,
    plan: &Plan,
    mut show: impl FnMut(Progress),
) -> Result<Report, LoadError> {
    rlimit::increase_nofile_limit(u64::MAX)?;
    let mut load = Load {
        plan,
        poll: Poll::new()?,
        events: Events::with_capacity(256),
        tables: Vec::new(),
        rooms_seated: 0,
        tally: Tally::new(),
        chance: Chance::from_os(),
        buffer: vec![0; 16 << 10],
        messages: Vec::new(),
    };
    let played = load.seat(dialer, &mut show).and_then(|()| load.play(&mut show));
    // Or the server would hold their seats for minutes.
    for table in &mut load.tables {
        table.actors.iter_mut().for_each(|actor| actor.send(&Command::Quit));
        table.flush(load.poll.registry());
    }
    let stalled_rooms = load.tables.iter().filter(|table| table.is_stalled()).count();
    Ok(load.tally.report(plan, played?, stalled_rooms))
}

impl Load<'_> {
    fn seat(&mut self, dialer: &Dialer, show: &mut impl FnMut(Progress)) -> Result<(), LoadError> {
        while self.rooms_seated < self.plan.rooms {
            while self.tables.len() < self.plan.rooms.min(self.rooms_seated + SEATING_WAVE) {
                let (room, mut dialer) = (self.tables.len(), dialer.clone());
                dialer.source =
                    room.checked_rem(self.plan.sources.len()).map(|turn| self.plan.sources[turn]);
                let actors = (0..self.actors_per_room()).map(|place| {
                    let link = dialer
                        .dial(self.poll.registry(), Token(room * self.actors_per_room() + place))?;
                    Ok(Actor::new(link, room, place))
                });
                let mut table = Table::new(actors.collect::<Result<_, Trouble>>()?);
                table.flush(self.poll.registry());
                self.tables.push(table);
            }
            self.step(SILENCE_LIMIT)?;
            let silence = self.events.is_empty().then(|| "the server does not answer".into());
            if let Some(cause) = self.tally.first_error.take().or(silence) {
                return Err(LoadError::Seating { rooms: self.rooms_seated, cause });
            }
            show(Progress::Seating { rooms: self.rooms_seated });
        }
        Ok(())
    }

    /// Returns how long it played.
    fn play(&mut self, show: &mut impl FnMut(Progress)) -> Result<Duration, LoadError> {
        for table in &mut self.tables {
            table.actors[0].send(&Command::Open);
            table.flush(self.poll.registry());
        }
        let start = Instant::now();
        let mut schedule = self.plan.rate.map(|rate| Schedule { start, rate, next: 0 });
        let mut next_show = start;
        while let Some(left) = self.plan.duration.checked_sub(start.elapsed()) {
            let (now, mut timeout) = (Instant::now(), left.min(PROGRESS_EVERY));
            if let Some(schedule) = &mut schedule {
                while schedule.due() <= now {
                    let table = &mut self.tables[(schedule.next % self.plan.rooms as u64) as usize];
                    table.grant_roll(
                        schedule.due(),
                        Duration::from_secs_f64(self.plan.rooms as f64 / schedule.rate),
                    );
                    table.flush(self.poll.registry());
                    schedule.next += 1;
                }
                timeout = timeout.min((schedule.due() - now).saturating_sub(POLL_GRAIN));
            }
            if now >= next_show {
                next_show = now + PROGRESS_EVERY;
                show(Progress::Playing { elapsed: now - start, turns: self.tally.turns() });
            }
            self.step(timeout)?;
        }
        Ok(start.elapsed())
    }

    fn step(&mut self, timeout: Duration) -> std::io::Result<()> {
        os::poll(&mut self.poll, &mut self.events, Some(timeout))?;
        let per_room = self.actors_per_room();
        for event in &self.events {
            let (table, place) =
                (&mut self.tables[event.token().0 / per_room], event.token().0 % per_room);
            let received = table.actors[place].receive(event, &mut self.buffer, &mut self.messages);
            let was_seated = table.is_seated();
            for message in self.messages.drain(..) {
                table.react(place, message, self.plan, &mut self.chance.rng, &mut self.tally);
            }
            received.unwrap_or_else(|cause| {
                self.tally.error(format_args!("a connection was lost: {cause}"))
            });
            self.rooms_seated += usize::from(table.is_seated() && !was_seated);
            table.flush(self.poll.registry());
        }
        Ok(())
    }

    fn actors_per_room(&self) -> usize {
        usize::from(self.plan.players) + self.plan.watchers
    }
}
