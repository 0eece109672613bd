//! Reading finished games and players, beside a running server or without one.
//!
//! No read stays open while its caller works, so a slow caller cannot hold the log back.

use std::cell::RefCell;
use std::cmp::Reverse;
use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use rusqlite::{Connection, Params, Row};

use super::error::{DbError, StoreError, WithPath};
use super::files::folder::DatabaseFiles;
use super::files::{preflight, read_only};
use super::format::{self, StorageFormat};
use super::tables::games::MICROS_PER_SECOND;
use super::tables::names::NameReader;
use super::tables::players::PlayerRow;
use super::tables::ranks::Ranks;
use super::tables::tags;
use crate::bot::{self, MoveReview};
use crate::game::{Game, GameId, Mode};
use crate::records::{
    FinishedGame, MAX_LIST_ROWS, OwnStanding, PastGame, Query, QueryError, QueryResult, Standing,
    Totals,
};
use crate::room::{DailyRace, KeyHash, Tag};

const GAMES_PER_READ: i64 = 512;
const REVIEWS_KEPT: usize = 32;
const IN_ORDER_OF_MERIT: &str = "SELECT * FROM players WHERE tier > 0 AND banned_until <= ? ORDER BY tier DESC, rating DESC, gold DESC, wins DESC, id LIMIT ? + 0";

