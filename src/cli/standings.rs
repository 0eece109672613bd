//! `lootrace standings`

use anyhow::Result;

use super::rows::Cell::{Flag, Label, Number};
use super::rows::FormatFlag;
use super::store_flags::StoreFlags;

/// List everyone who has played a ranked game: established ratings first, then the others
#[derive(clap::Args)]
#[command(after_help = "Example:\n  lootrace standings --format csv > standings.csv")]
pub struct Standings {
    #[command(flatten)]
    format: FormatFlag,
    #[command(flatten)]
    store: StoreFlags,
}

impl Standings {
    pub fn run(self) -> Result<()> {
        let standings = self.store.reader()?.standings(None)?;
        let mut rows = self.format.rows([
            "rank",
            "name",
            "tag",
            "gold",
            "wins",
            "games",
            "rating",
            "provisional",
        ])?;
        for row in &standings {
            rows.write([
                Number(row.rank),
                Label(row.name.as_str()),
                Label(&row.tag),
                Number(row.totals.gold),
                Number(row.totals.wins),
                Number(row.totals.games),
                Number(row.rating.into()),
                Flag(row.provisional),
            ])?;
        }
        rows.finish()
    }
}
