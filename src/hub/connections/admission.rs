//! Letting a connection in, or turning it away.

use std::fmt::Display;
use std::net::{IpAddr, Ipv4Addr};
use std::time::{Duration, Instant};

use log::debug;

use super::client::{Client, ConnectionLimit, Pause, Phase, Role};
use crate::hub::config::{FIRST_BYTES_WITHIN, NAME_WITHIN};
use crate::hub::moderation::bans::BanEnd;
use crate::hub::{CloseReason, Hub};
use crate::language::text;
use crate::protocol::{Command, ErrorCode, ErrorReply};
use crate::room::{AddressId, ClientId};

/// How long a connection past a limit has to take its refusal.
const REFUSE_WITHIN: Duration = Duration::from_secs(1);
/// So that one address cannot take all the places for those who wait to be refused.
const MAX_REFUSED_PER_ADDRESS: u32 = 64;
/// All that an address has by default. With a higher limit, looking at all would stall the loop.
const MAX_VISITORS_LOOKED_AT: usize = 1024;

pub const SERVER_FULL: ErrorReply =
    ErrorReply::new(ErrorCode::ServerFull, text!("error-server-full"));
const ADDRESS_FULL: ErrorReply =
    ErrorReply::new(ErrorCode::ServerFull, text!("error-address-full"));

impl Hub {
    /// A new connection. `None` if not even a polite refusal has room, and it is to be dropped.
    pub fn connect(&mut self, ip: IpAddr, now: Instant) -> Option<ClientId> {
        self.now = now;
        let mut client = Client::new(ip, self.address_of(ip), now + NAME_WITHIN);
        client.awaits_address =
            self.must_send_proxy_header(ip) || self.config.trusted_proxies.contains(ip);
        self.addresses.get_mut(client.address).connections += 1;
        let id = self.clients.add(client);
        debug!("connection {} from {ip}", id.0);
        let is_server_full = self.clients.len() - self.refused > self.config.max_connections;
        let is_kept = if is_server_full && !self.close_idle_visitor(self.clients[id].address) {
            self.mark_refused(id, ConnectionLimit::Server)
        } else {
            self.clients[id].awaits_address || self.apply_address_limits(id)
        };
        if !is_kept {
            self.clients.close(id, CloseReason::ServerFull, now);
            self.disconnect(id, now);
        }
        is_kept.then_some(id)
    }

    /// Whether a peer's connections begin with a PROXY header.
    pub fn must_send_proxy_header(&self, peer: IpAddr) -> bool {
        self.config.proxy_protocol.contains(peer)
    }

    /// Hands in the client that a PROXY header names. That may be another proxy, with its own say.
    pub fn take_proxy_header(&mut self, id: ClientId, client: Option<IpAddr>) {
        self.forward(id, client);
        if !self.config.trusted_proxies.contains(self.clients[id].ip) {
            self.settle_address(id, None);
        }
    }

    /// Logs why a new connection is dropped without a word, which only the operator can mend.
    pub(crate) fn note_dropped(&mut self, id: ClientId, cause: &dyn Display) {
        self.warnings.note(self.now, format_args!("{} was dropped: {cause}", self.clients[id].ip));
    }

    /// Counts a proxy's connection against the client that it names, or else against the proxy
    /// itself. Only the first call counts, so a client cannot add a header of its own.
    pub(super) fn settle_address(&mut self, id: ClientId, forwarded: Option<IpAddr>) {
        if !std::mem::take(&mut self.clients[id].awaits_address)
            || self.clients[id].role == Role::Refused
        {
            return;
        }
        self.forward(id, forwarded);
        self.charge_address_for_visit(id, self.clients[id].debt.owed(self.now));
        if !self.apply_address_limits(id) {
            self.clients.cut_off(id, CloseReason::ServerFull, self.now);
        }
        self.clients.touch(id);
    }

    fn forward(&mut self, id: ClientId, client: Option<IpAddr>) {
        let Some(ip) = client.filter(|_| self.clients[id].role != Role::Refused) else { return };
        debug!("connection {} is forwarded from {ip}", id.0);
        self.clients[id].ip = ip.to_canonical();
        let address = self.address_of(ip);
        let proxy = std::mem::replace(&mut self.clients[id].address, address);
        self.addresses.get_mut(address).connections += 1;
        self.addresses.get_mut(proxy).connections -= 1;
        self.addresses.review(proxy, self.now);
    }

