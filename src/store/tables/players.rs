//! A row of the `players` table: a person with a key who has finished a game.

use serde::{Deserialize, Serialize};

use super::names::{self, NameId};
use super::ranks::Merit;
use crate::game::{GameId, Item, Name};
use crate::records::{MAX_LIST_ROWS, PlayerId, Standing, Totals};
use crate::room::KeyHash;
use crate::store::encoding::blob::{self, Blob};
use crate::store::error::DbError;
use crate::store::rating::{ESTABLISHED_AT_GAMES, Skill};
use crate::store::sql::{Db, Row, params};

#[derive(Debug)]
pub struct PlayerRow {
    pub id: PlayerId,
    pub key: KeyHash,
    pub tag: String,
    pub totals: Totals,
    pub rated_games: u64,
    /// In Unix milliseconds, or 0.
    pub banned_until: i64,
    /// The operator has given them a name that they cannot change.
    pub is_renamed: bool,
    pub details: PlayerDetails,
    /// Where the row stood in the standings when it was read.
    pub stored_merit: Option<Merit>,
    /// What `details.latest_name` refers to, if that has been read.
    pub latest_name: Option<Name>,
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

/// The columns before `details`, which format 2 has too.
type FirstColumns<'a> = (i64, [u8; 16], &'a str, u32, i64, i64, i64, bool);

impl PlayerRow {
    pub fn new(id: PlayerId, key: KeyHash, tag: String) -> Self {
        let (totals, is_renamed, details, stored_merit) = Default::default();
        Self {
            id,
            key,
            tag,
            totals,
            rated_games: 0,
            banned_until: 0,
            is_renamed,
            details,
            stored_merit,
            latest_name: None,
        }
    }

    pub fn find(db: &dyn Db, key: KeyHash) -> Result<Option<Self>, DbError> {
        db.row("SELECT * FROM players WHERE key_hash = ?1", params![key.0], Self::read)
    }

    /// From a row with every column.
    pub fn read(row: &Row) -> Result<Self, DbError> {
        let last @ (rated_games, _, banned_until): (i64, u8, i64) =
            (row.get(9)?, row.get(10)?, row.get(11)?);
        let player = Self {
            rated_games: rated_games as u64,
            banned_until,
            ..Self::read_first_columns(row, last)?
        };
        Ok(Self { stored_merit: player.merit(), ..player })
    }

    /// The checksum also covers `last_columns`.
    pub fn read_first_columns(row: &Row, last_columns: impl Serialize) -> Result<Self, DbError> {
        let tag = row.value_at(2)?.as_str().map_err(DbError::damage)?;
        let columns @ (id, key, _, _, gold, wins, games, is_renamed): FirstColumns = (
            row.get(0)?,
            row.get(1)?,
            tag,
            row.get(3)?,
            row.get(4)?,
            row.get(5)?,
            row.get(6)?,
            row.get::<u8>(7)? == 1,
        );
        let details = blob::value(row.blob("details")?, &(columns, last_columns));
        let StoredDetails::V1(details) =
            details.map_err(|error| error.within(format_args!("player {id}")))?;
        let totals = Totals { gold: gold as u64, wins: wins as u64, games: games as u64 };
        Ok(Self {
            totals,
            is_renamed,
            details,
            ..Self::new(PlayerId(id), KeyHash(key), tag.into())
        })
    }

    /// `None` outside the standings. A ban only hides a player there.
    pub fn merit(&self) -> Option<Merit> {
        let Totals { gold, wins, games } = self.totals;
        (games > 0 || self.rated_games > 0).then(|| Merit {
            tier: 1 + u8::from(self.rated_games >= ESTABLISHED_AT_GAMES),
            rating: self.details.skill.rating(),
            gold: gold as i64,
            wins: wins as i64,
        })
    }

    /// It is empty for a player who has finished no game.
    pub fn shown_name(&self, db: &dyn Db) -> Result<Name, DbError> {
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
            provisional: (1..ESTABLISHED_AT_GAMES).contains(&self.rated_games),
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

    pub fn add_rated_game(&mut self, skill: Skill) {
        self.details.rating_change = skill.rating() as i32 - self.details.skill.rating() as i32;
        self.details.skill = skill;
        self.rated_games += 1;
    }

    /// Takes away all that the player has won. Their past games stay.
    pub fn unrank(&mut self) {
        (self.totals, self.rated_games) = Default::default();
        (self.details.skill, self.details.rating_change, self.details.stash) = Default::default();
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

    pub fn insert(&self, db: &dyn Db, blob: &mut Blob) -> Result<(), DbError> {
        self.write(
            db,
            "INSERT INTO players VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12)",
            blob,
        )
    }

    /// It leaves the key and the tag alone, since writing those would touch their indexes.
    pub fn update(&self, db: &dyn Db, blob: &mut Blob) -> Result<(), DbError> {
        let sql = "UPDATE players SET rating = ?4, gold = ?5, wins = ?6, games = ?7, renamed = ?8, details = ?9, rated_games = ?10, tier = ?11, banned_until = ?12 WHERE id = ?1 AND key_hash = ?2 AND tag = ?3";
        self.write(db, sql, blob)
    }

    pub fn first_columns(&self) -> FirstColumns<'_> {
        let (Totals { gold, wins, games }, rating) = (self.totals, self.details.skill.rating());
        (
            self.id.0,
            self.key.0,
            &self.tag,
            rating,
            gold as i64,
            wins as i64,
            games as i64,
            self.is_renamed,
        )
    }

    pub fn seal_details<'a>(&self, last_columns: impl Serialize, blob: &'a mut Blob) -> &'a [u8] {
        blob.of(&StoredDetails::V1(self.details.clone()), &(self.first_columns(), last_columns))
    }

    fn write(&self, db: &dyn Db, sql: &str, blob: &mut Blob) -> Result<(), DbError> {
        let (id, key, tag, rating, gold, wins, games, renamed) = self.first_columns();
        let last @ (rated_games, tier, banned_until) = (
            self.rated_games as i64,
            self.merit().map_or(0, |merit| merit.tier),
            self.banned_until,
        );
        let details = self.seal_details(last, blob);
        db.run(
            sql,
            params![
                id,
                key,
                tag,
                rating,
                gold,
                wins,
                games,
                renamed,
                details,
                rated_games,
                tier,
                banned_until
            ],
        )
    }
}
