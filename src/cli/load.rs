//! `lootrace load`

use std::io::{self, Write};
use std::net::IpAddr;
use std::time::Duration;

use crate::game::Mode;
use crate::load::{self, LoadProgress, Plan};
use crate::room::{MAX_WATCHERS, SEAT_COUNTS, within};
use anyhow::{Result, ensure};
use indicatif::{ProgressBar, ProgressStyle};

use super::play::AddressFlags;

/// Load a server of yours with scripted rooms, and report how it holds up
#[derive(clap::Args)]
#[command(after_help = "Example:
  lootrace serve --data /tmp/load --command-rate 0 --max-per-address 0 &
  lootrace load 127.0.0.1:5001 --rooms 250 --rate 5000

The server stores these games like any others. Its default limits allow 256 connections from one
address, and 20 commands a second from each.")]
pub struct Load {
    #[command(flatten)]
    server: AddressFlags,
    /// The rules: simple or tactics, in which the players choose at random among their moves
    #[arg(long, default_value = "simple")]
    mode: Mode,
    /// Rooms playing at once
    #[arg(long, value_name = "N", default_value_t = 50, value_parser = |typed: &str| within("rooms", typed, 1..=1_000_000usize))]
    rooms: usize,
    /// Players in each room
    #[arg(long, value_name = "N", default_value_t = 4, value_parser = |typed: &str| within("players", typed, SEAT_COUNTS))]
    players: u8,
    /// Watchers in each room
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = |typed: &str| within("watchers", typed, 0..=MAX_WATCHERS))]
    watchers: usize,
    /// How long to play
    #[arg(long, alias = "duration", value_name = "N", default_value_t = 10.0, value_parser = |typed: &str| within("seconds", typed, 0.01..=1e7))]
    seconds: f64,
    /// Turns a second over all rooms, each timed from when it was due [default: flat out]
    #[arg(long, value_name = "N", value_parser = |typed: &str| within("rate", typed, 0.01..=1e6))]
    rate: Option<f64>,
    /// The chance that each player races for each drop
    #[arg(long, value_name = "PERCENT", default_value_t = 50, value_parser = percent)]
    claims: u8,
    /// The chance of a chat line with each roll
    #[arg(long, value_name = "PERCENT", default_value_t = 2, value_parser = percent)]
    chat: u8,
    /// Play ranked games, which fill the server's standings with these players
    #[arg(long)]
    ranked: bool,
    /// Connect from this local address; repeat it to spread the rooms over several
    #[arg(long, value_name = "IP")]
    from: Vec<IpAddr>,
    /// Report as JSON
    #[arg(long)]
    json: bool,
}

impl Load {
    pub fn run(self) -> Result<()> {
        let Self { rooms, players, watchers, rate, ranked, .. } = self;
        let duration = Duration::from_secs_f64(self.seconds);
        let plan = Plan {
            mode: self.mode,
            rooms,
            players,
            watchers,
            duration,
            rate,
            ranked,
            claim_percent: self.claims,
            chat_percent: self.chat,
            sources: self.from,
        };
        let bar = ProgressBar::new(100).with_style(ProgressStyle::with_template("{bar:40} {msg}")?);
        let report = load::run(&self.server.dialer()?, &plan, |progress| {
            let (done, message) = match progress {
                LoadProgress::Seating { rooms: seated } => {
                    (seated as f64 / rooms as f64, format!("seating: {seated} rooms"))
                }
                LoadProgress::Playing { elapsed, turns } => {
                    (elapsed.div_duration_f64(duration), format!("playing: {turns} turns"))
                }
            };
            bar.set_position((done * 100.0) as u64);
            bar.set_message(message);
        });
        bar.finish_and_clear();
        let report = report?;
        let text =
            if self.json { serde_json::to_string_pretty(&report)? } else { report.to_string() };
        writeln!(io::stdout(), "{text}")?;
        ensure!(report.is_clean(), "the server did not hold up; see the report");
        Ok(())
    }
}

fn percent(typed: &str) -> Result<u8> {
    Ok(within("a percentage", typed.trim_end_matches('%'), 0..=100)?)
}
