//! Storing the operator's decisions.

use std::time::Duration;

use super::error::DbError;
use super::tables::player_writer::PlayerWriter;
use super::tables::players::PlayerRow;
use super::tables::{bans, games, names, reports};
use crate::game::Name;
use crate::moderation::{BanTarget, Moderation, Restriction};
use crate::room::KeyHash;
use crate::store::sql::{Db, Row, params};

/// `now` is the time since the Unix epoch.
pub(super) fn apply(
    db: &dyn Db,
    players: &mut PlayerWriter,
    moderation: &Moderation,
    now: Duration,
) -> Result<(), DbError> {
    match *moderation {
        Moderation::Restrict(kind, ref target, duration) => {
            bans::insert(db, kind, target, duration, now)?;
            copy_ban_to_player(db, players, kind, target)
        }
        Moderation::Lift(kind, ref target) => {
            bans::delete(db, kind, target)?;
            copy_ban_to_player(db, players, kind, target)
        }
        Moderation::Erased(ref tag) => {
            // One of several servers may have stored another report before it heard of the `forget`.
            reports::forget(db, tag)?;
            db.run("DELETE FROM erasures WHERE tag = ?1", params![tag])
        }
        Moderation::Dismiss(id) => reports::dismiss(db, id),
        Moderation::ExpireReports => reports::expire(db, now),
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
            bans::rekey_silence(db, &player.tag, new)?;
            db.run("UPDATE players SET key_hash = ?1 WHERE id = ?2", params![new.0, player.id.0])
        }),
        Moderation::Forget(key) => {
            let Some(player) = players.find_or_create(db, key)? else { return Ok(()) };
            names::replace_all(db, player.id, &Name::forgotten())?;
            reports::forget(db, &player.tag)?;
            db.run("INSERT INTO erasures VALUES (?1) ON CONFLICT DO NOTHING", params![player.tag])?;
            players.delete(db, &player)
        }
    }
}

/// The names that the operator has given.
pub(super) fn forced_names(db: &dyn Db) -> Result<Vec<(KeyHash, Name)>, DbError> {
    let forced_name = |row: &Row| {
        let player = PlayerRow::read(row)?;
        Ok((player.key, player.shown_name(db)?))
    };
    db.rows("SELECT * FROM players WHERE renamed", &[], forced_name)
}

fn copy_ban_to_player(
    db: &dyn Db,
    players: &mut PlayerWriter,
    kind: Restriction,
    target: &BanTarget,
) -> Result<(), DbError> {
    let (Restriction::Ban, BanTarget::Player(key, tag)) = (kind, target) else { return Ok(()) };
    // Someone without a row takes their ban over when they get one.
    if !db.exists("SELECT 1 FROM players WHERE key_hash = ?1", params![key.0])? {
        return Ok(());
    }
    edit(db, players, *key, |player| {
        player.banned_until = bans::end_of(db, tag)?;
        Ok(())
    })
}

fn edit(
    db: &dyn Db,
    players: &mut PlayerWriter,
    key: KeyHash,
    change: impl FnOnce(&mut PlayerRow) -> Result<(), DbError>,
) -> Result<(), DbError> {
    let Some(mut player) = players.find_or_create(db, key)? else { return Ok(()) };
    change(&mut player)?;
    players.save(db, player)
}
