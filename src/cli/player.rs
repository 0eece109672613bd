//! What `host` and `play` share: finding a name that is free, and showing the game.

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

use crate::arena::Program;
use crate::bot::BotLevel;
use crate::client::{
    ClientError, Destination, Dialer, KeyLink, Keyring, LanguageFile, Session, SoloRecordFile,
};
use crate::game::{Mode, Name};
use crate::language::{Language, Text, text, tr};
use crate::protocol::{ErrorCode, choose_name};
use crate::terminal::{Preferences, ServerInfo, plain, screen};
use anyhow::{Context, Result, anyhow, ensure};

use super::language::{self, LanguageFlag};
use super::{ask, folders};

#[derive(clap::Args)]
pub struct PlayerFlags {
    /// Your name [default: the one last used on that server; at first you are asked]
    #[arg(long, value_parser = choose_name)]
    name: Option<Name>,
    /// The rules of the rooms that you create or are matched in: tactics or simple [default: tactics, and simple if the input is a pipe]
    #[arg(long)]
    pub mode: Option<Mode>,
    /// How well the bots that you add play tactics: easy, normal or hard [default: as in your last game against bots]
    #[arg(long)]
    level: Option<BotLevel>,
    #[command(flatten)]
    language: LanguageFlag,
    /// One sentence for each event, and typed commands: for scripts and screen readers
    #[arg(long)]
    plain: bool,
    /// Where your name and keys are kept [default: the platform's folder]
    #[arg(long, value_name = "DIR")]
    config: Option<PathBuf>,
}

pub struct LocalPlayer {
    name: Name,
    /// The name that needs no remembering for each server.
    usual_name: Option<Name>,
    keyring: Keyring,
    scope: String,
    pub full_screen: bool,
    pub preferences: Preferences,
    /// Makes the moves and claims, in the line client.
    pub program: Option<Program>,
}

impl PlayerFlags {
    /// Asks whether to become the player of a link, since anyone could have sent it.
    pub fn offer_key(&mut self, scope: &str, KeyLink { key, name }: KeyLink) -> Result<()> {
        let config = folders::config(self.config.clone())?;
        let language = self.language.choose(&LanguageFile::in_folder(&config));
        let keyring = Keyring::new(config);
        let name = self
            .name
            .clone()
            .or(name)
            .or_else(|| keyring.usual_name())
            .unwrap_or_else(|| account_name(Language::ENGLISH));
        if ask::yes_or_no(&tr!(language, "terminal-ask-key", name = &name))? {
            if let Some(former) = keyring.put(scope, &name, key)? {
                writeln!(
                    io::stdout(),
                    "{}",
                    tr!(language, "terminal-earlier-key", name = &former)
                )?;
            }
            self.name = Some(name);
        }
        Ok(())
    }
    /// Without a name given or remembered, asks for one if `may_ask`, or else uses the account's.
    /// `scope` is what the server's keys are kept under.
    pub fn player(self, scope: String, may_ask: bool) -> Result<LocalPlayer> {
        let config = folders::config(self.config)?;
        let language_file = LanguageFile::in_folder(&config);
        let language = self.language.choose(&language_file);
        let (record_file, keyring) = (SoloRecordFile::in_folder(&config), Keyring::new(config));
        // A script that was written for one die keeps working.
        let is_person = io::stdin().is_terminal();
        let record = record_file.read();
        let preferences = Preferences {
            mode: self.mode.unwrap_or(if is_person { Mode::Tactics } else { Mode::Simple }),
            level: self.level.unwrap_or(record.last_level()),
            record,
            record_file: Some(record_file),
            language,
            language_file: language::is_person().then_some(language_file),
            time_zone: Some(jiff::tz::TimeZone::system()),
            date: None,
        };
        let is_free = |name: &Name| !matches!(keyring.take(&scope, name), Ok(None));
        // A name that nobody has confirmed must not change with the language, since the key goes by it.
        let unasked = || account_name(Language::ENGLISH);
        let mut usual_name = keyring.usual_name().or_else(|| (!may_ask).then(unasked));
        let chosen = self.name.or_else(|| keyring.last_name(&scope).filter(is_free));
        let name = match chosen.or_else(|| usual_name.clone()) {
            Some(name) => name,
            None => {
                let name = ask_name(text!("terminal-ask-name"), account_name(language), language)?;
                keyring.set_usual_name(&name)?;
                usual_name.insert(name).clone()
            }
        };
        Ok(LocalPlayer {
            name,
            usual_name,
            keyring,
            scope,
            full_screen: !self.plain && has_screen(),
            preferences,
            program: None,
        })
    }
}

