//! Reading the store, beside a running server or without one.
//!
//! No read stays open while its caller works, so a slow caller cannot hold the log back.

use std::path::{Path, PathBuf};

use rusqlite::{Connection, OptionalExtension, Params, Row};

use super::error::{DbError, StoreError, WithPath};
use super::folder::DatabaseFiles;
use super::settlement::{MICROS_PER_SECOND, PlayerResult, Summary};
use super::{blob, preflight, read_only, schema};
use crate::game::{Event, Game, GameId, Item, Name, Setup};
use crate::hub::{Answer, Query};
use crate::protocol::{
    ErrorCode, ErrorReply, ListKind, MAX_LIST_ROWS, PastGame, Reply, Standing, Totals,
};
use crate::room::KeyHash;

const GAMES_PER_READ: usize = 512;
const NO_SUCH_GAME: ErrorReply = ErrorReply::new(
    ErrorCode::NotFound,
    "You played no finished game of that number. See your games.",
);

#[derive(Clone, Debug)]
pub struct FinishedGame {
    row: i64,
    pub id: GameId,
    pub ended_unix_seconds: i64,
    pub summary: Summary,
}

#[derive(Debug)]
pub struct StoreReader {
    pub(super) db: Connection,
    pub(super) path: PathBuf,
}

impl StoreReader {
    /// For a process that is not the folder's server; that one asks its [`super::Store`].
    pub fn open(data: &Path) -> Result<Self, StoreError> {
        let files = DatabaseFiles::of(data).with_path(data)?;
        if preflight::check(&files)? {
            Self::of(&files)
        } else {
            Err(StoreError::Missing(data.into()))
        }
    }

    pub(super) fn of(files: &DatabaseFiles) -> Result<Self, StoreError> {
        let path = files.database.clone();
        let db = read_only::with_log(files).with_path(&path)?;
        schema::format_of(&db, &path)?;
        Ok(Self { db, path })
    }

    pub fn answer(&self, query: Query) -> Result<Answer, StoreError> {
        // One snapshot for the whole answer.
        let snapshot = self.db.unchecked_transaction().with_path(&self.path)?;
        let (game, rows, list) = match query {
            Query::Stash(key) => (None, self.stash(key).with_path(&self.path)?, ListKind::Stash),
            Query::Games(key) => (None, self.games_of(key).with_path(&self.path)?, ListKind::Games),
            Query::Standings => {
                let top = self.standings(Some(MAX_LIST_ROWS))?;
                (None, top.into_iter().map(Reply::Standing).collect(), ListKind::Standings)
            }
            Query::Replay(key, id) if self.played(key, id).with_path(&self.path)? => {
                (self.game(id)?, Vec::new(), ListKind::Replay)
            }
            Query::Replay(..) => return Ok(NO_SUCH_GAME.into()),
        };
        snapshot.finish().with_path(&self.path)?;
        let replies = rows.into_iter().chain([Reply::End(list)]).collect();
        Ok(Answer { game: game.map(Box::new), replies })
    }

    /// Everyone who has played a ranked game, or the `top` of them.
    pub fn standings(&self, top: Option<usize>) -> Result<Vec<Standing>, StoreError> {
        let sql = "SELECT gold, wins, games, name, key_hash FROM players WHERE games > 0
                   ORDER BY gold DESC, wins DESC, id LIMIT ? + 0";
        let mut rank = 0;
        let rows = self.rows(sql, [top.map_or(-1, |top| top as i64)], |row| {
            let Totals { gold, wins, games } = totals(row)?;
            rank += 1;
            let (name, tag) =
                (Name::sanitized(&row.get::<_, String>(3)?), KeyHash(row.get(4)?).tag());
            Ok(Standing { rank, name, tag, gold, wins, games })
        });
        rows.with_path(&self.path)
    }

    /// Every game that ended at or after `since_unix_seconds` and before this call, oldest first.
    pub fn each_game<E: From<StoreError>>(
        &self,
        since_unix_seconds: i64,
        mut visit: impl FnMut(&FinishedGame) -> Result<(), E>,
    ) -> Result<(), E> {
        let newest: Option<i64> = self
            .db
            .query_row("SELECT max(id) FROM games", [], |row| row.get(0))
            .with_path(&self.path)?;
        let sql = "SELECT id, number, ended, summary FROM games
                   WHERE id BETWEEN ? AND ? AND ended >= ? ORDER BY id LIMIT ? + 0";
        let mut first_row = since_unix_seconds.saturating_mul(MICROS_PER_SECOND);
        loop {
            let range = (first_row, newest, since_unix_seconds, GAMES_PER_READ as i64);
            let games = self.rows(sql, range, finished_game).with_path(&self.path)?;
            games.iter().try_for_each(&mut visit)?;
            match games.last().and_then(|last| last.row.checked_add(1)) {
                Some(next) if next > first_row => first_row = next,
                _ => return Ok(()),
            }
        }
    }