/// A connection that only reads.
#[derive(Debug)]
pub struct StoreReader {
    pub(super) db: Connection,
    pub(super) path: PathBuf,
    pub(super) format: StorageFormat,
    /// A server's reader is lent the writer's.
    pub(super) ranks: Option<Ranks>,
    /// The latest ones, since each of a game's players asks for the same.
    pub(super) reviews: RefCell<VecDeque<(GameId, Vec<MoveReview>)>>,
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
        let format = StorageFormat::of(&db, &path)?;
        Ok(Self { format, db, path, ranks: None, reviews: RefCell::default() })
    }

    /// Answers a client's query, all from one snapshot of the database.
    pub fn answer(&self, query: Query) -> Result<QueryResult, StoreError> {
        let snapshot = self.db.unchecked_transaction().with_path(&self.path)?;
        let result = match query {
            Query::Stash(key) => self.stash(key),
            Query::Games(key) => self.games_of(key).map(QueryResult::Games),
            Query::Rank(key) => self.own_standing(key).map(QueryResult::Rank),
            Query::Standings => Ok(QueryResult::Standings(self.standings(Some(MAX_LIST_ROWS))?)),
            Query::Tag(key) => {
                tags::tag_of(&self.db, key).map(|tag| QueryResult::Tag(Tag::new(&tag)))
            }
            Query::Replay(key, id) => self.game_of(key, id).map(|game| {
                game.map_or(QueryResult::Failed(QueryError::NoSuchGame), |game| {
                    QueryResult::Replay(Box::new(game))
                })
            }),
            Query::Review { key, game, with_moves } => self.game_of(key, game).map(|game| {
                drop(snapshot);
                game.and_then(|game| self.review(&game, with_moves))
                    .unwrap_or(QueryResult::Failed(QueryError::NoReview))
            }),
            Query::Daily(date) => Ok(QueryResult::Daily(DailyRace::of(date))),
        };
        result.with_path(&self.path)
    }

    /// Everyone in the standings who is not banned, or the `top` of them.
    pub fn standings(&self, top: Option<usize>) -> Result<Vec<Standing>, StoreError> {
        let (now, limit) = (unix_millis(), top.map_or(-1, |top| top as i64));
        let read = |row: &Row| {
            let (player, name) = self.format.player(&self.db, row)?;
            Ok((player.merit().filter(|_| player.banned_until <= now), player.standing(name)))
        };
        let rows = match self.format {
            StorageFormat::Three => self.rows(IN_ORDER_OF_MERIT, [now, limit], read),
            _ => self.rows("SELECT * FROM players ORDER BY id", [], read),
        };
        let mut rows = rows.with_path(&self.path)?;
        // An older format has no index that does these two.
        rows.retain(|(merit, _)| merit.is_some());
        rows.sort_by_key(|&(merit, _)| Reverse(merit));
        let mut rank = 1;
        for equals in rows.chunk_by_mut(|(one, _), (other, _)| one == other) {
            equals.iter_mut().for_each(|(_, row)| row.rank = rank);
            rank += equals.len() as u64;
        }
        Ok(rows.into_iter().map(|(_, row)| row).take(top.unwrap_or(usize::MAX)).collect())
    }

    /// Every game that ended at or after `since_unix_seconds` and before this call, oldest first.
    pub fn each_game<E: From<StoreError>>(
        &self,
        since_unix_seconds: i64,
        mut visit: impl FnMut(&FinishedGame) -> Result<(), E>,
    ) -> Result<(), E> {
        let newest = self.db.query_row("SELECT max(id) FROM games", [], |row| row.get(0));
        let newest: Option<i64> = newest.with_path(&self.path)?;
        let sql = "SELECT * FROM games WHERE id BETWEEN ? AND ? ORDER BY id LIMIT ? + 0";
        let names = &mut NameReader::new(&self.db);
        let mut first_row = since_unix_seconds.saturating_mul(MICROS_PER_SECOND);
        loop {
            let read = |row: &Row| Ok((row.get::<_, i64>(0)?, self.format.summary(row, names)?));
            let games =
                self.rows(sql, (first_row, newest, GAMES_PER_READ), read).with_path(&self.path)?;
            for (_, game) in
                games.iter().filter(|(_, game)| game.ended_unix_seconds >= since_unix_seconds)
            {
                visit(game)?;
            }
            match games.last().and_then(|(last_row, _)| last_row.checked_add(1)) {
                Some(next) if next > first_row => first_row = next,
                _ => return Ok(()),
            }
        }
    }

    /// A finished game, event by event.
    pub fn game(&self, id: GameId) -> Result<Option<Game>, StoreError> {
        self.game_row(id, |row| whole_game(self.format, row, &mut NameReader::new(&self.db)))
            .with_path(&self.path)
    }

    fn own_standing(&self, key: KeyHash) -> Result<Option<OwnStanding>, DbError> {
        let Some(player) = PlayerRow::find(&self.db, key)? else { return Ok(None) };
        let Some(merit) = player.merit() else { return Ok(None) };
        let rank = self.ranks.clone().map_or_else(|| Ranks::read(&self.db), Ok)?.rank_of(
            &self.db,
            merit,
            unix_millis(),
        )?;
        let standing = Standing { rank, ..player.standing(player.shown_name(&self.db)?) };
        Ok(Some(OwnStanding { standing, rating_change: player.details.rating_change }))
    }

    fn stash(&self, key: KeyHash) -> Result<QueryResult, DbError> {
        Ok(match PlayerRow::find(&self.db, key)? {
            Some(player) => QueryResult::Stash(player.totals, player.stash()),
            None => QueryResult::Stash(Totals::default(), Vec::new()),
        })
    }

    fn games_of(&self, key: KeyHash) -> Result<Vec<PastGame>, DbError> {
        let Some(player) = PlayerRow::find(&self.db, key)? else { return Ok(Vec::new()) };
        let (mut games, names) = (Vec::new(), &mut NameReader::new(&self.db));
        for id in player.recent_games() {
            if let Some(game) = self.game_row(id, |row| self.format.summary(row, names))?
                && let Some(own) =
                    game.results.iter().find(|result| result.player == Some(player.id))
            {
                let winner =
                    game.results.iter().find(|result| result.won).map(|result| result.name.clone());
                games.push(PastGame {
                    id,
                    ended_unix_seconds: game.ended_unix_seconds,
                    winner,
                    gold: own.gold,
                    ranked: game.ranked,
                    won: own.won,
                });
            }
        }
        Ok(games)
    }

    fn review(&self, game: &Game, with_moves: bool) -> Option<QueryResult> {
        let (mut kept, setup) = (self.reviews.borrow_mut(), game.setup());
        if game.mode() == Mode::Tactics && kept.iter().all(|(id, _)| *id != setup.id) {
            kept.truncate(REVIEWS_KEPT - 1);
            kept.push_front((setup.id, bot::review(game)?));
        }
        let (_, moves) = kept.iter().find(|(id, _)| *id == setup.id)?.clone();
        Some(QueryResult::Review { setup: Box::new(setup.clone()), moves, with_moves })
    }

    /// `None` unless the player was in it.
    fn game_of(&self, key: KeyHash, id: GameId) -> Result<Option<Game>, DbError> {
        let player = PlayerRow::find(&self.db, key)?.map(|player| player.id);
        let game = self.game_row(id, |row| {
            let names = &mut NameReader::new(&self.db);
            let results = self.format.summary(row, names)?.results;
            let played = player.is_some() && results.iter().any(|result| result.player == player);
            if played { whole_game(self.format, row, names).map(Some) } else { Ok(None) }
        })?;
        Ok(game.flatten())
    }

    fn game_row<T>(
        &self,
        id: GameId,
        read: impl FnMut(&Row) -> Result<T, DbError>,
    ) -> Result<Option<T>, DbError> {
        Ok(self.rows("SELECT * FROM games WHERE number = ?", [id.0 as i64], read)?.pop())
    }

    pub(super) fn rows<T>(
        &self,
        sql: &str,
        params: impl Params,
        read: impl FnMut(&Row) -> Result<T, DbError>,
    ) -> Result<Vec<T>, DbError> {
        self.db.prepare_cached(sql)?.query_and_then(params, read)?.collect()
    }
}

fn unix_millis() -> i64 {
    super::since_epoch(SystemTime::now()).as_millis() as i64
}

pub(super) fn whole_game(
    format: StorageFormat,
    row: &Row,
    names: &mut NameReader,
) -> Result<Game, DbError> {
    format.events(row, names)?.load().map_err(|error| format::in_game(row, error))
}
