//! Which language a player's command speaks.

use std::io::{self, IsTerminal};

use itertools::Itertools;

use crate::client::LanguageFile;
use crate::language::Language;

#[derive(clap::Args)]
pub struct LanguageFlag {
    #[arg(long, value_name = "TAG", help = help())]
    language: Option<String>,
}

impl LanguageFlag {
    /// A script reads English on every machine, unless it asks for something else.
    pub fn choose(&self, switched_to: &LanguageFile) -> Language {
        match &self.language {
            Some(tag) => Language::find(tag),
            None if is_person() => switched_to.read().or_else(of_locale),
            None => None,
        }
        .unwrap_or_default()
    }
}

fn help() -> String {
    let tags = Language::all().map(Language::tag).join(" or ");
    format!(
        "{tags} [default: the one you last switched to, or else the system's; English in a pipe]"
    )
}

/// Whether neither the input nor the output is a pipe.
pub fn is_person() -> bool {
    io::stdin().is_terminal() && io::stdout().is_terminal()
}

/// The first of these that is set decides, as in POSIX.
fn of_locale() -> Option<Language> {
    let mut locales = ["LC_ALL", "LC_MESSAGES", "LANG"].into_iter().flat_map(std::env::var);
    Language::find(&locales.find(|locale| !locale.is_empty())?)
}
