//! Making and changing players' rows, with their tags, names and ranks kept in step.

use std::collections::HashMap;

use super::bans;
use super::names::{self, NameId};
use super::players::PlayerRow;
use super::ranks::Ranks;
use super::tags::TagSecret;
use crate::game::Name;
use crate::records::PlayerId;
use crate::room::KeyHash;
use crate::store::encoding::blob::Blob;
use crate::store::error::DbError;
use crate::store::sql::{Db, params};

/// About 3 MB.
const MAX_CACHED: usize = 3000;

#[derive(Debug)]
pub struct PlayerWriter {
    pub last_id: PlayerId,
    secret: TagSecret,
    pub ranks: Ranks,
    details: Blob,
    /// Rows that need not be read again, since most games are rematches.
    pub cache: HashMap<KeyHash, PlayerRow>,
}

impl PlayerWriter {
    pub fn new(db: &dyn Db, last_id: PlayerId, ranks: Ranks) -> Result<Self, DbError> {
        Ok(Self {
            last_id,
            secret: TagSecret::read(db)?,
            ranks,
            details: Blob::default(),
            cache: HashMap::new(),
        })
    }

    /// Of an SQLite database.
    pub fn read(db: &dyn Db) -> Result<Self, DbError> {
        let newest = "SELECT max((SELECT coalesce(max(id), 0) FROM players), (SELECT coalesce(max(seq), 0) FROM sqlite_sequence WHERE name = 'players'))";
        Self::new(db, PlayerId(db.value(newest, &[])?), Ranks::read(db)?)
    }

    /// `None` if the row is damaged. Writing it would give the damage a good checksum, and
    /// stopping would end every game.
    pub fn find_or_create(
        &mut self,
        db: &dyn Db,
        key: KeyHash,
    ) -> Result<Option<PlayerRow>, DbError> {
        if let Some(player) = self.cache.remove(&key) {
            return Ok(Some(player));
        }
        match PlayerRow::find(db, key) {
            Err(damage) if damage.is_damage() => {
                log::error!("a damaged record is left as it is ({damage})");
                return Ok(None);
            }
            Ok(None) => {}
            found => return found,
        }
        self.last_id.0 += 1;
        let mut player = PlayerRow::new(self.last_id, key, self.secret.new_tag(db, key)?);
        player.banned_until = bans::end_of(db, &player.tag)?;
        player.insert(db, &mut self.details)?;
        Ok(Some(player))
    }

    pub fn save(&mut self, db: &dyn Db, player: PlayerRow) -> Result<(), DbError> {
        if player.stored_merit != player.merit() {
            self.ranks.update(player.stored_merit, player.merit());
        }
        player.update(db, &mut self.details)?;
        self.cache.insert(player.key, PlayerRow { stored_merit: player.merit(), ..player });
        Ok(())
    }

    /// For a writer that lives long, between its transactions.
    pub fn limit_cache(&mut self) {
        if self.cache.len() > MAX_CACHED {
            self.cache = HashMap::new();
        }
    }

    pub fn delete(&mut self, db: &dyn Db, player: &PlayerRow) -> Result<(), DbError> {
        self.ranks.update(player.stored_merit, None);
        db.run("DELETE FROM players WHERE id = ?1", params![player.id.0])
    }
}

impl PlayerRow {
    /// The row of the name that they have just played under, or else of the one that they must have.
    pub fn use_name(&mut self, db: &dyn Db, name: &Name) -> Result<NameId, DbError> {
        let is_current = |&id: &NameId| {
            self.is_renamed
                || self.latest_name.as_ref() == Some(name)
                || names::find(db, id).is_ok_and(|row| row.name == *name)
        };
        let id = match self.details.latest_name.filter(is_current) {
            Some(id) => id,
            None => names::insert(db, self.id, name)?,
        };
        self.latest_name = (!self.is_renamed).then(|| name.clone());
        Ok(*self.details.latest_name.insert(id))
    }
}
