//! Choosing a connection's dialect, and handing its frames to that one.
//!
//! The full dialect's frames are encoded once for a whole room, and go straight to each client's
//! output. Another dialect renders its own, and may queue them to release them later.

use std::time::Instant;

use super::classic::ClassicClient;
use super::http_connection::HttpConnection;
use crate::hub::Hub;
use crate::language::text;
use crate::protocol::{
    Command, CommandWord, ErrorCode, ErrorReply, Frame, Outgoing, Terminator, classic,
};
use crate::room::ClientId;
use crate::web::is_request_line;

const NO_GREETING: ErrorReply = ErrorReply::new(ErrorCode::BadCommand, text!("error-no-greeting"));

#[derive(Debug)]
pub enum Dialect {
    /// No frame has come yet. What must be said meanwhile is said in the full dialect.
    Unknown,
    Full,
    Classic(Box<ClassicClient>),
    /// No frames, but requests, of which the last may be for a WebSocket.
    Http(Box<HttpConnection>),
}

impl Dialect {
    /// Whether the client takes the frames that are encoded once for everyone.
    #[inline]
    pub fn shares_frames(&self) -> bool {
        matches!(self, Self::Full | Self::Unknown)
    }

    pub fn has_greeted(&self) -> bool {
        matches!(self, Self::Full | Self::Classic(_))
    }

    #[inline]
    pub fn is_http(&self) -> bool {
        matches!(self, Self::Http(_))
    }

    pub fn http(&self) -> Option<&HttpConnection> {
        if let Self::Http(client) = self { Some(client) } else { None }
    }

    pub fn http_mut(&mut self) -> Option<&mut HttpConnection> {
        if let Self::Http(client) = self { Some(client) } else { None }
    }

    /// For a dialect with frames of its own. Returns whether the connection ends with them.
    pub fn queue(&mut self, message: Outgoing) -> bool {
        self.classic_mut().is_some_and(|client| client.queue(message))
    }

    /// The next queued frame whose time has come.
    pub fn release(&mut self, now: Instant) -> Option<String> {
        self.classic_mut()?.pacer.release(now)
    }

    /// When [`Self::release`] next has something.
    #[inline]
    pub fn deadline(&self) -> Option<Instant> {
        self.classic()?.pacer.deadline()
    }

    #[inline]
    pub fn queued_bytes(&self) -> usize {
        self.classic().map_or(0, |client| client.pacer.queued_bytes())
    }

    /// Whether queued frames wait for the client to send something.
    #[inline]
    pub fn awaits_input(&self) -> bool {
        self.classic().is_some_and(|client| client.pacer.is_at_prompt())
    }

    /// No more input will come, or be waited for.
    pub fn stop_awaiting_input(&mut self, now: Instant) {
        if let Some(client) = self.classic_mut() {
            client.pacer.stop_waiting(now);
        }
    }

    pub fn discard_queue(&mut self) {
        if let Some(client) = self.classic_mut() {
            client.pacer.discard_queue();
        }
    }

    pub fn classic_mut(&mut self) -> Option<&mut ClassicClient> {
        if let Self::Classic(client) = self { Some(client) } else { None }
    }

    #[inline]
    fn classic(&self) -> Option<&ClassicClient> {
        if let Self::Classic(client) = self { Some(client) } else { None }
    }
}

impl Hub {
    /// Carries out one frame. Returns the code of the error, if it was refused.
    #[inline]
    pub(in crate::hub) fn dispatch(&mut self, id: ClientId, frame: Frame) -> Option<ErrorCode> {
        match &self.clients[id].dialect {
            Dialect::Full => self.execute(id, Command::parse(frame.bytes)),
            Dialect::Classic(client) => self.execute_classic(id, client.parse(frame.bytes)),
            Dialect::Http(_) => None,
            Dialect::Unknown => {
                self.choose_dialect(id, frame);
                None
            }
        }
    }

    fn choose_dialect(&mut self, id: ClientId, first: Frame) {
        let is_bare = self.clients[id].websocket.is_none();
        if is_bare && first.terminator != Terminator::Nul && is_request_line(first.bytes) {
            let line = [first.bytes, b"\r\n"].concat();
            self.clients[id].dialect = Dialect::Http(Box::new(HttpConnection::new(&line)));
            return;
        }
        self.settle_address(id, None);
        if self.clients[id].is_closing() {
            return;
        }
        self.admit_as_player(id);
        let (dialect, greeting) = if is_bare && classic::is_greeting(first.bytes) {
            let client = ClassicClient::new(first.terminator, self.config.classic_gap, self.now);
            (Dialect::Classic(Box::new(client)), classic::parse(first.bytes))
        } else if CommandWord::of_frame(first.bytes) == Some(CommandWord::Hello) {
            (Dialect::Full, Command::parse(first.bytes))
        } else {
            (Dialect::Full, Err(NO_GREETING))
        };
        (self.clients[id].dialect, self.clients[id].terminator) = (dialect, first.terminator);
        if let Ok(Command::Hello(language)) = greeting {
            self.clients[id].language = language;
        }
        match self.accept_greeting(id, greeting) {
            Some(Command::Name { name, .. }) => self.seat_classic(id, name),
            Some(_) => self.say_hello(id),
            None => {}
        }
    }
}
