//! `lootrace host`, and the bare `lootrace`: a server and a player in one process.

use std::io::{self, IsTerminal};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, TcpListener};
use std::thread;

use crate::client::{Destination, Dialer, Endpoint};
use crate::os::signals::{self, Signal};
use crate::protocol::DEFAULT_PORT;
use crate::room::within;
use crate::server::{Control, ServeError, Server, ServerSettings};
use crate::store::{self, StoreError};
use crate::terminal::ServerInfo;
use anyhow::{Result, anyhow, ensure};

use super::player::{LocalPlayer, PlayerFlags};
use super::server_flags::ServerFlags;
use super::{logging, serve};

/// The embedded server is one server, whatever its port.
const KEY_SCOPE: &str = "embedded";
const SOLO_BOTS: u8 = 2;

/// Start a server and a room for friends on your network
#[derive(clap::Args)]
#[command(after_help = "Example:\n  lootrace host --bots 1 --size 40")]
pub struct Host {
    /// Bots to seat with you
    #[arg(long, value_name = "N", value_parser = |typed: &str| within("bots", typed, 0..=7u8))]
    bots: Option<u8>,
    #[command(flatten)]
    player: PlayerFlags,
    #[command(flatten)]
    server: ServerFlags,
}

impl Host {
    pub fn run(self) -> Result<()> {
        let settings = self.server.settings((Ipv4Addr::UNSPECIFIED, DEFAULT_PORT).into(), None)?;
        let bots = check_bots(self.bots.unwrap_or(0), &settings)?;
        let player = self.player.player(KEY_SCOPE.into(), true)?;
        let destination = new_room(bots, false, &player);
        play_on_own(bind(settings, &player), player, destination, true)
    }

    pub fn run_solo(self) -> Result<()> {
        play_alone(self.server, self.player, |player, settings| {
            Ok(new_room(check_bots(self.bots.unwrap_or(SOLO_BOTS), settings)?, true, player))
        })
    }
}

/// Plays on a server that only this machine can reach.
pub fn play_alone(
    mut server: ServerFlags,
    player: PlayerFlags,
    destination: impl FnOnce(&LocalPlayer, &ServerSettings) -> Result<Destination>,
) -> Result<()> {
    server.turn_seconds.get_or_insert(0);
    // The same port as last time, if it is free, so that a second terminal can reconnect.
    let last = store::address_of_server_in(&server.data.folder()?);
    let reusable = |last: &SocketAddr| {
        last.ip().is_loopback() && last.port() != DEFAULT_PORT && TcpListener::bind(last).is_ok()
    };
    let mut settings =
        server.settings(last.filter(reusable).unwrap_or((Ipv4Addr::LOCALHOST, 0).into()), None)?;
    let player = player.player(KEY_SCOPE.into(), false)?;
    let destination = destination(&player, &settings)?;
    // The one person in a stored game may be someone else, who plays when a server is up.
    (settings.hub.solo, settings.hub.timing.abandon_after) = (true, None);
    match bind(settings, &player) {
        // A second terminal plays on the first one's server.
        Err(ServeError::Store(StoreError::InUse { address: Some(address), .. })) => {
            player.play(&dialer(address)?, &[], destination, ServerInfo::default())
        }
        server => play_on_own(server, player, destination, false),
    }
}

fn new_room(bots: u8, start: bool, player: &LocalPlayer) -> Destination {
    Destination::NewRoom {
        mode: player.preferences.mode,
        bots,
        level: player.preferences.level,
        start,
    }
}

fn check_bots(bots: u8, settings: &ServerSettings) -> Result<u8> {
    let seats = settings.hub.settings.seats;
    ensure!(
        bots < seats,
        "{seats} seats do not hold you and {bots} bots; change --bots or --seats"
    );
    Ok(bots)
}

fn bind(settings: ServerSettings, player: &LocalPlayer) -> Result<Server, ServeError> {
    // Log lines would tear the picture.
    if !(player.full_screen && io::stderr().is_terminal()) {
        logging::start("warn");
    }
    Server::bind(settings, Control::default())
}

fn play_on_own(
    server: Result<Server, ServeError>,
    player: LocalPlayer,
    destination: Destination,
    for_friends: bool,
) -> Result<()> {
    let server =
        server.map_err(|error| anyhow!(player.preferences.language.render(&error.sentence())))?;
    let (address, control) = (server.address(), server.control());
    let open_to_network = address.ip().is_unspecified();
    if for_friends && !player.full_screen {
        serve::announce(&server);
    }
    let for_others = if open_to_network {
        network_address(address.port()).unwrap_or(locally(address))
    } else {
        address
    };
    let server_info = ServerInfo {
        address: for_friends.then(|| for_others.into()),
        connections: Some(server.connections()),
        open_to_network,
    };
    let serving = thread::spawn(|| server.run().inspect_err(|_| signals::raise(Signal::Stop)));
    // So that `serve` on this folder, and `play` at the same address, find the same player.
    let aliases = if for_friends { key_scopes(address) } else { Vec::new() };
    let played = player.play(&dialer(address)?, &aliases, destination, server_info);
    control.stop();
    serving.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?;
    played
}

/// What `lootrace play` keeps its keys under, for each address that reaches this listener.
fn key_scopes(listening_on: SocketAddr) -> Vec<String> {
    let mut addresses = vec![listening_on.ip()];
    if listening_on.ip().is_unspecified() {
        let own = if_addrs::get_if_addrs().unwrap_or_default().into_iter().map(|one| one.ip());
        addresses.extend(own.filter(|ip| ip.is_ipv4() || listening_on.is_ipv6()));
    }
    let scope = |ip| Endpoint::from(SocketAddr::new(ip, listening_on.port())).key_scope();
    addresses.into_iter().map(scope).collect()
}

fn dialer(listening_on: SocketAddr) -> Result<Dialer> {
    Ok(Dialer::new(locally(listening_on).into(), None)?)
}

fn locally(listening_on: SocketAddr) -> SocketAddr {
    match listening_on.ip() {
        IpAddr::V4(Ipv4Addr::UNSPECIFIED) => (Ipv4Addr::LOCALHOST, listening_on.port()).into(),
        IpAddr::V6(Ipv6Addr::UNSPECIFIED) => (Ipv6Addr::LOCALHOST, listening_on.port()).into(),
        _ => listening_on,
    }
}

/// This machine's likeliest address on the local network. Home networks use 192.168, and
/// container bridges 172.
fn network_address(port: u16) -> Option<SocketAddr> {
    let interfaces =
        if_addrs::get_if_addrs().ok()?.into_iter().filter(|interface| !interface.is_loopback());
    let addresses = interfaces.filter_map(|interface| match interface.ip() {
        IpAddr::V4(ip) => Some((
            !interface.is_oper_up(),
            ip.is_link_local(),
            ip.octets()[0] != 192,
            ip.octets()[0] == 172,
            ip,
        )),
        IpAddr::V6(_) => None,
    });
    addresses.min().map(|(.., ip)| (ip, port).into())
}
