//! What the `admin` command reads for itself, so that the server's loop need not.

use super::StoreReader;
use super::error::{StoreError, WithPath};
use super::format::StorageFormat;
use super::tables::{bans, games, reports, tags};
use crate::moderation::InForce;
use crate::records::{MergedReports, Standing};
use crate::room::{Identity, KeyHash, RoomRecord};
use crate::store::sql::{Row, params};

impl StoreReader {
    /// The tag of each key, whether or not it has finished a game.
    pub fn tags(&self, keys: &[KeyHash]) -> Result<Vec<String>, StoreError> {
        self.in_snapshot(|| keys.iter().map(|&key| tags::tag_of(&*self.db, key)).collect())
    }

    /// The key that has `tag`, and its record without a rank, if it has finished a game.
    pub(crate) fn player_with_tag(
        &self,
        tag: &str,
    ) -> Result<Option<(KeyHash, Standing)>, StoreError> {
        let read = |row: &Row| {
            self.format
                .player(&*self.db, row)
                .map(|(player, name)| (player.key, player.standing(name)))
        };
        self.db
            .row("SELECT * FROM players WHERE tag = ?1", params![tag], read)
            .with_path(&self.path)
    }

    /// Everyone who sits in a room, or began its latest game.
    pub(crate) fn keys_in_rooms(&self) -> Result<Vec<KeyHash>, StoreError> {
        let mut identities = Vec::new();
        let rooms = if self.is_shared {
            super::cluster::all_rooms(&*self.db)
        } else {
            self.format.rooms(&*self.db)
        };
        for RoomRecord { room, .. } in rooms.with_path(&self.path)? {
            identities
                .extend(room.members.iter().map(|member| member.identity).chain(room.starters));
        }
        Ok(identities.into_iter().filter_map(Identity::key).collect())
    }

    /// Whether a `forget` of `tag` was interrupted before it could report its end.
    pub(crate) fn is_erasure_unfinished(&self, tag: &str) -> Result<bool, StoreError> {
        let exists = || self.db.exists("SELECT 1 FROM erasures WHERE tag = ?1", params![tag]);
        Ok(self.format == StorageFormat::Three && exists().with_path(&self.path)?)
    }

    pub(crate) fn reports(&self) -> Result<Vec<MergedReports>, StoreError> {
        reports::read(&*self.db).with_path(&self.path)
    }

    pub(crate) fn key_of_reported(&self, tag: &str) -> Result<Option<KeyHash>, StoreError> {
        reports::key_of(&*self.db, tag).with_path(&self.path)
    }

    pub(crate) fn restrictions(&self) -> Result<Vec<InForce>, StoreError> {
        self.db.now().and_then(|now| bans::read(&*self.db, now)).with_path(&self.path)
    }

    pub(crate) fn count_games_before(&self, unix_seconds: i64) -> Result<u64, StoreError> {
        games::count_before(&*self.db, unix_seconds, i64::MAX).with_path(&self.path)
    }
}
