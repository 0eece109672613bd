//! Where each player's key is in use: on which connection, and in which seat.

use std::collections::{BTreeMap, HashMap};
use std::net::IpAddr;

use ipnet::IpNet;

use crate::protocol::Device;
use crate::rate_limiter::RateLimiter;
use crate::room::{ClientId, KeyHash, PlayerKey, RoomId, Tag};

#[derive(Clone, Copy, Debug)]
pub struct HeldSeat {
    pub room: RoomId,
    /// What its last connection owed when it went, so that a new one gets no new burst.
    pub debt: RateLimiter,
}

/// The connection that has a key now.
#[derive(Clone, Copy, Debug)]
pub struct Login {
    pub client: ClientId,
    /// Kept so that a player who is renamed can be welcomed again.
    pub key: PlayerKey,
    pub device: Option<Device>,
    pub tag: Tag,
}

#[derive(Debug, Default)]
pub struct KeyIndex {
    online: HashMap<KeyHash, Login>,
    /// The address of the last connection of each seat that has none now.
    /// It is sorted, so that a ban frees their seats in the same order each time.
    absent_from: BTreeMap<KeyHash, IpAddr>,
    seats: HashMap<KeyHash, HeldSeat>,
    /// Those that may have gone out of use, if anyone wants to know.
    unused: Option<Vec<KeyHash>>,
}

impl KeyIndex {
    /// Returns the connection that had the key until now.
    pub fn connect(&mut self, hash: KeyHash, login: Login) -> Option<ClientId> {
        self.absent_from.remove(&hash);
        self.online.insert(hash, login).map(|older| older.client)
    }

    pub fn client(&self, key: KeyHash) -> Option<ClientId> {
        self.login(key).map(|login| login.client)
    }

    pub fn set_tag(&mut self, key: KeyHash, tag: Tag) {
        self.online.entry(key).and_modify(|login| login.tag = tag);
    }

    pub fn login(&self, key: KeyHash) -> Option<Login> {
        self.online.get(&key).copied()
    }

    pub fn seated(&self) -> impl Iterator<Item = KeyHash> {
        self.seats.keys().copied()
    }

    pub fn last_address(&self, key: KeyHash) -> Option<IpAddr> {
        self.absent_from.get(&key).copied()
    }

    /// The keys whose seats are waiting for a connection from `network` to come back.
    pub fn left_from(&self, network: IpNet) -> Vec<KeyHash> {
        self.absent_from
            .iter()
            .filter(|(_, ip)| network.contains(*ip))
            .map(|(&key, _)| key)
            .collect()
    }

    pub fn disconnect(&mut self, key: KeyHash, client: ClientId, ip: IpAddr, debt: RateLimiter) {
        if self.client(key) == Some(client) {
            self.online.remove(&key);
            self.note_unused(key);
            if self.seats.contains_key(&key) {
                self.absent_from.insert(key, ip);
            }
        }
        if let Some(seat) = self.seats.get_mut(&key) {
            seat.debt = seat.debt.max(debt);
        }
    }

    pub fn seat(&self, key: KeyHash) -> Option<HeldSeat> {
        self.seats.get(&key).copied()
    }

    pub fn take_seat(&mut self, key: KeyHash, room: RoomId) {
        self.seats.insert(key, HeldSeat { room, debt: RateLimiter::default() });
    }

    pub fn free_seat(&mut self, key: KeyHash) {
        self.seats.remove(&key);
        self.note_unused(key);
        self.absent_from.remove(&key);
    }

    pub fn is_in_use(&self, key: KeyHash) -> bool {
        self.online.contains_key(&key) || self.seats.contains_key(&key)
    }

    pub fn track_unused(&mut self) {
        self.unused = Some(Vec::new());
    }

    pub fn note_unused(&mut self, key: KeyHash) {
        self.unused.iter_mut().for_each(|unused| unused.push(key));
    }

    /// Those that have lost their connection or their seat since the last call, and have neither.
    pub fn take_unused(&mut self) -> Vec<KeyHash> {
        let mut keys = self.unused.as_mut().map(std::mem::take).unwrap_or_default();
        keys.retain(|&key| !self.is_in_use(key));
        keys
    }

    pub fn seats_held(&self) -> usize {
        self.seats.len()
    }

    pub fn is_empty(&self) -> bool {
        self.online.is_empty() && self.seats.is_empty() && self.absent_from.is_empty()
    }

    pub fn shrink(&mut self) {
        self.online.shrink_to_fit();
        self.seats.shrink_to_fit();
    }
}
