//! What each address holds and owes, so that more connections do not buy more of the server.

use std::collections::HashMap;
use std::net::{IpAddr, Ipv6Addr};
use std::time::{Duration, Instant};

use slab::Slab;
use strum::EnumCount;

use super::debt::Debt;
use super::timers::{Alarm, Sleeper, Timers};
use crate::room::OriginId;

/// Of an address's commands, one in this many may be a rationed deed: by default ten a second.
const COMMANDS_PER_RATIONED_DEED: u32 = 512;
const MAX_PENALTY: Duration = Duration::from_secs(30);
const CHURN_CREDIT: Duration = Duration::from_secs(1);

/// What does harm even at the command rate.
#[derive(Clone, Copy, Debug, EnumCount)]
pub enum Rationed {
    /// A code is all that keeps a private room private.
    WrongCode,
    /// Every game takes disk space for ever.
    NewGame,
}

impl Rationed {
    /// How many an address may do at once before each further one slows its sender.
    fn free(self) -> u32 {
        match self {
            Self::WrongCode => 200,
            Self::NewGame => 10_000,
        }
    }
}

#[derive(Debug)]
pub struct Origin {
    address: IpAddr,
    pub connections: u32,
    /// How many of those connections are being turned away.
    pub refused: u32,
    pub seats: u32,
    /// Left unpaid by connections that have gone.
    churn: Debt,
    rations: [Debt; Rationed::COUNT],
    alarm: Alarm,
}

impl Origin {
    pub fn inherit(&mut self, unpaid: Duration, now: Instant) {
        self.churn.charge(unpaid, now);
    }

    /// How long a new connection waits before its first command.
    pub fn entry_wait(&self, now: Instant) -> Duration {
        self.churn.wait(CHURN_CREDIT, now)
    }

    /// Counts a deed, and returns what it costs the connection that did it. `command_cost` is
    /// what a command costs the address.
    pub fn ration(&mut self, deed: Rationed, command_cost: Duration, now: Instant) -> Duration {
        let (debt, cost) =
            (&mut self.rations[deed as usize], command_cost * COMMANDS_PER_RATIONED_DEED);
        let penalty = debt.wait(cost * deed.free(), now);
        if penalty < MAX_PENALTY {
            debt.charge(cost, now);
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
            let (churn, rations, alarm) = (Debt::none(now), [Debt::none(now); _], Alarm::default());
            let origin =
                Origin { address, connections: 0, refused: 0, seats: 0, churn, rations, alarm };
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
        let owed = origin
            .rations
            .iter()
            .map(|debt| debt.owed(now))
            .fold(origin.churn.owed(now), Duration::max);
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
