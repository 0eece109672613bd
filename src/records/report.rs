//! A player's complaint about another, with the chat that the server heard.

use std::net::IpAddr;

use jiff::Timestamp;

use crate::game::Name;
use crate::room::{KeyHash, RoomCode, Tag};

/// A person, as a room knew them.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Participant {
    pub name: Name,
    /// A classic client has none, and an empty tag.
    pub key: Option<KeyHash>,
    pub tag: Tag,
    /// Unknown for someone who has not been back since a restart.
    pub address: Option<IpAddr>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ChatLine {
    /// No two lines of a room have the same microsecond.
    pub at: Timestamp,
    pub name: Name,
    pub tag: Tag,
    pub text: String,
    pub is_by_accused: bool,
}

/// A tag and an address. Both are empty once that player is forgotten.
pub type Reporter = (Tag, Option<IpAddr>);

#[derive(Clone, Debug)]
pub struct PlayerReport {
    pub at: Timestamp,
    pub room: RoomCode,
    pub accused: Participant,
    pub by: Reporter,
    /// The oldest first.
    pub lines: Vec<ChatLine>,
}

/// All the stored reports on one player.
#[derive(Debug)]
pub struct MergedReports {
    /// The oldest first, each with its number. There is at least one.
    pub reports: Vec<(i64, PlayerReport)>,
}

impl Participant {
    /// Without a key, a person is known by their name and address.
    pub fn is(&self, other: &Self) -> bool {
        self.key == other.key
            && (self.key.is_some() || (&self.name, self.address) == (&other.name, other.address))
    }
}
