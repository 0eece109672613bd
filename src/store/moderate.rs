//! Storing the operator's decisions.

use std::time::Duration;

use rusqlite::Connection;

use super::error::DbError;
use super::journal::Journal;
use super::tables::player_writer::PlayerWriter;
use super::tables::players::PlayerRow;
use super::tables::{bans, games, names};
use crate::game::Name;
use crate::moderation::Moderation;
use crate::room::KeyHash;

/// `now` is the time since the Unix epoch.
pub(super) fn apply(
    db: &Connection,
    players: &mut PlayerWriter,
    journal: &mut Journal,
    moderation: &Moderation,
    now: Duration,
) -> Result<(), DbError> {
    match *moderation {
        Moderation::Ban(ref target, duration) => bans::insert(db, target, duration, now),
        Moderation::Unban(ref target) => bans::delete(db, target),
        Moderation::Prune(before) => games::prune_some(db, before),
        Moderation::Unrank(key) => edit(db, players, key, |player| {
            player.unrank();
            Ok(())
        }),
        Moderation::Rename(key, ref name) => edit(db, players, key, |player| {
            if let Some(name) = name {
                player.use_name(db, name)?;
                names::replace_all(db, player.id, name)?;
            }
            player.is_renamed = name.is_some();
            Ok(())
        }),
        Moderation::Rekey(old, new) => {
            journal.replace_key(old, Some(new))?;
            edit(db, players, old, |player| {
                player.key = new;
                db.execute("UPDATE players SET key_hash = ? WHERE id = ?", (new.0, player.id.0))?;
                Ok(())
            })
        }
        Moderation::Forget(key) => {
            journal.replace_key(key, None)?;
            // Only a server for solo play leaves rooms here while it runs.
            db.execute("DELETE FROM waiting_rooms", [])?;
            let Some(player) = players.find_or_create(db, key)? else { return Ok(()) };
            names::replace_all(db, player.id, &Name::forgotten())?;
            players.delete(db, &player)
        }
    }
}

/// The names that the operator has given.
pub(super) fn forced_names(db: &Connection) -> Result<Vec<(KeyHash, Name)>, DbError> {
    let forced_name = |row: &rusqlite::Row| {
        let player = PlayerRow::read(row)?;
        Ok((player.key, player.shown_name(db)?))
    };
    db.prepare("SELECT * FROM players WHERE renamed")?.query_and_then([], forced_name)?.collect()
}

fn edit(
    db: &Connection,
    players: &mut PlayerWriter,
    key: KeyHash,
    change: impl FnOnce(&mut PlayerRow) -> Result<(), DbError>,
) -> Result<(), DbError> {
    let Some(mut player) = players.find_or_create(db, key)? else { return Ok(()) };
    change(&mut player)?;
    players.save(db, player)
}
