//! Where each player's key is in use: on which connection, and in which seat.

use std::collections::HashMap;

use crate::room::{ClientId, KeyHash, RateLimiter, RoomId};

#[derive(Clone, Copy, Debug)]
pub struct HeldSeat {
    pub room: RoomId,
    /// What its last connection owed when it went, so that a new one gets no new burst.
    pub debt: RateLimiter,
}

#[derive(Debug, Default)]
pub struct KeyIndex {
    online: HashMap<KeyHash, ClientId>,
    seats: HashMap<KeyHash, HeldSeat>,
}

impl KeyIndex {
    /// Returns the connection that had the key until now.
    pub fn connect(&mut self, key: KeyHash, client: ClientId) -> Option<ClientId> {
        self.online.insert(key, client)
    }

    pub fn disconnect(&mut self, key: KeyHash, client: ClientId, debt: RateLimiter) {
        if self.online.get(&key) == Some(&client) {
            self.online.remove(&key);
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
    }

    pub fn seats_held(&self) -> usize {
        self.seats.len()
    }

    pub fn is_empty(&self) -> bool {
        self.online.is_empty() && self.seats.is_empty()
    }

    pub fn shrink(&mut self) {
        self.online.shrink_to_fit();
        self.seats.shrink_to_fit();
    }
}