impl LocalPlayer {
    /// `aliases` are other scopes of the same server, where this is to be the same player.
    pub fn play(
        self,
        dialer: &Dialer,
        aliases: &[String],
        destination: Destination,
        server_info: ServerInfo,
    ) -> Result<()> {
        let session = self.connect(dialer, aliases, destination)?;
        let name_in_use = session.name_in_use();
        let remember_name = || {
            let name = name_in_use();
            for alias in aliases {
                self.keyring.share_key((&self.scope, &name), (alias, &name));
            }
            let unusual = Some(&name).filter(|&name| Some(name) != self.usual_name.as_ref());
            // A program's name is not the one that its owner wants next time.
            for scope in aliases.iter().chain([&self.scope]).filter(|_| self.program.is_none()) {
                self.keyring.set_last_name(scope, unusual);
            }
        };
        remember_name();
        let played = if self.full_screen && self.program.is_none() {
            screen::play(session, server_info, self.preferences.clone())
        } else {
            plain::play(session, &server_info, self.preferences.clone(), self.program.as_ref())
        };
        // Again, so that of two terminals the same command brings back the one that ended last.
        remember_name();
        played.map_err(|error| self.explain(error))
    }

    fn explain(&self, error: ClientError) -> anyhow::Error {
        match error {
            // A closed pipe is recognised by its type.
            ClientError::Io(cause) => cause.into(),
            _ => anyhow!(self.preferences.language.render(&error.sentence())),
        }
    }

    fn connect(
        &self,
        dialer: &Dialer,
        aliases: &[String],
        destination: Destination,
    ) -> Result<Session> {
        let (keyring, scope, mut name) = (&self.keyring, &*self.scope, self.name.clone());
        let language = self.preferences.language;
        for suggestion in self.name.variants().skip(1) {
            for alias in aliases {
                keyring.share_key((alias, &name), (scope, &name));
            }
            let opened = keyring
                .take(scope, &name)
                .map_err(|error| self.explain(error))?
                .map(|key| Session::open(dialer.clone(), name.clone(), key, language, destination));
            name = match opened {
                None => other_name(
                    suggestion,
                    text!("terminal-name-in-other-terminal", name = &name),
                    language,
                )?,
                Some(Err(ClientError::Refused(failure)))
                    if failure.code == ErrorCode::NameTaken =>
                {
                    let other = other_name(
                        suggestion,
                        text!("terminal-name-in-room", name = &name),
                        language,
                    )?;
                    // It is the same person, with the same stash.
                    keyring.share_key((scope, &name), (scope, &other));
                    other
                }
                Some(opened) => return opened.map_err(|error| self.explain(error)),
            };
        }
        Err(anyhow!(tr!(language, "terminal-names-taken", name = &self.name)))
    }
}

fn other_name(name: Name, why: Text, language: Language) -> Result<Name> {
    // A number can make a word of the protocol, as in skip2.
    let name = choose_name(name.as_str()).or_else(|_| choose_name(&format!("{name}_")))?;
    // A script's next line is a command, not an answer.
    if io::stdin().is_terminal() {
        return ask_name(why.then([text!("terminal-ask-other-name")]), name, language);
    }
    writeln!(
        io::stdout(),
        "{}",
        language.render(&why.then([text!("terminal-other-name", name = &name)]))
    )?;
    Ok(name)
}

pub fn has_screen() -> bool {
    let dumb = std::env::var_os("TERM").is_some_and(|term| term == "dumb");
    language::is_person() && !dumb
}

fn account_name(language: Language) -> Name {
    let mut accounts =
        ["USER", "USERNAME"].into_iter().filter_map(|variable| std::env::var(variable).ok());
    accounts
        .find_map(|account| choose_name(&account).ok())
        .unwrap_or_else(|| Name::sanitized(&tr!(language, "terminal-usual-name")))
}

fn ask_name(question: Text, suggestion: Name, language: Language) -> Result<Name> {
    let line_end = if io::stdin().is_terminal() { " " } else { "\n" };
    let question =
        language.render(&question.then([text!("terminal-enter-for", name = &suggestion)]));
    loop {
        write!(io::stdout(), "{question}{line_end}")?;
        io::stdout().flush()?;
        let answer = plain::read_line().with_context(|| tr!(language, "terminal-no-name"))?;
        let is_script = !io::stdin().is_terminal() && plain::is_command(&answer);
        ensure!(!is_script, tr!(language, "terminal-command-for-name"));
        match answer.trim() {
            "" => return Ok(suggestion),
            typed => match choose_name(typed) {
                Ok(name) => return Ok(name),
                Err(cause) => writeln!(io::stdout(), "{}", language.render(&cause.sentence()))?,
            },
        }
    }
}
