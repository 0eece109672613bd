//! Tournaments of bots, without a server. `docs/bots.md` is the manual.

mod entrant;
mod pairings;
mod program;
mod results;
mod table;

use std::io::{self, Write};
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use entrant::Contender;
pub use entrant::Entrant;
use pairings::Pairings;
pub(crate) use program::{Program, SeatedProgram};
pub use results::{ArenaResults, WinRate};
use sha2::{Digest, Sha256};
use table::ArenaTable;
pub use table::PlayedGame;

use crate::game::{GameId, Name, Seed};
use crate::os::signals;

/// Everything that decides a tournament's games.
#[derive(Clone, Debug)]
pub struct Terms {
    /// Players at a table: at least two.
    pub seats: usize,
    /// For each pair of entrants at two seats, and for each entrant at more.
    pub games: u32,
    /// Any text.
    pub seed: String,
    /// A program's time for an answer.
    pub patience: Duration,
}

/// A tournament that is ready to be played. Dropping it ends its programs.
pub struct Tournament {
    terms: Terms,
    names: Vec<Name>,
    contenders: Vec<Contender>,
}

impl Tournament {
    /// Numbers equal names. There must be an entrant for each seat.
    pub fn new(entrants: &[Entrant], terms: Terms) -> io::Result<Self> {
        let refuse = |why: String| Err(io::Error::other(why));
        if entrants.len() < terms.seats {
            let seats = terms.seats;
            return refuse(format!("{seats} seats need {seats} bots; a bot may be named twice"));
        }
        let mut names: Vec<Name> = Vec::new();
        for (index, entrant) in entrants.iter().enumerate() {
            let later = entrants[index..].iter().filter(|other| entrant.yields_name_to(other));
            let taken = names.iter().chain(later.map(|other| &other.name)).cloned();
            let name = entrant.name.unlike(&taken.collect::<Vec<_>>());
            if names.iter().any(|other| other.eq_ignoring_case(&name)) {
                return refuse(format!("too many bots are called {name}"));
            }
            names.push(name);
        }
        let contenders = entrants.iter().map(|one| one.contender(terms.patience)).collect();
        Ok(Self { terms, names, contenders })
    }

    pub(crate) fn names(&self) -> &[Name] {
        &self.names
    }

    pub(crate) fn games(&self) -> u64 {
        self.pairings().games()
    }

    /// Plays every game, `jobs` at a time, and reports each as it ends. The first error ends it.
    pub fn play_all(
        &self,
        jobs: usize,
        report: impl FnMut(PlayedGame) -> io::Result<()> + Send,
    ) -> io::Result<()> {
        let (deals, report) = (Mutex::new(Some((0..).zip(self.pairings()))), Mutex::new(report));
        let deals = || deals.lock().unwrap_or_else(PoisonError::into_inner);
        let play_deal = |(deal, entrants)| {
            let mut table = self.table(deal, entrants);
            (1..=self.terms.seats as u64).try_for_each(|rotation| {
                if signals::stop_was_asked() {
                    return Err(io::ErrorKind::Interrupted.into());
                }
                let played = table.play(GameId(deal * self.terms.seats as u64 + rotation))?;
                table.rotate(1);
                report.lock().unwrap_or_else(PoisonError::into_inner)(played)
            })
        };
        let work = || {
            let worked = std::iter::from_fn(|| deals().as_mut()?.next()).try_for_each(play_deal);
            *deals() = None;
            worked
        };
        thread::scope(|scope| {
            let start = |_| thread::Builder::new().name("arena".into()).spawn_scoped(scope, work);
            let workers = (0..jobs).map(start).collect::<io::Result<Vec<_>>>()?;
            workers.into_iter().try_for_each(|worker| worker.join().expect("a panic aborts"))
        })
    }

    /// Plays game `number` alone, and shows each question and answer on `trace`.
    pub(crate) fn play_one(&self, number: u64, trace: &mut dyn Write) -> io::Result<PlayedGame> {
        let (index, seats) = (number.wrapping_sub(1), self.terms.seats as u64);
        let entrants =
            (index < self.games()).then(|| self.pairings().nth((index / seats) as usize));
        let entrants = entrants.flatten().ok_or_else(|| {
            io::Error::other(format!("this tournament's games are 1 to {}", self.games()))
        })?;
        let mut table = ArenaTable { trace: Some(trace), ..self.table(index / seats, entrants) };
        table.rotate((index % seats) as usize);
        table.play(GameId(number))
    }

    fn pairings(&self) -> Pairings {
        Pairings::new(self.names.len(), self.terms.seats, self.terms.games)
    }

    fn table(&self, deal: u64, entrants: Vec<usize>) -> ArenaTable<'_> {
        let seed = Seed(Sha256::digest(format!("{}:{deal}", self.terms.seed)).into());
        ArenaTable {
            draws: seed.draws(),
            names: entrants.iter().map(|&one| self.names[one].clone()).collect(),
            bots: entrants.iter().map(|&one| self.contenders[one].seat()).collect(),
            entrants,
            trace: None,
        }
    }
}
