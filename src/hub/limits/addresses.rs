//! What each address holds and owes, so that more connections do not buy more of the server.

use std::collections::{BTreeSet, HashMap};
use std::net::{IpAddr, Ipv6Addr};
use std::ops::Index;
use std::time::{Duration, Instant};

use slab::Slab;
use strum::EnumCount;

use crate::hub::config::Config;
use crate::hub::timers::{TimerQueue, TimerSlot};
use crate::rate_limiter::RateLimiter;
use crate::room::{AddressId, ClientId};

/// Of an address's commands, one in this many may be a limited action: by default ten a second.
const COMMANDS_PER_LIMITED_ACTION: u32 = 512;
const MAX_PENALTY: Duration = Duration::from_secs(30);
const CHURN_CREDIT: Duration = Duration::from_secs(1);
/// Enough for 150 browsers to load the page at once, over TLS and without compression.
const VISIT_CREDIT: Duration = Duration::from_secs(10);
/// Each walk-out is remembered this long, and one is forgiven.
const WALK_OUT_MEMORY: Duration = Duration::from_secs(600);
/// With the burst, and the games that are still running when it is used up, under 100 MB a day.
const STORED_BYTES_PER_DAY: u32 = 50_000_000;
const STORED_BYTES_BURST: u32 = 30_000_000;
const REPORT_BURST: u32 = 10;
const REPORT_EVERY: Duration = Duration::from_secs(4 * 60 * 60);
pub const DAY: Duration = Duration::from_secs(24 * 60 * 60);

/// What does harm even at the command rate.
#[derive(Clone, Copy, Debug, EnumCount)]
pub enum LimitedAction {
    /// A code is all that keeps a private room private.
    WrongCode,
    /// Everyone in the room is told, and a new key gets a new command rate.
    Join,
    /// Finding whom it means takes a search of every room's history.
    Report,
}

impl LimitedAction {
    /// How many an address may do at once before each further one slows its sender.
    fn free(self) -> u32 {
        match self {
            Self::WrongCode => 200,
            Self::Join => 600,
            Self::Report => 20,
        }
    }
}

#[derive(Debug)]
pub struct AddressState {
    pub address: IpAddr,
    pub connections: u32,
    /// How many of those connections are players'.
    pub players: u32,
    /// How many are being turned away.
    pub refused: u32,
    pub seats: u32,
    /// Left unpaid by connections that have gone, other than visitors.
    churn: RateLimiter,
    /// All the work for its visitors, such as requests and TLS handshakes.
    visits: RateLimiter,
    actions: [RateLimiter; LimitedAction::COUNT],
    walk_outs: RateLimiter,
    storage: RateLimiter,
    reports: RateLimiter,
    timer: TimerSlot,
}

impl AddressState {
    pub fn inherit(&mut self, unpaid: Duration, now: Instant) {
        self.churn.charge(unpaid, now);
    }

    /// How long a new connection waits before its first command.
    pub fn entry_wait(&self, now: Instant) -> Duration {
        self.churn.wait(CHURN_CREDIT, now).max(self.visit_wait(now))
    }

    pub fn charge_visit(&mut self, cost: Duration, now: Instant) {
        self.visits.charge(cost, now);
    }

    /// The part of that wait which is for its visits.
    pub fn visit_wait(&self, now: Instant) -> Duration {
        self.visits.wait(VISIT_CREDIT, now)
    }

    pub fn note_walk_out(&mut self, now: Instant) {
        self.walk_outs.charge(WALK_OUT_MEMORY, now);
    }

    /// Whether quick match seats this address only with itself.
    pub fn is_isolated(&self, now: Instant) -> bool {
        self.walk_outs.owed(now) > WALK_OUT_MEMORY
    }

    pub fn charge_storage(&mut self, bytes: usize, config: &Config, now: Instant) {
        // Joining is never refused, and must not shut a shared address out for more than a day.
        if self.storage.owed(now) < DAY + storage_cost(STORED_BYTES_BURST, config) {
            self.storage.charge(storage_cost(bytes as u32, config), now);
        }
    }

    pub fn may_store(&self, config: &Config, now: Instant) -> bool {
        self.storage.owed(now) <= storage_cost(STORED_BYTES_BURST, config)
    }

