//! What else passes between the hub and its store when several servers share one database.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::RoomSummary;
use crate::game::Mode;
use crate::moderation::{AdminReply, AdminRequest};
use crate::room::{KeyHash, RoomCode, RoomRecord, ServerName};

/// For an array that is indexed by `mode as usize`.
pub const MODES: [Mode; 2] = [Mode::Simple, Mode::Tactics];

/// Something that is at one server at a time. Only that server may seat a key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Placed {
    Key(KeyHash),
    Room(RoomCode),
}

/// The number of one of the operator's requests. A later one has a higher number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct OrderId(pub i64);

#[derive(Debug)]
pub enum ClusterChange {
    /// Asks where it is. A key that is nowhere becomes this server's.
    Locate(Placed),
    /// The key has neither a connection nor a seat here any more.
    Release(KeyHash),
    Answer(OrderId, AdminReply),
    /// Changes nothing, but makes the server wait until the database answers.
    Probe,
}

#[derive(Debug)]
pub enum ClusterNews {
    /// For each `Locate` of the last commit: the server to try, unless the answer is to be had here.
    Located(Vec<Option<ServerName>>),
    /// They were another server's, and are now stored as this one's.
    Rooms(Vec<RoomRecord>),
    /// No other server will use these.
    Codes(Vec<RoomCode>),
    GameNumbers(Range<u64>),
    Order(OrderId, AdminRequest),
    Peers(Peers),
    Unreachable,
}

/// What a server knows of the others.
#[derive(Debug, Default)]
pub struct Peers {
    pub public_rooms: Vec<RoomSummary>,
    /// For each mode, who takes its quick matches, unless this server does.
    pub quick_matches: [Option<ServerName>; 2],
}

/// What a server tells the others with each heartbeat.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct ServerLoad {
    pub rooms: usize,
    pub is_full: bool,
    /// For each mode, whether someone waits alone in a quick match.
    pub has_lone_player: [bool; 2],
    pub public_rooms: Vec<RoomSummary>,
}
