//! The `error` frame: a code for programs and a sentence for people.

use std::borrow::Cow;
use std::fmt::Display;

use strum::{EnumString, IntoStaticStr};

use crate::game::BadName;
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
    TooLong,
    TooFast,
    Timeout,
    Replaced,
    Shutdown,
    /// A code from a later version. A server never sends it.
    Unknown,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{sentence}")]
pub struct ErrorReply {
    pub code: ErrorCode,
    pub sentence: Cow<'static, str>,
}

impl ErrorReply {
    pub const fn new(code: ErrorCode, sentence: &'static str) -> Self {
        Self { code, sentence: Cow::Borrowed(sentence) }
    }

    /// A failure whose sentence is made from a cause written in lower case.
    pub fn because(code: ErrorCode, cause: impl Display) -> Self {
        let mut sentence = format!("{cause}.");
        if let Some(first) = sentence.get_mut(..1) {
            first.make_ascii_uppercase();
        }
        Self { code, sentence: sentence.into() }
    }
}

impl From<RoomError> for ErrorReply {
    fn from(refusal: RoomError) -> Self {
        use RoomError::*;
        let code = match refusal {
            Kicked | NoSuchRoom | NoSuchPlayer | NoSuchDrop => ErrorCode::NotFound,
            NameTaken => ErrorCode::NameTaken,
            Full | NoSeatForBot | TooManyWatchers | SeatsAmongStrangers | WalkedOut => {
                ErrorCode::RoomFull
            }
            InProgress => ErrorCode::InProgress,
            NoGame | Watching => ErrorCode::NotPlaying,
            NotHost => ErrorCode::NotHost,
            BadMove => ErrorCode::BadMove,
            NotYourTurn => ErrorCode::NotYourTurn,
            OwnKick | CreatorKick | QuickMatchKick => ErrorCode::BadCommand,
            DiskLow | StorageQuota => ErrorCode::ServerFull,
            ChatTooFast => ErrorCode::TooFast,
        };
        Self { code, sentence: refusal.to_string().into() }
    }
}

impl From<QueryError> for ErrorReply {
    fn from(cause: QueryError) -> Self {
        let sentence = match cause {
            QueryError::NoSuchGame => "You played no finished game of that number. See your games.",
            QueryError::Damaged => "The server's database is damaged there. Tell its operator.",
            QueryError::Unreadable => "The server cannot read its database. Tell its operator.",
        };
        Self::new(ErrorCode::NotFound, sentence)
    }
}

impl From<BadName> for ErrorReply {
    fn from(cause: BadName) -> Self {
        Self::because(ErrorCode::BadName, cause)
    }
}

impl From<BadOption> for ErrorReply {
    fn from(cause: BadOption) -> Self {
        Self::because(ErrorCode::BadOption, cause)
    }
}
