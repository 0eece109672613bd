//! The operator's requests, which every server polls for and answers.

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::moderation::{AdminReply, AdminRequest, Moderation};
use crate::records::OrderId;
use crate::room::KeyHash;
use crate::store::error::DbError;
use crate::store::sql::{Db, Row, params};

/// What `forget` and `rekey` have made of keys, for whatever was stored before they were heard of.
pub struct RetiredKeys(Vec<(OrderId, KeyHash, Option<KeyHash>)>);

impl RetiredKeys {
    /// Each old key, and the new one if there is one.
    pub fn since(&self, last_order: OrderId) -> impl Iterator<Item = (KeyHash, Option<KeyHash>)> {
        self.0.iter().filter(move |(id, ..)| *id > last_order).map(|&(_, old, new)| (old, new))
    }
}

pub fn retired_keys(db: &dyn Db) -> Result<RetiredKeys, DbError> {
    let retired = after(db, OrderId(0))?.into_iter().filter_map(|(id, request)| match request {
        AdminRequest::Moderate(Moderation::Forget(key)) => Some((id, key, None)),
        AdminRequest::Moderate(Moderation::Rekey(old, new)) => Some((id, old, Some(new))),
        _ => None,
    });
    Ok(RetiredKeys(retired.collect()))
}

/// In a transaction. The counter's row stays locked, so orders become visible in their order.
pub fn add(db: &dyn Db, request: &AdminRequest) -> Result<OrderId, DbError> {
    let id =
        db.value("UPDATE lootrace SET last_order = last_order + 1 RETURNING last_order", &[])?;
    db.run("INSERT INTO orders VALUES (?1, ?2)", params![id, to_json(request)])
        .map(|()| OrderId(id))
}

pub fn after(db: &dyn Db, last: OrderId) -> Result<Vec<(OrderId, AdminRequest)>, DbError> {
    let read = |row: &Row| Ok((OrderId(row.get(0)?), from_json(row, 1)?));
    db.rows("SELECT id, request FROM orders WHERE id > ?1 ORDER BY id", params![last.0], read)
}

pub fn answer(db: &dyn Db, order: OrderId, epoch: i64, reply: &AdminReply) -> Result<(), DbError> {
    let sql = "INSERT INTO replies VALUES (?1, ?2, ?3) ON CONFLICT DO NOTHING";
    db.run(sql, params![order.0, epoch, to_json(reply)])
}

/// The answers that have come, each with its server's epoch.
pub fn take_answers(db: &dyn Db, order: OrderId) -> Result<Vec<(i64, AdminReply)>, DbError> {
    let sql = "DELETE FROM replies WHERE order_id = ?1 RETURNING epoch, reply";
    db.rows(sql, params![order.0], |row| Ok((row.get(0)?, from_json(row, 1)?)))
}

/// They hold names and keys, so they are kept no longer than they are needed.
pub fn delete_finished(db: &dyn Db) -> Result<(), DbError> {
    db.run(
        "DELETE FROM orders WHERE id <= least(
             (SELECT last_order FROM lootrace), (SELECT min(last_order) FROM servers),
             (SELECT min(last_order) FROM parcels WHERE NOT is_damaged),
             (SELECT min(last_order) FROM queue WHERE NOT is_damaged));
         DELETE FROM replies WHERE sent_at < now() - INTERVAL '10 seconds'",
        &[],
    )
}

pub fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("plain data serializes into memory")
}

pub fn from_json<T: DeserializeOwned>(row: &Row, index: usize) -> Result<T, DbError> {
    serde_json::from_str(&row.get::<String>(index)?).map_err(DbError::damage)
}
