//! Cutting a client's bytes into frames, and running them for as long as it may go on.

use std::ops::ControlFlow;
use std::time::Instant;

use log::trace;

use super::{CloseReason, Hub};
use crate::protocol::{ErrorCode, ErrorReply, TooLong, for_log};
use crate::room::ClientId;

const TOO_LONG: ErrorReply =
    ErrorReply::new(ErrorCode::TooLong, "A frame holds at most 1,024 bytes.");

impl Hub {
    /// Whether [`Self::receive`] may be called. If not, the bytes wait in the socket.
    pub fn wants_input(&self, id: ClientId) -> bool {
        self.clients[id].pause.is_none()
    }

    /// Hands in what one read of a client's socket gave.
    pub fn receive(&mut self, id: ClientId, bytes: &[u8], now: Instant) {
        self.now = now;
        // Touched first, so that the one who asked is answered first.
        self.clients.touch(id);
        let in_commands = self.take_frames(id, bytes);
        self.charge_for_read(id, bytes.len(), in_commands);
    }

    /// Lifts a client's pause and runs the commands that it held back, if it may go on.
    pub(super) fn resume(&mut self, id: ClientId) {
        self.clients[id].pause = None;
        self.clients.touch(id);
        if !self.pause_if_due(id) {
            self.take_frames(id, &[]);
        }
    }

    /// Runs commands until the client must pause. Returns about how many bytes they took.
    fn take_frames(&mut self, id: ClientId, bytes: &[u8]) -> usize {
        let mut framer = std::mem::take(&mut self.clients[id].framer);
        let mut framed = 0;
        let fed = framer.feed(bytes, |frame| {
            trace!("from {}: {}", id.0, for_log(frame.bytes));
            framed += frame.bytes.len() + "\r\n".len();
            let unsent_before = self.clients[id].output.len();
            let refusal = self.dispatch(id, frame);
            self.charge_for_command(id, frame.bytes.len(), refusal, unsent_before);
            if self.pause_if_due(id) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        match fed {
            Ok(()) => self.clients[id].framer = framer,
            Err(TooLong(terminator)) => {
                self.clients[id].terminator = terminator;
                self.expel(id, TOO_LONG, CloseReason::TooLong);
            }
        }
        framed
    }
}
