//! `lootrace admin`

mod bans;
mod cluster;
mod folder;
mod lists;
mod reports;

use std::io::{self, Write};
use std::time::Duration;

use anyhow::{Result, ensure};
use jiff::Timestamp;

use self::folder::{AdminFolder, clean_tag};
use super::rows::FormatFlag;
use super::store_flags::StoreFlags;
use super::{ask, games, logging};
use crate::game::{Name, Randomness};
use crate::moderation::{AdminRequest, BanTarget, Moderation, REKEY_OF_BANNED, Restriction};
use crate::protocol::choose_name;
use crate::room::PlayerKey;

/// Moderate a server, while it runs or when it is stopped
#[derive(clap::Args)]
#[command(after_help = "Examples:
  lootrace admin who
  lootrace admin reports
  lootrace admin ban 3fa94c21 --for 7d
  lootrace admin prune --before 2027-01-01

Run it as the user who owns the data folder, or give --database. who, say and close need a running server.")]
#[command(mut_arg("data", |flag| flag.global(true)), mut_arg("database", |flag| flag.global(true)))]
pub struct Admin {
    #[command(subcommand)]
    command: AdminCommand,
    /// Do not ask before removing something for good
    #[arg(long, short, global = true)]
    yes: bool,
    #[command(flatten)]
    store: StoreFlags,
}

#[derive(clap::Subcommand)]
enum AdminCommand {
    /// List the name, tag, address and room of everyone who is connected
    Who(FormatFlag),
    /// Send everyone a notice
    Say {
        /// Up to 500 characters
        #[arg(required = true)]
        text: Vec<String>,
    },
    /// End a room, with no winner
    Close {
        /// The room's code
        code: String,
    },
    /// List the players who have been reported, or show the chat of one report
    Reports {
        /// As the list gives it
        #[arg(value_parser = reports::id)]
        id: Option<i64>,
        #[command(flatten)]
        format: FormatFlag,
    },
    /// Delete a report and its chat
    Dismiss {
        /// As `reports` lists it
        #[arg(value_parser = reports::id)]
        id: i64,
    },
    /// Take away the chat of a player or a network, who can still play
    Silence {
        /// A tag, an address, or a network such as 10.0.0.0/8
        target: String,
        /// How long, such as 30m, 12h or 7d [default: for ever]
        #[arg(long = "for", value_name = "TIME", value_parser = bans::duration)]
        duration: Option<Duration>,
        /// Give it back
        #[arg(long, conflicts_with = "duration")]
        lift: bool,
    },
    /// List those who are silenced
    Silences(FormatFlag),
    /// Disconnect a player or a network, free their seats, and keep them out
    Ban {
        /// A tag, an address, or a network such as 10.0.0.0/8
        target: String,
        /// How long, such as 30m, 12h or 7d [default: for ever]
        #[arg(long = "for", value_name = "TIME", value_parser = bans::duration)]
        duration: Option<Duration>,
    },
    /// Lift a ban
    Unban {
        /// As `bans` lists it
        target: String,
    },
    /// List the bans that are in force
    Bans(FormatFlag),
    /// Give a player a name that they cannot change, in the standings and past games too
    Rename {
        /// The player
        tag: String,
        /// Their new name
        #[arg(value_parser = choose_name, required_unless_present = "lift")]
        name: Option<Name>,
        /// Let them choose their name again
        #[arg(long, conflicts_with = "name")]
        lift: bool,
    },
    /// Clear a player's gold, wins, stash and rating
    Unrank {
        /// The player
        tag: String,
    },
    /// Remove a player, and erase their name from the folder
    Forget {
        /// The player
        tag: String,
    },
    /// Print a new key for a player's record; the old key no longer reaches it
    Rekey {
        /// The player
        tag: String,
    },
    /// Delete old games, and keep every total
    Prune {
        /// The games that ended before this: 2027-01-31, or 2027-01-31T18:00+09:00. UTC unless it says otherwise
        #[arg(long, value_name = "DATE", value_parser = games::moment)]
        before: Timestamp,
    },
}

/// A change, and what to tell the operator about it.
struct PendingChange {
    moderation: Moderation,
    /// What it removes for good, if anything.
    warning: Option<String>,
    done: String,
}

impl Admin {
    pub fn run(self) -> Result<()> {
        use AdminCommand::{Close, Say, Who};
        logging::start("warn");
        let needs_server = matches!(self.command, Who(_) | Say { .. } | Close { .. });
        let mut folder = match self.store.database()? {
            Some(database) => AdminFolder::of_cluster(&database, needs_server)?,
            None => AdminFolder::open(&self.store.data.folder()?, needs_server)?,
        };
        let done = self.carry_out(&mut folder);
        // Closed first, so that whoever reads the answer finds the folder free.
        let closed = folder.close();
        let done = done?;
        closed?;
        Ok(done.map_or(Ok(()), |done| writeln!(io::stdout(), "{done}"))?)
    }

    /// Returns what is left to tell the operator.
    fn carry_out(self, folder: &mut AdminFolder) -> Result<Option<String>> {
        let to_erase = match &self.command {
            AdminCommand::Forget { tag } => Some(clean_tag(tag)),
            _ => None,
        };
        if let Some(tag) = &to_erase
            && folder.is_half_forgotten(tag)?
        {
            folder.finish_erasure(tag)?;
            return Ok(Some(format!(
                "Forgot {tag}: the erasure that was interrupted is now finished. Backups still hold the name."
            )));
        }
        let Some(PendingChange { moderation, done, .. }) = self.decide(folder)? else {
            return Ok(None);
        };
        folder.moderate(moderation)?;
        to_erase.map_or(Ok(()), |tag| folder.finish_erasure(&tag))?;
        Ok(Some(done))
    }

