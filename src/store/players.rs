//! The `players` table: a row for each person with a key who has finished a game.

use rusqlite::{Connection, Row};
use serde::{Deserialize, Serialize};

use super::blob::{self, Blob};
use super::error::DbError;
use crate::game::{GameId, Item, Name};
use crate::records::{MAX_LIST_ROWS, PlayerId, Totals};
use crate::room::KeyHash;

#[derive(Debug)]
pub(super) struct PlayerRow {
    pub id: PlayerId,
    pub key: KeyHash,
    pub name: Name,
    pub totals: Totals,
    /// The code of each item, and its quantity.
    stash: Vec<(u16, u64)>,
    /// The numbers of their latest games, oldest first. Some may since have been deleted. An index
    /// of all their games would cost each commit a page for each player.
    recent_games: Vec<u64>,
}

#[derive(Serialize, Deserialize)]
enum StoredDetails {
    V1 { stash: Vec<(u16, u64)>, recent_games: Vec<u64> },
}

impl PlayerRow {
    pub fn new(id: PlayerId, key: KeyHash, name: Name) -> Self {
        Self {
            id,
            key,
            name,
            totals: Totals::default(),
            stash: Vec::new(),
            recent_games: Vec::new(),
        }
    }

    pub fn find(db: &Connection, key: KeyHash) -> Result<Option<Self>, DbError> {
        let mut select = db.prepare_cached("SELECT * FROM players WHERE key_hash = ?")?;
        select.query_and_then([key.0], Self::read)?.next().transpose()
    }

    /// From a row with every column.
    pub fn read(row: &Row) -> Result<Self, DbError> {
        let mut player = Self::read_columns(row)?;
        let details = blob::value(blob::column(row, "details")?, &player.columns());
        let StoredDetails::V1 { stash, recent_games } =
            details.map_err(|error| error.within(format_args!("player {}", player.id.0)))?;
        (player.stash, player.recent_games) = (stash, recent_games);
        Ok(player)
    }

    /// What every format keeps in plain columns. No checksum is looked at.
    pub fn read_columns(row: &Row) -> Result<Self, DbError> {
        let count = |column| u64::try_from(row.get::<_, i64>(column)?).map_err(DbError::damage);
        let name = Name::sanitized(row.get_ref("name")?.as_str().map_err(DbError::damage)?);
        let mut player = Self::new(PlayerId(row.get(0)?), KeyHash(row.get(1)?), name);
        player.totals =
            Totals { gold: count("gold")?, wins: count("wins")?, games: count("games")? };
        Ok(player)
    }

    pub fn stash(&self) -> Vec<(Item, u64)> {
        let items =
            self.stash.iter().map(|&(code, quantity)| Some((Item::from_code(code)?, quantity)));
        items.flatten().collect()
    }

    pub fn add_to_stash(&mut self, item: Item, quantity: u64) {
        match self.stash.binary_search_by_key(&item.code(), |&(code, _)| code) {
            Ok(index) => self.stash[index].1 += quantity,
            Err(index) => self.stash.insert(index, (item.code(), quantity)),
        }
    }

    /// The newest first.
    pub fn recent_games(&self) -> impl Iterator<Item = GameId> {
        self.recent_games.iter().rev().copied().map(GameId)
    }

    pub fn add_game(&mut self, game: GameId) {
        if self.recent_games.len() >= MAX_LIST_ROWS {
            self.recent_games.remove(0);
        }
        self.recent_games.push(game.0);
    }

    pub fn insert(self, db: &Connection, blob: &mut Blob) -> Result<(), DbError> {
        self.write(db, "INSERT INTO players VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7)", blob)
    }

    pub fn update(self, db: &Connection, blob: &mut Blob) -> Result<(), DbError> {
        let sql = "UPDATE players SET name = ?3, gold = ?4, wins = ?5, games = ?6, details = ?7 WHERE id = ?1";
        self.write(db, sql, blob)
    }

    fn write(mut self, db: &Connection, sql: &str, blob: &mut Blob) -> Result<(), DbError> {
        let (stash, recent_games) =
            (std::mem::take(&mut self.stash), std::mem::take(&mut self.recent_games));
        let columns @ (id, key, name, gold, wins, games) = self.columns();
        let details = blob.of(&StoredDetails::V1 { stash, recent_games }, &columns);
        db.prepare_cached(sql)?.execute((id, key, name, gold, wins, games, details))?;
        Ok(())
    }

    fn columns(&self) -> (i64, [u8; 16], &str, i64, i64, i64) {
        let Totals { gold, wins, games } = self.totals;
        (self.id.0, self.key.0, self.name.as_str(), gold as i64, wins as i64, games as i64)
    }
}
