//! What an operator can ask of a server. The `admin` command sends these as JSON.

use std::net::IpAddr;
use std::time::Duration;

use ipnet::IpNet;
use serde::{Deserialize, Serialize};

use crate::game::Name;
use crate::room::KeyHash;

/// One request of the operator's.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum AdminRequest {
    /// Lists who is connected.
    Who,
    /// Sends everyone a notice.
    Say(String),
    /// Ends the room with this code.
    Close(String),
    /// Changes what is stored.
    Moderate(Moderation),
    /// Asks whether the names of those who were forgotten have left the write-ahead log.
    AwaitErasure,
}

/// A decision that outlasts a restart.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Moderation {
    /// Restricts someone, for this long or for ever.
    Restrict(Restriction, BanTarget, Option<Duration>),
    /// Ends that.
    Lift(Restriction, BanTarget),
    /// Gives a player a name that they cannot change, or without one, lifts that.
    Rename(KeyHash, Option<Name>),
    /// Takes a player out of the standings.
    Unrank(KeyHash),
    /// Removes a player, and their names.
    Forget(KeyHash),
    /// The operator has been told that the erasure of the player with this tag is finished.
    Erased(String),
    /// Moves a player's record from the first key to the second.
    Rekey(KeyHash, KeyHash),
    /// Deletes some of the games that ended before this Unix time, oldest first.
    Prune(i64),
    /// Deletes the report with this number, and the earlier ones on the same player.
    Dismiss(i64),
    /// Deletes the reports that are too old.
    ExpireReports,
}

/// What the operator takes away from someone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::VariantArray)]
pub enum Restriction {
    /// The whole server.
    Ban,
    /// Chat alone.
    Silence,
}

/// A restriction, with the time that it has left unless it is for ever.
pub(crate) type InForce = (Restriction, BanTarget, Option<Duration>);

/// Who is restricted.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum BanTarget {
    /// A key, and its tag.
    Player(KeyHash, String),
    /// Every address in a network.
    Network(IpNet),
}

/// The answer to an [`AdminRequest`].
#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum AdminReply {
    /// It has been carried out, and stored.
    Done,
    /// The same request should be sent again shortly.
    Unfinished,
    /// Why nothing was done.
    Refused(String),
    /// Everyone who is connected, and the keys that hold a seat.
    Who(Vec<OnlinePlayer>, Vec<KeyHash>),
}

/// A connection that has a name.
#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct OnlinePlayer {
    pub(crate) name: Name,
    /// A classic client has none.
    pub(crate) key: Option<KeyHash>,
    pub(crate) address: IpAddr,
    pub(crate) room: Option<String>,
    /// Where there are several.
    #[serde(skip)]
    pub(crate) server: Option<String>,
}

/// Why a banned player gets no new key.
pub(crate) const REKEY_OF_BANNED: &str =
    "that player is banned, and a new key would not be; unban them first";

impl Moderation {
    /// Only its kind, so that the log keeps no name of someone who is forgotten later.
    pub(crate) fn word_for_log(&self) -> Option<&'static str> {
        Some(match self {
            Self::Restrict(Restriction::Ban, ..) => "ban",
            Self::Lift(Restriction::Ban, _) => "unban",
            Self::Restrict(Restriction::Silence, ..) => "silence",
            Self::Lift(Restriction::Silence, _) => "silence --lift",
            Self::Rename(..) => "rename",
            Self::Unrank(_) => "unrank",
            Self::Forget(_) => "forget",
            Self::Erased(_) => "erasure",
            Self::Rekey(..) => "rekey",
            Self::Prune(_) => "prune",
            Self::Dismiss(_) => "dismiss",
            Self::ExpireReports => return None,
        })
    }

    /// Whether what it overwrites must leave the write-ahead log too.
    pub(crate) fn erases(&self) -> bool {
        matches!(self, Self::Forget(_))
    }
}

impl std::fmt::Display for BanTarget {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Player(_, tag) => tag.fmt(f),
            // Not for IPv6, where a bare address stands for its /64.
            Self::Network(IpNet::V4(network)) if network.prefix_len() == 32 => {
                network.addr().fmt(f)
            }
            Self::Network(network) => network.fmt(f),
        }
    }
}
