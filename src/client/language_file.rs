//! The language that the player has switched to, kept in a `--config` folder.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use crate::language::Language;
use crate::os::{private, text};

/// A file that cannot be read or written never stops a game.
#[derive(Clone, Debug)]
pub struct LanguageFile(PathBuf);

impl LanguageFile {
    pub fn in_folder(config: &Path) -> Self {
        Self(config.join("language"))
    }

    pub fn read(&self) -> Option<Language> {
        Language::find(&File::open(&self.0).and_then(text::read).ok()?)
    }

    pub fn write(&self, language: Language) {
        let folder = self.0.parent().map_or(Ok(()), private::create_folder);
        folder.and_then(|()| fs::write(&self.0, language.tag())).ok();
    }
}
