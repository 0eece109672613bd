//! `lootrace daily`

use anyhow::Result;
use jiff::civil::Date;

use super::host;
use super::player::PlayerFlags;
use super::server_flags::ServerFlags;
use crate::client::Destination;
use crate::room::date_of;

/// Play today's race against two hard bots; it is the same for everyone, and needs no network
#[derive(clap::Args)]
pub struct Daily {
    /// An earlier day, such as 2027-01-31 [default: today]
    #[arg(value_parser = date_of)]
    date: Option<Date>,
    #[command(flatten)]
    player: PlayerFlags,
    #[command(flatten)]
    server: ServerFlags,
}

impl Daily {
    pub fn run(self) -> Result<()> {
        host::play_alone(self.server, self.player, |player, _| {
            Ok(Destination::Daily(self.date.unwrap_or_else(|| player.preferences.today())))
        })
    }
}
