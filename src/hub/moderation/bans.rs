//! Who is kept out of the server or of its chat, and until when.

use std::collections::{BTreeSet, HashMap};
use std::net::IpAddr;
use std::time::{Duration, Instant};

use ipnet::IpNet;

use crate::hub::Hub;
use crate::hub::wall_clock::WallClock;
use crate::language::text;
use crate::moderation::{BanTarget, Restriction};
use crate::protocol::{ErrorCode, ErrorReply};
use crate::room::{ClientId, KeyHash};

/// The greater of two is the later.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum BanEnd {
    At(Instant),
    Never,
}

impl BanEnd {
    /// What the one who is banned is told.
    pub fn refusal(self, clock: WallClock) -> ErrorReply {
        let sentence = match self.date(clock) {
            Some(time) => text!("error-banned-until", time = time),
            None => text!("error-banned"),
        };
        ErrorReply::new(ErrorCode::Banned, sentence)
    }

    fn date(self, clock: WallClock) -> Option<String> {
        let Self::At(end) = self else { return None };
        Some(clock.at(end).strftime("%F %T").to_string())
    }
}

impl Hub {
    pub(in crate::hub) fn restricted(&mut self, kind: Restriction) -> &mut Bans {
        match kind {
            Restriction::Ban => &mut self.bans,
            Restriction::Silence => &mut self.silences,
        }
    }

    pub(in crate::hub) fn check_not_silenced(&self, id: ClientId) -> Result<(), ErrorReply> {
        let client = &self.clients[id];
        let on_key = client.key().and_then(|key| self.silences.on_key(key, self.now));
        let Some(end) = on_key.max(self.silences.on_address(client.ip, self.now)) else {
            return Ok(());
        };
        let sentence = match end.date(self.wall_clock) {
            Some(time) => text!("error-silenced-until", time = time),
            None => text!("error-silenced"),
        };
        Err(ErrorReply::new(ErrorCode::Silenced, sentence))
    }
}

#[derive(Debug, Default)]
pub struct Bans {
    keys: HashMap<KeyHash, BanEnd>,
    networks: HashMap<IpNet, BanEnd>,
    /// An address is looked up once for each of these, however many bans there are.
    prefix_lengths: BTreeSet<u8>,
}

impl Bans {
    pub fn add(&mut self, target: &BanTarget, duration: Option<Duration>, now: Instant) -> BanEnd {
        let end = duration.and_then(|duration| now.checked_add(duration));
        let end = end.map_or(BanEnd::Never, BanEnd::At);
        match *target {
            BanTarget::Player(key, _) => _ = self.keys.insert(key, end),
            BanTarget::Network(network) => {
                self.networks.insert(network, end);
                self.prefix_lengths.insert(network.prefix_len());
            }
        }
        end
    }

    pub fn remove(&mut self, target: &BanTarget) {
        match target {
            BanTarget::Player(key, _) => self.keys.remove(key),
            BanTarget::Network(network) => self.networks.remove(network),
        };
    }

    pub fn rekey(&mut self, old: KeyHash, new: KeyHash) {
        if let Some(end) = self.keys.remove(&old) {
            self.keys.insert(new, end);
        }
    }

    /// The end of the ban on `key`, if one is in force.
    pub fn on_key(&self, key: KeyHash, now: Instant) -> Option<BanEnd> {
        self.keys.get(&key).copied().filter(|&end| end > BanEnd::At(now))
    }

    /// The end of the last of the bans on `address`, if any is in force.
    pub fn on_address(&self, address: IpAddr, now: Instant) -> Option<BanEnd> {
        let networks =
            self.prefix_lengths.iter().filter_map(|&length| IpNet::new(address, length).ok());
        let ends = networks.filter_map(|network| self.networks.get(&network.trunc()).copied());
        ends.max().filter(|&end| end > BanEnd::At(now))
    }
}
