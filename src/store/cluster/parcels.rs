//! Rooms between two servers.

use std::time::Instant;

use super::homes;
use super::orders::{self, RetiredKeys};
use crate::records::OrderId;
use crate::room::{Room, RoomRecord};
use crate::store::error::DbError;
use crate::store::journal;
use crate::store::sql::{Db, Params, Row, params};

const ROOMS_PER_PARCEL: usize = 100;

pub struct Parcel {
    pub id: i64,
    pub rooms: Vec<RoomRecord>,
    last_order: OrderId,
}

pub fn put(db: &dyn Db, rooms: Vec<RoomRecord>, last_order: OrderId) -> Result<(), DbError> {
    let rooms = without_retired_keys(rooms, &orders::retired_keys(db)?, last_order);
    rooms.chunks(ROOMS_PER_PARCEL).try_for_each(|rooms| insert(db, rooms, last_order))
}

fn insert(db: &dyn Db, rooms: &[RoomRecord], last_order: OrderId) -> Result<(), DbError> {
    let sql = "INSERT INTO parcels (last_order, entries) VALUES (?1, ?2) RETURNING id";
    homes::move_to_parcel(db, db.value(sql, params![last_order.0, journal::pack(rooms)])?, rooms)
}

/// A parcel, whose rooms beyond `free` go into a new one. It stays the server's until `append` deletes it.
pub fn claim(db: &dyn Db, epoch: i64, free: usize) -> Result<Option<Parcel>, DbError> {
    let sql = "UPDATE parcels SET claimer = ?1 WHERE id = (
                   SELECT id FROM parcels WHERE coalesce(claimer, ?1) = ?1 AND NOT is_damaged
                   ORDER BY claimer, id LIMIT 1 FOR UPDATE SKIP LOCKED)
               RETURNING *";
    db.transaction(|| {
        let Some(mut parcel) = read(db, sql, params![epoch], set_aside)?.pop() else {
            return Ok(None);
        };
        if parcel.rooms.len() > free {
            let rest = parcel.rooms.split_off(free);
            update(db, &parcel)?;
            db.run("DELETE FROM homes WHERE holder = ?1", params![parcel.id])?;
            homes::move_to_parcel(db, parcel.id, &parcel.rooms)?;
            insert(db, &rest, parcel.last_order)?;
        }
        Ok(Some(parcel))
    })
}

/// Takes retired keys and their names out of the parcels, which may lie unclaimed for long.
pub fn apply_orders(db: &dyn Db, last_order: OrderId) -> Result<(), DbError> {
    let sql =
        "SELECT * FROM parcels WHERE claimer IS NULL AND NOT is_damaged FOR UPDATE SKIP LOCKED";
    let parcels = read(db, sql, &[], set_aside)?;
    parcels.into_iter().try_for_each(|parcel| update(db, &Parcel { last_order, ..parcel }))
}

/// Those in parcels. The others have a server that can be asked.
pub fn all_rooms(db: &dyn Db) -> Result<Vec<RoomRecord>, DbError> {
    let parcels = read(db, "SELECT * FROM parcels", &[], |_, _, _| Ok(()))?;
    Ok(parcels.into_iter().flat_map(|parcel| parcel.rooms).collect())
}

fn update(db: &dyn Db, parcel: &Parcel) -> Result<(), DbError> {
    let sql = "UPDATE parcels SET entries = ?2, last_order = ?3 WHERE id = ?1";
    db.run(sql, params![parcel.id, journal::pack(&parcel.rooms), parcel.last_order.0])
}

fn read(
    db: &dyn Db,
    sql: &str,
    params: Params,
    on_damage: fn(&dyn Db, i64, DbError) -> Result<(), DbError>,
) -> Result<Vec<Parcel>, DbError> {
    let unpack = |row: &Row| {
        Ok((
            row.named("id")?,
            OrderId(row.named("last_order")?),
            journal::unpack(row.blob("entries")?),
        ))
    };
    let (rows, retired) = (db.rows(sql, params, unpack)?, orders::retired_keys(db)?);
    let mut parcels = Vec::new();
    for (id, last_order, rooms) in rows {
        match rooms {
            Ok(rooms) => {
                let rooms = without_retired_keys(rooms, &retired, last_order);
                parcels.push(Parcel { id, rooms, last_order });
            }
            Err(damage) => on_damage(db, id, damage)?,
        }
    }
    Ok(parcels)
}

/// Its rooms are lost, but its players can log in again, and the other parcels get their turn.
fn set_aside(db: &dyn Db, id: i64, damage: DbError) -> Result<(), DbError> {
    log::error!("the rooms in parcel {id} are not opened ({damage})");
    db.run("UPDATE parcels SET is_damaged = true WHERE id = ?1", params![id])?;
    db.run("DELETE FROM homes WHERE holder = ?1", params![id])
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
