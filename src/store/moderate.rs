//! Storing the operator's decisions.

use std::time::Duration;

use rusqlite::Connection;

use super::error::DbError;
use super::journal::Journal;
use super::tables::player_writer::PlayerWriter;
use super::tables::players::PlayerRow;
use super::tables::{bans, games, names};
use crate::game::Name;
use crate::moderation::{BanTarget, Moderation};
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
        Moderation::Ban(ref target, duration) => {
            bans::insert(db, target, duration, now)?;
            copy_ban_to_player(db, players, target)
        }
        Moderation::Unban(ref target) => {
            bans::delete(db, target)?;
            copy_ban_to_player(db, players, target)
        }
        Moderation::Erased(ref tag) => {
            Ok(db.execute("DELETE FROM erasures WHERE tag = ?", [tag]).map(drop)?)
        }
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
        Moderation::Rekey(old, new) => edit(db, players, old, |player| {
            player.key = new;
            db.execute("UPDATE players SET key_hash = ? WHERE id = ?", (new.0, player.id.0))?;
            Ok(())
        }),
        Moderation::Forget(key) => {
            // The hub has already stored its rooms without the name.
            journal.start_afresh();
            let Some(player) = players.find_or_create(db, key)? else { return Ok(()) };
            names::replace_all(db, player.id, &Name::forgotten())?;
            db.execute("REPLACE INTO erasures VALUES (?)", [&player.tag])?;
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

fn copy_ban_to_player(
    db: &Connection,
    players: &mut PlayerWriter,
    target: &BanTarget,
) -> Result<(), DbError> {
    let BanTarget::Player(key, tag) = target else { return Ok(()) };
    // Someone without a row takes their ban over when they get one.
    if !db.prepare("SELECT 1 FROM players WHERE key_hash = ?")?.exists([key.0])? {
        return Ok(());
    }
    edit(db, players, *key, |player| {
        player.banned_until = bans::end_of(db, tag)?;
        Ok(())
    })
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
