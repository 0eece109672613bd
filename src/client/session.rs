//! Staying connected: greeting, pinging, and coming back with the same key.

use std::io::{self, ErrorKind};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, TryRecvError};
use std::thread;
use std::time::{Duration, Instant};

use mio::{Events, Poll, Token, Waker};

use super::{Dialer, KeyFile, Link, Trouble};
use crate::game::Name;
use crate::os;
use crate::protocol::{Command, ErrorCode, Failure, Message, Reply};
use crate::room::{Code, Options, RoomEvent};

const LINK: Token = Token(0);
const WAKER: Token = Token(1);
const PING_EVERY: Duration = Duration::from_secs(5);
const GIVE_UP_AFTER_SILENCE: Duration = Duration::from_secs(15);
const HELLO_WITHIN: Duration = Duration::from_secs(4);
const RETRY_AFTER: std::ops::Range<Duration> = Duration::from_millis(100)..Duration::from_secs(2);
/// More than the longest catch-up.
const MAX_HELD_MESSAGES: usize = 32_768;

const UNFINISHED_GAME: Failure = Failure::new(
    ErrorCode::InRoom,
    "You are back in your unfinished game. Leave it to go to another room.",
);

/// Where to go on arriving. A seat that the key already holds comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Entrance {
    Lobby,
    QuickMatch,
    Join(Code),
    Watch(Code),
    NewRoom { bots: u8, start: bool },
}

#[derive(Debug)]
pub enum Update {
    Message(Message),
    /// The session is reconnecting. A welcome follows when it is back.
    Lost,
    /// All that follows a welcome has been told, so the client knows where it is.
    Settled,
    Ended(Result<(), Trouble>),
}

/// Sends to a session on its thread. Dropping it ends the session once all is answered.
#[derive(Debug)]
pub struct Handle {
    commands: Option<Sender<Command>>,
    waker: Arc<Waker>,
}

impl Handle {
    pub fn send(&self, command: Command) {
        // If the session has ended, its last update says why.
        self.commands.as_ref().map(|commands| commands.send(command));
        self.waker.wake().ok();
    }
}

impl Drop for Handle {
    fn drop(&mut self) {
        self.commands = None;
        self.waker.wake().ok();
    }
}

pub struct Session {
    dialer: Dialer,
    name: Name,
    key_file: KeyFile,
    poll: Poll,
    events: Events,
    link: Link,
    /// Received, and not yet passed on.
    held: Vec<Message>,
    pings_out: usize,
    congested: Arc<AtomicBool>,
    /// The room this client is in, and whether it only watches there.
    room: Option<(Code, bool)>,
}

impl Session {
    /// Blocks until the client is named and has gone through `entrance`.
    pub fn open(
        dialer: Dialer,
        name: Name,
        key_file: KeyFile,
        entrance: Entrance,
    ) -> Result<Self, Trouble> {
        let (poll, events) = (Poll::new()?, Events::with_capacity(4));
        let link = dialer.dial(poll.registry(), LINK)?;
        let mut session = Self {
            dialer,
            name,
            key_file,
            poll,
            events,
            link,
            held: Vec::new(),
            pings_out: 0,
            congested: Arc::default(),
            room: None,
        };
        session.greet()?;
        session.enter(entrance)?;
        Ok(session)
    }

    /// Tells whether the server is behind on what it has been sent, so that a script can wait.
    pub fn congestion(&self) -> impl Fn() -> bool + Send + use<> {
        let congested = self.congested.clone();
        move || congested.load(Relaxed)
    }

    /// Carries on in a thread, which hands everything to `tell`.
    pub fn spawn(mut self, tell: impl Fn(Update) + Send + 'static) -> io::Result<Handle> {
        let waker = Arc::new(Waker::new(self.poll.registry(), WAKER)?);
        let (sender, commands) = mpsc::channel();
        // The thread keeps the waker open, or the wake of a dropped handle could be lost.
        let kept_open = waker.clone();
        thread::Builder::new().name("session".into()).spawn(move || {
            let outcome = self.run(&commands, &tell);
            drop((self, kept_open));
            tell(Update::Ended(outcome));
        })?;
        Ok(Handle { commands: Some(sender), waker })
    }

