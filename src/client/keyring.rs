//! The remembered names, and one key for each server and name.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Seek, Write};
use std::path::{Path, PathBuf};

use sha2::{Digest, Sha256};

use super::ClientError;
use crate::game::Name;
use crate::os::{lock, private, text};
use crate::protocol::choose_name;
use crate::room::PlayerKey;

/// A `scope` is what a server's keys are kept under: as a rule, its address.
#[derive(Clone, Debug)]
pub struct Keyring {
    folder: PathBuf,
}

/// Locked for as long as it is held, so that a second terminal cannot take over the seat.
#[derive(Debug)]
pub struct KeyFile {
    file: File,
    path: PathBuf,
    key: Option<PlayerKey>,
    keyring: Keyring,
    scope: String,
}

impl Keyring {
    /// The keyring in a `--config` folder, which need not exist yet.
    pub fn new(folder: PathBuf) -> Self {
        Self { folder }
    }

    /// The name that the player gave when they were first asked.
    pub(crate) fn usual_name(&self) -> Option<Name> {
        read_name(&self.folder.join("name"))
    }

    pub(crate) fn set_usual_name(&self, name: &Name) -> Result<(), ClientError> {
        let path = self.folder.join("name");
        write_name(&path, name).map_err(with_path(&path))
    }

    /// The name last used on a server, if it was not the usual one.
    pub(crate) fn last_name(&self, scope: &str) -> Option<Name> {
        read_name(&self.hashed_path("names", scope))
    }

    /// A folder that cannot be written only means that the name is not remembered.
    pub(crate) fn set_last_name(&self, scope: &str, name: Option<&Name>) {
        let path = self.hashed_path("names", scope);
        match name {
            Some(name) => write_name(&path, name).ok(),
            None => fs::remove_file(path).ok(),
        };
    }

    /// `None` if another terminal is using this key.
    pub fn take(&self, scope: &str, name: &Name) -> Result<Option<KeyFile>, ClientError> {
        let path = self.key_path(scope, name);
        let open = || {
            // A saved key is only ever read, so its file may be read-only.
            let file = if saved_key(&path).is_some() {
                File::open(&path)?
            } else {
                private::create_folder(&self.folder.join("keys"))?;
                private::open_file(&path)?
            };
            if !lock::try_take(&file)? {
                return Ok(None);
            }
            let (key, keyring, scope) = (read_key(&file)?, self.clone(), scope.into());
            Ok(Some(KeyFile { key, file, path: path.clone(), keyring, scope }))
        };
        open().map_err(with_path(&path))
    }

    /// Makes `to` the same player as `from`, unless `to` has a key of its own. The two are then
    /// one file, so they also share its lock. Where there are no hard links, they stay two players.
    pub(crate) fn share_key(&self, from: (&str, &Name), to: (&str, &Name)) {
        link_key(&self.key_path(from.0, from.1), &self.key_path(to.0, to.1));
    }

    /// Saves `key` for `name`. If that had another, returns the name under which it is kept now.
    pub(crate) fn put(
        &self,
        scope: &str,
        name: &Name,
        key: PlayerKey,
    ) -> Result<Option<Name>, ClientError> {
        let former = self.set_aside(scope, name, key)?;
        self.take_and_keep(scope, name, key)?;
        Ok(former)
    }

    /// As [`Self::take`], and saves `key` if the file has none.
    fn take_and_keep(
        &self,
        scope: &str,
        name: &Name,
        key: PlayerKey,
    ) -> Result<Option<KeyFile>, ClientError> {
        self.take(scope, name)?.map(|mut file| file.keep(key).map(|()| file)).transpose()
    }

    /// Moves any key but `wanted` from `name` to a variant of that name, since no key is ever lost.
    fn set_aside(
        &self,
        scope: &str,
        name: &Name,
        wanted: PlayerKey,
    ) -> Result<Option<Name>, ClientError> {
        let path = self.key_path(scope, name);
        let Some(held) = saved_key(&path).filter(|&held| held != wanted) else { return Ok(None) };
        let is_free = |other: &Name| {
            choose_name(other.as_str()).is_ok()
                && saved_key(&self.key_path(scope, other)).is_none_or(|key| key == held)
        };
        let set_aside = || {
            let other = name.variants().skip(1).find(is_free).ok_or(ErrorKind::AlreadyExists)?;
            fs::rename(&path, self.key_path(scope, &other))?;
            // Renaming does nothing if the two are links to one file.
            fs::remove_file(&path).ok();
            Ok(Some(other))
        };
        set_aside().map_err(with_path(&path))
    }

    fn key_path(&self, scope: &str, name: &Name) -> PathBuf {
        self.hashed_path("keys", &format!("{scope} {}", name.as_str().to_lowercase()))
    }

    /// Hashed, since neither a name nor an address makes a safe file name.
    fn hashed_path(&self, folder: &str, label: &str) -> PathBuf {
        self.folder.join(folder).join(hex::encode(&Sha256::digest(label)[..12]))
    }
}

impl KeyFile {
    pub fn key(&self) -> Option<PlayerKey> {
        self.key
    }

    /// Becomes the file of `name`, with `key` in it. Returns what [`Keyring::put`] does.
    pub(super) fn change_to(
        &mut self,
        name: &Name,
        key: PlayerKey,
    ) -> Result<Option<Name>, ClientError> {
        let former = self.keyring.set_aside(&self.scope, name, key)?;
        let path = self.keyring.key_path(&self.scope, name);
        if self.key == Some(key) {
            link_key(&self.path, &path);
        }
        match self.keyring.take_and_keep(&self.scope, name, key)? {
            Some(file) => *self = file,
            // Its lock is this file's own, or that of a terminal which the server has now closed.
            None => (self.key, self.path) = (Some(key), path),
        }
        Ok(former)
    }

    /// Saves a first key. One that is saved is never replaced, whatever a server says.
    pub fn keep(&mut self, key: PlayerKey) -> Result<(), ClientError> {
        if self.key.is_some() {
            return Ok(());
        }
        self.key = Some(key);
        let mut write = || {
            self.file.rewind()?;
            self.file.write_all(format!("{}\n", key.reveal()).as_bytes())?;
            self.file.sync_all()?;
            self.path.parent().map_or(Ok(()), private::sync_folder)
        };
        write().map_err(with_path(&self.path))
    }
}

fn link_key(from: &Path, to: &Path) {
    if saved_key(from).is_none() {
        return;
    }
    // A failed first connection leaves an empty file.
    if let Ok(file) = File::open(to)
        && matches!(lock::try_take(&file), Ok(true))
        && matches!(read_key(&file), Ok(None))
    {
        fs::remove_file(to).ok();
    }
    fs::hard_link(from, to).ok();
}

fn saved_key(path: &Path) -> Option<PlayerKey> {
    read_key(&File::open(path).ok()?).ok()?
}

fn read_key(file: &File) -> io::Result<Option<PlayerKey>> {
    let key = text::read(file)?.split_whitespace().next().map(str::parse).transpose();
    key.map_err(|_| io::Error::new(ErrorKind::InvalidData, "it does not hold a key"))
}

fn read_name(path: &Path) -> Option<Name> {
    choose_name(&File::open(path).and_then(text::read).ok()?).ok()
}

fn write_name(path: &Path, name: &Name) -> io::Result<()> {
    path.parent().map_or(Ok(()), private::create_folder)?;
    fs::write(path, format!("{name}\n"))
}

fn with_path(path: &Path) -> impl FnOnce(io::Error) -> ClientError {
    move |cause| ClientError::Config { path: path.into(), cause }
}
