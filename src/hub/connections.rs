//! A connection's life: being let in, being written to, and ending.

use std::cmp::Reverse;
use std::net::{IpAddr, Ipv4Addr};
use std::time::{Duration, Instant};

use log::debug;

use super::client::{Client, ConnectionLimit, Pause, Phase};
use super::config::{MAX_UNSENT_BYTES, NAME_WITHIN};
use super::timers::Sleeper;
use super::{CloseReason, Hub};
use crate::protocol::{ErrorCode, ErrorReply};
use crate::room::ClientId;

/// How long a connection past a limit has to show its dialect before it is told in the full one.
const REFUSE_WITHIN: Duration = Duration::from_millis(250);

pub const SERVER_FULL: ErrorReply = ErrorReply::new(
    ErrorCode::ServerFull,
    "This server has all the connections it can take. Try later.",
);
const ADDRESS_FULL: ErrorReply = ErrorReply::new(
    ErrorCode::ServerFull,
    "Your address has all the connections it may. Close one.",
);
const TIMEOUT: ErrorReply =
    ErrorReply::new(ErrorCode::Timeout, "No name came in time. Connect again and send one.");
const SHUTDOWN: ErrorReply =
    ErrorReply::new(ErrorCode::Shutdown, "The server is stopping. Come back shortly.");

/// What to do with a connection after writing to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Next {
    Read,
    Wait,
    /// Close the socket, and call [`Hub::disconnect`] once this pass has been flushed.
    Close,
}

impl Hub {
    /// `None` if not even a polite refusal has room: send [`SERVER_FULL`] and drop the socket.
    pub fn connect(&mut self, address: IpAddr, now: Instant) -> Option<ClientId> {
        self.post.now = now;
        // As one address, everybody is free of the rules between addresses.
        let counted =
            if self.config.max_per_address == 0 { Ipv4Addr::UNSPECIFIED.into() } else { address };
        let origin_id = self.post.addresses.find_or_add(counted);
        let origin = self.post.addresses.get(origin_id);
        let limit_reached = if self.post.clients.len() - self.refused >= self.config.max_connections
        {
            Some((ConnectionLimit::Server, "the limit on connections"))
        } else {
            let full = self.config.is_address_full(origin.connections - origin.refused);
            full.then_some((ConnectionLimit::Address, "--max-per-address"))
        };
        let mut client = Client::new(origin_id, Phase::Open, now + NAME_WITHIN);
        if let Some((limit_reached, limit)) = limit_reached {
            self.warnings.note(now, format_args!("{address} was refused: {limit} is reached"));
            // A polite refusal can take a TLS handshake, which the address must be able to pay for.
            if self.refused >= self.config.max_refused || !origin.entry_wait(now).is_zero() {
                self.post.counters.closes[CloseReason::ServerFull as usize] += 1;
                self.post.addresses.review(origin_id, &mut self.post.timers, now);
                return None;
            }
            self.refused += 1;
            origin.refused += 1;
            client = Client::new(origin_id, Phase::Refused(limit_reached), now + REFUSE_WITHIN);
        } else if let Some(wait) = Some(origin.entry_wait(now)).filter(|wait| !wait.is_zero()) {
            client.pause = Some(Pause::Until(now + wait));
        }
        origin.connections += 1;
        let id = self.post.clients.add(client);
        debug!("connection {} from {address}", id.0);
        Some(id)
    }

    /// The peer will send no more. Returns whether it is still owed output, which is delivered.
    pub fn hang_up(&mut self, id: ClientId, now: Instant) -> bool {
        self.post.now = now;
        self.post.clients.close(id, CloseReason::Lost, now);
        self.post.clients.pace(id, now, |pacer| pacer.stop_waiting(now));
        self.detach(id);
        self.post.clients[id].unsent_bytes() > 0
    }

    /// The socket is gone, and `id` may be used again.
    pub fn disconnect(&mut self, id: ClientId, now: Instant) {
        self.hang_up(id, now);
        let mut client = self.post.clients.remove(id);
        self.post.timers.cancel(Sleeper::Client(id), &mut client.timer);
        if let Phase::Closing(reason) = client.phase {
            self.post.counters.closes[reason as usize] += 1;
            debug!("connection {} closed: {}", id.0, <&str>::from(reason));
        }
        let origin = self.post.addresses.get(client.address);
        origin.connections -= 1;
        origin.refused -= u32::from(!client.admitted);
        self.refused -= usize::from(!client.admitted);
        origin.inherit(self.config.cost_to_address(client.debt.owed(now)), now);
        self.post.addresses.review(client.address, &mut self.post.timers, now);
    }

