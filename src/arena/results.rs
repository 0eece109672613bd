//! Adding up a tournament's games.

use itertools::Itertools;

use super::PlayedGame;

/// A normal variable is within this many standard deviations of its mean 95% of the time.
const Z_95: f64 = 1.96;

/// What each entrant has achieved, in the order in which they were named.
#[derive(Clone, Debug)]
pub struct ArenaResults {
    /// Against everyone.
    pub overall: Vec<WinRate>,
    /// For each entrant, in the games that it shared with each other one.
    pub(crate) against: Vec<Vec<WinRate>>,
    pub(crate) forfeits: Vec<u64>,
}

/// Wins out of games.
#[derive(Clone, Copy, Debug, Default)]
pub struct WinRate {
    pub(crate) games: u64,
    pub(crate) wins: u64,
}

impl ArenaResults {
    /// Before any game.
    pub fn new(entrants: usize) -> Self {
        let overall = vec![WinRate::default(); entrants];
        Self { against: vec![overall.clone(); entrants], overall, forfeits: vec![0; entrants] }
    }

    /// Counts one game.
    pub fn add(&mut self, played: &PlayedGame) {
        let winner = played.game.winner().map(|seat| played.entrants[seat.index()]);
        for &one in &played.entrants {
            let won = winner == Some(one);
            self.overall[one].add(won);
            let others = played.entrants.iter().filter(|&&other| other != one);
            others.for_each(|&other| self.against[one][other].add(won));
        }
        for (seat, _) in &played.forfeits {
            self.forfeits[played.entrants[seat.index()]] += 1;
        }
    }

    /// The entrants, best first.
    pub(crate) fn ranking(&self) -> Vec<usize> {
        let share = |&one: &usize| self.overall[one].share();
        (0..self.overall.len())
            .sorted_by(|one, other| share(other).total_cmp(&share(one)))
            .collect()
    }
}

impl WinRate {
    fn add(&mut self, won: bool) {
        self.games += 1;
        self.wins += u64::from(won);
    }

    /// From 0 to 1.
    pub fn share(self) -> f64 {
        self.wins as f64 / self.games.max(1) as f64
    }

    /// Wilson's 95% interval, which holds for few games and for shares near 0 or 1 too.
    pub(crate) fn interval(self) -> [f64; 2] {
        let (games, wins, z2) = (self.games as f64, self.wins as f64, Z_95 * Z_95);
        let margin = Z_95 * (wins * (1.0 - self.share()) + z2 / 4.0).sqrt();
        [-margin, margin].map(|side| ((wins + z2 / 2.0 + side) / (games + z2)).clamp(0.0, 1.0))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn interval_is_wilsons() {
        let in_thousandths = |wins, games| {
            WinRate { games, wins }.interval().map(|bound| (bound * 1000.0).round() as u16)
        };
        assert_eq!(in_thousandths(500, 1000), [469, 531]);
        assert_eq!(in_thousandths(0, 10), [0, 278]);
        assert_eq!(in_thousandths(10, 10), [722, 1000]);
        assert_eq!(in_thousandths(0, 0), [0, 1000]);
    }
}
