//! What each address holds and owes, so that more connections do not buy more of the server.

use std::collections::HashMap;
use std::net::{IpAddr, Ipv6Addr};
use std::time::{Duration, Instant};

use slab::Slab;

use super::debt::Debt;
use super::timers::{Alarm, Sleeper, Timers};
use crate::room::OriginId;

/// An address may send this many wrong room codes before each further one slows its sender.
const FREE_WRONG_CODES: u32 = 200;
/// What a wrong code costs an address: ten a second at the default rate.
const COMMANDS_PER_WRONG_CODE: u32 = 2;
const MAX_WRONG_CODE_PENALTY: Duration = Duration::from_secs(30);
/// Connections that come and go may together send as much as this many that stay.
const CHURN_SHARE: u32 = 256;
const CHURN_CREDIT: Duration = Duration::from_secs(1);

#[derive(Debug)]
pub struct Origin {
    address: IpAddr,
    pub connections: u32,
    /// How many of those connections are being turned away.
    pub refused: u32,
    pub seats: u32,
    /// Left unpaid by connections that have gone.
    churn: Debt,
    wrong_codes: Debt,
    alarm: Alarm,
}

impl Origin {
    pub fn inherit(&mut self, unpaid: Duration, now: Instant) {
        self.churn.charge(unpaid / CHURN_SHARE, now);
    }

    /// How long a new connection waits before its first command.
    pub fn entry_wait(&self, now: Instant) -> Duration {
        self.churn.wait(CHURN_CREDIT, now)
    }

    /// Counts a wrong room code, and returns what it costs the one who sent it.
    pub fn wrong_code(&mut self, command_cost: Duration, now: Instant) -> Duration {
        let cost = command_cost * COMMANDS_PER_WRONG_CODE;
        let penalty = self.wrong_codes.wait(cost * FREE_WRONG_CODES, now);
        if penalty < MAX_WRONG_CODE_PENALTY {
            self.wrong_codes.charge(cost, now);
        }
        penalty
    }
}

#[derive(Debug, Default)]
pub struct Origins {
    entries: Slab<Origin>,
    by_address: HashMap<IpAddr, OriginId>,
}

impl Origins {
    pub fn find_or_add(&mut self, address: IpAddr, now: Instant) -> OriginId {
        let address = network_of(address);
        *self.by_address.entry(address).or_insert_with(|| {
            let (churn, wrong_codes, alarm) = (Debt::none(now), Debt::none(now), Alarm::default());
            let origin =
                Origin { address, connections: 0, refused: 0, seats: 0, churn, wrong_codes, alarm };
            OriginId(self.entries.insert(origin) as u32)
        })
    }

    pub fn get(&mut self, id: OriginId) -> &mut Origin {
        &mut self.entries[id.0 as usize]
    }

    /// Forgets an address that holds nothing, as soon as it owes nothing.
    pub fn review(&mut self, id: OriginId, timers: &mut Timers, now: Instant) {
        let origin = self.get(id);
        timers.cancel(Sleeper::Origin(id), &mut origin.alarm);
        if origin.connections > 0 || origin.seats > 0 {
            return;
        }
        let owed = origin.churn.owed(now).max(origin.wrong_codes.owed(now));
        if owed.is_zero() {
            self.by_address.remove(&self.entries.remove(id.0 as usize).address);
        } else {
            timers.wake_by(Some(now + owed), Sleeper::Origin(id), &mut origin.alarm);
        }
    }

    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    pub fn shrink(&mut self) {
        self.entries.shrink_to_fit();
        self.by_address.shrink_to_fit();
    }
}

/// One subscriber gets a whole IPv6 /64, so it counts as one address.
fn network_of(address: IpAddr) -> IpAddr {
    match address.to_canonical() {
        IpAddr::V6(v6) => Ipv6Addr::from_bits(v6.to_bits() >> 64 << 64).into(),
        v4 => v4,
    }
}
