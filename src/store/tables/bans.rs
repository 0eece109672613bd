//! The `bans` and `silences` tables, which have the same columns.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use crate::moderation::{BanTarget, InForce, Restriction};
use crate::room::KeyHash;
use crate::store::encoding::blob::{self, Blob};
use crate::store::error::DbError;
use crate::store::sql::{Db, Row, params};

#[derive(Serialize, Deserialize)]
enum StoredBan {
    V1 { key: Option<[u8; 16]>, until_unix_millis: Option<u64> },
}

fn table(kind: Restriction) -> &'static str {
    match kind {
        Restriction::Ban => "bans",
        Restriction::Silence => "silences",
    }
}

/// `now` is the time since the Unix epoch.
pub fn insert(
    db: &dyn Db,
    kind: Restriction,
    target: &BanTarget,
    duration: Option<Duration>,
    now: Duration,
) -> Result<(), DbError> {
    let key = if let BanTarget::Player(key, _) = target { Some(key.0) } else { None };
    let until_unix_millis =
        duration.and_then(|duration| now.checked_add(duration)?.as_millis().try_into().ok());
    // So that it is listed last.
    delete(db, kind, target)?;
    let (target, ban) = (target.to_string(), StoredBan::V1 { key, until_unix_millis });
    db.run(
        &format!("INSERT INTO {} VALUES (?1, ?2)", table(kind)),
        params![target, Blob::default().of(&ban, &target)],
    )
}

pub fn delete(db: &dyn Db, kind: Restriction, target: &BanTarget) -> Result<(), DbError> {
    db.run(&format!("DELETE FROM {} WHERE target = ?1", table(kind)), params![target.to_string()])
}

/// Moves the silence of the player with `tag`, if they have one, to their new key.
pub fn rekey_silence(db: &dyn Db, tag: &str, new: KeyHash) -> Result<(), DbError> {
    let Some((_, until)) =
        db.row("SELECT * FROM silences WHERE target = ?1", params![tag], load)?
    else {
        return Ok(());
    };
    insert(db, Restriction::Silence, &BanTarget::Player(new, tag.into()), until, Duration::ZERO)
}

/// When the ban on the player with `tag` ends, in Unix milliseconds. It is 0 if there is none.
pub fn end_of(db: &dyn Db, tag: &str) -> Result<i64, DbError> {
    let Some((_, until)) = db.row("SELECT * FROM bans WHERE target = ?1", params![tag], load)?
    else {
        return Ok(0);
    };
    Ok(until.and_then(|until| until.as_millis().try_into().ok()).unwrap_or(i64::MAX))
}

/// Those that are in force, oldest first.
pub fn read(db: &dyn Db, now: Duration) -> Result<Vec<InForce>, DbError> {
    let mut in_force = Vec::new();
    for &kind in Restriction::VARIANTS {
        let stored = db.rows(&format!("SELECT * FROM {} ORDER BY rowid", table(kind)), &[], load);
        for (target, until) in stored.map_err(|error| error.within(table(kind)))? {
            if until.is_none_or(|until| until > now) {
                in_force.push((kind, target, until.map(|until| until - now)));
            }
        }
    }
    Ok(in_force)
}

pub fn load(row: &Row) -> Result<(BanTarget, Option<Duration>), DbError> {
    let target: String = row.named("target")?;
    let StoredBan::V1 { key, until_unix_millis } = blob::value(row.blob("details")?, &target)?;
    let target = match (key, target.parse::<std::net::IpAddr>()) {
        (Some(key), _) => BanTarget::Player(KeyHash(key), target),
        (None, Ok(address)) => BanTarget::Network(address.into()),
        (None, Err(_)) => BanTarget::Network(target.parse().map_err(DbError::damage)?),
    };
    Ok((target, until_unix_millis.map(Duration::from_millis)))
}
