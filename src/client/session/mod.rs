//! A named connection to a server, and the blocking exchange that all of its life is built on.

mod arrival;
mod background;
mod identity;

use std::collections::VecDeque;
use std::io::{self, ErrorKind};
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

pub use arrival::Destination;
pub use background::{SessionHandle, Update};
pub use identity::IdentityChange;
use mio::{Events, Poll, Token};
use rand::RngExt;
use rand::rngs::StdRng;

use super::{ClientError, Dialer, KeyFile, ServerConnection};
use crate::game::Name;
use crate::language::Language;
use crate::os;
use crate::protocol::{Command, Device, ErrorCode, ErrorReply, Message, Reply};
use crate::room::{RoomCode, RoomError, RoomEvent};

const CONNECTION: Token = Token(0);
const GIVE_UP_AFTER_SILENCE: Duration = Duration::from_secs(15);
/// More than the longest catch-up.
const MAX_HELD_MESSAGES: usize = 32_768;

pub struct Session {
    dialer: Dialer,
    name: Arc<Mutex<Name>>,
    key_file: KeyFile,
    /// Of the server's errors.
    language: Language,
    /// The server has not yet answered a switch.
    awaits_language: bool,
    /// Lets the server tell a reconnection from another client with the same key.
    device: Device,
    poll: Poll,
    events: Events,
    connection: ServerConnection,
    /// Received, and not yet passed on.
    held: Vec<Message>,
    /// For each ping that is not yet answered, whether the user sent it.
    pings_out: VecDeque<bool>,
    congested: Arc<AtomicBool>,
    /// The name that the server uses, which its operator may have set.
    welcomed_as: Option<Name>,
    /// The room this client is in, and whether it only watches there.
    room: Option<(RoomCode, bool)>,
    /// The room in which it has asked for a seat as a watcher, unless that was refused for good.
    wanted_room: Option<RoomCode>,
    /// What the last [`Update::WantsSeat`] said.
    told_wants_seat: bool,
}

impl Session {
    /// Blocks until the client is named and has reached `destination`.
    pub fn open(
        dialer: Dialer,
        name: Name,
        key_file: KeyFile,
        language: Language,
        destination: Destination,
    ) -> Result<Self, ClientError> {
        let (poll, events) = (Poll::new()?, Events::with_capacity(4));
        let connection = dialer.dial(poll.registry(), CONNECTION)?;
        let mut session = Self {
            dialer,
            name: Arc::new(Mutex::new(name)),
            key_file,
            language,
            awaits_language: false,
            device: Device(rand::make_rng::<StdRng>().random()),
            poll,
            events,
            connection,
            held: Vec::new(),
            pings_out: VecDeque::new(),
            congested: Arc::default(),
            welcomed_as: None,
            room: None,
            wanted_room: None,
            told_wants_seat: false,
        };
        session.greet(false)?;
        session.enter(destination)?;
        Ok(session)
    }

    /// Waits until everything sent has been answered, and fails if any of it was refused.
    fn settle(&mut self) -> Result<(), ClientError> {
        let answered = self.wait_for_answers();
        self.or_refusal(answered)
    }

    fn wait_for_answers(&mut self) -> io::Result<()> {
        self.ping();
        self.wait_until(GIVE_UP_AFTER_SILENCE, |session| session.pings_out.is_empty())
    }

    /// A refusal says more than the end of the connection that may follow it.
    fn or_refusal<T>(&self, answer: io::Result<T>) -> Result<T, ClientError> {
        self.check_not_refused()?;
        answer.map_err(|_| self.lost())
    }

    fn wait_until(&mut self, patience: Duration, done: impl Fn(&Self) -> bool) -> io::Result<()> {
        let mut deadline = Instant::now() + patience;
        while !done(self) {
            let held_before = self.held.len();
            if Instant::now() >= deadline || held_before > MAX_HELD_MESSAGES {
                return Err(ErrorKind::TimedOut.into());
            }
            self.exchange(deadline)?;
            if self.held.len() > held_before {
                deadline = Instant::now() + patience;
            }
        }
        Ok(())
    }

