//! Reading finished games and players, beside a running server or without one.
//!
//! No read stays open while its caller works, so a slow caller cannot hold the log back.

use std::cell::RefCell;
use std::cmp::Reverse;
use std::collections::VecDeque;
use std::path::{Path, PathBuf};

use super::cluster;
use super::error::{DbError, StoreError, WithPath};
use super::files::folder::DatabaseFiles;
use super::files::{preflight, read_only};
use super::format::{self, StorageFormat};
use super::tables::games::MICROS_PER_SECOND;
use super::tables::names::NameReader;
use super::tables::players::PlayerRow;
use super::tables::ranks::{self, Ranks};
use super::tables::tags;
use crate::bot::{self, MoveReview};
use crate::game::{Game, GameId, Mode};
use crate::records::{
    FinishedGame, MAX_LIST_ROWS, OwnStanding, PastGame, Query, QueryError, QueryResult, Standing,
    Totals,
};
use crate::room::{DailyRace, KeyHash, Tag};
use crate::store::sql::{Db, Row, params};

const GAMES_PER_READ: i64 = 512;
const REVIEWS_KEPT: usize = 32;
const IN_ORDER_OF_MERIT: &str = "SELECT * FROM players WHERE tier > 0 AND banned_until <= ?1 ORDER BY tier DESC, rating DESC, gold DESC, wins DESC, id LIMIT CAST(?2 AS BIGINT)";

