//! The plain records that pass between the hub and a store. Neither knows the other.

mod cluster;
mod report;
mod room_summary;

use jiff::civil::Date;

pub(crate) use self::cluster::{
    ClusterChange, ClusterNews, MODES, OrderId, Peers, Placed, ServerLoad,
};
pub(crate) use self::report::{ChatLine, MergedReports, Participant, PlayerReport, Reporter};
pub(crate) use self::room_summary::RoomSummary;
use crate::bot::MoveReview;
use crate::game::{Event, Game, GameId, Item, Name, Setup, Square};
use crate::moderation::{InForce, Moderation};
use crate::room::{DailyRace, GameRecord, KeyHash, RoomCode, RoomRecord, RoomSnapshot, Tag};

/// How many rows a list that is sent to a client has at most.
pub const MAX_LIST_ROWS: usize = 50;

/// Something that must be committed before any client hears of it.
#[derive(Debug)]
pub enum Change {
    /// A room is new, or something in it has changed other than its game.
    Room(Box<RoomSnapshot>),
    /// This is now the room's latest game: one has started, or a name in it was replaced.
    Game(RoomCode, Box<Game>),
    /// Something happened in that game.
    Played(RoomCode, Event),
    /// A game is over, and its players are to be paid.
    Ended(Box<GameRecord>),
    /// A room is gone.
    Closed(RoomCode),
    /// One player has reported another.
    Reported(Box<PlayerReport>),
    /// The operator has decided something.
    Moderated(Box<Moderation>),
    /// Only where several servers share a database.
    Cluster(Box<ClusterChange>),
}

/// What became of a commit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub enum Commit {
    /// The changes will survive a kill.
    Stored,
    /// Not yet: another program holds the write lock, or the database has not answered. Call again.
    Locked,
}

/// What a store found at start-up.
#[derive(Debug)]
pub struct Recovered {
    pub(crate) rooms: Vec<RoomRecord>,
    pub(crate) next_game: GameId,
    pub(crate) restrictions: Vec<InForce>,
    /// The names that the operator has given.
    pub(crate) forced_names: Vec<(KeyHash, Name)>,
}

impl Default for Recovered {
    fn default() -> Self {
        Self {
            rooms: Vec::new(),
            restrictions: Vec::new(),
            forced_names: Vec::new(),
            next_game: GameId(1),
        }
    }
}

/// A question about finished games and their players.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Query {
    /// What this player has won.
    Stash(KeyHash),
    /// The best players.
    Standings,
    /// This player's own row of the standings.
    Rank(KeyHash),
    /// This player's latest games.
    Games(KeyHash),
    /// A whole game, if this player was in it.
    Replay(KeyHash, GameId),
    /// A verdict on each move of a game of tactics, if this player was in it.
    Review {
        /// Who asks.
        key: KeyHash,
        /// Which game.
        game: GameId,
        /// Whether to say where each better move ends.
        with_moves: bool,
    },
    /// That day's race, which the hub asks for itself.
    Daily(Date),
    /// This player's tag, which the hub asks for itself.
    Tag(KeyHash),
}

impl Query {
    /// Whether it can take seconds, for which no other query should wait.
    pub fn is_slow(self) -> bool {
        matches!(self, Self::Review { .. })
    }
}

/// The answer to a [`Query`].
#[derive(Debug, PartialEq, Eq)]
pub enum QueryResult {
    /// A player's totals, and how many of each item they have kept.
    Stash(Totals, Vec<(Item, u64)>),
    /// The best first.
    Standings(Vec<Standing>),
    /// `None` for a player who is not in the standings.
    Rank(Option<OwnStanding>),
    /// The newest first.
    Games(Vec<PastGame>),
    /// The game from its start to its end.
    Replay(Box<Game>),
    /// One verdict for each move.
    Review {
        /// Of the game.
        setup: Box<Setup>,
        /// The first move's first.
        moves: Vec<MoveReview>,
        /// As in the query.
        with_moves: bool,
    },
    /// The race of the day that was asked for.
    Daily(DailyRace),
    /// The tag that the player has, or will have.
    Tag(Tag),
    /// There is no answer.
    Failed(QueryError),
}

/// Why a query has no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum QueryError {
    /// The game does not exist, or the asker was not in it.
    NoSuchGame,
    /// The same, or it was no game of tactics.
    NoReview,
    /// What was read fails its checksum.
    Damaged,
    /// The database cannot be read at all.
    Unreadable,
}

/// What a person has won in ranked games.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Totals {
    /// The gold of all of them.
    pub gold: u64,
    /// How many they won.
    pub wins: u64,
    /// How many they played.
    pub games: u64,
}

/// A row of the standings.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Standing {
    /// From 1. Equals share one.
    pub rank: u64,
    pub(crate) name: Name,
    pub(crate) tag: String,
    /// What decides between equal ratings.
    pub totals: Totals,
    /// What the rank is based on.
    pub rating: u32,
    /// The rating rests on few games, so it is listed after the established ones.
    pub provisional: bool,
}

/// A player's own row, wherever it is in the standings.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OwnStanding {
    /// The row.
    pub standing: Standing,
    /// What their latest rated game did to their rating.
    pub rating_change: i32,
}

/// A row of one player's history.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PastGame {
    pub(crate) id: GameId,
    pub(crate) ended_unix_seconds: i64,
    pub(crate) winner: Option<Name>,
    pub(crate) gold: u32,
    /// Whether that gold was paid.
    pub(crate) ranked: bool,
    pub(crate) won: bool,
}

/// The number by which a store knows a person with a key. It is never used again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct PlayerId(pub i64);

/// The results of a game, without its events.
#[derive(Clone, Debug)]
pub struct FinishedGame {
    pub(crate) id: GameId,
    pub(crate) ended_unix_seconds: i64,
    pub(crate) room: RoomCode,
    pub(crate) ranked: bool,
    /// In turn order.
    pub(crate) results: Vec<PlayerResult>,
}

#[derive(Clone, Debug)]
pub(crate) struct PlayerResult {
    pub name: Name,
    /// `None` for a bot, and for a person without a key.
    pub player: Option<PlayerId>,
    pub square: Square,
    pub haul: u32,
    pub gold: u32,
    pub won: bool,
}
