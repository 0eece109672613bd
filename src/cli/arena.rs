//! `lootrace arena`

use std::io::{self, ErrorKind, IsTerminal, Write};
use std::path::PathBuf;
use std::time::Duration;
use std::{fs, thread};

use anyhow::{Context, Result, bail};
use indicatif::{ProgressBar, ProgressStyle};
use rand::RngExt;
use rand::rngs::StdRng;
use unicode_width::UnicodeWidthStr;

use super::rows::{Cell, FormatFlag};
use crate::arena::{ArenaResults, Entrant, PlayedGame, Terms, Tournament};
use crate::game::{MAX_PLAYERS, Name};
use crate::os::Orphans;
use crate::os::signals::{self, Signal};
use crate::protocol::{printable, transcript};
use crate::room::within;

const MAX_BOTS: usize = 500;
/// For each bot. Later ones are only counted.
const FORFEITS_EXPLAINED: u64 = 5;

/// Play a tournament of bots, yours among them, without a server
#[derive(clap::Args)]
#[command(after_help = r#"Examples:
  lootrace arena easy normal hard
  lootrace arena mine="python3 starter.py" hard
  lootrace arena mine="python3 starter.py" hard --seed 7 --only 12

A program runs with your rights: it can read and change your files. Run only programs that you trust."#)]
pub struct Arena {
    /// easy, normal, hard, random, or NAME=COMMAND for a program
    #[arg(value_name = "BOT", required = true)]
    bots: Vec<Entrant>,
    /// For each pair of bots, or with more than two seats for each bot; rounded up so that everyone has every seat on the same board and dice
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = |typed: &str| within("games", typed, 1..=100_000_000u32))]
    games: u32,
    /// Players at a table
    #[arg(long, value_name = "K", default_value_t = 2, value_parser = |typed: &str| within("players", typed, 2..=MAX_PLAYERS))]
    players: usize,
    /// The same seed and programs give the same games [default: drawn and printed]
    #[arg(long, value_name = "S")]
    seed: Option<String>,
    /// A program's time for an answer; it has 5 seconds more for its first
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = |typed: &str| within("move-ms", typed, 1..=86_400_000u64))]
    move_ms: u64,
    /// Games at once [default: one for each processor]
    #[arg(long, value_name = "N", value_parser = |typed: &str| within("jobs", typed, 1..=256usize))]
    jobs: Option<usize>,
    /// Write each game to this folder as N.txt, for replay and verify
    #[arg(long, value_name = "DIR")]
    save: Option<PathBuf>,
    /// Play only this game, and show each question, answer and the hard bot's choice
    #[arg(long, value_name = "N", requires = "seed")]
    only: Option<u64>,
    #[command(flatten)]
    format: FormatFlag,
}

impl Arena {
    pub fn run(self) -> Result<()> {
        anyhow::ensure!(self.bots.len() <= MAX_BOTS, "a tournament has at most {MAX_BOTS} bots");
        let _orphans = Orphans::adopt();
        let drawn = || rand::make_rng::<StdRng>().random::<u64>().to_string();
        let seed = self.seed.as_deref().map_or_else(drawn, |seed| printable(seed.trim()));
        let (seats, games, patience) =
            (self.players, self.games, Duration::from_millis(self.move_ms));
        let tournament =
            Tournament::new(&self.bots, Terms { seats, games, seed: seed.clone(), patience })?;
        if let Some(folder) = &self.save {
            fs::create_dir_all(folder)
                .with_context(|| format!("cannot make {}", folder.display()))?;
        }
        prepare_process()?;
        let mut results = ArenaResults::new(self.bots.len());
        let outcome = match self.only {
            Some(number) => self.play_one(&tournament, number, &mut results),
            None => self.play_all(&tournament, &seed, &mut results),
        };
        match outcome {
            Err(error) if error.kind() == ErrorKind::Interrupted => {
                self.write_results(tournament.names(), &results)?;
                bail!("stopped early; these are the games so far")
            }
            outcome => outcome?,
        }
        self.write_results(tournament.names(), &results)
    }

