//! Recording a finished game, and paying out a ranked one.

use super::encoding::game::StoredGame;
use super::error::DbError;
use super::rating;
use super::tables::games::{self, GameWriter, MICROS_PER_SECOND};
use super::tables::player_writer::PlayerWriter;
use super::tables::players::PlayerRow;
use crate::game::{GameId, Seat};
use crate::records::{FinishedGame, PlayerResult};
use crate::room::GameRecord;
use crate::store::sql::Db;

#[derive(Debug)]
pub(super) struct Settlement {
    /// Of the game that was stored last, and of the one with the latest date.
    last_row: i64,
    highest_row: i64,
    games: GameWriter,
}

impl Settlement {
    /// Also returns the highest number among finished games, or 0.
    pub fn read(db: &dyn Db) -> Result<(Self, GameId), DbError> {
        let last_row = db.value("SELECT coalesce(max(id), 0) FROM games", &[])?;
        let number: i64 = db.value("SELECT coalesce(max(number), 0) FROM games", &[])?;
        Ok((
            Self { last_row, highest_row: last_row, games: GameWriter::default() },
            GameId(number as u64),
        ))
    }

    /// Must run in the transaction that ends the game in the journal, or takes it off a queue.
    pub fn settle(
        &mut self,
        db: &dyn Db,
        writer: &mut PlayerWriter,
        record: &GameRecord,
        unix_micros: i64,
    ) -> Result<(), DbError> {
        let GameRecord { code, game, keys, is_ranked, .. } = record;
        let setup = game.setup();
        // For each seat, the row of its player if they have a key.
        let mut players = Vec::with_capacity(setup.names.len());
        for key in keys {
            players.push(key.map(|key| writer.find_or_create(db, key)).transpose()?.flatten());
        }
        let skill_of =
            |seat: Seat| players[seat.index()].as_ref().map(|player| player.details.skill);
        for (seat, skill) in rating::rate(record, skill_of) {
            players[seat.index()].iter_mut().for_each(|player| player.add_rated_game(skill));
        }
        let (mut results, mut name_ids) = (Vec::new(), Vec::new());
        for (seat, mut player) in setup.seats().zip(players) {
            let (name, score, won) =
                (setup.name(seat).clone(), game.score(seat), game.winner() == Some(seat));
            name_ids.push(player.as_mut().map(|player| player.use_name(db, &name)).transpose()?);
            let id = player.as_ref().map(|player| player.id);
            results.push(PlayerResult {
                name,
                player: id,
                square: score.square,
                haul: score.haul,
                gold: score.gold,
                won,
            });
            if let Some(player) = player {
                writer.save(db, credited(player, record, seat))?;
            }
        }
        let summary = FinishedGame {
            id: setup.id,
            ended_unix_seconds: unix_micros / MICROS_PER_SECOND,
            room: *code,
            ranked: *is_ranked,
            results,
        };
        let row = self.next_row(db, unix_micros)?;
        self.games.insert(db, row, &summary, &name_ids, StoredGame::of(game))
    }

    /// A game keeps its own date, whatever the clock showed for an earlier one.
    fn next_row(&mut self, db: &dyn Db, unix_micros: i64) -> Result<i64, DbError> {
        let is_same_second = unix_micros / MICROS_PER_SECOND == self.last_row / MICROS_PER_SECOND;
        let wanted = if is_same_second { unix_micros.max(self.last_row + 1) } else { unix_micros };
        self.last_row =
            if wanted > self.highest_row { wanted } else { games::free_row(db, wanted)? };
        self.highest_row = self.highest_row.max(self.last_row);
        Ok(self.last_row)
    }
}

fn credited(mut player: PlayerRow, record: &GameRecord, seat: Seat) -> PlayerRow {
    let game = &record.game;
    player.add_game(game.setup().id);
    if record.is_ranked {
        player.details.shown_name = player.details.latest_name;
        player.totals.gold += u64::from(game.score(seat).gold);
        player.totals.wins += u64::from(game.winner() == Some(seat));
        player.totals.games += 1;
        for (item, quantity) in game.player(seat).bag.stacks() {
            player.add_to_stash(item, quantity.into());
        }
    }
    player
}