    /// Tells everyone and freezes every game, as it stands, for the next start.
    pub fn shut_down(&mut self, now: Instant) {
        self.post.now = now;
        self.stopping = true;
        let ids: Vec<_> = self.post.clients.iter().map(|(id, _)| id).collect();
        for id in ids {
            let leaving = self.post.clients[id].is_closing();
            self.post.clients.pace(id, now, |pacer| {
                if !leaving {
                    pacer.discard_queue();
                }
                pacer.stop_waiting(now);
            });
            self.post.clients.refuse(id, SHUTDOWN, CloseReason::Shutdown, now);
        }
    }

    /// The next connection with something new to write or to do.
    pub fn next_touched(&mut self) -> Option<ClientId> {
        self.post.clients.next_touched()
    }

    /// Asks for a connection to be flushed again, when its socket can take more.
    pub fn touch(&mut self, id: ClientId) {
        self.post.clients.touch(id);
    }

    pub fn output(&self, id: ClientId) -> &[u8] {
        &self.post.clients[id].output
    }

    /// The socket took `bytes` of the output; `drained` if it holds none of them back itself.
    /// This changes no game, so nothing uncommitted can follow it out.
    #[inline]
    pub fn sent(&mut self, id: ClientId, bytes: usize, drained: bool) -> Next {
        self.post.clients.sent(id, bytes);
        if self.post.clients[id].unsent_bytes() > MAX_UNSENT_BYTES {
            self.cut_off_slow_reader(id);
        }
        let client = &mut self.post.clients[id];
        let out_of_time = client.expires.is_none();
        if client.is_closing() && client.unsent_bytes() == 0 && (drained || out_of_time) {
            return Next::Close;
        }
        self.post.timers.schedule(client.deadline(), Sleeper::Client(id), &mut client.timer);
        if client.pause.is_none() { Next::Read } else { Next::Wait }
    }

    /// Cuts off those with the most unsent output, until the total is within its limit.
    /// Returns whether there were any.
    pub fn shed_slow_readers(&mut self) -> bool {
        let limit = self.config.max_unsent_bytes_in_all;
        if self.post.clients.unsent_bytes() <= limit {
            return false;
        }
        let mut slowest: Vec<_> = self
            .post
            .clients
            .iter()
            .map(|(id, client)| (Reverse(client.unsent_bytes()), id))
            .collect();
        slowest.sort_unstable();
        for (_, id) in slowest {
            if self.post.clients.unsent_bytes() > limit {
                self.cut_off_slow_reader(id);
            }
        }
        true
    }

    pub(super) fn wake_client(&mut self, id: ClientId) {
        let (client, now) = (&mut self.post.clients[id], self.post.now);
        self.post.timers.cancel(Sleeper::Client(id), &mut client.timer);
        if client.expires.is_some_and(|expires| expires <= now) {
            match client.phase {
                Phase::Refused(limit_reached) => self.turn_away(id, limit_reached),
                Phase::Open => self.expel(id, TIMEOUT, CloseReason::Timeout),
                Phase::Closing(reason) => self.post.clients.cut_off(id, reason, now),
            }
        }
        self.post.clients.pace(id, now, |_| {});
        if self.post.clients[id].resumes_at().is_some_and(|moment| moment <= now) {
            self.resume(id);
        }
        self.post.clients.touch(id);
    }

    pub(super) fn turn_away(&mut self, id: ClientId, limit_reached: ConnectionLimit) {
        if self.post.clients[id].pacer.is_some() {
            self.refuse_classic_a_table(id);
        } else {
            let failure =
                if limit_reached == ConnectionLimit::Server { SERVER_FULL } else { ADDRESS_FULL };
            self.expel(id, failure, CloseReason::ServerFull);
        }
        // It holds one of few places, so it is not waited for as long as a player is.
        self.post.clients[id].expires = Some(self.post.now + 4 * REFUSE_WITHIN);
    }

    /// Ends a connection with an error. To its room it is a lost connection.
    pub(super) fn expel(&mut self, id: ClientId, failure: ErrorReply, reason: CloseReason) {
        self.post.clients.refuse(id, failure, reason, self.post.now);
        self.detach(id);
    }

    fn cut_off_slow_reader(&mut self, id: ClientId) {
        let (unsent, now) = (self.post.clients[id].unsent_bytes(), self.post.now);
        self.warnings.note(now, format_args!("a client was cut off with {unsent} bytes unread"));
        self.post.clients.cut_off(id, CloseReason::SlowReader, now);
    }

    fn detach(&mut self, id: ClientId) {
        self.remember_debt(id);
        self.forget_key_of(id);
        if let Some(room) = self.post.clients[id].room.take().filter(|_| !self.stopping) {
            self.step_room(room, |room, cx| room.disconnect(id, cx));
        }
    }
}
