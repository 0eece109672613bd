//! The `waiting_rooms` table, which holds private rooms from a clean stop to the next start.

use compact_str::CompactString;
use rusqlite::{Connection, Row};
use serde::{Deserialize, Serialize};

use crate::game::Name;
use crate::room::WaitingRoomRecord;
use crate::store::encoding::blob::{self, Blob};
use crate::store::encoding::room::StoredRoom;
use crate::store::error::DbError;

#[derive(Serialize, Deserialize)]
enum StoredWaitingRoom {
    V1 { room: StoredRoom, names: Vec<CompactString> },
}

pub fn insert(
    db: &Connection,
    record: &WaitingRoomRecord,
    unix_seconds: i64,
) -> Result<(), DbError> {
    let names = record.names.iter().map(|name| name.as_str().into()).collect();
    let room = StoredWaitingRoom::V1 { room: StoredRoom::of(&record.room), names };
    let mut insert = db.prepare_cached("INSERT INTO waiting_rooms VALUES (?, ?)")?;
    insert.execute((unix_seconds, Blob::default().of(&room, &unix_seconds)))?;
    Ok(())
}

/// The rooms that were stored at or after `since_unix_seconds`.
pub fn read(db: &Connection, since_unix_seconds: i64) -> Result<Vec<WaitingRoomRecord>, DbError> {
    let mut select = db.prepare("SELECT * FROM waiting_rooms WHERE stored >= ?")?;
    let rooms: Result<_, _> = select.query_and_then([since_unix_seconds], load)?.collect();
    rooms.map_err(|error: DbError| error.within("a waiting room"))
}

/// When the rooms were stored, if there are any.
pub fn stored_at(db: &Connection) -> Result<Option<i64>, DbError> {
    Ok(db.query_row("SELECT max(stored) FROM waiting_rooms", [], |row| row.get(0))?)
}

fn load(row: &Row) -> Result<WaitingRoomRecord, DbError> {
    let StoredWaitingRoom::V1 { room, names } =
        blob::value(blob::column(row, "room")?, &row.get::<_, i64>("stored")?)?;
    let names = names.iter().map(|name| Name::sanitized(name)).collect();
    Ok(WaitingRoomRecord { room: room.load()?, names })
}
