//! A named connection to a server, and the blocking exchange that all of its life is built on.

mod arrival;
mod background;
mod backoff;
mod identity;
mod redirect;
mod scouts;
mod unanswered;

use std::io::{self, ErrorKind};
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

pub use arrival::Destination;
pub use background::{SessionHandle, Update};
pub use identity::IdentityChange;
use mio::{Events, Poll, Token, Waker};
use rand::RngExt;
use rand::rngs::StdRng;

use self::redirect::Redirect;
use self::scouts::{Greeted, Scouts};
use self::unanswered::{Sent, Unanswered};
use super::{ClientError, Dialer, KeyFile, ServerConnection};
use crate::game::Name;
use crate::language::Language;
use crate::os;
use crate::protocol::{Command, Device, ErrorCode, ErrorReply, Message, Reply};
use crate::room::{RoomCode, RoomError, RoomEvent};

const WAKER: Token = Token(0);
const FIRST_CONNECTION: Token = Token(1);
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
    waker: Arc<Waker>,
    /// Each connection has its own, since several may be open.
    last_token: Token,
    connection: ServerConnection,
    messages_heard: usize,
    /// One that has come on this connection.
    redirect: Option<Redirect>,
    is_following: bool,
    /// The last that the server said is that it waits for its database.
    is_waiting: bool,
    /// What the last [`Update::Waiting`] said.
    told_waiting: bool,
    scouts: Scouts,
    /// What a scout has found, to be the next connection.
    scouted: Option<Greeted>,
    /// Received, and not yet passed on.
    held: Vec<Message>,
    unanswered: Unanswered,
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
        let (poll, events) = (Poll::new()?, Events::with_capacity(8));
        let connection = dialer.dial(poll.registry(), FIRST_CONNECTION)?;
        let waker = Arc::new(Waker::new(poll.registry(), WAKER)?);
        let mut session = Self {
            dialer,
            name: Arc::new(Mutex::new(name)),
            key_file,
            language,
            awaits_language: false,
            device: Device(rand::make_rng::<StdRng>().random()),
            poll,
            events,
            waker,
            last_token: FIRST_CONNECTION,
            connection,
            messages_heard: 0,
            redirect: None,
            is_following: false,
            is_waiting: false,
            told_waiting: false,
            scouts: Scouts::default(),
            scouted: None,
            held: Vec::new(),
            unanswered: Unanswered::default(),
            congested: Arc::default(),
            welcomed_as: None,
            room: None,
            wanted_room: None,
            told_wants_seat: false,
        };
        session.greet()?;
        session.log_in(false)?;
        session.enter(destination)?;
        Ok(session)
    }

    /// Waits until everything sent has been answered, and fails if any of it was refused.
    fn settle(&mut self) -> Result<(), ClientError> {
        let answered = self.wait_for_answers();
        // A refusal says more than the end of the connection that may follow it.
        self.check_not_refused_since(0)?;
        answered.map_err(|_| self.lost())
    }

    fn wait_for_answers(&mut self) -> io::Result<()> {
        self.ping();
        self.wait_until(GIVE_UP_AFTER_SILENCE, |session| !session.unanswered.has_ping())
    }

    fn wait_until(&mut self, patience: Duration, done: impl Fn(&Self) -> bool) -> io::Result<()> {
        let mut deadline = Instant::now() + patience;
        while !done(self) {
            let heard_before = self.messages_heard;
            if Instant::now() >= deadline || self.held.len() > MAX_HELD_MESSAGES {
                return Err(ErrorKind::TimedOut.into());
            }
            self.exchange(deadline)?;
            if self.messages_heard > heard_before {
                deadline = Instant::now() + patience;
            }
        }
        Ok(())
    }

    /// Writes, waits until `deadline` at most, and reads once. Returns whether anything came.
    /// A redirect is followed here, so that no caller sees one.
    fn exchange(&mut self, deadline: Instant) -> io::Result<bool> {
        let came = self.write_and_read(deadline);
        let is_whole = |redirect: &Redirect| redirect.explanation.is_some() || came.is_err();
        match self.redirect.take_if(|redirect| is_whole(redirect)) {
            None => came,
            Some(redirect) if self.is_following => {
                self.redirect = Some(redirect);
                Err(ErrorKind::ConnectionAborted.into())
            }
            Some(redirect) => self.follow(redirect).map(|()| true),
        }
    }

    fn write_and_read(&mut self, deadline: Instant) -> io::Result<bool> {
        let mut written = Ok(());
        if !self.connection.is_readable() {
            // What the server said before it hung up is read even if this fails.
            written = self.connection.flush(self.poll.registry());
            let left = deadline.saturating_duration_since(Instant::now());
            let wait = if written.is_ok() { left } else { Duration::ZERO };
            os::poll(&mut self.poll, &mut self.events, Some(wait))?;
            self.events.iter().for_each(|event| self.connection.note(event));
            self.scouts.note(&self.events);
        }
        let came = self.connection.is_readable();
        if came {
            let mut messages = Vec::new();
            self.connection.receive(&mut [0; 16 << 10], &mut messages)?;
            self.messages_heard += messages.len();
            messages.into_iter().for_each(|message| self.hold(message));
            // A failure here shows at the next read, after whatever the server said last.
            self.connection.flush(self.poll.registry()).ok();
        } else {
            written?;
        }
        if let Some(greeted) = self.scouts.advance(self.poll.registry(), self.language) {
            self.scouted = Some(greeted);
            return Err(ErrorKind::ConnectionAborted.into());
        }
        Ok(came)
    }

    /// This server may be the only one that is cut off, and then its rooms go on elsewhere.
    fn note_waiting(&mut self) {
        // Its pong shows that the wait is over, even where nothing else happens.
        if !self.unanswered.has_ping() {
            self.ping();
        }
        let (dialer, token) = (self.dialer.clone(), self.new_token());
        // If this fails, the next `waiting` tries again.
        self.scouts.send_out(dialer, self.poll.registry(), token, self.waker.clone()).ok();
    }

    fn new_token(&mut self) -> Token {
        self.last_token.0 += 1;
        self.last_token
    }

    fn hold(&mut self, message: Message) {
        self.is_waiting = message == Message::Reply(Reply::Waiting);
        if self.is_waiting {
            return self.note_waiting();
        }
        self.scouts = Scouts::default();
        match &message {
            Message::Reply(Reply::Pong) if !self.unanswered.note_pong() => return,
            Message::Reply(Reply::Redirect(server)) => {
                return self.redirect =
                    Some(Redirect { server: server.clone(), explanation: None });
            }
            Message::Reply(Reply::Error(failure)) if failure.code == ErrorCode::Elsewhere => {
                if let Some(redirect) = &mut self.redirect {
                    return redirect.explanation = Some(failure.clone());
                }
            }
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
            // This says nothing about a wish for a seat.
            Message::Reply(Reply::Error(ErrorReply { code: ErrorCode::NotFound, .. }))
                if self.unanswered.has_report() => {}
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
        self.transmit(Sent::Command(command.clone()));
    }

    fn transmit(&mut self, sent: Sent) {
        if self.unanswered.needs_ping_before(&sent) {
            self.ping();
        }
        self.connection.send(sent.command());
        self.unanswered.add(sent);
    }

    fn ping(&mut self) {
        self.transmit(Sent::OwnPing);
    }

    /// What was held before `earlier` answers something else.
    fn check_not_refused_since(&self, earlier: usize) -> Result<(), ClientError> {
        check_no_error(&self.held[earlier..], |_| true)
    }

    /// Coming back would only be refused, or take the seat from the newer connection in turn.
    fn check_may_return(&self) -> Result<(), ClientError> {
        check_no_error(&self.held, |code| matches!(code, ErrorCode::Replaced | ErrorCode::Banned))
    }

    fn lost(&self) -> ClientError {
        ClientError::Lost(self.dialer.endpoint.clone())
    }
}

fn check_no_error(
    messages: &[Message],
    matters: impl Fn(ErrorCode) -> bool,
) -> Result<(), ClientError> {
    messages.iter().try_for_each(|message| match message {
        Message::Reply(Reply::Error(failure)) if matters(failure.code) => {
            Err(failure.clone().into())
        }
        _ => Ok(()),
    })
}

/// Only a room without a free seat keeps a watcher's wish. A refusal of their address has the same code.
fn ends_wish_for_seat(failure: &ErrorReply) -> bool {
    use ErrorCode::{NameTaken, NotFound, RoomFull, ServerFull};
    matches!(failure.code, NameTaken | NotFound | RoomFull | ServerFull)
        && !failure.is(RoomError::Full)
}
