//! The command line: one file for each subcommand, and a few for what they share.

mod admin;
mod arena;
mod ask;
mod backup;
mod completions;
mod daily;
mod export;
mod folders;
mod games;
mod host;
mod import;
mod language;
mod load;
mod logging;
mod play;
mod player;
mod replay;
mod rows;
mod serve;
mod server_flags;
mod spreadsheet;
mod standings;
mod store_flags;
mod verify;

use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use crate::client::ClientError;

const ABOUT: &str = "A multiplayer dice race with loot. With no command, a game against two bots.";
const EXAMPLES: &str = "Examples:
  lootrace                                   play against two bots, now
  lootrace daily                             play today's race
  lootrace host                              open a room for friends on your network
  lootrace play LINK                         join them with the link that they were shown";

#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true, max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: Option<Subcommands>,
    #[command(flatten)]
    solo: host::Host,
}

#[derive(Subcommand)]
enum Subcommands {
    Host(host::Host),
    Play(play::Play),
    Daily(daily::Daily),
    Serve(serve::Serve),
    Admin(admin::Admin),
    Standings(standings::Standings),
    Games(games::Games),
    Export(export::Export),
    Verify(verify::Verify),
    Replay(replay::ReplayArgs),
    Backup(backup::BackupArgs),
    Import(import::Import),
    Arena(arena::Arena),
    Load(load::Load),
    Completions(completions::Completions),
}

/// The bare command takes all of `host`'s flags, but its help shows only these.
const SOLO_FLAGS: [&str; 8] =
    ["bots", "level", "mode", "name", "language", "plain", "config", "data"];
const DAILY_FLAGS: [&str; 6] = ["date", "name", "language", "plain", "config", "data"];

fn command() -> clap::Command {
    // Set here, since the flattened `host` would put its own texts in their place.
    let solo = Cli::command().about(ABOUT).after_help(EXAMPLES).mut_args(showing_only(&SOLO_FLAGS));
    solo.mut_subcommand("daily", |daily| daily.mut_args(showing_only(&DAILY_FLAGS)))
}

fn showing_only(shown: &[&str]) -> impl Fn(clap::Arg) -> clap::Arg {
    |flag| {
        let is_hidden = !shown.contains(&flag.get_id().as_str());
        flag.hide(is_hidden).help_heading(None)
    }
}

/// Runs the command that the process was started with.
pub fn main() -> ExitCode {
    match run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            // Not `eprintln`, which panics if the terminal has gone.
            writeln!(io::stderr(), "lootrace: {error:#}").ok();
            ExitCode::FAILURE
        }
    }
}

/// Whoever was reading has seen enough, as with `lootrace games | head`.
fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let cause = match (
        error.downcast_ref::<ClientError>(),
        error.downcast_ref::<csv::Error>().map(csv::Error::kind),
    ) {
        (Some(ClientError::Io(cause)), _) | (_, Some(csv::ErrorKind::Io(cause))) => Some(cause),
        _ => error.downcast_ref::<io::Error>(),
    };
    cause.is_some_and(|cause| cause.kind() == ErrorKind::BrokenPipe)
}

fn run() -> anyhow::Result<()> {
    let cli = Cli::from_arg_matches(&command().get_matches())?;
    match cli.command {
        None => cli.solo.run_solo(),
        Some(Subcommands::Host(host)) => host.run(),
        Some(Subcommands::Play(play)) => play.run(),
        Some(Subcommands::Daily(daily)) => daily.run(),
        Some(Subcommands::Serve(serve)) => serve.run(),
        Some(Subcommands::Standings(standings)) => standings.run(),
        Some(Subcommands::Admin(admin)) => admin.run(),
        Some(Subcommands::Games(games)) => games.run(),
        Some(Subcommands::Export(export)) => export.run(),
        Some(Subcommands::Verify(verify)) => verify.run(),
        Some(Subcommands::Replay(replay)) => replay.run(),
        Some(Subcommands::Backup(backup)) => backup.run(),
        Some(Subcommands::Import(import)) => import.run(),
        Some(Subcommands::Arena(arena)) => arena.run(),
        Some(Subcommands::Load(load)) => load.run(),
        Some(Subcommands::Completions(completions)) => completions.run(),
    }
}
