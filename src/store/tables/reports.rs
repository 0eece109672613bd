//! The `reports` table. Each report is a row, and those on one player are merged when they are read.

use std::net::IpAddr;
use std::time::Duration;

use itertools::Itertools;
use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use crate::game::Name;
use crate::records::{ChatLine, MergedReports, Participant, PlayerReport};
use crate::room::{KeyHash, Tag};
use crate::store::encoding::blob::{self, Blob};
use crate::store::error::DbError;
use crate::store::sql::{Db, Row, params};

const KEPT_FOR: Duration = Duration::from_secs(30 * 24 * 60 * 60);
/// Each is at most 65 KB.
const MAX_REPORTS: i64 = 2000;

#[derive(Serialize, Deserialize)]
enum StoredReport {
    V1 {
        room: String,
        name: String,
        key: Option<[u8; 16]>,
        tag: String,
        address: Option<IpAddr>,
        reporter_tag: String,
        reporter_address: Option<IpAddr>,
        lines: Vec<StoredLine>,
    },
}

#[derive(Serialize, Deserialize)]
struct StoredLine {
    unix_micros: i64,
    name: String,
    tag: String,
    text: String,
    is_by_accused: bool,
}

/// A full table loses the oldest report of the address that has sent the most.
pub fn insert(db: &dyn Db, report: &PlayerReport) -> Result<(), DbError> {
    let sql =
        "INSERT INTO reports (made_at, subject, source, tags, details) VALUES (?1, ?2, ?3, ?4, ?5)";
    write(db, sql, report.at.as_second(), report)?;
    let sql = "DELETE FROM reports WHERE id = (
                   SELECT min(id) FROM reports WHERE (SELECT count(*) FROM reports) > ?1
                   GROUP BY source ORDER BY count(*) DESC, min(id) LIMIT 1)";
    db.run(sql, params![MAX_REPORTS])
}

/// With the earlier ones on the same player. A later one has not been read yet.
pub fn dismiss(db: &dyn Db, id: i64) -> Result<(), DbError> {
    let sql = "DELETE FROM reports WHERE id <= ?1 AND subject = (SELECT subject FROM reports WHERE id = ?1)";
    db.run(sql, params![id])
}

/// `now` is the time since the Unix epoch.
pub fn expire(db: &dyn Db, now: Duration) -> Result<(), DbError> {
    let oldest_kept = now.saturating_sub(KEPT_FOR).as_secs() as i64;
    // A delete would need the write lock even if it found nothing.
    if !db.exists("SELECT 1 FROM reports WHERE made_at < ?1 LIMIT 1", params![oldest_kept])? {
        return Ok(());
    }
    db.run("DELETE FROM reports WHERE made_at < ?1", params![oldest_kept])
}

/// Deletes the reports on the player with `tag`, and takes them out of all others.
pub fn forget(db: &dyn Db, tag: &str) -> Result<(), DbError> {
    db.run("DELETE FROM reports WHERE subject = ?1", params![tag.as_bytes()])?;
    let sql = "SELECT * FROM reports WHERE tags LIKE ?1";
    let rows =
        db.rows(sql, params![format!("% {tag} %")], |row| Ok((row.named("id")?, load(row))))?;
    for (id, report) in rows {
        let Ok(mut report) = report else {
            db.run("DELETE FROM reports WHERE id = ?1", params![id])?;
            continue;
        };
        report.lines.retain(|line| line.tag.as_str() != tag);
        if report.by.0.as_str() == tag {
            report.by = Default::default();
        }
        let sql =
            "UPDATE reports SET subject = ?2, source = ?3, tags = ?4, details = ?5 WHERE id = ?1";
        write(db, sql, id, &report)?;
    }
    Ok(())
}

/// How many players have been reported.
pub fn count_open(db: &dyn Db) -> Result<i64, DbError> {
    db.value("SELECT count(DISTINCT subject) FROM reports", &[])
}

