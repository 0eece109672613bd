//! The remembered name, and one key for each server and name.

use std::fs::{self, File, TryLockError};
use std::io::{self, Seek, Write};
use std::path::{Path, PathBuf};

use sha2::{Digest, Sha256};

use super::Trouble;
use crate::game::Name;
use crate::os::{private, text};
use crate::protocol::choose_name;
use crate::room::Key;

#[derive(Clone, Debug)]
pub struct Keyring {
    folder: PathBuf,
}

/// Locked for as long as it is held, so that a second terminal cannot take over the seat.
#[derive(Debug)]
pub struct KeyFile {
    file: File,
    path: PathBuf,
    key: Option<Key>,
}

impl Keyring {
    pub fn new(folder: PathBuf) -> Self {
        Self { folder }
    }

    pub fn remembered_name(&self) -> Option<Name> {
        choose_name(&File::open(self.folder.join("name")).and_then(text::read).ok()?).ok()
    }

    pub fn remember_name(&self, name: &Name) -> Result<(), Trouble> {
        let path = self.folder.join("name");
        private::create_folder(&self.folder)
            .and_then(|()| fs::write(&path, format!("{name}\n")))
            .map_err(blame(&path))
    }

    /// `None` if another terminal is using this key.
    pub fn take(&self, scope: &str, name: &Name) -> Result<Option<KeyFile>, Trouble> {
        // Hashed, since neither a name nor an address makes a safe file name.
        let label = Sha256::digest(format!("{scope} {}", name.as_str().to_lowercase()));
        let folder = self.folder.join("keys");
        let path = folder.join(hex::encode(&label[..12]));
        let open = || {
            private::create_folder(&folder)?;
            let file = private::open_file(&path)?;
            match file.try_lock() {
                Ok(()) => {}
                Err(TryLockError::WouldBlock) => return Ok(None),
                Err(TryLockError::Error(error)) => return Err(error),
            }
            let key = text::read(&file)?.split_whitespace().next().map(str::parse).transpose();
            let key = key.map_err(|_| io::Error::other("it does not hold a key"))?;
            Ok(Some(KeyFile { file, path: path.clone(), key }))
        };
        open().map_err(blame(&path))
    }
}

impl KeyFile {
    pub fn key(&self) -> Option<Key> {
        self.key
    }

    pub fn keep(&mut self, key: Key) -> Result<(), Trouble> {
        if self.key.replace(key) == Some(key) {
            return Ok(());
        }
        let mut write = || {
            self.file.rewind()?;
            self.file.write_all(format!("{}\n", key.reveal()).as_bytes())?;
            self.file.sync_all()
        };
        write().map_err(blame(&self.path))
    }
}

fn blame(path: &Path) -> impl FnOnce(io::Error) -> Trouble {
    move |cause| Trouble::Config { path: path.into(), cause }
}
