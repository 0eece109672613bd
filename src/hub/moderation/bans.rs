//! Who is kept out, and until when.

use std::collections::{BTreeSet, HashMap};
use std::net::IpAddr;
use std::time::{Duration, Instant};

use ipnet::IpNet;

use crate::moderation::BanTarget;
use crate::protocol::{ErrorCode, ErrorReply};
use crate::room::KeyHash;

pub const BANNED: ErrorReply =
    ErrorReply::new(ErrorCode::Banned, "This server's operator has banned you. Ask them why.");

/// `None` is for ever.
type BanEnd = Option<Instant>;

#[derive(Debug, Default)]
pub struct Bans {
    keys: HashMap<KeyHash, BanEnd>,
    networks: HashMap<IpNet, BanEnd>,
    /// An address is looked up once for each of these, however many bans there are.
    prefix_lengths: BTreeSet<u8>,
}

impl Bans {
    pub fn add(&mut self, target: &BanTarget, duration: Option<Duration>, now: Instant) {
        let end = duration.and_then(|duration| now.checked_add(duration));
        match *target {
            BanTarget::Player(key, _) => _ = self.keys.insert(key, end),
            BanTarget::Network(network) => {
                self.networks.insert(network, end);
                self.prefix_lengths.insert(network.prefix_len());
            }
        }
    }

    pub fn remove(&mut self, target: &BanTarget) {
        match target {
            BanTarget::Player(key, _) => self.keys.remove(key),
            BanTarget::Network(network) => self.networks.remove(network),
        };
    }

    pub fn has_key(&self, key: KeyHash, now: Instant) -> bool {
        is_in_force(self.keys.get(&key), now)
    }

    pub fn has_address(&self, address: IpAddr, now: Instant) -> bool {
        let mut networks =
            self.prefix_lengths.iter().filter_map(|&length| IpNet::new(address, length).ok());
        networks.any(|network| is_in_force(self.networks.get(&network.trunc()), now))
    }
}

fn is_in_force(ban: Option<&BanEnd>, now: Instant) -> bool {
    ban.is_some_and(|end| end.is_none_or(|end| now < end))
}