    /// Writes, waits until `deadline` at most, and reads once. Returns whether anything came.
    fn exchange(&mut self, deadline: Instant) -> io::Result<bool> {
        if !self.connection.is_readable() {
            self.connection.flush(self.poll.registry())?;
            os::poll(
                &mut self.poll,
                &mut self.events,
                Some(deadline.saturating_duration_since(Instant::now())),
            )?;
            self.events
                .iter()
                .filter(|event| event.token() == CONNECTION)
                .for_each(|event| self.connection.note(event));
        }
        if !self.connection.is_readable() {
            return Ok(false);
        }
        let mut messages = Vec::new();
        self.connection.receive(&mut [0; 16 << 10], &mut messages)?;
        messages.into_iter().for_each(|message| self.hold(message));
        // A failure here shows at the next read, after whatever the server said last.
        self.connection.flush(self.poll.registry()).ok();
        Ok(true)
    }

    fn hold(&mut self, message: Message) {
        match &message {
            Message::Reply(Reply::Pong) if self.pings_out.pop_front() != Some(true) => return,
            Message::Reply(Reply::Room { code, watching, .. }) => {
                self.room = Some((*code, *watching))
            }
            Message::Reply(Reply::Welcome { name, .. }) => self.welcomed_as = Some(name.clone()),
            Message::Reply(Reply::Language(_)) => self.awaits_language = false,
            // An older server has no such command, and the client switches all the same.
            Message::Reply(Reply::Error(ErrorReply { code: ErrorCode::BadCommand, .. }))
                if self.awaits_language =>
            {
                return self.hold(Message::Reply(Reply::Language(self.language)));
            }
            Message::Reply(Reply::Dismissed(_)) => self.room = None,
            Message::Room(RoomEvent::Left(name, _)) if self.welcomed_as.as_ref() == Some(name) => {
                // A watcher may have a player's name.
                self.room.take_if(|(_, watching)| !*watching);
            }
            Message::Reply(Reply::Error(failure))
                if self.wants_seat() && ends_wish_for_seat(failure) =>
            {
                self.wanted_room = None
            }
            _ => {}
        }
        self.held.push(message);
    }

    fn wants_seat(&self) -> bool {
        self.wanted_room.is_some_and(|wanted| self.room == Some((wanted, true)))
    }

    fn send(&mut self, command: &Command) {
        match *command {
            Command::Watch { code, next } => self.wanted_room = next.then_some(code),
            Command::Language(language) => (self.language, self.awaits_language) = (language, true),
            // If the answer is lost, reconnecting must not lead back there.
            Command::Leave => self.room = None,
            _ => {}
        }
        self.connection.send(command);
    }

    fn ping(&mut self) {
        self.pings_out.push_back(false);
        self.connection.send(&Command::Ping);
    }

    fn check_not_refused(&self) -> Result<(), ClientError> {
        self.check_no_error(|_| true)
    }

    /// Coming back would only be refused, or take the seat from the newer connection in turn.
    fn check_may_return(&self) -> Result<(), ClientError> {
        self.check_no_error(|code| matches!(code, ErrorCode::Replaced | ErrorCode::Banned))
    }

    fn check_no_error(&self, matters: impl Fn(ErrorCode) -> bool) -> Result<(), ClientError> {
        self.held.iter().try_for_each(|message| match message {
            Message::Reply(Reply::Error(failure)) if matters(failure.code) => {
                Err(failure.clone().into())
            }
            _ => Ok(()),
        })
    }

    fn lost(&self) -> ClientError {
        ClientError::Lost(self.dialer.endpoint.clone())
    }
}

/// Only a room without a free seat keeps a watcher's wish. A refusal of their address has the same code.
fn ends_wish_for_seat(failure: &ErrorReply) -> bool {
    use ErrorCode::{NameTaken, NotFound, RoomFull, ServerFull};
    matches!(failure.code, NameTaken | NotFound | RoomFull | ServerFull)
        && !failure.is(RoomError::Full)
}
