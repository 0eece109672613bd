//! The `names` table, which is the only place where a finished game keeps the name of a person
//! with a key. So renaming or forgetting a player changes a few rows, however many games there are.
//!
//! When SQLite moves rows between pages, it can leave copies behind in the free space. These rows
//! never move: they are only appended, all have one size, and are overwritten where they lie.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use crate::game::Name;
use crate::records::PlayerId;
use crate::store::encoding::blob::{self, Blob};
use crate::store::error::DbError;
use crate::store::sql::{Db, Row, params};

/// Sixteen characters of four bytes.
const NAME_BYTES: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct NameId(pub i64);

/// A name as a finished game holds it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum NameRef {
    /// Of a bot, or of a person without a key.
    Text(String),
    Row(NameId),
}

#[derive(Clone, Debug)]
pub struct NameRow {
    pub name: Name,
    /// The operator put it in place of the one that was played under.
    is_replacement: bool,
}

#[derive(Serialize, Deserialize)]
enum StoredName {
    V1 { padded: Vec<u8>, is_replacement: bool },
}

pub fn insert(db: &dyn Db, player: PlayerId, name: &Name) -> Result<NameId, DbError> {
    let id = db.value("SELECT coalesce(max(id), 0) + 1 FROM names", &[])?;
    let sealed = seal(NameId(id), player, name, false);
    db.run("INSERT INTO names VALUES (?1, ?2, ?3)", params![id, player.0, sealed])?;
    Ok(NameId(id))
}

/// Overwrites every name that a player has used.
pub fn replace_all(db: &dyn Db, player: PlayerId, name: &Name) -> Result<(), DbError> {
    for id in
        db.rows("SELECT id FROM names WHERE player = ?1", params![player.0], |row| row.get(0))?
    {
        let sealed = seal(NameId(id), player, name, true);
        db.run("UPDATE names SET name = ?1 WHERE id = ?2", params![sealed, id])?;
    }
    Ok(())
}

pub fn find(db: &dyn Db, id: NameId) -> Result<NameRow, DbError> {
    db.row("SELECT * FROM names WHERE id = ?1", params![id.0], read)
        .and_then(|row| row.ok_or_else(|| DbError::damage("it is missing")))
        .map_err(|error| error.within(format_args!("name {}", id.0)))
}

/// From a row with every column.
pub fn read(row: &Row) -> Result<NameRow, DbError> {
    let columns: (i64, i64) = (row.get(0)?, row.get(1)?);
    let StoredName::V1 { padded, is_replacement } = blob::value(row.blob("name")?, &columns)?;
    // The padding is made of control characters, which no name holds.
    Ok(NameRow { name: Name::sanitized(&String::from_utf8_lossy(&padded)), is_replacement })
}

fn seal(id: NameId, player: PlayerId, name: &Name, is_replacement: bool) -> Vec<u8> {
    let mut padded = name.as_str().as_bytes().to_vec();
    padded.resize(NAME_BYTES, 0);
    Blob::default().of(&StoredName::V1 { padded, is_replacement }, &(id.0, player.0)).to_vec()
}

/// Looks names up, and remembers them for as long as it lives.
pub struct NameReader<'a> {
    db: &'a dyn Db,
    known: HashMap<NameId, NameRow>,
}

impl<'a> NameReader<'a> {
    pub fn new(db: &'a dyn Db) -> Self {
        Self { db, known: HashMap::new() }
    }

    /// The names of one game's players. They must all differ, so a replacement that another
    /// player there has is numbered.
    pub fn of_game(
        &mut self,
        players: impl Iterator<Item = NameRef>,
    ) -> Result<Vec<Name>, DbError> {
        let rows = players.map(|name| self.look_up(name)).collect::<Result<Vec<_>, _>>()?;
        let mut names: Vec<_> = rows.iter().map(|row| row.name.clone()).collect();
        for index in (0..rows.len()).rev().filter(|&index| rows[index].is_replacement) {
            let replacement = names.remove(index);
            names.insert(index, replacement.unlike(&names));
        }
        Ok(names)
    }

    fn look_up(&mut self, name: NameRef) -> Result<NameRow, DbError> {
        let id = match name {
            NameRef::Text(text) => {
                return Ok(NameRow { name: Name::sanitized(&text), is_replacement: false });
            }
            NameRef::Row(id) => id,
        };
        if let Some(row) = self.known.get(&id) {
            return Ok(row.clone());
        }
        let row = find(self.db, id)?;
        self.known.insert(id, row.clone());
        Ok(row)
    }
}
