//! What a load run is to do.

use std::net::IpAddr;
use std::time::Duration;

use crate::game::Mode;

/// The load to put on a server.
#[derive(Clone, Debug)]
pub struct Plan {
    /// The rules of every room.
    pub mode: Mode,
    /// How many play at once.
    pub rooms: usize,
    /// In each room.
    pub players: u8,
    /// In each room.
    pub watchers: usize,
    /// How long to play, once all are seated.
    pub duration: Duration,
    /// Turns a second over all rooms; `None` for flat out.
    pub rate: Option<f64>,
    /// The chance that each player goes for each drop.
    pub claim_percent: u8,
    /// The chance that a player says something with their roll.
    pub chat_percent: u8,
    /// Whether the games count for the standings.
    pub ranked: bool,
    /// Local addresses that the rooms take turns to connect from; empty for any.
    pub sources: Vec<IpAddr>,
}