    fn decide(self, folder: &AdminFolder) -> Result<Option<PendingChange>> {
        let change = self.command.prepare(folder)?;
        if let Some(warning) = change.as_ref().and_then(|change| change.warning.as_ref()) {
            let question = format!("This {warning}. It cannot be undone. Go on?");
            // A question that could not be shown has not been agreed to.
            let agreed = self.yes || ask::yes_or_no(&question).unwrap_or(false);
            ensure!(agreed, "nothing was changed; answer y, or give --yes");
        }
        Ok(change)
    }
}

impl AdminCommand {
    /// Carries out what stores nothing, and otherwise returns what is to be stored.
    fn prepare(self, folder: &AdminFolder) -> Result<Option<PendingChange>> {
        use Restriction::{Ban, Silence};
        let (moderation, warning, done) = match self {
            Self::Who(format) => return lists::who(folder, &format).map(|()| None),
            Self::Bans(format) => return lists::restricted(folder, Ban, &format).map(|()| None),
            Self::Silences(format) => {
                return lists::restricted(folder, Silence, &format).map(|()| None);
            }
            Self::Reports { id: None, format } => {
                return reports::list(folder, &format).map(|()| None);
            }
            Self::Reports { id: Some(id), format } => {
                return reports::show_chat(folder, id, &format).map(|()| None);
            }
            Self::Dismiss { id } => {
                (Moderation::Dismiss(id), None, reports::dismissal(folder, id)?)
            }
            Self::Say { text } => {
                return tell(folder, AdminRequest::Say(text.join(" ")), "The notice was sent.");
            }
            Self::Close { code } => {
                return tell(folder, AdminRequest::Close(code), "The room is closed.");
            }
            Self::Ban { target, duration } => return restrict(folder, Ban, &target, duration),
            Self::Unban { target } => return lift(folder, Ban, &target),
            Self::Silence { target, lift: true, .. } => return lift(folder, Silence, &target),
            Self::Silence { target, duration, .. } => {
                return restrict(folder, Silence, &target, duration);
            }
            Self::Rename { tag, name, .. } => {
                let player = folder.find(&tag)?;
                let done = match &name {
                    Some(name) => format!(
                        "Renamed {player} to {name}. To lift that: lootrace admin rename {} --lift",
                        player.tag
                    ),
                    None => format!("From now on {player} can choose their name."),
                };
                (Moderation::Rename(player.key, name), None, done)
            }
            Self::Unrank { tag } => {
                let player = folder.find(&tag)?;
                let totals = player.record.as_ref().map(|record| record.totals).unwrap_or_default();
                let warning = format!(
                    "clears the {} gold, {}, stash and rating of {player}",
                    totals.gold,
                    counted(totals.wins, "win")
                );
                (
                    Moderation::Unrank(player.key),
                    Some(warning),
                    format!("Took {player} out of the standings."),
                )
            }
            Self::Forget { tag } => {
                let player = folder.find(&tag)?;
                let warning = format!(
                    "removes {player} with their gold, stash and rating, and erases their name from every game"
                );
                (
                    Moderation::Forget(player.key),
                    Some(warning),
                    format!("Forgot {}. Backups still hold the name.", player.tag),
                )
            }
            Self::Rekey { tag } => {
                let (player, key) = (folder.find(&tag)?, PlayerKey(Randomness::from_os().secret()));
                // A shared database is changed before any server could refuse.
                let is_banned = |(target, _): &_| matches!(target, BanTarget::Player(banned, _) if *banned == player.key);
                ensure!(!folder.restricted(Ban)?.iter().any(is_banned), REKEY_OF_BANNED);
                (
                    Moderation::Rekey(player.key, key.hash()),
                    None,
                    format!("The new key of {player} is:\n{}", key.reveal()),
                )
            }
            Self::Prune { before } => {
                // Games that end while it works are not the ones that were agreed to.
                let before_unix_seconds = before.as_second().min(Timestamp::now().as_second() + 1);
                let count = folder.reader.count_games_before(before_unix_seconds)?;
                let games = counted(count, "game");
                let warning =
                    (count > 0).then(|| format!("deletes the {games} that ended before {before}"));
                (
                    Moderation::Prune(before_unix_seconds),
                    warning,
                    format!("Deleted {games}. Every total is kept."),
                )
            }
        };
        Ok(Some(PendingChange { moderation, warning, done }))
    }
}

fn restrict(
    folder: &AdminFolder,
    kind: Restriction,
    typed: &str,
    duration: Option<Duration>,
) -> Result<Option<PendingChange>> {
    let target = bans::target(folder, typed)?;
    let until = bans::end_of(duration).map(|end| format!(" until {end}"));
    let done = format!("{target} is {}{}.", bans::words(kind).1, until.unwrap_or_default());
    Ok(Some(PendingChange {
        moderation: Moderation::Restrict(kind, target, duration),
        warning: None,
        done,
    }))
}

fn lift(folder: &AdminFolder, kind: Restriction, typed: &str) -> Result<Option<PendingChange>> {
    let target = bans::in_force(folder, kind, typed)?;
    let done = format!("The {} of {target} is lifted.", bans::words(kind).0);
    Ok(Some(PendingChange { moderation: Moderation::Lift(kind, target), warning: None, done }))
}

fn tell(folder: &AdminFolder, request: AdminRequest, done: &str) -> Result<Option<PendingChange>> {
    folder.ask(&request)?;
    writeln!(io::stdout(), "{done}")?;
    Ok(None)
}

/// "1 win", or "2 wins".
fn counted(number: impl Into<u64>, noun: &str) -> String {
    match number.into() {
        1 => format!("1 {noun}"),
        number => format!("{number} {noun}s"),
    }
}
