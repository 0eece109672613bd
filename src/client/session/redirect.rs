//! Following a redirect to another server behind the same address, unseen by the user.

use std::io::{self, ErrorKind};
use std::sync::atomic::Ordering::Relaxed;
use std::thread;
use std::time::{Duration, Instant};

use super::Session;
use super::backoff::Backoff;
use super::unanswered::Sent;
use crate::client::ClientError;
use crate::protocol::{Command, ErrorReply, Message, Reply};
use crate::room::ServerName;

/// Well above the time that a room takes to reach another server.
const FOLLOW_FOR: Duration = Duration::from_secs(30);

#[derive(Debug)]
pub struct Redirect {
    pub server: ServerName,
    /// The error that comes after it, which is shown only if following it leads nowhere.
    pub explanation: Option<ErrorReply>,
}

impl Session {
    /// Afterwards it is as if the old connection had answered, perhaps with a refusal.
    pub(super) fn follow(&mut self, redirect: Redirect) -> io::Result<()> {
        let (command, later) = self.unanswered.take_redirected();
        // A script waits meanwhile, so that its lines do not pile up.
        self.congested.store(true, Relaxed);
        self.is_following = true;
        let followed = self.repeat_elsewhere(redirect, command.as_ref());
        self.is_following = false;
        self.congested.store(false, Relaxed);
        later.into_iter().for_each(|sent| self.transmit(sent));
        followed
    }

    fn repeat_elsewhere(&mut self, mut to: Redirect, command: Option<&Command>) -> io::Result<()> {
        let (began, mut backoff) = (Instant::now(), Backoff::default());
        let (earlier, was_in_room) = (self.held.len(), self.room.is_some());
        loop {
            if self.repeat_at(Some(&to.server), command, was_in_room).is_ok() {
                return Ok(());
            }
            if self.check_may_return().is_err() {
                return Err(ErrorKind::ConnectionRefused.into());
            }
            self.held.truncate(earlier);
            if let Some(Redirect { server, explanation }) = self.redirect.take() {
                to = Redirect { server, explanation: explanation.or(to.explanation) };
            }
            if began.elapsed() >= FOLLOW_FOR {
                break;
            }
            thread::sleep(backoff.next_pause());
        }
        // Any server's lobby will do, unless it is this client's own login that leads nowhere.
        let is_own_login =
            matches!(command, Some(Command::Name { key, .. }) if *key == self.key_file.key());
        let is_back = !is_own_login && self.repeat_at(None, None, was_in_room).is_ok();
        if !is_back {
            self.held.truncate(earlier);
        }
        let refusal = to.explanation.ok_or(ErrorKind::TimedOut)?;
        self.held.push(Message::Reply(Reply::Error(refusal)));
        if is_back { Ok(()) } else { Err(ErrorKind::TimedOut.into()) }
    }

    fn repeat_at(
        &mut self,
        server: Option<&ServerName>,
        command: Option<&Command>,
        was_in_room: bool,
    ) -> Result<(), ClientError> {
        let earlier = self.held.len();
        self.connect(server)?;
        self.room = None;
        if !matches!(command, Some(Command::Name { .. })) {
            self.log_in(true)?;
        }
        // The user has been greeted already. But only a welcome says that a room is left behind.
        let greeting = self.held.split_off(earlier);
        self.held.extend(greeting.into_iter().filter(|message| match message {
            Message::Reply(Reply::Hello { .. } | Reply::Notice(_)) => false,
            Message::Reply(Reply::Welcome { .. }) => was_in_room,
            _ => true,
        }));
        let Some(command) = command else { return Ok(()) };
        self.transmit(Sent::Command(command.clone()));
        Ok(self.wait_for_answers()?)
    }
}
