//! What an operator can set, and the limits that are fixed.

use std::time::Duration;

use crate::room::{RoomSettings, Timing};
use crate::web::{PublicUrl, TrustedProxies};

pub const NAME_WITHIN: Duration = Duration::from_secs(120);
/// For this long, the first bytes of a new connection are taken to be on their way.
pub const FIRST_BYTES_WITHIN: Duration = Duration::from_secs(2);
/// How long an HTTP connection may be idle after a response.
pub const KEEP_ALIVE_FOR: Duration = Duration::from_secs(5);
/// How long a connection that is to be closed may take to receive its last frames.
pub const CLOSE_WITHIN: Duration = Duration::from_secs(60);
pub const COMMAND_BURST: u32 = 100;
/// With this much unsent, a client's commands wait.
pub const PAUSE_AT_UNSENT_BYTES: usize = 64 << 10;
/// With this much unsent, a client is sent no chat, so that chat never holds up its game.
pub const SKIP_CHAT_AT_UNSENT_BYTES: usize = 32 << 10;
/// With more than this unsent, a client is closed.
pub const MAX_UNSENT_BYTES: usize = 1 << 20;

/// How many players may share one router.
const USUAL_ADDRESS_CONNECTIONS: u32 = 256;
/// A browser loads the page on six connections, but not everyone does so at the same moment.
const CONNECTIONS_PER_PLAYER: usize = 4;
const CONNECTIONS_OF_ONE_BROWSER: usize = 8;

/// The settings of a hub.
#[derive(Clone, Debug)]
pub struct Config {
    /// The defaults of every room.
    pub settings: RoomSettings,
    /// How long rooms wait for things.
    pub timing: Timing,
    /// The time between two frames to a classic client.
    pub classic_gap: Duration,
    /// Commands a second from one client; 0 for no limit.
    pub command_rate: u32,
    /// More are refused.
    pub max_connections: usize,
    /// How many connections past a limit may wait to be told so in their own dialect.
    pub max_refused: usize,
    /// Waiting and playing together.
    pub max_rooms: usize,
    /// Players' connections, and separately seats; 0 for no limit.
    pub max_per_address: u32,
    /// Past this, the clients with the most unsent output are closed.
    pub max_unsent_bytes_in_all: usize,
    /// For playing alone. Stored rooms with other people, or between games, are left as they are
    /// for the next real server, and a room is stored only while its game runs.
    pub solo: bool,
    /// Where people reach the page, if that is not where the server listens.
    pub public_url: Option<PublicUrl>,
    /// The peers whose `X-Forwarded-For` is believed.
    pub trusted_proxies: TrustedProxies,
    /// The peers that must begin each connection with a PROXY header.
    pub proxy_protocol: TrustedProxies,
}

impl Default for Config {
    fn default() -> Self {
        Self {
            settings: RoomSettings::default(),
            timing: Timing::default(),
            classic_gap: Duration::from_millis(60),
            command_rate: 20,
            max_connections: 50_000,
            max_refused: 128,
            max_rooms: 20_000,
            max_per_address: USUAL_ADDRESS_CONNECTIONS,
            max_unsent_bytes_in_all: 256 << 20,
            solo: false,
            public_url: None,
            trusted_proxies: TrustedProxies::default(),
            proxy_protocol: TrustedProxies::default(),
        }
    }
}

impl Config {
    pub(super) fn is_address_full(&self, held: u32) -> bool {
        (1..=held).contains(&self.max_per_address)
    }

    /// How many connections an address may have, with those that only load the page. These never
    /// let one address take more than half of the server.
    pub(super) fn connections_per_address(&self) -> usize {
        match self.max_per_address as usize {
            0 => usize::MAX,
            players => {
                let wanted =
                    players.saturating_mul(CONNECTIONS_PER_PLAYER).max(CONNECTIONS_OF_ONE_BROWSER);
                wanted.min(self.max_connections / 2).max(players)
            }
        }
    }

    /// What `cost` to one connection is to its address, which may do as much as all its
    /// connections together. With no limit by address, as behind a proxy, it is nothing.
    pub(super) fn cost_to_address(&self, cost: Duration) -> Duration {
        self.scale_to_address(cost) / USUAL_ADDRESS_CONNECTIONS
    }

    /// A cost that is meant for an address of the usual size, for the size that is allowed here.
    pub(super) fn scale_to_address(&self, cost: Duration) -> Duration {
        match self.max_per_address {
            0 => Duration::ZERO,
            connections => {
                cost * USUAL_ADDRESS_CONNECTIONS / connections.max(USUAL_ADDRESS_CONNECTIONS)
            }
        }
    }

    /// The time that one command is worth.
    pub(super) fn command_cost(&self) -> Duration {
        Duration::from_secs(1).checked_div(self.command_rate).unwrap_or_default()
    }
}
