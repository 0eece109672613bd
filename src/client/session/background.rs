//! Staying connected on a thread: passing commands and messages, pinging, and coming back.

use std::io;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, TryRecvError};
use std::thread;
use std::time::{Duration, Instant};

use mio::Waker;

use super::backoff::Backoff;
use super::{GIVE_UP_AFTER_SILENCE, IdentityChange, Session};
use crate::client::ClientError;
use crate::protocol::{Command, Message};

const PING_EVERY: Duration = Duration::from_secs(5);

#[derive(Debug)]
pub enum Update {
    Message(Message),
    /// The session is reconnecting. A welcome follows when it is back.
    Lost,
    /// Something other than silence keeps it from reconnecting. It goes on trying.
    ReconnectFailed(ClientError),
    /// All that follows a welcome has been told, so the client knows where it is.
    Settled,
    /// The client has begun or ceased to be a watcher who waits for a seat.
    WantsSeat(bool),
    /// The server has begun or ceased to wait for its database, and the games with it.
    Waiting(bool),
    /// What came of a `name` command that the server took.
    Identity(IdentityChange),
    Ended(Result<(), ClientError>),
}

#[derive(PartialEq, Eq)]
enum ConnectionEnd {
    Done,
    Lost,
}

/// Sends to a session on its thread. Dropping it ends the session once all is answered.
#[derive(Debug)]
pub struct SessionHandle {
    commands: Option<Sender<Command>>,
    waker: Arc<Waker>,
}

impl SessionHandle {
    pub fn send(&self, command: Command) {
        // If the session has ended, its last update says why.
        if let Some(commands) = &self.commands {
            commands.send(command).ok();
        }
        self.waker.wake().ok();
    }
}

impl Drop for SessionHandle {
    fn drop(&mut self) {
        self.commands = None;
        self.waker.wake().ok();
    }
}

impl Session {
    /// Tells whether the server is behind on what it has been sent, so that a script can wait.
    pub fn congestion(&self) -> impl Fn() -> bool + Send + use<> {
        let congested = self.congested.clone();
        move || congested.load(Relaxed)
    }

    /// Carries on in a thread, which hands everything to `tell`.
    pub fn spawn(mut self, tell: impl Fn(Update) + Send + 'static) -> io::Result<SessionHandle> {
        let waker = self.waker.clone();
        let (sender, commands) = mpsc::channel();
        thread::Builder::new().name("session".into()).spawn(move || {
            let outcome = self.run(&commands, &tell);
            drop(self);
            tell(Update::Ended(outcome));
        })?;
        Ok(SessionHandle { commands: Some(sender), waker })
    }

    fn run(
        &mut self,
        commands: &Receiver<Command>,
        tell: &impl Fn(Update),
    ) -> Result<(), ClientError> {
        loop {
            self.pass_on(tell)?;
            tell(Update::Settled);
            if self.serve_connection(commands, tell)? == ConnectionEnd::Done {
                return Ok(());
            }
            self.congested.store(false, Relaxed);
            self.pass_on(tell)?;
            tell(Update::Lost);
            if !self.keep_reconnecting(commands, tell)? {
                return Ok(());
            }
        }
    }

    fn serve_connection(
        &mut self,
        commands: &Receiver<Command>,
        tell: &impl Fn(Update),
    ) -> Result<ConnectionEnd, ClientError> {
        let (mut pinged, mut heard) = (Instant::now(), Instant::now());
        let (mut quitting, mut finishing) = (false, false);
        while !finishing || self.unanswered.has_ping() {
            while !finishing {
                match commands.try_recv() {
                    Ok(Command::Name { name, key, .. }) => {
                        let change = self.change_identity(name, key);
                        self.pass_on(tell)?;
                        let Ok(change) = change else { return Ok(ConnectionEnd::Lost) };
                        change.map(Update::Identity).into_iter().for_each(tell);
                    }
                    Ok(command) => {
                        quitting |= command == Command::Quit;
                        self.send(&command);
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
                // A server that waits reads nothing, and would find them all at once.
                if !self.is_waiting {
                    self.ping();
                }
            }
            match self.exchange((pinged + PING_EVERY).min(heard + GIVE_UP_AFTER_SILENCE)) {
                Ok(true) => heard = Instant::now(),
                Ok(false) if heard.elapsed() < GIVE_UP_AFTER_SILENCE => {}
                _ if quitting => break,
                // A script must learn that its last commands may not have arrived.
                _ if finishing => return self.pass_on(tell).and(Err(self.lost())),
                _ => return Ok(ConnectionEnd::Lost),
            }
            self.pass_on(tell)?;
            self.congested.store(self.connection.is_congested(), Relaxed);
        }
        Ok(ConnectionEnd::Done)
    }

    /// Tries until it is connected again, or returns false because the handle was dropped.
    fn keep_reconnecting(
        &mut self,
        commands: &Receiver<Command>,
        tell: &impl Fn(Update),
    ) -> Result<bool, ClientError> {
        let (mut backoff, mut told) = (Backoff::default(), String::new());
        loop {
            match commands.recv_timeout(backoff.next_pause()) {
                Err(RecvTimeoutError::Disconnected) => return Ok(false),
                Ok(Command::Language(language)) => self.language = language,
                // What is typed meanwhile is dropped: it was meant for a moment that has passed.
                _ => {}
            }
            match self.reconnect() {
                Ok(()) => return Ok(true),
                Err(
                    ClientError::Unreachable { .. } | ClientError::Silent(_) | ClientError::Lost(_),
                ) => {}
                Err(error) if error.to_string() == told => {}
                Err(error) => {
                    self.check_may_return()?;
                    told = error.to_string();
                    tell(Update::ReconnectFailed(error));
                }
            }
        }
    }

    fn pass_on(&mut self, tell: &impl Fn(Update)) -> Result<(), ClientError> {
        self.check_may_return()?;
        if self.wants_seat() != self.told_wants_seat {
            self.told_wants_seat = self.wants_seat();
            tell(Update::WantsSeat(self.told_wants_seat));
        }
        if self.is_waiting != self.told_waiting {
            self.told_waiting = self.is_waiting;
            tell(Update::Waiting(self.is_waiting));
        }
        self.held.drain(..).map(Update::Message).for_each(tell);
        Ok(())
    }
}
