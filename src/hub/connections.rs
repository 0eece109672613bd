//! A connection's life: being let in or refused, and ending.

use std::cmp::Reverse;
use std::net::{IpAddr, Ipv4Addr};
use std::time::{Duration, Instant};

use log::debug;

use super::client::{Client, ConnectionLimit, Pause, Phase};
use super::config::NAME_WITHIN;
use super::{CloseReason, Hub};
use crate::protocol::{Command, ErrorCode, ErrorReply};
use crate::room::{AddressId, ClientId, Room};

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

impl Hub {
    /// A new connection. `None` if not even a polite refusal has room, and it is to be dropped.
    pub fn connect(&mut self, ip: IpAddr, now: Instant) -> Option<ClientId> {
        self.now = now;
        // As one address, everybody is free of the rules between addresses.
        let counted =
            if self.config.max_per_address == 0 { Ipv4Addr::UNSPECIFIED.into() } else { ip };
        let address = self.addresses.find_or_add(counted);
        let wait = self.addresses[address].entry_wait(now);
        let mut client = Client::new(address, Phase::Open, now + NAME_WITHIN);
        if let Some(limit) = self.limit_reached(address) {
            let flag = if limit == ConnectionLimit::Server {
                "the limit on connections"
            } else {
                "--max-per-address"
            };
            self.warnings.note(now, format_args!("{ip} was refused: {flag} is reached"));
            // A polite refusal can take a TLS handshake, which the address must be able to pay for.
            if self.refused >= self.config.max_refused || !wait.is_zero() {
                self.recorder.counters.closes[CloseReason::ServerFull as usize] += 1;
                self.addresses.review(address, now);
                return None;
            }
            self.refused += 1;
            self.addresses.get_mut(address).refused += 1;
            client = Client::new(address, Phase::Refused(limit), now + REFUSE_WITHIN);
        } else if !wait.is_zero() {
            client.pause = Some(Pause::Until(now + wait));
        }
        self.addresses.get_mut(address).connections += 1;
        let id = self.clients.add(client);
        debug!("connection {} from {ip}", id.0);
        Some(id)
    }

    fn limit_reached(&self, address: AddressId) -> Option<ConnectionLimit> {
        let address = &self.addresses[address];
        if self.clients.len() - self.refused >= self.config.max_connections {
            Some(ConnectionLimit::Server)
        } else if self.config.is_address_full(address.connections - address.refused) {
            Some(ConnectionLimit::Address)
        } else {
            None
        }
    }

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
        let client = self.clients.remove(id);
        if let Phase::Closing(reason) = client.phase {
            self.recorder.counters.closes[reason as usize] += 1;
            debug!("connection {} closed: {}", id.0, <&str>::from(reason));
        }
        let state = self.addresses.get_mut(client.address);
        state.connections -= 1;
        state.refused -= u32::from(!client.admitted);
        self.refused -= usize::from(!client.admitted);
        state.inherit(self.config.cost_to_address(client.debt.owed(now)), now);
        self.addresses.review(client.address, now);
    }

    /// Tells everyone and keeps every game and private room, as it stands, for the next start.
    pub fn shut_down(&mut self, now: Instant) {
        self.now = now;
        self.stopping = true;
        if self.config.keeps_waiting_rooms {
            for record in self.rooms.iter().filter_map(Room::waiting_record) {
                self.recorder.keep_waiting(record);
            }
        }
        let ids: Vec<_> = self.clients.iter().map(|(id, _)| id).collect();
        for id in ids {
            let leaving = self.clients[id].is_closing();
            self.clients.update_dialect(id, now, |dialect| {
                if !leaving {
                    dialect.discard_queue();
                }
                dialect.stop_awaiting_input(now);
            });
            self.clients.refuse(id, &SHUTDOWN, CloseReason::Shutdown, now);
        }
    }

    /// Asks for a connection to be flushed again, when its socket can take more.
    pub fn touch(&mut self, id: ClientId) {
        self.clients.touch(id);
    }

    /// Cuts off those with the most unsent output, until the total is within its limit.
    /// Returns whether there were any.
    pub(super) fn shed_slow_readers(&mut self) -> bool {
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

    pub(super) fn wake_client(&mut self, id: ClientId) {
        let (client, now) = (&self.clients[id], self.now);
        if client.expires.is_some_and(|expires| expires <= now) {
            match client.phase {
                Phase::Refused(limit_reached) => self.turn_away(id, limit_reached),
                Phase::Open => self.expel(id, TIMEOUT, CloseReason::Timeout),
                Phase::Closing(reason) => self.clients.cut_off(id, reason, now),
            }
        }
        self.clients.update_dialect(id, now, |_| {});
        if self.clients[id].resumes_at().is_some_and(|moment| moment <= now) {
            self.resume(id);
        }
        self.clients.touch(id);
    }

    /// The client's first command, unless the connection ends here.
    pub(super) fn accept_greeting(
        &mut self,
        id: ClientId,
        greeting: Result<Command, ErrorReply>,
    ) -> Option<Command> {
        match (self.clients[id].phase, greeting) {
            (Phase::Open, Ok(command)) => return Some(command),
            (Phase::Open, Err(error)) => self.expel(id, error, CloseReason::BadGreeting),
            (Phase::Refused(limit), _) => self.turn_away(id, limit),
            (Phase::Closing(_), _) => {}
        }
        None
    }

    fn turn_away(&mut self, id: ClientId, limit: ConnectionLimit) {
        let error = if limit == ConnectionLimit::Server { SERVER_FULL } else { ADDRESS_FULL };
        self.expel(id, error, CloseReason::ServerFull);
        // It holds one of few places, so it is not waited for as long as a player is.
        self.clients[id].expires = Some(self.now + 4 * REFUSE_WITHIN);
    }

    /// Ends a connection with an error. To its room it is a lost connection.
    pub(super) fn expel(&mut self, id: ClientId, error: ErrorReply, reason: CloseReason) {
        self.clients.refuse(id, &error, reason, self.now);
        self.detach(id);
    }

    pub(super) fn cut_off_slow_reader(&mut self, id: ClientId) {
        let (unsent, now) = (self.clients[id].unsent_bytes(), self.now);
        self.warnings.note(now, format_args!("a client was cut off with {unsent} bytes unread"));
        self.clients.cut_off(id, CloseReason::SlowReader, now);
    }

    fn detach(&mut self, id: ClientId) {
        self.log_out(id);
        if let Some(room) = self.clients[id].room.take().filter(|_| !self.stopping) {
            self.step_room(room, |room, cx| room.disconnect(id, cx));
        }
    }
}
