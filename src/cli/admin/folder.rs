//! Reaching the data: a folder through its running server or directly, or a shared database.

use std::io::ErrorKind;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::cluster::AllServers;
use crate::cli::server_flags::show_upgrade;
use crate::moderation::{
    AdminReply, AdminRequest, BanTarget, Moderation, OnlinePlayer, Restriction,
};
use crate::records::Standing;
use crate::room::KeyHash;
use crate::server::{AdminConnection, OfflineAdmin};
use crate::store::{ClusterDatabase, StoreError, StoreReader, database_in};

pub struct AdminFolder {
    /// Before the route, since a reader must close before its store.
    pub reader: StoreReader,
    route: Route,
}

enum Route {
    Server(AdminConnection),
    Direct(Box<OfflineAdmin>),
    Cluster(AllServers),
}

/// A player, as found by their tag.
pub struct TaggedPlayer {
    pub key: KeyHash,
    pub tag: String,
    /// `None` until they have finished a game.
    pub record: Option<Standing>,
}

impl AdminFolder {
    /// With `needs_server`, it fails unless one is running.
    pub fn open(data: &Path, needs_server: bool) -> Result<Self> {
        let denied =
            || format!("cannot reach {}; run this as the user who owns it", data.display());
        let exists = match database_in(data).try_exists() {
            Err(error) if error.kind() == ErrorKind::NotADirectory => false,
            exists => exists.with_context(denied)?,
        };
        ensure!(exists, StoreError::Missing(data.into()));
        if let Some(connection) = AdminConnection::open(data).with_context(denied)? {
            return Ok(Self { reader: StoreReader::open(data)?, route: Route::Server(connection) });
        }
        ensure!(
            !needs_server,
            "no server is running in {}, and this command needs one",
            data.display()
        );
        let offline = OfflineAdmin::open(data, &show_upgrade).map_err(|error| match error {
            StoreError::InUse { .. } => anyhow!(
                "{} is in use by another `lootrace admin`, or by a server that is starting, \
                 is stopping or has no socket there; try again, or stop it first",
                data.display()
            ),
            error => error.into(),
        })?;
        Ok(Self { reader: offline.store().reader()?, route: Route::Direct(Box::new(offline)) })
    }

    pub fn of_cluster(database: &ClusterDatabase, needs_server: bool) -> Result<Self> {
        let route = Route::Cluster(AllServers::new(database.operator(), needs_server));
        Ok(Self { reader: database.reader()?, route })
    }

    /// Without a server, there is nobody to tell of.
    pub fn ask(&self, request: &AdminRequest) -> Result<AdminReply> {
        match &self.route {
            // Without its cause, since a broken pipe would be taken for the end of the output.
            Route::Server(connection) => checked(connection.ask(request).map_err(|_| {
                anyhow!("the server stopped before it answered; run the command again")
            })?),
            Route::Cluster(servers) => checked(servers.ask(request)?),
            Route::Direct(_) => Ok(AdminReply::Who(Vec::new(), Vec::new())),
        }
    }

    /// Everyone who is connected, and the keys that hold a seat.
    pub fn who(&self) -> Result<(Vec<OnlinePlayer>, Vec<KeyHash>)> {
        let AdminReply::Who(online, seated) = self.ask(&AdminRequest::Who)? else {
            bail!("the server gave no list")
        };
        Ok((online, seated))
    }

    /// Each with the time that it has left.
    pub fn restricted(&self, kind: Restriction) -> Result<Vec<(BanTarget, Option<Duration>)>> {
        let of_kind = self.reader.restrictions()?.into_iter().filter(|(other, ..)| *other == kind);
        Ok(of_kind.map(|(_, target, time_left)| (target, time_left)).collect())
    }

    pub fn find(&self, typed: &str) -> Result<TaggedPlayer> {
        let tag = clean_tag(typed);
        self.look_up(tag.clone())?.with_context(|| {
            format!(
                "no player has the tag {tag:?}; \
                 `lootrace standings`, `lootrace admin who` and `lootrace admin reports` list the tags"
            )
        })
    }

    /// Whether all that is left of the player with `tag` is an erasure that was interrupted.
    pub fn is_half_forgotten(&self, tag: &str) -> Result<bool> {
        Ok(self.reader.is_erasure_unfinished(tag)? && self.look_up(tag.into())?.is_none())
    }

    fn look_up(&self, tag: String) -> Result<Option<TaggedPlayer>> {
        if let Some((key, record)) = self.reader.player_with_tag(&tag)? {
            return Ok(Some(TaggedPlayer { key, tag, record: Some(record) }));
        }
        let mut keys = self.keys_of_possible_newcomers()?;
        keys.extend(self.reader.key_of_reported(&tag)?);
        let tags = self.reader.tags(&keys)?;
        let mut matching =
            keys.into_iter().zip(tags).filter(|(_, other)| *other == tag).map(|(key, _)| key);
        let Some(key) = matching.next() else { return Ok(None) };
        ensure!(
            matching.all(|other| other == key),
            "two newcomers have the tag {tag} until one has finished a game; use the address"
        );
        Ok(Some(TaggedPlayer { key, tag, record: None }))
    }

    /// Those who may have a tag, though they have no record yet.
    fn keys_of_possible_newcomers(&self) -> Result<Vec<KeyHash>> {
        let (online, mut keys) = self.who()?;
        keys.extend(online.iter().filter_map(|player| player.key));
        keys.extend(self.reader.keys_in_rooms()?);
        keys.extend(self.reader.restrictions()?.into_iter().filter_map(
            |(_, target, _)| match target {
                BanTarget::Player(key, _) => Some(key),
                BanTarget::Network(_) => None,
            },
        ));
        Ok(keys)
    }

    /// Returns once it is stored.
    pub fn moderate(&mut self, moderation: Moderation) -> Result<()> {
        self.carry_out(&AdminRequest::Moderate(moderation))
    }

    /// Returns once the names that `tag` had are in no file.
    pub fn finish_erasure(&mut self, tag: &str) -> Result<()> {
        self.carry_out(&AdminRequest::AwaitErasure)?;
        if self.reader.is_erasure_unfinished(tag)? {
            self.moderate(Moderation::Erased(tag.into()))?;
        }
        Ok(())
    }

    fn carry_out(&mut self, request: &AdminRequest) -> Result<()> {
        match &mut self.route {
            Route::Direct(offline) => checked(offline.ask(request)?).map(drop),
            _ => self.ask(request).map(drop),
        }
    }

    pub fn close(self) -> Result<()> {
        drop(self.reader);
        match self.route {
            Route::Direct(offline) => offline.close()?,
            Route::Cluster(servers) => servers.report_silent(),
            Route::Server(_) => {}
        }
        Ok(())
    }
}

/// As it may be copied from a CSV file, which puts a ' before some, or from a frame.
pub fn clean_tag(typed: &str) -> String {
    typed.trim().trim_start_matches(['\'', '#']).to_lowercase()
}

fn checked(reply: AdminReply) -> Result<AdminReply> {
    if let AdminReply::Refused(why) = reply {
        bail!(why);
    }
    Ok(reply)
}

impl std::fmt::Display for TaggedPlayer {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self.record.as_ref().filter(|record| !record.name.as_str().is_empty()) {
            Some(record) => write!(f, "{} ({})", record.name, self.tag),
            None => write!(f, "the player {}", self.tag),
        }
    }
}
