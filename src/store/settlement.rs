//! Recording a finished game, and paying out a ranked one.

use rusqlite::{Connection, OptionalExtension, params};
use serde::{Deserialize, Serialize};

use super::blob::Blob;
use super::error::DbError;
use crate::game::{GameId, Item, Name, Score, Seat};
use crate::room::{GameRecord, KeyHash, RoomCode};

pub(super) const MICROS_PER_SECOND: i64 = 1_000_000;

/// The results of a game, readable without its events.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Summary {
    pub room: RoomCode,
    pub ranked: bool,
    pub winner: Option<Seat>,
    /// In turn order.
    pub results: Vec<PlayerResult>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct PlayerResult {
    pub name: Name,
    pub score: Score,
    pub(super) link: Option<Link>,
}

/// One step in the chain of a person's games.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Link {
    pub player: i64,
    pub previous_game: Option<i64>,
}

#[derive(Debug)]
pub(super) struct Settlement {
    last_row: i64,
    summary: Blob,
    story: Blob,
}

impl Settlement {
    /// Also returns the highest number among finished games.
    pub fn read(db: &Connection) -> Result<(Self, Option<GameId>), DbError> {
        let newest = "SELECT (SELECT max(id) FROM games), (SELECT max(number) FROM games),
                             (SELECT max(id) FROM players)";
        let (last_row, number): (Option<i64>, Option<i64>) =
            db.query_row(newest, [], |row| Ok((row.get(0)?, row.get(1)?)))?;
        let settlement = Self {
            last_row: last_row.unwrap_or(0),
            summary: Blob::default(),
            story: Blob::default(),
        };
        Ok((settlement, number.map(|number| GameId(number as u64))))
    }

    /// Must run in the transaction that ends the game in the journal.
    pub fn settle(
        &mut self,
        db: &Connection,
        record: &GameRecord,
        unix_micros: i64,
    ) -> Result<(), DbError> {
        let GameRecord { header, game } = record;
        let setup = game.setup();
        self.last_row = unix_micros.max(self.last_row + 1);
        let results = setup.seats().zip(&header.identities).map(|(seat, identity)| {
            let link = identity.key().map(|key| self.credit(db, key, record, seat)).transpose()?;
            Ok(PlayerResult { name: setup.name(seat).clone(), score: game.score(seat), link })
        });
        let results = results.collect::<Result<_, DbError>>()?;
        let summary =
            Summary { room: header.code, ranked: setup.ranked, winner: game.winner(), results };
        db.prepare_cached("INSERT INTO games VALUES (?, ?, ?, ?, ?)")?.execute((
            self.last_row,
            setup.id.0 as i64,
            unix_micros / MICROS_PER_SECOND,
            self.summary.of(&summary),
            self.story.of(&(setup, game.events())),
        ))?;
        Ok(())
    }

    fn credit(
        &self,
        db: &Connection,
        key: KeyHash,
        record: &GameRecord,
        seat: Seat,
    ) -> Result<Link, DbError> {
        let game = &record.game;
        let name = game.setup().name(seat).as_str();
        let known = db
            .prepare_cached("SELECT id, last_game FROM players WHERE key_hash = ?")?
            .query_row([key.0], |row| Ok(Link { player: row.get(0)?, previous_game: row.get(1)? }))
            .optional()?;
        let link = match known {
            Some(link) => link,
            None => {
                let mut insert = db.prepare_cached(
                    "INSERT INTO players (key_hash, name, last_game) VALUES (?, ?, ?)",
                )?;
                Link { player: insert.insert((key.0, name, self.last_row))?, previous_game: None }
            }
        };
        if !game.setup().ranked {
            db.prepare_cached("UPDATE players SET last_game = ? WHERE id = ?")?
                .execute((self.last_row, link.player))?;
            return Ok(link);
        }
        let [coin, pearl, lantern, sword, shield, crown, anvil] =
            Item::ALL.map(|item| game.player(seat).bag.quantity(item));
        let (gold, won) = (game.score(seat).gold, game.winner() == Some(seat));
        db.prepare_cached(
            "UPDATE players SET name = ?, last_game = ?, gold = gold + ?, wins = wins + ?, games = games + 1,
                coin = coin + ?, pearl = pearl + ?, lantern = lantern + ?, sword = sword + ?,
                shield = shield + ?, crown = crown + ?, anvil = anvil + ?
             WHERE id = ?",
        )?
        .execute(params![name, self.last_row, gold, won, coin, pearl, lantern, sword, shield, crown, anvil, link.player])?;
        Ok(link)
    }
}
