//! Who meets whom. A *deal* is one board and its dice, played once for each way to rotate the seats.

use itertools::Itertools;
use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::SliceRandom;

/// The tables of a tournament, one for each deal: the entrants' indices in turn order.
pub struct Pairings {
    entrants: usize,
    seats: usize,
    deals: u64,
    dealt: u64,
    /// How many deals each two entrants have shared, and on the diagonal how many each has had.
    shared: Vec<Vec<u32>>,
    /// Only breaks ties, so it needs no secret seed.
    rng: StdRng,
}

impl Pairings {
    /// `games` is for each pair at two seats, and for each entrant at more.
    pub fn new(entrants: usize, seats: usize, games: u32) -> Self {
        let (count, size) = (entrants as u64, seats as u64);
        let rounds = u64::from(games).div_ceil(size);
        let deals = if seats == 2 {
            rounds * count * (count - 1) / 2
        } else {
            // Everyone has as many deals, so their places must fill whole tables.
            let places = (rounds..).map(|each| each * count).find(|places| places % size == 0);
            places.expect("a multiple of the size comes soon") / size
        };
        let (shared, rng) = (vec![vec![0; entrants]; entrants], StdRng::seed_from_u64(0));
        Self { entrants, seats, deals, dealt: 0, shared, rng }
    }

    pub fn games(&self) -> u64 {
        self.deals * self.seats as u64
    }

    /// Every pair in turn. Neighbouring deals seldom share a program, so few processes are needed.
    fn next_pair(&self) -> Vec<usize> {
        let pairs = self.entrants * (self.entrants - 1) / 2;
        let index = (self.dealt % pairs as u64) as usize;
        let (first, gap) = (index % self.entrants, index / self.entrants + 1);
        vec![first, (first + gap) % self.entrants]
    }

    /// Of those with the fewest deals, each seat goes to whoever has met the table least.
    fn next_group(&mut self) -> Vec<usize> {
        let (mut waiting, mut table) = ((0..self.entrants).collect_vec(), Vec::new());
        waiting.shuffle(&mut self.rng);
        while table.len() < self.seats {
            let best = waiting.iter().position_min_by_key(|&&one| {
                let shared = &self.shared[one];
                (shared[one], table.iter().map(|&other: &usize| shared[other]).sum::<u32>())
            });
            table.push(waiting.swap_remove(best.expect("there is an entrant for each seat")));
        }
        for (&one, &other) in table.iter().cartesian_product(&table) {
            self.shared[one][other] += 1;
        }
        table.shuffle(&mut self.rng);
        table
    }
}

impl Iterator for Pairings {
    type Item = Vec<usize>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.dealt == self.deals {
            return None;
        }
        let table = if self.seats == 2 { self.next_pair() } else { self.next_group() };
        self.dealt += 1;
        Some(table)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The fewest and the most games of an entrant, and of a pair.
    fn spread(entrants: usize, seats: usize, games: u32) -> [(usize, usize); 2] {
        let tables = Pairings::new(entrants, seats, games).collect_vec();
        assert_eq!((tables.len() * seats) as u64, Pairings::new(entrants, seats, games).games());
        assert!(tables.iter().all(|table| table.len() == seats && table.iter().all_unique()));
        [1, 2].map(|size| {
            let games_of = |group: Vec<usize>| {
                let has_all = |table: &&Vec<usize>| group.iter().all(|one| table.contains(one));
                tables.iter().filter(has_all).count() * seats
            };
            (0..entrants).combinations(size).map(games_of).minmax().into_option().unwrap()
        })
    }

    #[test]
    fn every_pair_plays_the_games_asked_for_rounded_up_to_whole_deals() {
        for entrants in 2..=9 {
            assert_eq!(spread(entrants, 2, 5)[1], (6, 6), "{entrants}");
        }
    }

    #[test]
    fn at_larger_tables_all_play_equally_often_and_meet_about_equally_often() {
        for (entrants, seats) in [(3, 3), (4, 3), (7, 4), (9, 8), (10, 4), (30, 4), (30, 8)] {
            let [(fewest, most), (rarest, commonest)] = spread(entrants, seats, 400);
            assert!(fewest == most && (400..400 + seats * seats).contains(&most), "{most}");
            assert!(commonest - rarest <= 4 * seats, "{entrants} at {seats}: {rarest} {commonest}");
        }
    }
}
