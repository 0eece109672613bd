//! `lootrace games`

use anyhow::Result;
use jiff::Timestamp;
use jiff::civil::DateTime;
use jiff::tz::Offset;

use super::rows::Cell::{Flag, Label, Number, Text};
use super::rows::FormatFlag;
use super::store_flags::StoreFlags;

/// List finished games, a row for each player, oldest first
#[derive(clap::Args)]
#[command(after_help = "Example:\n  lootrace games --since 2027-01-01 --format json")]
pub struct Games {
    /// Only games that ended then or later: 2027-01-31, or 2027-01-31T18:00+09:00. UTC unless it says otherwise
    #[arg(long, value_name = "DATE", value_parser = moment)]
    since: Option<Timestamp>,
    #[command(flatten)]
    format: FormatFlag,
    #[command(flatten)]
    store: StoreFlags,
}

impl Games {
    pub fn run(self) -> Result<()> {
        let reader = self.store.reader()?;
        let mut rows = self
            .format
            .rows(["game", "ended", "room", "name", "square", "haul", "gold", "won", "ranked"])?;
        reader.each_game(self.since.unwrap_or(Timestamp::MIN).as_second(), |game| {
            let ended = Timestamp::from_second(game.ended_unix_seconds)?.to_string();
            game.results.iter().try_for_each(|result| {
                rows.write([
                    Number(game.id.0),
                    Text(&ended),
                    Label(game.room.as_str()),
                    Label(result.name.as_str()),
                    Number(result.square.0.into()),
                    Number(result.haul.into()),
                    Number(result.gold.into()),
                    Flag(result.won),
                    Flag(game.ranked),
                ])
            })
        })?;
        rows.finish()
    }
}

pub fn moment(typed: &str) -> Result<Timestamp, &'static str> {
    let typed = typed.trim();
    let in_utc = |_| Offset::UTC.to_timestamp(typed.parse::<DateTime>()?);
    typed.parse().or_else(in_utc).map_err(|_| "write a date as year-month-day, such as 2027-01-31")
}
