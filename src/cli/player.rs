//! What `host` and `play` share: finding a name that is free, and showing the game.

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use lootrace::client::{Dialer, Entrance, Keyring, Session, Trouble};
use lootrace::game::{MAX_NAME_CHARS, Name};
use lootrace::protocol::{ErrorCode, choose_name};
use lootrace::terminal::{Venue, plain, screen};

use super::folders;

#[derive(clap::Args)]
pub struct PlayerFlags {
    /// Your name [default: asked once and remembered]
    #[arg(long, value_parser = choose_name)]
    name: Option<Name>,
    /// One sentence for each event, and typed commands: for scripts and screen readers
    #[arg(long)]
    plain: bool,
    /// Where your name and keys are kept [default: the platform's folder]
    #[arg(long, value_name = "DIR")]
    config: Option<PathBuf>,
}

pub struct Player {
    name: Name,
    keyring: Keyring,
    pub full_screen: bool,
}

impl PlayerFlags {
    /// Without a name given or remembered, asks for one if `may_ask`, or else uses the account's.
    pub fn player(self, may_ask: bool) -> Result<Player> {
        let keyring = Keyring::new(folders::config(self.config)?);
        let name = match self.name.or_else(|| keyring.remembered_name()) {
            Some(name) => name,
            None if may_ask => {
                let name = ask_name("What is your name?", account_name())?;
                keyring.remember_name(&name)?;
                name
            }
            None => account_name(),
        };
        Ok(Player { name, keyring, full_screen: !self.plain && has_screen() })
    }
}

impl Player {
    /// Plays under the keys kept for `scope`.
    pub fn play(
        self,
        dialer: &Dialer,
        scope: &str,
        entrance: Entrance,
        venue: Venue,
    ) -> Result<()> {
        let session = self.connect(dialer, scope, entrance)?;
        Ok(if self.full_screen {
            screen::play(session, venue)
        } else {
            plain::play(session, &venue)
        }?)
    }

    fn connect(&self, dialer: &Dialer, scope: &str, entrance: Entrance) -> Result<Session> {
        let mut name = self.name.clone();
        for number in 2..100 {
            let opened = self
                .keyring
                .take(scope, &name)?
                .map(|key| Session::open(dialer.clone(), name.clone(), key, entrance));
            let taken = match opened {
                None => format!("{name} is already playing in another terminal."),
                Some(Err(Trouble::Refused(failure))) if failure.code == ErrorCode::NameTaken => {
                    format!("Someone in that room is already called {name}.")
                }
                Some(opened) => return Ok(opened?),
            };
            let stem: String = self.name.as_str().chars().take(MAX_NAME_CHARS - 2).collect();
            name = choose_name(&format!("{stem}{number}"))
                .or_else(|_| choose_name(&format!("{stem}_{number}")))?;
            // A script's next line is a command, not an answer.
            if io::stdin().is_terminal() {
                name = ask_name(&format!("{taken} Play under another name?"), name)?;
            } else {
                writeln!(io::stdout(), "{taken} Using another name: {name}.")?;
            }
        }
        anyhow::bail!("every name like {} is taken; choose another with --name", self.name)
    }
}

pub fn has_screen() -> bool {
    let dumb = std::env::var_os("TERM").is_some_and(|term| term == "dumb");
    io::stdin().is_terminal() && io::stdout().is_terminal() && !dumb
}

fn account_name() -> Name {
    let mut accounts =
        ["USER", "USERNAME"].into_iter().filter_map(|variable| std::env::var(variable).ok());
    accounts.find_map(|account| choose_name(&account).ok()).unwrap_or_else(|| Name::heard("Player"))
}

fn ask_name(question: &str, suggestion: Name) -> Result<Name> {
    let line_end = if io::stdin().is_terminal() { " " } else { "\n" };
    loop {
        write!(io::stdout(), "{question} (Enter for {suggestion}){line_end}")?;
        io::stdout().flush()?;
        let answer =
            plain::read_line().context("the input ended before a name; give one with --name")?;
        let is_script = !io::stdin().is_terminal() && plain::is_command(&answer);
        ensure!(!is_script, "the input begins with a command, not a name; give one with --name");
        match answer.trim() {
            "" => return Ok(suggestion),
            typed => match choose_name(typed) {
                Ok(name) => return Ok(name),
                Err(cause) => writeln!(io::stdout(), "Not that one: {cause}.")?,
            },
        }
    }
}
