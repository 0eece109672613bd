//! Seating the scripted rooms, and playing them for the planned time.
use std::time::{Duration, Instant};

use mio::{Events, Poll, Token};

use super::Plan;
use super::report::{LoadStats, Report};
use super::script::{ScriptedClient, ScriptedRoom};
use crate::client::{ClientError, Dialer};
use crate::game::Randomness;
use crate::os;
use crate::protocol::{Command, Message};

/// Rooms being seated at once; few enough for any listen backlog.
const SEATING_WAVE: usize = 16;
const SILENCE_LIMIT: Duration = Duration::from_secs(15);
const PROGRESS_EVERY: Duration = Duration::from_millis(100);
/// A poll sleeps in whole milliseconds, so the last one before a roll is due is spun through.
const POLL_GRAIN: Duration = Duration::from_millis(1);

/// How far a run has come.
#[derive(Clone, Copy, Debug)]
pub enum LoadProgress {
    /// Players are connecting.
    Seating {
        /// How many rooms are full.
        rooms: usize,
    },
    /// Games are being played.
    Playing {
        /// Since the first game started.
        elapsed: Duration,
        /// So far.
        turns: u64,
    },
}

#[derive(Debug, thiserror::Error)]
pub enum LoadError {
    #[error(transparent)]
    ClientError(#[from] ClientError),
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

struct LoadRun<'a> {
    plan: &'a Plan,
    poll: Poll,
    events: Events,
    rooms: Vec<ScriptedRoom>,
    rooms_seated: usize,
    stats: LoadStats,
    randomness: Randomness,
    buffer: Vec<u8>,
    messages: Vec<Message>,
}

/// Seats the rooms, plays, and reports. `show` is told the progress several times a second.
pub fn run(
    dialer: &Dialer,
    plan: &Plan,
    mut show: impl FnMut(LoadProgress),
) -> Result<Report, LoadError> {
    rlimit::increase_nofile_limit(u64::MAX)?;
    let mut load = LoadRun {
        plan,
        poll: Poll::new()?,
        events: Events::with_capacity(256),
        rooms: Vec::new(),
        rooms_seated: 0,
        stats: LoadStats::new(),
        randomness: Randomness::from_os(),
        buffer: vec![0; 16 << 10],
        messages: Vec::new(),
    };
    let played = load.seat(dialer, &mut show).and_then(|()| load.play(&mut show));
    // Or the server would hold their seats for minutes.
    for room in &mut load.rooms {
        room.clients.iter_mut().for_each(|client| client.send(&Command::Quit));
        room.flush(load.poll.registry());
    }
    let stalled_rooms = load.rooms.iter().filter(|room| room.is_stalled()).count();
    Ok(load.stats.report(plan, played?, stalled_rooms))
}

impl LoadRun<'_> {
    fn seat(
        &mut self,
        dialer: &Dialer,
        show: &mut impl FnMut(LoadProgress),
    ) -> Result<(), LoadError> {
        while self.rooms_seated < self.plan.rooms {
            while self.rooms.len() < self.plan.rooms.min(self.rooms_seated + SEATING_WAVE) {
                let (room, mut dialer) = (self.rooms.len(), dialer.clone());
                dialer.source =
                    room.checked_rem(self.plan.sources.len()).map(|turn| self.plan.sources[turn]);
                let clients = (0..self.clients_per_room()).map(|place| {
                    let connection = dialer.dial(
                        self.poll.registry(),
                        Token(room * self.clients_per_room() + place),
                    )?;
                    Ok(ScriptedClient::new(connection, room, place))
                });
                let mut room = ScriptedRoom::new(clients.collect::<Result<_, ClientError>>()?);
                room.flush(self.poll.registry());
                self.rooms.push(room);
            }
            self.step(SILENCE_LIMIT)?;
            let silence = self.events.is_empty().then(|| "the server does not answer".into());
            if let Some(cause) = self.stats.first_error.take().or(silence) {
                return Err(LoadError::Seating { rooms: self.rooms_seated, cause });
            }
            show(LoadProgress::Seating { rooms: self.rooms_seated });
        }
        Ok(())
    }

    /// Returns how long it played.
    fn play(&mut self, show: &mut impl FnMut(LoadProgress)) -> Result<Duration, LoadError> {
        for room in &mut self.rooms {
            room.clients[0].send(&Command::Open);
            room.flush(self.poll.registry());
        }
        let start = Instant::now();
        let mut schedule = self.plan.rate.map(|rate| Schedule { start, rate, next: 0 });
        let mut next_show = start;
        while let Some(left) = self.plan.duration.checked_sub(start.elapsed()) {
            let (now, mut timeout) = (Instant::now(), left.min(PROGRESS_EVERY));
            if let Some(schedule) = &mut schedule {
                while schedule.due() <= now {
                    let room = &mut self.rooms[(schedule.next % self.plan.rooms as u64) as usize];
                    room.grant_roll(
                        schedule.due(),
                        Duration::from_secs_f64(self.plan.rooms as f64 / schedule.rate),
                    );
                    room.flush(self.poll.registry());
                    schedule.next += 1;
                }
                timeout = timeout.min((schedule.due() - now).saturating_sub(POLL_GRAIN));
            }
            if now >= next_show {
                next_show = now + PROGRESS_EVERY;
                show(LoadProgress::Playing { elapsed: now - start, turns: self.stats.turns() });
            }
            self.step(timeout)?;
        }
        Ok(start.elapsed())
    }

    fn step(&mut self, timeout: Duration) -> std::io::Result<()> {
        os::poll(&mut self.poll, &mut self.events, Some(timeout))?;
        let per_room = self.clients_per_room();
        for event in &self.events {
            let (room, place) =
                (&mut self.rooms[event.token().0 / per_room], event.token().0 % per_room);
            let received = room.clients[place].receive(event, &mut self.buffer, &mut self.messages);
            let was_seated = room.is_seated();
            for message in self.messages.drain(..) {
                room.react(place, message, self.plan, &mut self.randomness.rng, &mut self.stats);
            }
            received.unwrap_or_else(|cause| {
                self.stats.error(format_args!("a connection was lost: {cause}"))
            });
            self.rooms_seated += usize::from(room.is_seated() && !was_seated);
            room.flush(self.poll.registry());
        }
        Ok(())
    }

    fn clients_per_room(&self) -> usize {
        usize::from(self.plan.players) + self.plan.watchers
    }
}
