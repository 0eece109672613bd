//! From a client's bytes to its commands, no faster than it may send them.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use log::trace;

use super::addresses::LimitedAction;
use super::client::{Pause, Phase};
use super::config::COMMAND_BURST;
use super::pacer::Pacer;
use super::{CloseReason, Hub};
use crate::protocol::{
    Command, Dialect, ErrorCode, ErrorReply, Frame, Reply, Terminator, TooLong, for_log,
};
use crate::room::ClientId;

/// This much of an answer, or of input that holds no command, costs as much as a command.
const BYTES_PER_COMMAND: usize = 1024;
/// A read that brings no command costs at least as much as this many bytes.
const BYTES_PER_IDLE_READ: usize = 16;
/// Refused chat is cheap, so that it does not hold up the moves behind it.
const MIN_BYTES_PER_REFUSED_LINE: usize = 64;
const COMMANDS_PER_HANDSHAKE: u32 = 20;

const TOO_LONG: ErrorReply =
    ErrorReply::new(ErrorCode::TooLong, "A frame holds at most 1,024 bytes.");

impl Hub {
    /// Whether [`Self::receive`] may be called. If not, the bytes wait in the socket.
    pub fn wants_input(&self, id: ClientId) -> bool {
        self.post.clients[id].pause.is_none()
    }

    pub fn receive(&mut self, id: ClientId, bytes: &[u8], now: Instant) {
        self.post.now = now;
        // Touched first, so that the one who asked is answered first.
        self.post.clients.touch(id);
        let padding = match self.take_frames(id, bytes) {
            0 => bytes.len().max(BYTES_PER_IDLE_READ),
            framed => bytes.len().saturating_sub(framed),
        };
        if padding > 0 && self.wants_input(id) {
            self.charge_for_input(id, padding);
            self.pause_if_due(id);
        }
    }

    /// A TLS handshake is far more work than a command, so it is paid for too.
    pub fn charge_handshake(&mut self, id: ClientId) {
        self.charge(id, self.command_cost * COMMANDS_PER_HANDSHAKE);
    }

    /// Lifts a client's pause and runs the commands that it held back, if it may go on.
    pub(super) fn resume(&mut self, id: ClientId) {
        self.post.clients[id].pause = None;
        self.post.clients.touch(id);
        if !self.pause_if_due(id) {
            self.take_frames(id, &[]);
        }
    }