    fn run(&mut self, commands: &Receiver<Command>, tell: &impl Fn(Update)) -> Result<(), Trouble> {
        loop {
            self.pass_on(tell)?;
            tell(Update::Settled);
            let finished = self.converse(commands, tell);
            self.pass_on(tell)?;
            if finished.is_ok() {
                return Ok(());
            }
            self.congested.store(false, Relaxed);
            tell(Update::Lost);
            let mut pause = RETRY_AFTER.start;
            loop {
                // What is typed meanwhile is dropped: it was meant for a moment that has passed.
                if commands.recv_timeout(pause) == Err(RecvTimeoutError::Disconnected) {
                    return Ok(());
                }
                if self.reconnect().is_ok() {
                    break;
                }
                self.check_not_replaced()?;
                pause = (pause * 2).min(RETRY_AFTER.end);
            }
        }
    }

    /// Returns when the handle is dropped, or with an error when the connection is lost.
    fn converse(
        &mut self,
        commands: &Receiver<Command>,
        tell: &impl Fn(Update),
    ) -> Result<(), Trouble> {
        let (mut pinged, mut heard) = (Instant::now(), Instant::now());
        let (mut quitting, mut finishing) = (false, false);
        while !finishing || self.pings_out > 0 {
            while !finishing {
                match commands.try_recv() {
                    Ok(command) => {
                        quitting |= command == Command::Quit;
                        self.link.send(&command);
                    }
                    Err(TryRecvError::Empty) => break,
                    Err(TryRecvError::Disconnected) => {
                        finishing = true;
                        self.ping();
                    }
                }
            }
            if pinged.elapsed() >= PING_EVERY {
                pinged = Instant::now();
                self.ping();
            }
            match self.exchange((pinged + PING_EVERY).min(heard + GIVE_UP_AFTER_SILENCE)) {
                Ok(true) => heard = Instant::now(),
                Ok(false) if heard.elapsed() < GIVE_UP_AFTER_SILENCE => {}
                _ => return if quitting || finishing { Ok(()) } else { Err(self.lost()) },
            }
            self.pass_on(tell)?;
            self.congested.store(self.link.is_congested(), Relaxed);
        }
        Ok(())
    }

    fn reconnect(&mut self) -> Result<(), Trouble> {
        self.held.clear();
        self.link = self.dialer.dial(self.poll.registry(), LINK)?;
        self.pings_out = 0;
        let before = self.room;
        self.greet().inspect_err(|_| self.room = before)?;
        if let (None, Some((code, true))) = (self.room, before) {
            self.link.send(&Command::Watch(code));
        }
        Ok(())
    }

    /// The key is sent only once the other end has shown that it is a lootrace server.
    fn greet(&mut self) -> Result<(), Trouble> {
        let endpoint = self.dialer.endpoint.clone();
        self.link.send(&Command::Hello);
        let greeted = self.wait_until(HELLO_WITHIN, |session| !session.held.is_empty());
        self.check_not_refused()?;
        match (greeted, self.held.first()) {
            (_, Some(Message::Reply(Reply::Hello { .. }))) => {}
            (Err(cause), _) if endpoint.is_tls() => {
                return Err(Trouble::Insecure { endpoint, cause });
            }
            _ => return Err(Trouble::NotLootrace(endpoint)),
        }
        self.room = None;
        self.link.send(&Command::Name { name: self.name.clone(), key: self.key_file.key() });
        self.settle()?;
        let key = self.held.iter().find_map(|message| match message {
            Message::Reply(Reply::Welcome { key, .. }) => Some(*key),
            _ => None,
        });
        self.key_file.keep(key.ok_or(Trouble::NotLootrace(endpoint))?)
    }

