//! A row of the `players` table: a person with a key who has finished a game.

use rusqlite::{Connection, Row};
use serde::{Deserialize, Serialize};

use super::names::{self, NameId};
use super::ranks::Merit;
use crate::game::{GameId, Item, Name};
use crate::records::{MAX_LIST_ROWS, PlayerId, Standing, Totals};
use crate::room::KeyHash;
use crate::store::encoding::blob::{self, Blob};
use crate::store::error::DbError;
use crate::store::rating::{FIRST_RATING, Skill};

#[derive(Debug)]
pub struct PlayerRow {
    pub id: PlayerId,
    pub key: KeyHash,
    pub tag: String,
    pub totals: Totals,
    /// The operator has given them a name that they cannot change.
    pub is_renamed: bool,
    pub details: PlayerDetails,
    /// Where the row stood in the standings when it was read.
    pub stored_merit: Option<Merit>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct PlayerDetails {
    /// The name in the standings, which is that of their latest ranked game.
    pub shown_name: Option<NameId>,
    pub latest_name: Option<NameId>,
    pub skill: Skill,
    pub rating_change: i32,
    /// The code of each item, and its quantity.
    stash: Vec<(u16, u64)>,
    /// The numbers of their latest games, oldest first. Some may since have been deleted. An index
    /// of all their games would cost each commit a page for each player.
    recent_games: Vec<u64>,
}

#[derive(Serialize, Deserialize)]
enum StoredDetails {
    V1(PlayerDetails),
}

/// Every column but the last, in order.
type PlayerColumns<'a> = (i64, [u8; 16], &'a str, u32, i64, i64, i64, bool);

impl PlayerRow {
    pub fn new(id: PlayerId, key: KeyHash, tag: String) -> Self {
        let (totals, is_renamed, details, stored_merit) = Default::default();
        Self { id, key, tag, totals, is_renamed, details, stored_merit }
    }

    pub fn find(db: &Connection, key: KeyHash) -> Result<Option<Self>, DbError> {
        let mut select = db.prepare_cached("SELECT * FROM players WHERE key_hash = ?")?;
        select.query_and_then([key.0], Self::read)?.next().transpose()
    }

    /// From a row with every column.
    pub fn read(row: &Row) -> Result<Self, DbError> {
        let tag = row.get_ref(2)?.as_str().map_err(DbError::damage)?;
        let columns @ (id, key, _, _, gold, wins, games, is_renamed): PlayerColumns = (
            row.get(0)?,
            row.get(1)?,
            tag,
            row.get(3)?,
            row.get(4)?,
            row.get(5)?,
            row.get(6)?,
            row.get::<_, u8>(7)? == 1,
        );
        let details = blob::value(blob::column(row, "details")?, &columns);
        let StoredDetails::V1(details) =
            details.map_err(|error| error.within(format_args!("player {id}")))?;
        let totals = Totals { gold: gold as u64, wins: wins as u64, games: games as u64 };
        let player = Self {
            totals,
            is_renamed,
            details,
            ..Self::new(PlayerId(id), KeyHash(key), tag.into())
        };
        Ok(Self { stored_merit: player.merit(), ..player })
    }

    /// `None` outside the standings.
    pub fn merit(&self) -> Option<Merit> {
        let Totals { gold, wins, games } = self.totals;
        (games > 0).then(|| Merit {
            rating: self.details.skill.rating(),
            gold: gold as i64,
            wins: wins as i64,
        })
    }

    /// It is empty for a player who has finished no game.
    pub fn shown_name(&self, db: &Connection) -> Result<Name, DbError> {
        match self.details.shown_name.or(self.details.latest_name) {
            Some(id) => Ok(names::find(db, id)?.name),
            None => Ok(Name::sanitized("")),
        }
    }

    /// Without its rank.
    pub fn standing(&self, name: Name) -> Standing {
        Standing {
            rank: 0,
            name,
            tag: self.tag.clone(),
            totals: self.totals,
            rating: self.details.skill.rating(),
            provisional: self.details.skill.rating() != FIRST_RATING && self.totals.games < 10,
        }
    }

    pub fn stash(&self) -> Vec<(Item, u64)> {
        let items = self
            .details
            .stash
            .iter()
            .map(|&(code, quantity)| Some((Item::from_code(code)?, quantity)));
        items.flatten().collect()
    }

    pub fn add_to_stash(&mut self, item: Item, quantity: u64) {
        let stash = &mut self.details.stash;
        match stash.binary_search_by_key(&item.code(), |&(code, _)| code) {
            Ok(index) => stash[index].1 += quantity,
            Err(index) => stash.insert(index, (item.code(), quantity)),
        }
    }

    /// Takes away all that the player has won. Their past games stay.
    pub fn unrank(&mut self) {
        (self.totals, self.details.skill, self.details.rating_change, self.details.stash) =
            Default::default();
    }

    /// The newest first.
    pub fn recent_games(&self) -> impl Iterator<Item = GameId> {
        self.details.recent_games.iter().rev().copied().map(GameId)
    }

    pub fn add_game(&mut self, game: GameId) {
        let games = &mut self.details.recent_games;
        if games.len() >= MAX_LIST_ROWS {
            games.remove(0);
        }
        games.push(game.0);
    }

    pub fn insert(&self, db: &Connection, blob: &mut Blob) -> Result<(), DbError> {
        self.write(db, "INSERT INTO players VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9)", blob)
    }

    /// It leaves the key and the tag alone, since writing those would touch their indexes.
    pub fn update(&self, db: &Connection, blob: &mut Blob) -> Result<(), DbError> {
        let sql = "UPDATE players SET rating = ?4, gold = ?5, wins = ?6, games = ?7, renamed = ?8, details = ?9 WHERE id = ?1";
        self.write(db, sql, blob)
    }

    fn write(&self, db: &Connection, sql: &str, blob: &mut Blob) -> Result<(), DbError> {
        let Totals { gold, wins, games } = self.totals;
        let columns @ (id, key, tag, rating, gold, wins, games, renamed): PlayerColumns = (
            self.id.0,
            self.key.0,
            &self.tag,
            self.details.skill.rating(),
            gold as i64,
            wins as i64,
            games as i64,
            self.is_renamed,
        );
        let details = blob.of(&StoredDetails::V1(self.details.clone()), &columns);
        db.prepare_cached(sql)?
            .execute((id, key, tag, rating, gold, wins, games, renamed, details))?;
        Ok(())
    }
}