    /// Runs commands until the client must pause. Returns about how many bytes they took.
    fn take_frames(&mut self, id: ClientId, bytes: &[u8]) -> usize {
        let mut framer = std::mem::take(&mut self.post.clients[id].framer);
        let mut framed = 0;
        let fed = framer.feed(bytes, |frame| {
            framed += frame.bytes.len() + "\r\n".len();
            self.take_frame(id, frame);
            if self.pause_if_due(id) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        match fed {
            Ok(()) => self.post.clients[id].framer = framer,
            Err(TooLong(terminator)) => {
                self.post.clients[id].terminator = terminator;
                self.expel(id, TOO_LONG, CloseReason::TooLong);
            }
        }
        framed
    }

    pub(super) fn limit_action(&mut self, id: ClientId, action: LimitedAction) {
        let origin = self.post.addresses.get(self.post.clients[id].address);
        let penalty = origin.limit_action(
            action,
            self.config.cost_to_address(self.command_cost),
            self.post.now,
        );
        self.charge(id, penalty);
    }

    fn charge(&mut self, id: ClientId, cost: Duration) {
        self.post.clients[id].debt.charge(cost, self.post.now);
    }

    fn charge_for_input(&mut self, id: ClientId, bytes: usize) {
        self.charge(id, self.command_cost * bytes as u32 / BYTES_PER_COMMAND as u32);
    }

    pub(super) fn charge_for_output(&mut self, id: ClientId, unsent_before: usize) {
        let answer_bytes = self.post.clients[id].output.len().saturating_sub(unsent_before);
        self.charge(id, self.command_cost * (answer_bytes / BYTES_PER_COMMAND) as u32);
    }

    /// Whether the client is now paused.
    fn pause_if_due(&mut self, id: ClientId) -> bool {
        let (client, now) = (&mut self.post.clients[id], self.post.now);
        let wait = client.debt.wait(self.command_cost * (COMMAND_BURST - 1), now);
        if client.pause.is_none() && (!wait.is_zero() || client.is_backed_up()) {
            client.pause = Some(Pause::Until(now + wait));
        }
        client.pause.is_some()
    }

    fn take_frame(&mut self, id: ClientId, frame: Frame) {
        trace!("from {}: {}", id.0, for_log(frame.bytes));
        let unsent_before = self.post.clients[id].output.len();
        let refusal = match self.post.clients[id].dialect {
            None => {
                self.greet(id, frame);
                None
            }
            Some(Dialect::Full) => self.obey(id, Command::parse(frame.bytes, Dialect::Full)),
            Some(Dialect::Classic) => {
                self.obey_classic(id, Command::parse(frame.bytes, Dialect::Classic))
            }
        };
        if refusal == Some(ErrorCode::TooFast) {
            self.charge_for_input(id, frame.bytes.len().max(MIN_BYTES_PER_REFUSED_LINE));
        } else if !self.command_cost.is_zero() {
            self.charge(id, self.command_cost);
            self.charge_for_output(id, unsent_before);
        }
    }

    fn greet(&mut self, id: ClientId, frame: Frame) {
        let client = &mut self.post.clients[id];
        let dialect = Dialect::of_first(frame.bytes);
        client.terminator = frame.terminator;
        client.dialect = Some(*dialect.as_ref().unwrap_or(&Dialect::Full));
        if dialect == Ok(Dialect::Classic) {
            let gap = (frame.terminator == Terminator::Nul).then_some(self.config.classic_gap);
            client.pacer = Some(Box::new(Pacer::new(gap, self.post.now)));
        }
        match (client.phase, dialect.and_then(|dialect| Command::parse(frame.bytes, dialect))) {
            (Phase::Closing(_), _) => {}
            (Phase::Refused(limit_reached), _) => self.turn_away(id, limit_reached),
            (_, Err(failure)) => self.expel(id, failure, CloseReason::BadGreeting),
            (_, Ok(Command::Name { name, .. })) => self.seat_classic(id, name),
            (_, Ok(_)) => {
                let software = concat!("lootrace ", env!("CARGO_PKG_VERSION")).into();
                self.post.reply(id, &Reply::Hello { software });
            }
        }
    }

    /// Returns the code of the error, if the command was refused.
    fn obey(&mut self, id: ClientId, command: Result<Command, ErrorReply>) -> Option<ErrorCode> {
        if self.post.clients[id].is_closing() {
            return None;
        }
        let failure = command.and_then(|command| self.run(id, command)).err()?;
        let code = failure.code;
        if code == ErrorCode::BadVersion {
            self.expel(id, failure, CloseReason::BadGreeting);
        } else {
            self.post.reply(id, &Reply::Error(failure));
        }
        Some(code)
    }

    fn obey_classic(
        &mut self,
        id: ClientId,
        command: Result<Command, ErrorReply>,
    ) -> Option<ErrorCode> {
        let (client, now) = (&self.post.clients[id], self.post.now);
        let room = client.room.filter(|_| !client.is_closing());
        let mut too_early = false;
        // The original host sends `open` from a timer, whatever is on its screen.
        if command == Ok(Command::Open) {
            too_early = room.is_some_and(|room| self.rooms[room].is_playing());
        } else {
            self.post.clients.pace(id, now, |pacer| {
                if let Ok(Command::Dice(die)) = command {
                    (too_early, pacer.own_die) = (pacer.turn_is_queued(), die);
                }
                pacer.answered(now);
            });
        }
        let refusal = match room {
            Some(room) if too_early => {
                self.step_room(room, |room, cx| room.notice_activity(id, cx));
                None
            }
            _ => self.obey(id, command),
        };
        self.post.clients.pace(id, now, |pacer| pacer.own_die = None);
        refusal
    }
}
