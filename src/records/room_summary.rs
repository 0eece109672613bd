//! A row of the list of rooms.

use serde::{Deserialize, Serialize};

use crate::game::{Mode, Name};
use crate::room::RoomCode;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RoomSummary {
    pub code: RoomCode,
    pub playing: bool,
    pub players: u8,
    pub seats: u8,
    pub host: Name,
    pub mode: Mode,
    /// 0 for no limit, and `None` from a server that does not say.
    pub turn_seconds: Option<u32>,
}

impl RoomSummary {
    pub fn phase(&self) -> &'static str {
        if self.playing { "playing" } else { "waiting" }
    }
}
