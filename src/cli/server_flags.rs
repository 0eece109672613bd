//! The flags of a server, for `serve` and `host`.

use std::io::{self, Write};
use std::net::{IpAddr, Ipv4Addr, SocketAddr, ToSocketAddrs};
use std::path::PathBuf;
use std::time::Duration;

use crate::game::{BOARD_SIZES, Board, CAPACITIES, CatchRule};
use crate::hub::{Config, DAY};
use crate::protocol::DEFAULT_PORT;
use crate::room::ServerName;
use crate::room::{RoomOptions, RoomSettings, SEAT_COUNTS, TURN_SECONDS, Timing, within};
use crate::server::{ServerSettings, TlsSettings};
use crate::store::ClusterDatabase;
use crate::web::{PublicUrl, TrustedProxies};
use anyhow::Result;
use ipnet::IpNet;

use super::folders::DataFlag;

#[derive(clap::Args)]
#[command(next_help_heading = "Server")]
pub struct ServerFlags {
    /// Where to accept players; port 0 picks a free one [default: 127.0.0.1:5001, for host 0.0.0.0:5001]
    #[arg(long, value_name = "ADDRESS", value_parser = address)]
    listen: Option<SocketAddr>,
    /// Also accept players over TLS here
    #[arg(long, value_name = "ADDRESS", value_parser = address, requires_all = ["tls_cert", "tls_key"])]
    tls_listen: Option<SocketAddr>,
    /// The certificate chain, in PEM; SIGHUP reloads it
    #[arg(long, value_name = "FILE", requires = "tls_listen")]
    tls_cert: Option<PathBuf>,
    /// Its private key, in PEM
    #[arg(long, value_name = "FILE", requires = "tls_listen")]
    tls_key: Option<PathBuf>,
    /// Where people reach this server's page, for the links in invitations, such as https://games.example.org
    #[arg(long, value_name = "URL")]
    public_url: Option<PublicUrl>,
    /// Believe what these peers say in X-Forwarded-For about a client's address; repeat it for several
    #[arg(long, value_name = "CIDR", value_parser = network, value_delimiter = ',')]
    trusted_proxy: Vec<IpNet>,
    /// These peers must begin each connection with a PROXY protocol header; repeat it for several
    #[arg(long, value_name = "CIDR", value_parser = network, value_delimiter = ',')]
    proxy_protocol: Vec<IpNet>,
    /// Serve /metrics and /healthz here
    #[arg(long, value_name = "ADDRESS", value_parser = address)]
    metrics: Option<SocketAddr>,
    #[command(flatten)]
    pub data: DataFlag,

    /// One board for every game, a letter a square: . J B S C [default: a random one for each game]
    #[arg(long, value_name = "LETTERS", help_heading = "Rooms")]
    board: Option<Board>,
    /// The squares of a random board, 10 to 100 [default: 55 in tactics, 25 in simple]
    #[arg(long, value_name = "N", value_parser = |typed: &str| within("size", typed, BOARD_SIZES), help_heading = "Rooms")]
    size: Option<u8>,
    /// Whether a square still acts after a catch there: ignore or apply [default: ignore]
    #[arg(long, value_name = "RULE", help_heading = "Rooms")]
    catch: Option<CatchRule>,
    /// The weight that a bag holds, 1 to 1000 [default: 10]
    #[arg(long, value_name = "N", value_parser = |typed: &str| within("capacity", typed, CAPACITIES), help_heading = "Rooms")]
    capacity: Option<u16>,
    /// Seats in a room, 1 to 8 [default: 8]
    #[arg(long, value_name = "N", value_parser = |typed: &str| within("seats", typed, SEAT_COUNTS), help_heading = "Rooms")]
    seats: Option<u8>,
    /// The time for a turn, up to 86400; 0 for no limit [default: 30, and no limit in solo play]
    #[arg(long, value_name = "N", value_parser = |typed: &str| within("turn", typed, TURN_SECONDS), help_heading = "Rooms")]
    pub turn_seconds: Option<u32>,
    /// How long a game or a private room waits for people who are away; 0 for ever
    #[arg(long, value_name = "N", default_value_t = seconds(Timing::default().abandon_after), help_heading = "Rooms")]
    abandon_seconds: u32,
    /// When a quick-match room with two people opens by itself; 0 for never
    #[arg(long, value_name = "N", default_value_t = seconds(Timing::default().open_after), help_heading = "Rooms")]
    open_seconds: u32,
    /// How long a bot takes to roll
    #[arg(long, value_name = "N", default_value_t = Timing::default().bot_beat.as_millis() as u32, help_heading = "Rooms")]
    bot_beat_ms: u32,
    /// The gap between frames to a classic client
    #[arg(long, value_name = "N", default_value_t = Config::default().classic_gap.as_millis() as u32, help_heading = "Rooms")]
    classic_gap_ms: u32,

