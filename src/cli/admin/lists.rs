//! `lootrace admin who`, `bans` and `silences`

use std::array::from_fn;

use anyhow::Result;

use super::bans::end_of;
use super::folder::AdminFolder;
use crate::cli::rows::Cell::{Label, Text};
use crate::cli::rows::FormatFlag;
use crate::moderation::{BanTarget, Restriction};

const WHO_COLUMNS: [&str; 5] = ["name", "tag", "address", "room", "server"];

pub fn who(folder: &AdminFolder, format: &FormatFlag) -> Result<()> {
    if folder.reader.is_shared() {
        list_online::<5>(folder, format)
    } else {
        list_online::<4>(folder, format)
    }
}

fn list_online<const COLUMNS: usize>(folder: &AdminFolder, format: &FormatFlag) -> Result<()> {
    let (mut online, _) = folder.who()?;
    online.sort_by(|one, other| {
        (&one.room, one.name.as_str()).cmp(&(&other.room, other.name.as_str()))
    });
    let keys: Vec<_> = online.iter().filter_map(|player| player.key).collect();
    let mut tags = folder.reader.tags(&keys)?.into_iter();
    let mut rows = format.rows::<COLUMNS>(from_fn(|column| WHO_COLUMNS[column]))?;
    for player in &online {
        let tag = player.key.and_then(|_| tags.next()).unwrap_or_default();
        let room = player.room.as_deref().unwrap_or_default();
        let (address, server) =
            (player.address.to_string(), player.server.as_deref().unwrap_or_default());
        let cells =
            [Label(player.name.as_str()), Label(&tag), Text(&address), Label(room), Label(server)];
        rows.write(from_fn(|column| cells[column]))?;
    }
    rows.finish()
}

pub fn restricted(folder: &AdminFolder, kind: Restriction, format: &FormatFlag) -> Result<()> {
    let mut rows = format.rows(["target", "name", "until"])?;
    for (target, time_left) in folder.restricted(kind)? {
        let record = match &target {
            BanTarget::Player(_, tag) => folder.reader.player_with_tag(tag)?,
            BanTarget::Network(_) => None,
        };
        let name = record.as_ref().map_or("", |(_, record)| record.name.as_str());
        let until = end_of(time_left).unwrap_or("never".into());
        let text = target.to_string();
        rows.write([
            if let BanTarget::Player(..) = target { Label(&text) } else { Text(&text) },
            Label(name),
            Text(&until),
        ])?;
    }
    rows.finish()
}