    /// A visitor turns out to want to play. If its address has all its players, it is to be refused.
    pub(super) fn admit_as_player(&mut self, id: ClientId) {
        let (address, role) = (self.clients[id].address, self.clients[id].role);
        if role != Role::Visitor {
            return;
        }
        self.addresses.remove_visitor(address, id);
        if self.config.is_address_full(self.addresses[address].players) {
            // Its dialect is known, so it is told at once and needs no place to wait in.
            self.mark_refused(id, ConnectionLimit::Address);
        } else {
            self.addresses.get_mut(address).players += 1;
            self.clients[id].role = Role::Player;
        }
    }

    /// The client's first command, unless the connection ends here.
    pub(in crate::hub) fn accept_greeting(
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

    pub(in crate::hub) fn turn_away(&mut self, id: ClientId, limit: ConnectionLimit) {
        match limit {
            ConnectionLimit::Server => self.expel(id, SERVER_FULL, CloseReason::ServerFull),
            ConnectionLimit::Address => self.expel(id, ADDRESS_FULL, CloseReason::ServerFull),
            ConnectionLimit::Ban => {
                // It may have ended since the connection was refused.
                let end = self.bans.on_address(self.clients[id].ip, self.now);
                let refusal = end.unwrap_or(BanEnd::At(self.now)).refusal(self.wall_clock);
                self.expel(id, refusal, CloseReason::Banned)
            }
        }
        // It holds one of few places, so it is not waited for as long as a player is.
        self.clients[id].expires = Some(self.now + REFUSE_WITHIN);
    }

    fn address_of(&mut self, ip: IpAddr) -> AddressId {
        // As one address, everybody is free of the rules between addresses.
        let counted =
            if self.config.max_per_address == 0 { Ipv4Addr::UNSPECIFIED.into() } else { ip };
        self.addresses.find_or_add(counted)
    }

    /// Returns whether the connection is kept, if only to be refused.
    fn apply_address_limits(&mut self, id: ClientId) -> bool {
        if self.bans.on_address(self.clients[id].ip, self.now).is_some() {
            return self.mark_refused(id, ConnectionLimit::Ban);
        }
        let address = self.clients[id].address;
        let state = &self.addresses[address];
        let wait = state.entry_wait(self.now);
        let is_crowded =
            (state.connections - state.refused) as usize > self.config.connections_per_address();
        if self.config.is_address_full(state.players)
            || (is_crowded && !self.close_idle_visitor(address))
        {
            return self.mark_refused(id, ConnectionLimit::Address);
        }
        self.addresses.add_visitor(address, id);
        if !wait.is_zero() {
            self.clients[id].pause = Some(Pause::Until(self.now + wait));
        }
        true
    }

    /// Makes room by closing the visitor of `address` that has been idle longest, if there is one.
    fn close_idle_visitor(&mut self, address: AddressId) -> bool {
        let visitors = self.addresses.visitors(address).take(MAX_VISITORS_LOOKED_AT);
        let idlest = visitors.filter_map(|id| Some((self.clients[id].idle_since()?, id))).min();
        let Some((_, id)) = idlest.filter(|&(since, _)| since <= self.now) else { return false };
        self.addresses.remove_visitor(address, id);
        self.clients.cut_off(id, CloseReason::Http, self.now);
        true
    }

    /// Returns whether there is room to refuse it politely.
    fn mark_refused(&mut self, id: ClientId, limit: ConnectionLimit) -> bool {
        let (client, now) = (&mut self.clients[id], self.now);
        let address = self.addresses.get_mut(client.address);
        let (cause, patience) = match limit {
            ConnectionLimit::Server => ("the limit on connections is reached", FIRST_BYTES_WITHIN),
            ConnectionLimit::Address => ("--max-per-address is reached", FIRST_BYTES_WITHIN),
            // A browser may connect long before it asks, and must not find a frame waiting.
            ConnectionLimit::Ban => ("it is banned", NAME_WITHIN),
        };
        self.warnings.note(now, format_args!("{} was refused: {cause}", client.ip));
        (client.phase, client.role, client.expires) =
            (Phase::Refused(limit), Role::Refused, Some(now + patience));
        address.refused += 1;
        self.refused += 1;
        // A polite refusal can take a TLS handshake, which the address must be able to pay for.
        self.refused <= self.config.max_refused
            && address.refused <= MAX_REFUSED_PER_ADDRESS
            && address.entry_wait(now).is_zero()
    }
}