    /// Commands a second from one client, in bursts of 100; 0 for no limit, on chat either
    #[arg(long, value_name = "N", default_value_t = Config::default().command_rate, help_heading = "Limits")]
    command_rate: u32,
    /// Fewer if the limit on open files is lower
    #[arg(long, value_name = "N", default_value_t = Config::default().max_connections, value_parser = at_least_one, help_heading = "Limits")]
    max_connections: usize,
    /// Waiting and playing together
    #[arg(long, value_name = "N", default_value_t = Config::default().max_rooms, value_parser = at_least_one, help_heading = "Limits")]
    max_rooms: usize,
    /// Players' connections, and separately seats, from one address; 0 lifts every rule about addresses
    #[arg(long, value_name = "N", default_value_t = Config::default().max_per_address, help_heading = "Limits")]
    max_per_address: u32,
    /// Delete finished games when they are this many days old; totals stay [default: keep them]
    #[arg(long, value_name = "N", value_parser = |typed: &str| within("days", typed, 1..=100_000u32), help_heading = "Limits")]
    keep_days: Option<u32>,
    /// Start no new game while the data's disk has less free space than this
    #[arg(long, value_name = "N", default_value_t = 128, help_heading = "Limits")]
    min_free_mib: u32,
}

impl ServerFlags {
    pub fn settings(
        self,
        default_listen: SocketAddr,
        cluster: Option<(ClusterDatabase, ServerName)>,
    ) -> Result<ServerSettings> {
        let Self { size, catch, capacity, seats, turn_seconds, .. } = self;
        let board = self.board.map(Box::new);
        let options = RoomOptions {
            board,
            size,
            catch,
            capacity,
            seats,
            turn_seconds,
            ..RoomOptions::default()
        };
        let unless_zero = |seconds: u32| (seconds > 0).then(|| Duration::from_secs(seconds.into()));
        let hub = Config {
            settings: options.over(&RoomSettings::default())?.into_defaults(),
            timing: Timing {
                bot_beat: Duration::from_millis(self.bot_beat_ms.into()),
                abandon_after: unless_zero(self.abandon_seconds),
                open_after: unless_zero(self.open_seconds),
                ..Timing::default()
            },
            classic_gap: Duration::from_millis(self.classic_gap_ms.into()),
            command_rate: self.command_rate,
            max_connections: self.max_connections,
            max_rooms: self.max_rooms,
            max_per_address: self.max_per_address,
            public_url: self.public_url,
            trusted_proxies: TrustedProxies(self.trusted_proxy),
            proxy_protocol: TrustedProxies(self.proxy_protocol),
            ..Config::default()
        };
        let tls = self.tls_listen.zip(self.tls_cert.zip(self.tls_key));
        Ok(ServerSettings {
            listen: self.listen.unwrap_or(default_listen),
            tls: tls.map(|(listen, (certificate, key))| TlsSettings { listen, certificate, key }),
            metrics: self.metrics,
            data: if cluster.is_some() { PathBuf::new() } else { self.data.folder()? },
            cluster,
            min_free_bytes: u64::from(self.min_free_mib) << 20,
            keep_games_for: self.keep_days.map(|days| DAY * days),
            show_upgrade,
            hub,
        })
    }
}

/// Not through the log, which a full-screen client does not show.
pub fn show_upgrade(percent: u8) {
    writeln!(io::stderr(), "upgrading the database to the new format: {percent}%").ok();
}

fn seconds(wait: Option<Duration>) -> u32 {
    wait.unwrap_or_default().as_secs() as u32
}

fn at_least_one(typed: &str) -> Result<usize> {
    Ok(within("a limit", typed, 1..=100_000_000)?)
}

pub fn network(typed: &str) -> Result<IpNet, &'static str> {
    let typed = typed.trim();
    let one_address = || typed.parse::<IpAddr>().map(IpNet::from);
    typed
        .parse()
        .or_else(|_| one_address())
        .map_err(|_| "write an address, or a network such as 10.0.0.0/8")
}

/// A port alone is on loopback, and an IP address alone has the usual port.
fn address(typed: &str) -> Result<SocketAddr, &'static str> {
    let typed = typed.trim();
    let port_alone = || {
        typed
            .trim_start_matches(':')
            .parse::<u16>()
            .ok()
            .map(|port| (Ipv4Addr::LOCALHOST, port).into())
    };
    let ip_alone = typed.parse::<IpAddr>().ok().map(|ip| (ip, DEFAULT_PORT).into());
    let resolved = || typed.to_socket_addrs().ok()?.min_by_key(SocketAddr::is_ipv6);
    ip_alone
        .or_else(port_alone)
        .or_else(resolved)
        .ok_or("write it as HOST:PORT, such as 0.0.0.0:5001")
}
