//! Making and changing players' rows, with their tags, names and ranks kept in step.

use rusqlite::Connection;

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

#[derive(Debug)]
pub struct PlayerWriter {
    last_id: PlayerId,
    secret: TagSecret,
    pub ranks: Ranks,
    details: Blob,
}

impl PlayerWriter {
    pub fn read(db: &Connection) -> Result<Self, DbError> {
        let newest = "SELECT max((SELECT coalesce(max(id), 0) FROM players), (SELECT coalesce(max(seq), 0) FROM sqlite_sequence))";
        let last_id = PlayerId(db.query_row(newest, [], |row| row.get(0))?);
        Ok(Self {
            last_id,
            secret: TagSecret::read(db)?,
            ranks: Ranks::read(db)?,
            details: Blob::default(),
        })
    }

    /// `None` if the row is damaged. Writing it would give the damage a good checksum, and
    /// stopping would end every game.
    pub fn find_or_create(
        &mut self,
        db: &Connection,
        key: KeyHash,
    ) -> Result<Option<PlayerRow>, DbError> {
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

    pub fn save(&mut self, db: &Connection, player: PlayerRow) -> Result<(), DbError> {
        if player.stored_merit != player.merit() {
            self.ranks.update(player.stored_merit, player.merit());
        }
        player.update(db, &mut self.details)
    }

    pub fn delete(&mut self, db: &Connection, player: &PlayerRow) -> Result<(), DbError> {
        self.ranks.update(player.stored_merit, None);
        db.execute("DELETE FROM players WHERE id = ?", [player.id.0])?;
        Ok(())
    }
}

impl PlayerRow {
    /// The row of the name that they have just played under, or else of the one that they must have.
    pub fn use_name(&mut self, db: &Connection, name: &Name) -> Result<NameId, DbError> {
        let is_current = |&id: &NameId| {
            self.is_renamed || names::find(db, id).is_ok_and(|row| row.name == *name)
        };
        let id = match self.details.latest_name.filter(is_current) {
            Some(id) => id,
            None => names::insert(db, self.id, name)?,
        };
        Ok(*self.details.latest_name.insert(id))
    }
}
