//! From format 1 to format 2, which put checksums on every row and names in a table of their own.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use rusqlite::Connection;

use super::{format1, format2};
use crate::game::Name;
use crate::records::{FinishedGame, PlayerId};
use crate::store::error::DbError;
use crate::store::format::StorageFormat;
use crate::store::tables::games::GameWriter;
use crate::store::tables::names::{self, NameId, NameReader};
use crate::store::tables::players::PlayerRow;
use crate::store::tables::tags::{self, TagSecret};

/// Old rows are deleted as soon as they are copied, so that the new ones reuse their pages.
const GAMES_PER_BATCH: i64 = 4096;

/// The players, until their rows are written at the end, and the names that they have used.
#[derive(Default)]
struct UpgradedPlayers {
    rows: HashMap<PlayerId, PlayerRow>,
    names: HashMap<(PlayerId, Name), NameId>,
}

impl UpgradedPlayers {
    fn name_id(
        &mut self,
        db: &Connection,
        player: PlayerId,
        name: &Name,
    ) -> Result<NameId, DbError> {
        Ok(match self.names.entry((player, name.clone())) {
            Entry::Occupied(known) => *known.get(),
            Entry::Vacant(new) => *new.insert(names::insert(db, player, name)?),
        })
    }

    /// Returns the row of each player's name.
    fn add_game(
        &mut self,
        db: &Connection,
        game: &FinishedGame,
    ) -> Result<Vec<Option<NameId>>, DbError> {
        let mut name_ids = Vec::with_capacity(game.results.len());
        for result in &game.results {
            let name_id = result.player.map(|id| self.name_id(db, id, &result.name)).transpose()?;
            if let Some(player) = result.player.and_then(|id| self.rows.get_mut(&id)) {
                player.add_game(game.id);
                player.details.latest_name = name_id;
            }
            name_ids.push(name_id);
        }
        Ok(name_ids)
    }
}

pub fn run(db: &Connection, show_progress: &dyn Fn(u8)) -> Result<(), DbError> {
    let (entries, rows) = format1::journal_entries(db)?;
    let old_players = db
        .prepare("SELECT * FROM players")?
        .query_and_then([], |row| format1::player(row))?
        .collect::<Result<Vec<_>, _>>()?;
    wipe_free_pages(db)?;
    db.execute_batch(
        "DROP TABLE journal; DROP TABLE players; ALTER TABLE games RENAME TO old_games",
    )?;
    db.execute_batch(include_str!("format2.sql"))?;
    TagSecret::create(db)?;
    format2::insert_journal_row(db, rows.end, &entries)?;

    let mut players = UpgradedPlayers::default();
    for (mut player, name) in old_players {
        player.details.shown_name = Some(players.name_id(db, player.id, &name)?);
        players.rows.insert(player.id, player);
    }
    copy_games(db, &mut players, show_progress)?;

    // The oldest first, so that they keep their tags.
    let mut players = Vec::from_iter(players.rows.into_values());
    players.sort_unstable_by_key(|player| player.id.0);
    for mut player in players {
        player.tag = tags::upgraded_tag(db, player.key)?;
        format2::insert_player(db, &player)?;
    }
    Ok(db.execute_batch("DROP TABLE old_games")?)
}

/// Format 1 left names in the pages that it freed. Filling those and freeing them again wipes them.
fn wipe_free_pages(db: &Connection) -> Result<(), DbError> {
    db.execute_batch("CREATE TABLE filler (bytes BLOB)")?;
    while db.pragma_query_value(None, "freelist_count", |row| row.get::<_, i64>(0))? > 0 {
        db.execute("INSERT INTO filler VALUES (zeroblob(65536))", [])?;
    }
    Ok(db.execute_batch("DROP TABLE filler")?)
}

fn copy_games(
    db: &Connection,
    players: &mut UpgradedPlayers,
    show_progress: &dyn Fn(u8),
) -> Result<(), DbError> {
    let total: i64 = db.query_row("SELECT count(*) FROM old_games", [], |row| row.get(0))?;
    let mut select = db.prepare("SELECT * FROM old_games ORDER BY id LIMIT ?")?;
    let mut writer = GameWriter::default();
    for done in (0..total).step_by(GAMES_PER_BATCH as usize) {
        show_progress((done * 100 / total) as u8);
        let (mut rows, mut last_row) = (select.query([GAMES_PER_BATCH])?, i64::MIN);
        while let Some(row) = rows.next()? {
            last_row = row.get(0)?;
            let (format, names) = (StorageFormat::One, &mut NameReader::new(db));
            let mut read = || Ok((format.summary(row, names)?, format.events(row, names)?));
            match read() {
                Ok((summary, events)) => {
                    let name_ids = players.add_game(db, &summary)?;
                    writer.insert(db, last_row, &summary, &name_ids, events)?;
                }
                // One bad game must not lock the operator out of all the others.
                Err(DbError::Damage(damage)) => {
                    log::warn!("a damaged game is kept as it is ({damage})");
                    let keep = "INSERT INTO games SELECT id, number, summary, story FROM old_games WHERE id = ?";
                    db.execute(keep, [last_row])?;
                }
                Err(error) => return Err(error),
            }
        }
        db.execute("DELETE FROM old_games WHERE id <= ?", [last_row])?;
    }
    Ok(())
}
