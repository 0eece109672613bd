//! The ways in which a connection ends.

use std::cmp::Reverse;
use std::time::Instant;

use log::debug;

use super::client::{Phase, Role};
use super::dialect::Dialect;
use super::http_connection::HttpConnection;
use crate::hub::config::KEEP_ALIVE_FOR;
use crate::hub::{CloseReason, Hub};
use crate::language::text;
use crate::protocol::{ErrorCode, ErrorReply, Outgoing};
use crate::room::ClientId;
use crate::web::starts_like_request;

const TIMEOUT: ErrorReply = ErrorReply::new(ErrorCode::Timeout, text!("error-name-too-late"));
const SHUTDOWN: ErrorReply = ErrorReply::new(ErrorCode::Shutdown, text!("error-shutdown"));

impl Hub {
    /// The peer will send no more. Returns whether it is still owed output, which is delivered.
    pub(crate) fn hang_up(&mut self, id: ClientId, now: Instant) -> bool {
        self.now = now;
        self.clients.close(id, CloseReason::Lost, now);
        self.clients.update_dialect(id, now, |dialect| dialect.stop_awaiting_input(now));
        self.detach(id);
        self.clients[id].unsent_bytes() > 0
    }

    /// The socket is gone, and `id` may be used again.
    pub fn disconnect(&mut self, id: ClientId, now: Instant) {
        self.hang_up(id, now);
        self.queries.forget(id);
        let client = self.clients.remove(id);
        if let Phase::Closing(reason) = client.phase {
            let has_ended_well = client.dialect.is_http()
                && matches!(reason, CloseReason::Lost | CloseReason::Timeout);
            let reason = if has_ended_well { CloseReason::Http } else { reason };
            self.recorder.counters.closes[reason as usize] += 1;
            debug!("connection {} closed: {}", id.0, <&str>::from(reason));
        }
        let state = self.addresses.get_mut(client.address);
        state.connections -= 1;
        state.players -= u32::from(client.role == Role::Player);
        state.refused -= u32::from(client.role == Role::Refused);
        self.refused -= usize::from(client.role == Role::Refused);
        if client.role == Role::Visitor {
            // Its address has been charged all along.
            self.addresses.remove_visitor(client.address, id);
        } else {
            state.inherit(self.config.cost_to_address(client.debt.owed(now)), now);
        }
        self.addresses.review(client.address, now);
    }

    /// Tells everyone, and leaves every room as it is stored for the next start.
    pub fn shut_down(&mut self, now: Instant) {
        self.now = now;
        self.stopping = true;
        let ids: Vec<_> = self.clients.iter().map(|(id, _)| id).collect();
        for id in ids {
            let leaving = self.clients[id].is_closing();
            self.clients.update_dialect(id, now, |dialect| {
                if !leaving {
                    dialect.discard_queue();
                }
                dialect.stop_awaiting_input(now);
            });
            self.refuse(id, &SHUTDOWN, CloseReason::Shutdown);
        }
    }

    /// Asks for a connection to be flushed again, when its socket can take more.
    pub fn touch(&mut self, id: ClientId) {
        self.clients.touch(id);
    }

    /// Cuts off those with the most unsent output, until the total is within its limit.
    /// Returns whether there were any.
    pub(in crate::hub) fn shed_slow_readers(&mut self) -> bool {
        let limit = self.config.max_unsent_bytes_in_all;
        if self.clients.unsent_bytes() <= limit {
            return false;
        }
        let mut slowest: Vec<_> =
            self.clients.iter().map(|(id, client)| (Reverse(client.unsent_bytes()), id)).collect();
        slowest.sort_unstable();
        for (_, id) in slowest {
            if self.clients.unsent_bytes() > limit {
                self.cut_off_slow_reader(id);
            }
        }
        true
    }

    pub(in crate::hub) fn wake_client(&mut self, id: ClientId) {
        let (client, now) = (&self.clients[id], self.now);
        if client.expires.is_some_and(|expires| expires <= now) {
            match client.phase {
                Phase::Refused(limit_reached) => self.turn_away(id, limit_reached),
                Phase::Open if client.may_finish_request(now) => {
                    self.clients[id].expires = Some(now + KEEP_ALIVE_FOR)
                }
                Phase::Open => self.expel(id, TIMEOUT, CloseReason::Timeout),
                Phase::Closing(reason) => self.clients.cut_off(id, reason, now),
            }
        }
        self.clients.update_dialect(id, now, |_| {});
        self.clients.keep_websocket_alive(id, now);
        if self.clients[id].resumes_at().is_some_and(|moment| moment <= now) {
            self.resume(id);
        }
        self.clients.touch(id);
    }

    /// Ends a connection with an error. To its room it is a lost connection.
    pub(in crate::hub) fn expel(&mut self, id: ClientId, error: ErrorReply, reason: CloseReason) {
        self.refuse(id, &error, reason);
        self.detach(id);
    }

    pub(in crate::hub) fn cut_off_slow_reader(&mut self, id: ClientId) {
        let (unsent, now) = (self.clients[id].unsent_bytes(), self.now);
        self.warnings.note(now, format_args!("a client was cut off with {unsent} bytes unread"));
        self.clients.cut_off(id, CloseReason::SlowReader, now);
    }

    /// Says why the connection ends, in the way that it will understand, and closes it.
    pub(in crate::hub) fn refuse(&mut self, id: ClientId, error: &ErrorReply, reason: CloseReason) {
        let client = &mut self.clients[id];
        if client.is_closing() {
            return;
        }
        if matches!(client.dialect, Dialect::Unknown) && client.websocket.is_none() {
            let start = std::mem::take(&mut client.framer).into_held();
            if starts_like_request(&start) {
                client.dialect = Dialect::Http(Box::new(HttpConnection::new(&start)));
            }
        }
        match client.dialect.http().map(|http| http.has_request().then(|| http.refusal(error))) {
            Some(Some(refusal)) => self.respond(id, &refusal, false),
            // Between two requests there is nothing to answer.
            Some(None) => {}
            None => self.clients.send([id], Outgoing::Fatal(error), self.now),
        }
        self.clients.close(id, reason, self.now);
        // The dialect may have closed it already, without knowing the reason.
        self.clients[id].phase = Phase::Closing(reason);
    }

    fn detach(&mut self, id: ClientId) {
        self.log_out(id);
        if let Some(room) = self.clients[id].room.take().filter(|_| !self.stopping) {
            self.step_room_for(id, room, |room, cx| room.disconnect(id, cx));
        }
    }
}
