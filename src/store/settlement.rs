//! Recording a finished game, and paying out a ranked one.

use rusqlite::Connection;

use super::encoding::game::StoredGame;
use super::error::DbError;
use super::rating::Skill;
use super::tables::games::{self, GameWriter, MICROS_PER_SECOND};
use super::tables::player_writer::PlayerWriter;
use super::tables::players::PlayerRow;
use crate::game::{Game, GameId, RuleSet, Seat};
use crate::records::{FinishedGame, PlayerResult};
use crate::room::GameRecord;

#[derive(Debug)]
pub(super) struct Settlement {
    /// Of the game that was stored last, and of the one with the latest date.
    last_row: i64,
    highest_row: i64,
    games: GameWriter,
}

impl Settlement {
    /// Also returns the highest number among finished games, or 0.
    pub fn read(db: &Connection) -> Result<(Self, GameId), DbError> {
        let newest = "SELECT (SELECT coalesce(max(id), 0) FROM games), (SELECT coalesce(max(number), 0) FROM games)";
        let (last_row, number): (i64, i64) = db.query_row(newest, [], |row| row.try_into())?;
        Ok((
            Self { last_row, highest_row: last_row, games: GameWriter::default() },
            GameId(number as u64),
        ))
    }

    /// Must run in the transaction that ends the game in the journal.
    pub fn settle(
        &mut self,
        db: &Connection,
        writer: &mut PlayerWriter,
        record: &GameRecord,
        unix_micros: i64,
    ) -> Result<(), DbError> {
        let GameRecord { code, game, keys } = record;
        let setup = game.setup();
        // For each seat, the row of its player if they have a key.
        let mut players = Vec::with_capacity(setup.names.len());
        for key in keys {
            players.push(key.map(|key| writer.find_or_create(db, key)).transpose()?.flatten());
        }
        if setup.ranked && setup.rules == RuleSet::Tactics {
            rate(&mut players, game);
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
                writer.save(db, credited(player, game, seat))?;
            }
        }
        let summary = FinishedGame {
            id: setup.id,
            ended_unix_seconds: unix_micros / MICROS_PER_SECOND,
            room: *code,
            ranked: setup.ranked,
            results,
        };
        let row = self.next_row(db, unix_micros)?;
        self.games.insert(db, row, &summary, &name_ids, StoredGame::of(game))
    }

    /// A game keeps its own date, whatever the clock showed for an earlier one.
    fn next_row(&mut self, db: &Connection, unix_micros: i64) -> Result<i64, DbError> {
        let is_same_second = unix_micros / MICROS_PER_SECOND == self.last_row / MICROS_PER_SECOND;
        let wanted = if is_same_second { unix_micros.max(self.last_row + 1) } else { unix_micros };
        self.last_row =
            if wanted > self.highest_row { wanted } else { games::free_row(db, wanted)? };
        self.highest_row = self.highest_row.max(self.last_row);
        Ok(self.last_row)
    }
}

fn rate(players: &mut [Option<PlayerRow>], game: &Game) {
    let places = game.places();
    let rated = game.setup().seats().zip(players).filter_map(|(seat, player)| {
        let &(_, place) = places.iter().find(|&&(placed, _)| placed == seat)?;
        Some((&mut player.as_mut()?.details, place))
    });
    let rated: Vec<_> = rated.collect();
    let before: Vec<_> = rated.iter().map(|(details, place)| (details.skill, *place)).collect();
    for ((details, _), skill) in rated.into_iter().zip(Skill::after_game(&before)) {
        details.rating_change = skill.rating() as i32 - details.skill.rating() as i32;
        details.skill = skill;
    }
}

fn credited(mut player: PlayerRow, game: &Game, seat: Seat) -> PlayerRow {
    player.add_game(game.setup().id);
    if game.setup().ranked {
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