    fn enter(&mut self, entrance: Entrance) -> Result<(), Trouble> {
        if let Some((held, _)) = self.room {
            if !matches!(entrance, Entrance::Join(code) | Entrance::Watch(code) if code != held) {
                return Ok(());
            }
            // A seat in a waiting room is nothing to lose, but a running game is.
            if self
                .held
                .iter()
                .any(|message| matches!(message, Message::Room(RoomEvent::Turn { .. })))
            {
                self.held.push(Message::Reply(Reply::Error(UNFINISHED_GAME)));
                return Ok(());
            }
            self.held.retain(|message| matches!(message, Message::Reply(Reply::Welcome { .. })));
            self.link.send(&Command::Leave);
        }
        match entrance {
            Entrance::Lobby => return Ok(()),
            Entrance::QuickMatch => self.link.send(&Command::Join(None)),
            Entrance::Join(code) => self.link.send(&Command::Join(Some(code))),
            Entrance::Watch(code) => self.link.send(&Command::Watch(code)),
            Entrance::NewRoom { bots, start } => {
                self.link.send(&Command::Create(Options::default()));
                (0..bots).for_each(|_| self.link.send(&Command::Bot));
                start.then(|| self.link.send(&Command::Open));
            }
        }
        self.settle()
    }

    /// Waits until everything sent has been answered, and fails if any of it was refused.
    fn settle(&mut self) -> Result<(), Trouble> {
        self.ping();
        let answered = self.wait_until(GIVE_UP_AFTER_SILENCE, |session| session.pings_out == 0);
        self.check_not_refused()?;
        answered.map_err(|_| self.lost())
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
        if !self.link.is_readable() {
            self.link.flush(self.poll.registry())?;
            os::poll(
                &mut self.poll,
                &mut self.events,
                Some(deadline.saturating_duration_since(Instant::now())),
            )?;
            self.events
                .iter()
                .filter(|event| event.token() == LINK)
                .for_each(|event| self.link.note(event));
        }
        if !self.link.is_readable() {
            return Ok(false);
        }
        let mut messages = Vec::new();
        self.link.receive(&mut [0; 16 << 10], &mut messages)?;
        messages.into_iter().for_each(|message| self.hold(message));
        // A failure here shows at the next read, after whatever the server said last.
        self.link.flush(self.poll.registry()).ok();
        Ok(true)
    }

    fn hold(&mut self, message: Message) {
        match &message {
            Message::Reply(Reply::Pong) => {
                return self.pings_out = self.pings_out.saturating_sub(1);
            }
            Message::Reply(Reply::Room { code, watching, .. }) => {
                self.room = Some((*code, *watching))
            }
            Message::Reply(Reply::Dismissed) => self.room = None,
            _ => {}
        }
        self.held.push(message);
    }

    fn pass_on(&mut self, tell: &impl Fn(Update)) -> Result<(), Trouble> {
        self.check_not_replaced()?;
        self.held.drain(..).map(Update::Message).for_each(tell);
        Ok(())
    }

    fn ping(&mut self) {
        self.pings_out += 1;
        self.link.send(&Command::Ping);
    }

    fn check_not_refused(&self) -> Result<(), Trouble> {
        self.check_no_error(|_| true)
    }

    /// Coming back after this would only take the seat from the newer connection in turn.
    fn check_not_replaced(&self) -> Result<(), Trouble> {
        self.check_no_error(|code| code == ErrorCode::Replaced)
    }

    fn check_no_error(&self, matters: impl Fn(ErrorCode) -> bool) -> Result<(), Trouble> {
        self.held.iter().try_for_each(|message| match message {
            Message::Reply(Reply::Error(failure)) if matters(failure.code) => {
                Err(failure.clone().into())
            }
            _ => Ok(()),
        })
    }

    fn lost(&self) -> Trouble {
        Trouble::Lost(self.dialer.endpoint.clone())
    }
}
