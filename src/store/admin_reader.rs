//! What the `admin` command reads for itself, so that the server's loop need not.

use std::time::{Duration, SystemTime};

use super::error::{StoreError, WithPath};
use super::format::StorageFormat;
use super::tables::tags;
use super::tables::{bans, games};
use super::{StoreReader, since_epoch};
use crate::moderation::BanTarget;
use crate::records::Standing;
use crate::room::{Identity, KeyHash, RoomRecord};

impl StoreReader {
    /// The tag of each key, whether or not it has finished a game.
    pub fn tags(&self, keys: &[KeyHash]) -> Result<Vec<String>, StoreError> {
        let _snapshot = self.db.unchecked_transaction().with_path(&self.path)?;
        keys.iter().map(|&key| tags::tag_of(&self.db, key).with_path(&self.path)).collect()
    }

    /// The key that has `tag`, and its record without a rank, if it has finished a game.
    pub(crate) fn player_with_tag(
        &self,
        tag: &str,
    ) -> Result<Option<(KeyHash, Standing)>, StoreError> {
        let read = |row: &rusqlite::Row| {
            self.format
                .player(&self.db, row)
                .map(|(player, name)| (player.key, player.standing(name)))
        };
        Ok(self
            .rows("SELECT * FROM players WHERE tag = ?", [tag], read)
            .with_path(&self.path)?
            .pop())
    }

    /// Everyone who sits in a room, or began its latest game.
    pub(crate) fn keys_in_rooms(&self) -> Result<Vec<KeyHash>, StoreError> {
        let mut identities = Vec::new();
        for RoomRecord { room, .. } in self.format.rooms(&self.db).with_path(&self.path)? {
            identities
                .extend(room.members.iter().map(|member| member.identity).chain(room.starters));
        }
        Ok(identities.into_iter().filter_map(Identity::key).collect())
    }

    /// Whether a `forget` of `tag` was interrupted before it could report its end.
    pub(crate) fn is_erasure_unfinished(&self, tag: &str) -> Result<bool, StoreError> {
        let exists = || self.db.prepare("SELECT 1 FROM erasures WHERE tag = ?")?.exists([tag]);
        Ok(self.format == StorageFormat::Three && exists().with_path(&self.path)?)
    }

    /// The bans that are in force, each with the time that it has left.
    pub(crate) fn bans(&self) -> Result<Vec<(BanTarget, Option<Duration>)>, StoreError> {
        bans::read(&self.db, since_epoch(SystemTime::now())).with_path(&self.path)
    }

    pub(crate) fn count_games_before(&self, unix_seconds: i64) -> Result<u64, StoreError> {
        games::count_before(&self.db, unix_seconds, i64::MAX).with_path(&self.path)
    }
}
