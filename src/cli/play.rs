//! `lootrace play`

use std::path::PathBuf;
use std::time::Duration;

use crate::arena::Program;
use crate::client::{Destination, Dialer, Link};
use crate::game::Mode;
use crate::os::Orphans;
use crate::room::RoomCode;
use crate::terminal::ServerInfo;
use anyhow::{Result, ensure};

use super::player::PlayerFlags;

/// With its time to start, a program still answers well within a standard turn.
const TIME_FOR_AN_ANSWER: Duration = Duration::from_secs(5);

/// Play on a server
#[derive(clap::Args)]
#[command(after_help = "Examples:
  lootrace play http://192.168.1.20:5001/K7QM2X
  lootrace play 192.168.1.20 --join K7QM2X
  lootrace play tls://games.example.org:5002 --quick
  lootrace play http://192.168.1.20:5001/K7QM2X --name Robot --bot 'python3 starter.py'")]
pub struct Play {
    #[command(flatten)]
    server: AddressFlags,
    /// Take a seat in this room; if a game is running there, watch it until it ends
    #[arg(long, value_name = "CODE", value_parser = RoomCode::from_typed, group = "entrance")]
    join: Option<RoomCode>,
    /// Watch this room
    #[arg(long, value_name = "CODE", value_parser = RoomCode::from_typed, group = "entrance")]
    watch: Option<RoomCode>,
    /// Sit down with whoever is waiting
    #[arg(long, group = "entrance")]
    quick: bool,
    /// Let this program play, as in the arena; it runs with your rights. Without a room, it is a quick match
    #[arg(long, value_name = "COMMAND", conflicts_with = "watch")]
    bot: Option<String>,
    #[command(flatten)]
    player: PlayerFlags,
}

#[derive(clap::Args)]
pub struct AddressFlags {
    /// HOST, HOST:PORT, an IPv6 address, tls://HOST:PORT, or a link that starts with http:// or https://
    #[arg(default_value = "127.0.0.1:5001")]
    address: Link,
    /// Trust this PEM certificate authority instead of the system's
    #[arg(long, value_name = "FILE")]
    ca: Option<PathBuf>,
}

impl AddressFlags {
    pub fn dialer(self) -> Result<Dialer> {
        let address = self.address.endpoint;
        ensure!(
            address.is_tls() || self.ca.is_none(),
            "--ca is for TLS; write the address as {}",
            if address.is_web() { "https://…".into() } else { format!("tls://{address}") }
        );
        Ok(Dialer::new(address, self.ca.as_deref())?)
    }
}

impl Play {
    pub fn run(mut self) -> Result<()> {
        let key = self.server.address.key.take();
        let join =
            self.join.or(self.server.address.code).filter(|_| self.watch.is_none() && !self.quick);
        let dialer = self.server.dialer()?;
        if let Some(key) = key {
            self.player.offer_key(&dialer.endpoint.key_scope(), key)?;
        }
        let program = self.bot.map(|command| Program::new(&command, TIME_FOR_AN_ANSWER));
        let _orphans = program.is_some().then(Orphans::adopt);
        // A program has nothing to choose in the simple rules.
        self.player.mode = self.player.mode.or(program.is_some().then_some(Mode::Tactics));
        let mut player = self.player.player(dialer.endpoint.key_scope(), program.is_none())?;
        player.program = program;
        let destination = match (join, self.watch) {
            (Some(code), _) => Destination::Join(code),
            (_, Some(code)) => Destination::Watch(code),
            _ if self.quick || player.program.is_some() => {
                Destination::QuickMatch(player.preferences.mode)
            }
            _ => Destination::Lobby,
        };
        let server_info =
            ServerInfo { address: Some(dialer.endpoint.clone()), ..ServerInfo::default() };
        player.play(&dialer, &[], destination, server_info)
    }
}
