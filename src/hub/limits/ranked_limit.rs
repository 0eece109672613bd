//! Counting each player's ranked games against each address, so that nobody can farm a partner.

use std::collections::HashMap;
use std::net::IpAddr;
use std::time::{Duration, Instant};

use super::addresses::DAY;
use crate::room::KeyHash;

const GAMES_PER_DAY: u8 = 30;

#[derive(Debug)]
pub struct RankedLimit {
    games_today: HashMap<(KeyHash, IpAddr), u8>,
    day_ends: Instant,
}

impl RankedLimit {
    pub fn new(time_of_day: Duration, now: Instant) -> Self {
        Self { games_today: HashMap::new(), day_ends: now + DAY.saturating_sub(time_of_day) }
    }

    /// Counts a game of these players, unless one of them is at the limit.
    pub fn admit(&mut self, players: &[(KeyHash, IpAddr)], now: Instant) -> bool {
        while self.day_ends <= now {
            (self.games_today, self.day_ends) = (HashMap::new(), self.day_ends + DAY);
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
