//! Everything that a server can tell a client, before it is put into a dialect.

use std::time::Instant;

use super::{ErrorReply, Reply};
use crate::records::QueryResult;
use crate::room::{ClientId, Room, RoomOutput};

#[derive(Clone, Copy, Debug)]
pub enum Outgoing<'a> {
    Replies(&'a [Reply]),
    QueryResult(&'a QueryResult),
    Room(&'a Room, RoomOutput<'a>),
    /// All that this newcomer needs to see the room as everyone else does.
    CatchUp(&'a Room, ClientId, Instant),
    /// Why the connection is about to be closed.
    Fatal(&'a ErrorReply),
}

impl Outgoing<'_> {
    /// The error that this is, if it is one. Each client hears that in its own language.
    #[inline]
    pub fn error(self) -> Option<ErrorReply> {
        match self {
            Self::Replies([Reply::Error(error)]) | Self::Fatal(error) => Some(error.clone()),
            Self::QueryResult(&QueryResult::Failed(cause)) => Some(cause.into()),
            Self::Room(_, RoomOutput::NotOpened(cause)) => Some(cause.into()),
            _ => None,
        }
    }
}