    fn play_all(
        &self,
        tournament: &Tournament,
        seed: &str,
        results: &mut ArenaResults,
    ) -> io::Result<()> {
        writeln!(io::stderr(), "Playing {} games with --seed {seed}", tournament.games())?;
        let style = ProgressStyle::with_template("{bar:40} {pos} games, {eta} left");
        let bar = ProgressBar::new(tournament.games()).with_style(style.map_err(io::Error::other)?);
        let jobs = self.jobs.unwrap_or(thread::available_parallelism().map_or(1, usize::from));
        let outcome = tournament.play_all(jobs, |played| {
            bar.inc(1);
            self.record(&played, results, &bar)
        });
        bar.finish_and_clear();
        outcome
    }

    fn play_one(
        &self,
        tournament: &Tournament,
        number: u64,
        results: &mut ArenaResults,
    ) -> io::Result<()> {
        // CSV and JSON stay readable for a program.
        let trace: &mut dyn Write =
            if self.format.is_table() { &mut io::stdout() } else { &mut io::stderr() };
        self.record(&tournament.play_one(number, trace)?, results, &ProgressBar::hidden())
    }

    fn record(
        &self,
        played: &PlayedGame,
        results: &mut ArenaResults,
        bar: &ProgressBar,
    ) -> io::Result<()> {
        results.add(played);
        let setup = played.game.setup();
        for (seat, forfeit) in &played.forfeits {
            let name = setup.name(*seat);
            let news = match results.forfeits[played.entrants[seat.index()]] {
                ..=FORFEITS_EXPLAINED => format!("{name} forfeits game {}: {forfeit}", setup.id),
                count if count == FORFEITS_EXPLAINED + 1 => {
                    format!("From here on, the forfeits of {name} are only counted.")
                }
                _ => continue,
            };
            bar.suspend(|| writeln!(io::stderr(), "{news}"))?;
        }
        let Some(folder) = &self.save else { return Ok(()) };
        let file = folder.join(format!("{}.txt", setup.id));
        fs::write(&file, transcript::write(&played.game))
            .map_err(|cause| io::Error::other(format!("cannot write {}: {cause}", file.display())))
    }

    fn write_results(&self, names: &[Name], results: &ArenaResults) -> Result<()> {
        let mut rows =
            self.format.rows(["name", "games", "wins", "share", "low", "high", "forfeits"])?;
        for one in results.ranking() {
            let rate = results.overall[one];
            let [share, low, high] =
                [rate.share(), rate.interval()[0], rate.interval()[1]].map(Cell::share);
            let [games, wins, forfeits] =
                [rate.games, rate.wins, results.forfeits[one]].map(Cell::Number);
            rows.write([
                Cell::Label(names[one].as_str()),
                games,
                wins,
                share,
                low,
                high,
                forfeits,
            ])?;
        }
        rows.finish()?;
        if self.format.is_table() && self.only.is_none() {
            write_who_beat_whom(names, results, &mut io::stdout().lock())?;
        }
        Ok(())
    }
}

/// Columns are numbered and not named, so that a class fits on a wide screen.
fn write_who_beat_whom(
    names: &[Name],
    results: &ArenaResults,
    out: &mut impl Write,
) -> io::Result<()> {
    let ranking = results.ranking();
    let widest = names.iter().map(|name| name.as_str().width()).max().unwrap_or_default();
    writeln!(out, "\nWho beat whom: the row's wins, in percent of its games with the column")?;
    write!(out, "{:1$}", "", widest + 4)?;
    (1..=ranking.len()).try_for_each(|place| write!(out, "{place:4}"))?;
    for (place, &one) in (1..).zip(&ranking) {
        let name = names[one].as_str();
        write!(out, "\n{place:3} {name}{:1$}", "", widest - name.width())?;
        for rate in ranking.iter().map(|&other| results.against[one][other]) {
            match rate.games {
                0 => write!(out, "   -")?,
                _ => write!(out, "{:4.0}", 100.0 * rate.share())?,
            }
        }
    }
    writeln!(out)
}

/// Makes room for the programs' pipes, and lets a signal end them in good order.
fn prepare_process() -> io::Result<()> {
    rlimit::increase_nofile_limit(u64::MAX).ok();
    // Under nohup there is no terminal, and a hang-up is no reason to stop.
    let has_terminal = io::stderr().is_terminal();
    signals::listen(move |signal| {
        if signal == Signal::HangUp && has_terminal {
            signals::raise(Signal::Stop);
        }
    })
}