/// A connection that only reads.
#[derive(Debug)]
pub struct StoreReader {
    pub(super) db: Box<dyn Db>,
    pub(super) path: PathBuf,
    pub(super) format: StorageFormat,
    /// It reads PostgreSQL.
    pub(super) is_shared: bool,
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
        Ok(Self {
            format,
            db: Box::new(db),
            path,
            is_shared: false,
            ranks: None,
            reviews: RefCell::default(),
        })
    }

    pub(super) fn of_cluster(db: Box<dyn Db>, path: PathBuf) -> Self {
        let (format, reviews) = (StorageFormat::Three, RefCell::default());
        Self { db, path, format, is_shared: true, ranks: None, reviews }
    }

    pub(crate) fn is_shared(&self) -> bool {
        self.is_shared
    }

    /// Whether the answer would lack a game that its asker has finished, and that is still queued.
    pub(crate) fn is_behind(&self, query: Query) -> bool {
        let (Query::Stash(key)
        | Query::Rank(key)
        | Query::Games(key)
        | Query::Replay(key, _)
        | Query::Review { key, .. }) = query
        else {
            return false;
        };
        self.is_shared && cluster::holds_game_of(&*self.db, key).unwrap_or(true)
    }

    /// Answers a client's query.
    pub fn answer(&self, query: Query) -> Result<QueryResult, StoreError> {
        use QueryResult::{Failed, Games, Rank, Replay, Standings};
        Ok(match query {
            Query::Stash(key) => self.in_snapshot(|| self.stash(key))?,
            Query::Games(key) => Games(self.in_snapshot(|| self.games_of(key))?),
            Query::Rank(key) => Rank(self.in_snapshot(|| self.own_standing(key))?),
            Query::Standings => Standings(self.in_snapshot(|| self.best(Some(MAX_LIST_ROWS)))?),
            Query::Tag(key) => {
                QueryResult::Tag(Tag::new(&self.in_snapshot(|| tags::tag_of(&*self.db, key))?))
            }
            Query::Replay(key, game) => {
                let game = self.in_snapshot(|| self.game_of(key, game))?;
                game.map_or(Failed(QueryError::NoSuchGame), |game| Replay(Box::new(game)))
            }
            Query::Review { key, game, with_moves } => {
                let game = self.in_snapshot(|| self.game_of(key, game))?;
                let review = game.and_then(|game| self.review(&game, with_moves));
                review.unwrap_or(Failed(QueryError::NoReview))
            }
            Query::Daily(date) => QueryResult::Daily(DailyRace::of(date)),
        })
    }

    pub(super) fn in_snapshot<T>(
        &self,
        read: impl FnOnce() -> Result<T, DbError>,
    ) -> Result<T, StoreError> {
        self.db.transaction(read).with_path(&self.path)
    }

    /// Everyone in the standings who is not banned, or the `top` of them.
    pub fn standings(&self, top: Option<usize>) -> Result<Vec<Standing>, StoreError> {
        self.best(top).with_path(&self.path)
    }

    fn best(&self, top: Option<usize>) -> Result<Vec<Standing>, DbError> {
        let (db, limit) = (&*self.db, top.and_then(|top| top.try_into().ok()).unwrap_or(i64::MAX));
        let now = db.now()?.as_millis() as i64;
        let read = |row: &Row| {
            let (player, name) = self.format.player(db, row)?;
            Ok((player.merit().filter(|_| player.banned_until <= now), player.standing(name)))
        };
        let mut rows = match self.format {
            StorageFormat::Three => db.rows(IN_ORDER_OF_MERIT, params![now, limit], read)?,
            _ => db.rows("SELECT * FROM players ORDER BY id", &[], read)?,
        };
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
        let newest = self.db.value("SELECT max(id) FROM games", &[]);
        let newest: Option<i64> = newest.with_path(&self.path)?;
        let sql =
            "SELECT * FROM games WHERE id BETWEEN ?1 AND ?2 ORDER BY id LIMIT CAST(?3 AS BIGINT)";
        let names = &mut NameReader::new(&*self.db);
        let mut first_row = since_unix_seconds.saturating_mul(MICROS_PER_SECOND);
        loop {
            let read = |row: &Row| Ok((row.get::<i64>(0)?, self.format.summary(row, names)?));
            let games = self
                .db
                .rows(sql, params![first_row, newest, GAMES_PER_READ], read)
                .with_path(&self.path)?;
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
        self.game_row(id, |row| whole_game(self.format, row, &mut NameReader::new(&*self.db)))
            .with_path(&self.path)
    }

    fn own_standing(&self, key: KeyHash) -> Result<Option<OwnStanding>, DbError> {
        let Some(player) = PlayerRow::find(&*self.db, key)? else { return Ok(None) };
        let Some(merit) = player.merit() else { return Ok(None) };
        let in_memory = || self.ranks.clone().map_or_else(|| Ranks::read(&*self.db), Ok);
        let ranks = (!self.is_shared).then(in_memory).transpose()?;
        let rank =
            ranks::rank_of(&*self.db, ranks.as_ref(), merit, self.db.now()?.as_millis() as i64)?;
        let standing = Standing { rank, ..player.standing(player.shown_name(&*self.db)?) };
        Ok(Some(OwnStanding { standing, rating_change: player.details.rating_change }))
    }

    fn stash(&self, key: KeyHash) -> Result<QueryResult, DbError> {
        Ok(match PlayerRow::find(&*self.db, key)? {
            Some(player) => QueryResult::Stash(player.totals, player.stash()),
            None => QueryResult::Stash(Totals::default(), Vec::new()),
        })
    }

    fn games_of(&self, key: KeyHash) -> Result<Vec<PastGame>, DbError> {
        let Some(player) = PlayerRow::find(&*self.db, key)? else { return Ok(Vec::new()) };
        let (mut games, names) = (Vec::new(), &mut NameReader::new(&*self.db));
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
        let player = PlayerRow::find(&*self.db, key)?.map(|player| player.id);
        let game = self.game_row(id, |row| {
            let names = &mut NameReader::new(&*self.db);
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
        self.db.row("SELECT * FROM games WHERE number = ?1", params![id.0 as i64], read)
    }
}

pub(super) fn whole_game(
    format: StorageFormat,
    row: &Row,
    names: &mut NameReader,
) -> Result<Game, DbError> {
    format.events(row, names)?.load().map_err(|error| format::in_game(row, error))
}
