//! What has been sent since the last ping that was answered.

use std::collections::VecDeque;

use crate::protocol::Command;

#[derive(Debug)]
pub enum Sent {
    Command(Command),
    /// The session's own, whose pong is not passed on.
    OwnPing,
}

impl Sent {
    pub fn command(&self) -> &Command {
        match self {
            Self::Command(command) => command,
            Self::OwnPing => &Command::Ping,
        }
    }

    fn is_ping(&self) -> bool {
        *self.command() == Command::Ping
    }

    fn may_be_redirected(&self) -> bool {
        use Command::{Find, Join, Name, Watch};
        matches!(self.command(), Name { .. } | Join(_) | Watch { .. } | Find(_))
    }
}

#[derive(Debug, Default)]
pub struct Unanswered(VecDeque<Sent>);

impl Unanswered {
    /// A redirect does not name its command, so a ping has to stand between any two that may get one.
    pub fn needs_ping_before(&self, next: &Sent) -> bool {
        let mut since_ping = self.0.iter().rev().take_while(|sent| !sent.is_ping());
        next.may_be_redirected() && since_ping.any(Sent::may_be_redirected)
    }

    pub fn add(&mut self, sent: Sent) {
        self.0.push_back(sent);
    }

    pub fn has_ping(&self) -> bool {
        self.0.iter().any(Sent::is_ping)
    }

    pub fn has_report(&self) -> bool {
        self.0.iter().any(|sent| matches!(sent.command(), Command::Report(_)))
    }

    /// Forgets all that a pong shows to be answered. Returns whether the user asked for that pong.
    pub fn note_pong(&mut self) -> bool {
        let ping = std::iter::from_fn(|| self.0.pop_front()).find(Sent::is_ping);
        matches!(ping, Some(Sent::Command(_)))
    }

    /// The command that was redirected, and what the server dropped after it.
    pub fn take_redirected(&mut self) -> (Option<Command>, VecDeque<Sent>) {
        let mut all = std::mem::take(&mut self.0);
        let Some(place) = all.iter().position(Sent::may_be_redirected) else {
            all.retain(Sent::is_ping);
            return (None, all);
        };
        let later = all.split_off(place + 1);
        (Some(all[place].command().clone()), later)
    }
}