    pub fn charge_report(&mut self, config: &Config, now: Instant) {
        self.reports.charge(config.scale_to_address(REPORT_EVERY), now);
    }

    pub fn may_report(&self, config: &Config, now: Instant) -> bool {
        self.reports.owed(now) <= config.scale_to_address(REPORT_EVERY) * (REPORT_BURST - 1)
    }

    /// Counts an action, and returns what it costs the connection that did it. `command_cost` is
    /// what a command costs the address.
    pub fn limit_action(
        &mut self,
        action: LimitedAction,
        command_cost: Duration,
        now: Instant,
    ) -> Duration {
        let (debt, cost) =
            (&mut self.actions[action as usize], command_cost * COMMANDS_PER_LIMITED_ACTION);
        let penalty = debt.wait(cost * action.free(), now);
        if penalty < MAX_PENALTY {
            debt.charge(cost, now);
        }
        penalty
    }
}

fn storage_cost(bytes: u32, config: &Config) -> Duration {
    config.scale_to_address(DAY / STORED_BYTES_PER_DAY * bytes)
}

#[derive(Debug, Default)]
pub struct Addresses {
    entries: Slab<AddressState>,
    by_address: HashMap<IpAddr, AddressId>,
    /// The connections that may be closed to make room, once they are idle.
    visitors: BTreeSet<(AddressId, ClientId)>,
    timers: TimerQueue<AddressId>,
}

impl Addresses {
    pub fn find_or_add(&mut self, address: IpAddr) -> AddressId {
        let address = network_of(address);
        *self.by_address.entry(address).or_insert_with(|| {
            let (connections, players, refused, seats, timer) = Default::default();
            let (churn, visits, actions, walk_outs, storage, reports) = Default::default();
            let state = AddressState {
                address,
                connections,
                players,
                refused,
                seats,
                churn,
                visits,
                actions,
                walk_outs,
                storage,
                reports,
                timer,
            };
            AddressId(self.entries.insert(state) as u32)
        })
    }

    pub fn get_mut(&mut self, id: AddressId) -> &mut AddressState {
        &mut self.entries[id.0 as usize]
    }

    pub fn add_visitor(&mut self, address: AddressId, id: ClientId) {
        self.visitors.insert((address, id));
    }

    pub fn remove_visitor(&mut self, address: AddressId, id: ClientId) {
        self.visitors.remove(&(address, id));
    }

    pub fn visitors(&self, address: AddressId) -> impl Iterator<Item = ClientId> {
        let all = (address, ClientId(0))..=(address, ClientId(u32::MAX));
        self.visitors.range(all).map(|&(_, id)| id)
    }

    /// Forgets an address that holds nothing, as soon as it owes nothing.
    pub fn review(&mut self, id: AddressId, now: Instant) {
        let state = &mut self.entries[id.0 as usize];
        self.timers.cancel(id, &mut state.timer);
        if state.connections > 0 || state.seats > 0 {
            return;
        }
        let limiters = state.actions.into_iter().chain([
            state.churn,
            state.visits,
            state.walk_outs,
            state.storage,
            state.reports,
        ]);
        let owed = limiters.max().unwrap_or_default().owed(now);
        if owed.is_zero() {
            self.by_address.remove(&self.entries.remove(id.0 as usize).address);
        } else {
            self.timers.schedule(Some(now + owed), id, &mut state.timer);
        }
    }

    pub fn deadline(&self) -> Option<Instant> {
        self.timers.deadline()
    }

    /// Looks again at the addresses that may have paid what they owed.
    pub fn review_due(&mut self, now: Instant, at_most: usize) {
        for _ in 0..at_most {
            let Some(id) = self.timers.first_due(now) else { break };
            self.review(id, now);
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

impl Index<AddressId> for Addresses {
    type Output = AddressState;

    fn index(&self, id: AddressId) -> &AddressState {
        &self.entries[id.0 as usize]
    }
}

/// One subscriber gets a whole IPv6 /64, so it counts as one address.
pub fn network_of(address: IpAddr) -> IpAddr {
    match address.to_canonical() {
        IpAddr::V6(v6) => Ipv6Addr::from_bits(v6.to_bits() >> 64 << 64).into(),
        v4 => v4,
    }
}
