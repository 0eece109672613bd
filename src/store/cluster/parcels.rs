//! Rooms between two servers.

use std::time::Instant;

use super::homes;
use super::orders::{self, RetiredKeys};
use crate::records::OrderId;
use crate::room::{Room, RoomRecord};
use crate::store::error::DbError;
use crate::store::journal;
use crate::store::sql::{Db, Row, params};

const ROOMS_PER_PARCEL: usize = 100;

pub fn put(db: &dyn Db, rooms: Vec<RoomRecord>, last_order: OrderId) -> Result<(), DbError> {
    let rooms = without_retired_keys(rooms, &orders::retired_keys(db)?, last_order);
    rooms.chunks(ROOMS_PER_PARCEL).try_for_each(|rooms| insert(db, rooms, last_order))
}

fn insert(db: &dyn Db, rooms: &[RoomRecord], last_order: OrderId) -> Result<(), DbError> {
    let sql = "INSERT INTO parcels (last_order, entries) VALUES (?1, ?2) RETURNING id";
    homes::move_to_parcel(db, db.value(sql, params![last_order.0, journal::pack(rooms)])?, rooms)
}

/// A parcel, whose rooms beyond `free` go into a new one. It stays the server's until `append` deletes it.
pub fn claim(
    db: &dyn Db,
    epoch: i64,
    free: usize,
) -> Result<Option<(i64, Vec<RoomRecord>)>, DbError> {
    let sql = "UPDATE parcels SET claimer = ?1 WHERE id = (
                   SELECT id FROM parcels WHERE coalesce(claimer, ?1) = ?1
                   ORDER BY claimer, id LIMIT 1 FOR UPDATE SKIP LOCKED)
               RETURNING *";
    let claimed = |row: &Row| Ok((read(db, row)?, OrderId(row.named("last_order")?)));
    db.transaction(|| {
        let Some(((id, mut rooms), last_order)) = db.row(sql, params![epoch], claimed)? else {
            return Ok(None);
        };
        if rooms.len() > free {
            let rest = rooms.split_off(free);
            db.run(
                "UPDATE parcels SET entries = ?2 WHERE id = ?1",
                params![id, journal::pack(&rooms)],
            )?;
            db.run("DELETE FROM homes WHERE holder = ?1", params![id])?;
            homes::move_to_parcel(db, id, &rooms)?;
            insert(db, &rest, last_order)?;
        }
        Ok(Some((id, rooms)))
    })
}

/// Takes retired keys and their names out of the parcels, which may lie unclaimed for long.
pub fn apply_orders(db: &dyn Db, last_order: OrderId) -> Result<(), DbError> {
    let sql = "SELECT * FROM parcels WHERE claimer IS NULL FOR UPDATE SKIP LOCKED";
    for (id, rooms) in db.rows(sql, &[], |row| read(db, row))? {
        let sql = "UPDATE parcels SET entries = ?2, last_order = ?3 WHERE id = ?1";
        db.run(sql, params![id, journal::pack(&rooms), last_order.0])?;
    }
    Ok(())
}

/// Those in parcels. The others have a server that can be asked.
pub fn all_rooms(db: &dyn Db) -> Result<Vec<RoomRecord>, DbError> {
    let parcels = db.rows("SELECT * FROM parcels", &[], |row| read(db, row))?;
    Ok(parcels.into_iter().flat_map(|(_, rooms)| rooms).collect())
}

fn read(db: &dyn Db, row: &Row) -> Result<(i64, Vec<RoomRecord>), DbError> {
    let id = row.named("id")?;
    let rooms = journal::unpack(row.blob("entries")?)
        .map_err(|error| error.within(format_args!("parcel {id}")))?;
    Ok((
        id,
        without_retired_keys(rooms, &orders::retired_keys(db)?, OrderId(row.named("last_order")?)),
    ))
}

fn without_retired_keys(
    rooms: Vec<RoomRecord>,
    retired: &RetiredKeys,
    last_order: OrderId,
) -> Vec<RoomRecord> {
    if retired.since(last_order).next().is_none() {
        return rooms;
    }
    let edit = |record| {
        let mut room = Room::recover(record, Instant::now());
        for (old, new) in retired.since(last_order) {
            room.replace_key(old, new);
            room.anonymize_member(old);
        }
        room.record()
    };
    rooms.into_iter().map(edit).collect()
}
