//! Who sits in a room.

use std::time::Instant;

use super::{AddressId, ClientId, Face, KeyHash, RoomEvent, Tag};
use crate::bot::BotLevel;
use crate::game::{Appearance, Name, Seat};
use crate::rate_limiter::RateLimiter;

/// What kind of player holds a seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Identity {
    /// A person who can come back with their key.
    Keyed(KeyHash),
    /// A person without a key, who plays one game and cannot come back.
    Keyless,
    /// A player that the server moves.
    Bot(BotLevel),
}

impl Identity {
    /// Only a keyed person has one.
    pub fn key(self) -> Option<KeyHash> {
        match self {
            Self::Keyed(key) => Some(key),
            Self::Keyless | Self::Bot(_) => None,
        }
    }

    pub(crate) fn bot_level(self) -> Option<BotLevel> {
        if let Self::Bot(level) = self { Some(level) } else { None }
    }
}

#[derive(Clone, Debug)]
pub struct Member {
    pub name: Name,
    pub identity: Identity,
    pub tag: Tag,
    pub(super) face: Face,
    pub client: Option<ClientId>,
    pub address: Option<AddressId>,
    /// They have said that they are ready for the next game.
    pub ready: bool,
    /// Their place in the room's latest game, if they started it.
    pub(super) seat: Option<Seat>,
    pub(super) away_since: Option<Instant>,
    pub(super) timeouts_in_a_row: u8,
    /// They lost their connection, and no turn has been taken for them since.
    pub(super) just_dropped_out: bool,
    /// They lost the host's role by being away, and get it back when they return.
    pub(super) was_host: bool,
    /// They are leaving after a long wait for another player's move.
    pub was_kept_waiting: bool,
    pub(super) chat: RateLimiter,
    pub(super) appearance: Appearance,
}

impl Member {
    pub fn new(name: Name, identity: Identity) -> Self {
        let (client, address, seat, away_since) = (None, None, None, None);
        let (chat, appearance) = (RateLimiter::default(), name.appearance());
        Self {
            name,
            identity,
            tag: Tag::default(),
            face: Face::default(),
            client,
            address,
            seat,
            away_since,
            ready: false,
            just_dropped_out: false,
            was_host: false,
            was_kept_waiting: false,
            timeouts_in_a_row: 0,
            chat,
            appearance,
        }
    }

    pub fn seat(&self) -> Option<Seat> {
        self.seat
    }

    /// The events that introduce this member.
    pub fn introduction(&self) -> [RoomEvent; 2] {
        let (name, bot) = (self.name.clone(), self.identity.bot_level());
        [
            RoomEvent::Joined { name: name.clone(), bot, tag: self.tag },
            RoomEvent::Face(name, self.face),
        ]
    }

    pub fn is_person(&self) -> bool {
        self.identity.bot_level().is_none()
    }

    pub fn is_away(&self) -> bool {
        self.away_since.is_some()
    }

    /// A person who is not away.
    pub fn is_present(&self) -> bool {
        self.is_person() && !self.is_away()
    }
}
