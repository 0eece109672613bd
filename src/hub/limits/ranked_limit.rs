//! Counting each player's ranked games against each address, so that nobody can farm a partner.

use std::collections::HashMap;
use std::net::IpAddr;

use jiff::Timestamp;

use super::addresses::DAY;
use crate::room::KeyHash;

const GAMES_PER_DAY: u8 = 30;

#[derive(Debug, Default)]
pub struct RankedLimit {
    games_today: HashMap<(KeyHash, IpAddr), u8>,
    /// Counted from 1970, in UTC.
    today: i64,
}

impl RankedLimit {
    /// Counts a game of these players, unless one of them is at the limit.
    pub fn admit(&mut self, players: &[(KeyHash, IpAddr)], time: Timestamp) -> bool {
        let today = time.as_second() / DAY.as_secs() as i64;
        if today != self.today {
            *self = Self { today, ..Self::default() };
        }
        let mut pairs = Vec::new();
        for (key, _) in players {
            for (_, address) in players.iter().filter(|(opponent, _)| opponent != key) {
                if !pairs.contains(&(*key, *address)) {
                    pairs.push((*key, *address));
                }
            }
        }
        if pairs.iter().any(|pair| self.games_today.get(pair) == Some(&GAMES_PER_DAY)) {
            return false;
        }
        pairs.into_iter().for_each(|pair| *self.games_today.entry(pair).or_default() += 1);
        true
    }
}
