//! Copying a data folder into an empty database, in one transaction.

use std::path::Path;

use itertools::Itertools;
use rusqlite::types::{ToSql, Value};

use super::{ClusterDatabase, PATIENT, create_tables, parcels};
use crate::records::OrderId;
use crate::store::error::{DbError, StoreError, WithPath};
use crate::store::sql::{Db, params};
use crate::store::{Store, StoreReader};

/// Each with its number of columns. Their rows are the same in both kinds of database.
const TABLES: [(&str, usize); 8] = [
    ("games", 4),
    ("players", 12),
    ("names", 3),
    ("bans", 2),
    ("silences", 2),
    ("reports", 6),
    ("tag_secret", 1),
    ("erasures", 1),
];
const ROWS_PER_STATEMENT: usize = 500;

impl ClusterDatabase {
    /// Returns how many games, players and rooms it copied. An older folder is upgraded first.
    pub fn import(&self, data: &Path, show_upgrade: &dyn Fn(u8)) -> Result<[usize; 3], StoreError> {
        // Opening a store would create one.
        drop(StoreReader::open(data)?);
        let (store, recovered) = Store::open(data, show_upgrade)?;
        let (db, room_count) = (self.connection(PATIENT), recovered.rooms.len());
        let db = &*db;
        let copied = db.transaction(|| {
            if !create_tables(db)? {
                return Ok(None);
            }
            let counts: Vec<_> = TABLES
                .iter()
                .map(|&(table, columns)| copy(&store.db, db, table, columns))
                .try_collect()?;
            store.players.ranks.add_to_table(db)?;
            db.run("UPDATE lootrace SET last_player = ?1", params![store.players.last_id.0])?;
            db.run(
                "SELECT FROM setval('game_numbers', ?1, false)",
                params![recovered.next_game.0 as i64],
            )?;
            db.run("SELECT setval('reports_id_seq', max(id)) FROM reports", &[])?;
            parcels::put(db, recovered.rooms, OrderId(0))?;
            db.run("ANALYZE games, players, names", &[])?;
            Ok(Some([counts[0], counts[1], room_count]))
        });
        store.close()?;
        copied.with_path(&self.label)?.ok_or_else(|| StoreError::NotEmpty(self.label.clone()))
    }
}

/// Returns the number of rows.
fn copy(from: &dyn Db, to: &dyn Db, table: &str, columns: usize) -> Result<usize, DbError> {
    let insert = |values: Vec<Value>| {
        let row =
            |first: usize| (first..first + columns).map(|number| format!("?{number}")).join(", ");
        let rows = (1..=values.len()).step_by(columns).map(row).join("), (");
        let params: Vec<_> = values.iter().map(|value| value as &dyn ToSql).collect();
        to.run(&format!("INSERT INTO {table} VALUES ({rows})"), &params)
    };
    let (mut values, mut count) = (Vec::new(), 0);
    let order = if matches!(table, "bans" | "silences") { "ORDER BY rowid" } else { "" };
    from.each_row(&format!("SELECT * FROM {table} {order}"), &[], &mut |row| {
        (0..columns).try_for_each(|index| row.get(index).map(|value| values.push(value)))?;
        count += 1;
        if count % ROWS_PER_STATEMENT == 0 { insert(std::mem::take(&mut values)) } else { Ok(()) }
    })?;
    if !values.is_empty() {
        insert(values)?;
    }
    Ok(count)
}
