//! The `bans` table.

use std::time::Duration;

use rusqlite::{Connection, Row};
use serde::{Deserialize, Serialize};

use crate::moderation::BanTarget;
use crate::room::KeyHash;
use crate::store::encoding::blob::{self, Blob};
use crate::store::error::DbError;

#[derive(Serialize, Deserialize)]
enum StoredBan {
    V1 { key: Option<[u8; 16]>, until_unix_millis: Option<u64> },
}

/// `now` is the time since the Unix epoch.
pub fn insert(
    db: &Connection,
    target: &BanTarget,
    duration: Option<Duration>,
    now: Duration,
) -> Result<(), DbError> {
    let key = if let BanTarget::Player(key, _) = target { Some(key.0) } else { None };
    let until_unix_millis =
        duration.and_then(|duration| now.checked_add(duration)?.as_millis().try_into().ok());
    let (target, ban) = (target.to_string(), StoredBan::V1 { key, until_unix_millis });
    db.prepare_cached("REPLACE INTO bans VALUES (?, ?)")?
        .execute((&target, Blob::default().of(&ban, &target)))?;
    Ok(())
}

pub fn delete(db: &Connection, target: &BanTarget) -> Result<(), DbError> {
    db.execute("DELETE FROM bans WHERE target = ?", [target.to_string()])?;
    Ok(())
}

/// When the ban on the player with `tag` ends, in Unix milliseconds. It is 0 if there is none.
pub fn end_of(db: &Connection, tag: &str) -> Result<i64, DbError> {
    let mut select = db.prepare_cached("SELECT * FROM bans WHERE target = ?")?;
    let Some((_, until)) = select.query_and_then([tag], load)?.next().transpose()? else {
        return Ok(0);
    };
    Ok(until.and_then(|until| until.as_millis().try_into().ok()).unwrap_or(i64::MAX))
}

/// The bans that are in force, oldest first, each with the time that it has left.
pub fn read(db: &Connection, now: Duration) -> Result<Vec<(BanTarget, Option<Duration>)>, DbError> {
    let mut bans = Vec::new();
    for ban in db.prepare("SELECT * FROM bans ORDER BY rowid")?.query_and_then([], load)? {
        let (target, until) = ban.map_err(|error| error.within("a ban"))?;
        if until.is_none_or(|until| until > now) {
            bans.push((target, until.map(|until| until - now)));
        }
    }
    Ok(bans)
}

fn load(row: &Row) -> Result<(BanTarget, Option<Duration>), DbError> {
    let target: String = row.get("target")?;
    let StoredBan::V1 { key, until_unix_millis } =
        blob::value(blob::column(row, "details")?, &target)?;
    let target = match (key, target.parse::<std::net::IpAddr>()) {
        (Some(key), _) => BanTarget::Player(KeyHash(key), target),
        (None, Ok(address)) => BanTarget::Network(address.into()),
        (None, Err(_)) => BanTarget::Network(target.parse().map_err(DbError::damage)?),
    };
    Ok((target, until_unix_millis.map(Duration::from_millis)))
}
