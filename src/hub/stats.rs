//! What the hub counts.
use strum::{EnumCount, IntoStaticStr, VariantArray};

/// Why a connection ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumCount, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum CloseReason {
    /// The client said `quit`.
    Quit,
    /// The peer closed the connection, or it broke.
    Lost,
    /// A classic client's game ended, or it lost its seat.
    Dismissed,
    /// Its first frame was no greeting.
    BadGreeting,
    /// It sent a frame that was too long.
    TooLong,
    /// It sent no name in time.
    Timeout,
    /// Its key connected again.
    Replaced,
    /// A limit on connections, rooms or seats was reached.
    ServerFull,
    /// It left too much output unread.
    SlowReader,
    /// It only asked for files of the page.
    Http,
    /// It broke the rules of WebSocket.
    BadWebsocket,
    /// Its key or its address is banned.
    Banned,
    /// The server stopped.
    Shutdown,
    /// It was sent to another server.
    Elsewhere,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumCount, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum ClaimOutcome {
    Claimed,
    AlreadyClaimed,
    OnePerMove,
    Overweight,
    NotFound,
}

/// Counts since the start.
#[derive(Clone, Debug, Default)]
pub struct Counters {
    pub turns: u64,
    pub games: u64,
    pub claims: [u64; ClaimOutcome::COUNT],
    pub closes: [u64; CloseReason::COUNT],
}

/// How full the server is now.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Gauges {
    pub connections: usize,
    pub waiting_rooms: usize,
    pub playing_rooms: usize,
    pub unsent_bytes: usize,
}
