//! Recording a finished game, and paying out a ranked one.

use rusqlite::Connection;

use super::blob::Blob;
use super::error::DbError;
use super::games::{GameWriter, MICROS_PER_SECOND};
use super::players::PlayerRow;
use super::stored::StoredGame;
use crate::game::{Game, GameId, Seat};
use crate::records::{FinishedGame, PlayerId, PlayerResult};
use crate::room::{GameRecord, KeyHash};

#[derive(Debug)]
pub(super) struct Settlement {
    last_row: i64,
    last_player: PlayerId,
    games: GameWriter,
    details: Blob,
}

impl Settlement {
    /// Also returns the highest number among finished games, or 0.
    pub fn read(db: &Connection) -> Result<(Self, GameId), DbError> {
        let newest = "SELECT (SELECT coalesce(max(id), 0) FROM games),
                             (SELECT coalesce(max(number), 0) FROM games),
                             (SELECT coalesce(max(id), 0) FROM players),
                             (SELECT coalesce(max(seq), 0) FROM sqlite_sequence)";
        let (last_row, number, last_player, ever): (i64, i64, i64, i64) =
            db.query_row(newest, [], |row| row.try_into())?;
        let (last_player, games, details) =
            (PlayerId(last_player.max(ever)), GameWriter::default(), Blob::default());
        Ok((Self { last_row, last_player, games, details }, GameId(number as u64)))
    }

    /// Must run in the transaction that ends the game in the journal.
    pub fn settle(
        &mut self,
        db: &Connection,
        record: &GameRecord,
        unix_micros: i64,
    ) -> Result<(), DbError> {
        let GameRecord { room, game } = record;
        let setup = game.setup();
        let mut results = Vec::with_capacity(setup.names.len());
        for (seat, identity) in setup.seats().zip(&room.identities) {
            let player = match identity.key() {
                Some(key) => self.credit(db, key, game, seat)?,
                None => None,
            };
            let (name, score, won) =
                (setup.name(seat).clone(), game.score(seat), game.winner() == Some(seat));
            results.push(PlayerResult {
                name,
                player,
                square: score.square,
                haul: score.haul,
                gold: score.gold,
                won,
            });
        }
        let summary = FinishedGame {
            id: setup.id,
            ended_unix_seconds: unix_micros / MICROS_PER_SECOND,
            room: room.code,
            ranked: setup.ranked,
            results,
        };
        self.last_row = unix_micros.max(self.last_row + 1);
        self.games.insert(db, self.last_row, &summary, &StoredGame::of(game))
    }

    fn credit(
        &mut self,
        db: &Connection,
        key: KeyHash,
        game: &Game,
        seat: Seat,
    ) -> Result<Option<PlayerId>, DbError> {
        let name = game.setup().name(seat);
        let known = match PlayerRow::find(db, key) {
            // Writing it would give the damage a good checksum, and stopping would end every game.
            Err(damage) if damage.is_damage() => {
                log::error!("game {} is not added to a damaged record ({damage})", game.setup().id);
                return Ok(None);
            }
            found => found?,
        };
        let is_new = known.is_none();
        let mut player = known.unwrap_or_else(|| {
            self.last_player.0 += 1;
            PlayerRow::new(self.last_player, key, name.clone())
        });
        player.add_game(game.setup().id);
        if game.setup().ranked {
            player.name = name.clone();
            player.totals.gold += u64::from(game.score(seat).gold);
            player.totals.wins += u64::from(game.winner() == Some(seat));
            player.totals.games += 1;
            for (item, quantity) in game.player(seat).bag.stacks() {
                player.add_to_stash(item, quantity.into());
            }
        }
        let id = player.id;
        if is_new {
            player.insert(db, &mut self.details)?;
        } else {
            player.update(db, &mut self.details)?;
        }
        Ok(Some(id))
    }
}
