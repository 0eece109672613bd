//! What the `admin` command reads for itself, so that the server's loop need not.

use std::time::{Duration, SystemTime};

use super::error::{StoreError, WithPath};
use super::journal::Journal;
use super::tables::players::PlayerRow;
use super::tables::tags;
use super::tables::{bans, games, waiting_rooms};
use super::{StoreReader, since_epoch};
use crate::moderation::BanTarget;
use crate::records::Standing;
use crate::room::KeyHash;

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
            Ok((PlayerRow::read(row)?.key, self.format.standing(&self.db, row)?))
        };
        Ok(self
            .rows("SELECT * FROM players WHERE tag = ?", [tag], read)
            .with_path(&self.path)?
            .pop())
    }

    /// Everyone who began a game that is still running, or sits in a stored waiting room.
    pub(crate) fn keys_in_rooms(&self) -> Result<Vec<KeyHash>, StoreError> {
        let (_, running) = Journal::read(&self.db, self.format).with_path(&self.path)?;
        let waiting = waiting_rooms::read(&self.db, 0).with_path(&self.path)?;
        let rooms = running.iter().map(|one| &one.room).chain(waiting.iter().map(|one| &one.room));
        Ok(rooms.flat_map(|room| &room.identities).filter_map(|identity| identity.key()).collect())
    }

    /// The bans that are in force, each with the time that it has left.
    pub(crate) fn bans(&self) -> Result<Vec<(BanTarget, Option<Duration>)>, StoreError> {
        bans::read(&self.db, since_epoch(SystemTime::now())).with_path(&self.path)
    }

    pub(crate) fn count_games_before(&self, unix_seconds: i64) -> Result<u64, StoreError> {
        games::count_before(&self.db, unix_seconds, i64::MAX).with_path(&self.path)
    }
}
