//! The `error` frame: a code for programs and a sentence for people.

use strum::{EnumString, IntoStaticStr};

use crate::game::BadName;
use crate::language::{Language, Text, text};
use crate::records::QueryError;
use crate::room::{BadOption, RoomError};

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum ErrorCode {
    BadCommand,
    BadMove,
    BadName,
    BadOption,
    NoName,
    NameTaken,
    NotFound,
    InRoom,
    NoRoom,
    RoomFull,
    InProgress,
    NotPlaying,
    NotHost,
    NotYourTurn,
    ServerFull,
    BadVersion,
    Banned,
    Silenced,
    TooLong,
    TooFast,
    Timeout,
    Replaced,
    Shutdown,
    Elsewhere,
    /// A code from a later version. A server never sends it.
    Unknown,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{sentence}")]
pub struct ErrorReply {
    pub code: ErrorCode,
    pub sentence: Text,
}

impl ErrorReply {
    pub const fn new(code: ErrorCode, sentence: Text) -> Self {
        Self { code, sentence }
    }

    /// Whether this, as a server has sent it, is `refusal`. Several refusals share one code.
    pub fn is(&self, refusal: RoomError) -> bool {
        let Self { code, sentence } = refusal.into();
        let said = self.to_string();
        code == self.code && Language::all().any(|language| language.render(&sentence) == said)
    }
}

impl From<RoomError> for ErrorReply {
    fn from(refusal: RoomError) -> Self {
        use ErrorCode::*;
        let (code, sentence) = match refusal {
            RoomError::NoSuchRoom => (NotFound, text!("error-no-such-room")),
            RoomError::NoSuchPlayer => (NotFound, text!("error-no-such-player")),
            RoomError::NoSuchDrop => (NotFound, text!("error-no-such-drop")),
            RoomError::Kicked => (NotFound, text!("error-kicked")),
            RoomError::NameTaken => (NameTaken, text!("error-name-taken")),
            RoomError::Full => (RoomFull, text!("error-room-full")),
            RoomError::NoSeatForBot => (RoomFull, text!("error-no-seat-for-bot")),
            RoomError::TooManyWatchers => (RoomFull, text!("error-too-many-watchers")),
            RoomError::InProgress => (InProgress, text!("error-in-progress")),
            RoomError::NoGame => (NotPlaying, text!("error-no-game")),
            RoomError::Watching => (NotPlaying, text!("error-watching")),
            RoomError::NotHost => (NotHost, text!("error-not-host")),
            RoomError::NotYourTurn => (NotYourTurn, text!("error-not-your-turn")),
            RoomError::BadMove => (BadMove, text!("error-bad-move")),
            RoomError::OwnKick => (BadCommand, text!("error-own-kick")),
            RoomError::CreatorKick => (BadCommand, text!("error-creator-kick")),
            RoomError::DiskLow => (ServerFull, text!("error-disk-low")),
            RoomError::StorageQuota => (ServerFull, text!("error-storage-quota")),
            RoomError::QuickMatchKick => (BadCommand, text!("error-quick-match-kick")),
            RoomError::SeatsAmongStrangers => (RoomFull, text!("error-seats-among-strangers")),
            RoomError::WalkedOut => (RoomFull, text!("error-walked-out")),
            RoomError::QuickMatchFixed => (BadOption, text!("error-quick-match-fixed")),
            RoomError::DailyFixed => (BadOption, text!("error-daily-fixed")),
            RoomError::NotCreator => (NotHost, text!("error-not-creator")),
            RoomError::TooFewSeats => (BadOption, text!("error-too-few-seats")),
            RoomError::ClaimOffTurn => (NotYourTurn, text!("error-daily-off-turn")),
            RoomError::ChatTooFast => (TooFast, text!("error-chat-too-fast")),
        };
        Self { code, sentence }
    }
}

impl From<QueryError> for ErrorReply {
    fn from(cause: QueryError) -> Self {
        let sentence = match cause {
            QueryError::NoSuchGame => text!("error-no-such-game"),
            QueryError::NoReview => text!("error-no-review"),
            QueryError::Damaged => text!("error-database-damaged"),
            QueryError::Unreadable => text!("error-database-unreadable"),
        };
        Self::new(ErrorCode::NotFound, sentence)
    }
}

impl From<BadName> for ErrorReply {
    fn from(cause: BadName) -> Self {
        Self::new(ErrorCode::BadName, cause.sentence())
    }
}

impl From<BadOption> for ErrorReply {
    fn from(BadOption(sentence): BadOption) -> Self {
        Self::new(ErrorCode::BadOption, sentence)
    }
}