/// In the order in which each player was first reported.
pub fn read(db: &dyn Db) -> Result<Vec<MergedReports>, DbError> {
    let whole = |row: &Row| {
        let id = row.named("id")?;
        let report = load(row).inspect_err(|error| log::warn!("report {id} is left out: {error}"));
        Ok(report.ok().map(|report| (id, report)))
    };
    let rows = db.rows("SELECT * FROM reports ORDER BY id", &[], whole)?;
    let groups =
        rows.into_iter().flatten().into_group_map_by(|(_, report)| subject(&report.accused));
    let groups = groups.into_values().sorted_by_key(|reports| reports[0].0);
    Ok(groups.map(|reports| MergedReports { reports }).collect())
}

/// The key of the player with `tag`, if they have been reported.
pub fn key_of(db: &dyn Db, tag: &str) -> Result<Option<KeyHash>, DbError> {
    let sql = "SELECT * FROM reports WHERE subject = ?1 ORDER BY id DESC LIMIT 1";
    Ok(db.row(sql, params![tag.as_bytes()], load)?.and_then(|report| report.accused.key))
}

fn subject(accused: &Participant) -> String {
    match accused.tag.as_str() {
        "" => format!("{}#{}", accused.name, accused.address.iter().format("")),
        tag => tag.into(),
    }
}

fn write(db: &dyn Db, sql: &str, first: i64, report: &PlayerReport) -> Result<(), DbError> {
    let PlayerReport { at, room, accused, by: (reporter_tag, reporter_address), lines } = report;
    let line = |line: &ChatLine| StoredLine {
        unix_micros: line.at.as_microsecond(),
        name: line.name.to_string(),
        tag: line.tag.as_str().into(),
        text: line.text.clone(),
        is_by_accused: line.is_by_accused,
    };
    let stored = StoredReport::V1 {
        room: room.to_string(),
        name: accused.name.to_string(),
        key: accused.key.map(|key| key.0),
        tag: accused.tag.as_str().into(),
        address: accused.address,
        reporter_tag: reporter_tag.as_str().into(),
        reporter_address: *reporter_address,
        lines: lines.iter().map(line).collect(),
    };
    let tags = lines.iter().map(|line| &line.tag).chain([reporter_tag]).unique();
    let tags = format!(" {} ", tags.map(Tag::as_str).join(" "));
    let (subject, source) = (subject(accused).into_bytes(), reporter_address.iter().join(""));
    let mut details = Blob::default();
    let details = details.of(&stored, &(at.as_second(), &subject, &source, &tags));
    db.run(sql, params![first, subject, source, tags, details])
}

pub fn load(row: &Row) -> Result<PlayerReport, DbError> {
    let made_at: i64 = row.named("made_at")?;
    let (source, tags): (String, String) = (row.named("source")?, row.named("tags")?);
    let stored = blob::value(row.blob("details")?, &(made_at, row.blob("subject")?, source, tags));
    let StoredReport::V1 { room, name, key, tag, address, reporter_tag, reporter_address, lines } =
        stored.map_err(|error| error.within("a report"))?;
    let line = |StoredLine { unix_micros, name, tag, text, is_by_accused }| {
        let at = Timestamp::from_microsecond(unix_micros).map_err(DbError::damage)?;
        Ok::<_, DbError>(ChatLine {
            at,
            name: Name::sanitized(&name),
            tag: Tag::new(&tag),
            text,
            is_by_accused,
        })
    };
    Ok(PlayerReport {
        at: Timestamp::from_second(made_at).map_err(DbError::damage)?,
        room: room.parse().map_err(DbError::damage)?,
        accused: Participant {
            name: Name::sanitized(&name),
            key: key.map(KeyHash),
            tag: Tag::new(&tag),
            address,
        },
        by: (Tag::new(&reporter_tag), reporter_address),
        lines: lines.into_iter().map(line).try_collect()?,
    })
}