    /// A finished game, event by event.
    pub fn game(&self, id: GameId) -> Result<Option<Game>, StoreError> {
        let sql = "SELECT story FROM games WHERE number = ?";
        let games = self.rows(sql, [id.0 as i64], |row| story(id, blob::column(row, 0)?));
        Ok(games.with_path(&self.path)?.pop())
    }

    fn stash(&self, key: KeyHash) -> Result<Vec<Reply>, DbError> {
        let sql = "SELECT gold, wins, games, coin, pearl, lantern, sword, shield, crown, anvil
                   FROM players WHERE key_hash = ?";
        let mut stashes = self.rows(sql, [key.0], |row| {
            let mut replies = vec![Reply::Stash(totals(row)?)];
            for (column, item) in (3..).zip(Item::ALL) {
                let quantity = count(row, column)?;
                replies.extend((quantity > 0).then_some(Reply::Item { item, quantity }));
            }
            Ok(replies)
        })?;
        Ok(stashes.pop().unwrap_or_else(|| vec![Reply::Stash(Totals::default())]))
    }

    fn games_of(&self, key: KeyHash) -> Result<Vec<Reply>, DbError> {
        let Some((player, last_game)) = self.player(key)? else { return Ok(Vec::new()) };
        let (mut replies, mut next) = (Vec::new(), Some(last_game));
        while let Some(row) = next.filter(|_| replies.len() < MAX_LIST_ROWS) {
            let broken = || DbError::Damage("the chain of a player's games is broken".into());
            let sql = "SELECT id, number, ended, summary FROM games WHERE id = ?";
            let game = self.rows(sql, [row], finished_game)?.pop().ok_or_else(broken)?;
            let result = game.result_of(player).ok_or_else(broken)?;
            let winner =
                game.summary.winner.and_then(|seat| game.summary.results.get(seat.index()));
            replies.push(Reply::PastGame(PastGame {
                id: game.id,
                ended_unix_seconds: game.ended_unix_seconds,
                winner: winner.map(|winner| winner.name.clone()),
                gold: result.score.gold,
            }));
            next = result.link.and_then(|link| link.previous_game);
        }
        Ok(replies)
    }

    fn played(&self, key: KeyHash, id: GameId) -> Result<bool, DbError> {
        let sql = "SELECT id, number, ended, summary FROM games WHERE number = ?";
        let game = self.rows(sql, [id.0 as i64], finished_game)?.pop();
        Ok(game
            .zip(self.player(key)?)
            .is_some_and(|(game, (player, _))| game.result_of(player).is_some()))
    }

    /// A person's row, and the row of their last game.
    fn player(&self, key: KeyHash) -> Result<Option<(i64, i64)>, DbError> {
        let mut select =
            self.db.prepare_cached("SELECT id, last_game FROM players WHERE key_hash = ?")?;
        Ok(select.query_row([key.0], |row| row.try_into()).optional()?)
    }

    fn rows<T>(
        &self,
        sql: &str,
        params: impl Params,
        read: impl FnMut(&Row) -> Result<T, DbError>,
    ) -> Result<Vec<T>, DbError> {
        self.db.prepare_cached(sql)?.query_and_then(params, read)?.collect()
    }
}

impl FinishedGame {
    fn result_of(&self, player: i64) -> Option<&PlayerResult> {
        self.summary
            .results
            .iter()
            .find(|result| result.link.is_some_and(|link| link.player == player))
    }
}

/// Reads every finished game in full, which checks its checksums.
pub(super) fn check_games(db: &Connection) -> Result<(), DbError> {
    let mut select = db.prepare("SELECT id, number, ended, summary, story FROM games")?;
    let mut rows = select.query([])?;
    while let Some(row) = rows.next()? {
        story(finished_game(row)?.id, blob::column(row, 4)?)?;
    }
    Ok(())
}

fn story(id: GameId, sealed: &[u8]) -> Result<Game, DbError> {
    let what = format!("game {id}");
    let (setup, events): (Setup, Vec<Event>) = blob::value(sealed, &what)?;
    Game::fold(setup, events).map_err(|cause| DbError::Damage(format!("in {what}, {cause}")))
}

fn finished_game(row: &Row) -> Result<FinishedGame, DbError> {
    let id = GameId(count(row, 1)?);
    let summary = blob::value(blob::column(row, 3)?, "its summary");
    let summary = summary.map_err(|error| DbError::Damage(format!("in game {id}, {error}")))?;
    Ok(FinishedGame { row: row.get(0)?, id, ended_unix_seconds: row.get(2)?, summary })
}

/// The first three columns.
fn totals(row: &Row) -> Result<Totals, DbError> {
    Ok(Totals { gold: count(row, 0)?, wins: count(row, 1)?, games: count(row, 2)? })
}

fn count(row: &Row, column: usize) -> Result<u64, DbError> {
    row.get::<_, i64>(column)?.try_into().map_err(|_| DbError::Damage("a count is negative".into()))
}
