//! Cutting a client's bytes into frames, and running them for as long as it may go on.

use std::ops::ControlFlow;
use std::time::Instant;

use log::trace;

use crate::hub::{CloseReason, Hub};
use crate::language::text;
use crate::protocol::{ErrorCode, ErrorReply, TooLong, for_log};
use crate::room::ClientId;
use crate::web::WebSocketEnd;

const TOO_LONG: ErrorReply = ErrorReply::new(ErrorCode::TooLong, text!("error-frame-too-long"));

const MESSAGE_TOO_LONG: ErrorReply =
    ErrorReply::new(ErrorCode::TooLong, text!("error-message-too-long"));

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
        let in_commands = self.take_input(id, bytes);
        self.charge_for_read(id, bytes.len(), in_commands);
    }

    /// Lifts a client's pause and runs the commands that it held back, if it may go on.
    pub(in crate::hub) fn resume(&mut self, id: ClientId) {
        self.clients[id].pause = None;
        self.clients.touch(id);
        if !self.pause_if_due(id) {
            self.take_input(id, &[]);
        }
    }

    /// Returns about how many of the bytes were in commands.
    #[inline]
    fn take_input(&mut self, id: ClientId, bytes: &[u8]) -> usize {
        if self.clients[id].websocket.is_some() {
            self.take_messages(id, bytes)
        } else if self.clients[id].dialect.is_http() {
            self.take_requests(id, bytes);
            0
        } else {
            self.take_frames(id, bytes)
        }
    }

    pub(in crate::hub) fn take_messages(&mut self, id: ClientId, bytes: &[u8]) -> usize {
        let client = &mut self.clients[id];
        let is_closing = client.is_closing();
        let Some(websocket) = client.websocket.as_mut().filter(|_| !is_closing) else { return 0 };
        let (mut lines, mut pongs) = (std::mem::take(&mut self.message_lines), Vec::new());
        let pings = websocket.receive(bytes, &mut lines, &mut pongs);
        let end = websocket.end();
        if !pongs.is_empty() {
            self.clients.send_bytes(id, &pongs);
            self.charge_for_pings(id, pings);
        }
        let framed = self.take_frames(id, &lines);
        lines.clear();
        self.message_lines = lines;
        // The commands that came before the end are carried out first.
        match end.filter(|_| self.wants_input(id)) {
            None => {}
            Some(WebSocketEnd::TooLong) => self.expel(id, MESSAGE_TOO_LONG, CloseReason::TooLong),
            Some(WebSocketEnd::Closed(_)) => _ = self.hang_up(id, self.now),
            Some(WebSocketEnd::Broken(_)) => {
                self.clients.close(id, CloseReason::BadWebsocket, self.now);
                self.hang_up(id, self.now);
            }
        }
        framed
    }

    /// Runs commands until the client must pause. Returns about how many bytes they took.
    fn take_frames(&mut self, id: ClientId, bytes: &[u8]) -> usize {
        if self.backlog.has_worked_enough() {
            self.clients[id].framer.hold(bytes);
            self.defer(id);
            return 0;
        }
        let mut framer = std::mem::take(&mut self.clients[id].framer);
        let mut framed = 0;
        let fed = framer.feed(bytes, |frame| {
            trace!("from {}: {}", id.0, for_log(frame.bytes));
            framed += frame.bytes.len() + "\r\n".len();
            let unsent_before = self.clients[id].output.len();
            let refusal = self.dispatch(id, frame);
            self.charge_for_command(id, frame.bytes.len(), refusal, unsent_before);
            let must_stop = self.clients[id].dialect.is_http() || self.pause_if_due(id);
            if must_stop { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        match fed {
            Ok(()) if self.clients[id].dialect.is_http() => {
                self.take_requests(id, &framer.into_held())
            }
            Ok(()) => self.clients[id].framer = framer,
            Err(TooLong(terminator)) => {
                // How the frame began tells whether it was a request.
                if framer.is_empty() {
                    framer.hold(bytes);
                }
                (self.clients[id].framer, self.clients[id].terminator) = (framer, terminator);
                self.expel(id, TOO_LONG, CloseReason::TooLong);
            }
        }
        framed
    }
}
