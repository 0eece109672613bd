//! Upgrading a database from format 1, in one transaction. A kill leaves format 1 as it was.

pub mod format1;

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use rusqlite::Connection;

use super::encoding::blob::Blob;
use super::error::{DbError, StoreError, WithPath};
use super::files::folder::DatabaseFiles;
use super::format::StorageFormat;
use super::journal::Journal;
use super::tables::games::GameWriter;
use super::tables::names::{self, NameId, NameReader};
use super::tables::players::PlayerRow;
use super::tables::{schema, tags};
use crate::game::Name;
use crate::records::{FinishedGame, PlayerId};

/// Old rows are deleted as soon as they are copied, so that the new ones reuse their pages.
const GAMES_PER_BATCH: i64 = 4096;
const SPARE_BYTES: u64 = 4 << 20;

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

/// The log holds the whole new database until the end, and players' rows grow.
pub(super) fn check_space(
    db: &Connection,
    files: &DatabaseFiles,
    free: u64,
) -> Result<(), StoreError> {
    let sizes = "SELECT page_count * page_size, (SELECT count(*) FROM players)
                 FROM pragma_page_count, pragma_page_size";
    let (bytes, players): (i64, i64) =
        db.query_row(sizes, [], |row| row.try_into()).with_path(&files.database)?;
    let (bytes, file_bytes) =
        (bytes as u64, files.database.metadata().with_path(&files.database)?.len());
    let only_in_log = bytes.saturating_sub(file_bytes);
    let needed = bytes + bytes / 8 + only_in_log + 600 * players as u64 + SPARE_BYTES;
    if free >= needed {
        return Ok(());
    }
    let (needed_mib, free_mib) = (needed.div_ceil(1 << 20), free >> 20);
    Err(StoreError::NoSpaceToUpgrade { path: files.database.clone(), needed_mib, free_mib })
}

/// `show_progress` is told the percentage done, from 0 to 100 in steps of ten or more.
pub(super) fn upgrade(db: &Connection, show_progress: &dyn Fn(u8)) -> Result<(), DbError> {
    show_progress(0);
    let upgraded = copy_all(db, show_progress);
    if !db.is_autocommit() {
        db.execute_batch("ROLLBACK")?;
    }
    // Whether it worked or not, the log is now as large as the database.
    db.query_row("PRAGMA wal_checkpoint(TRUNCATE)", [], |_| Ok(()))?;
    upgraded.map(|()| show_progress(100))
}

fn copy_all(db: &Connection, show_progress: &dyn Fn(u8)) -> Result<(), DbError> {
    db.execute_batch("BEGIN IMMEDIATE")?;
    let (mut journal, _) = Journal::read(db, StorageFormat::One)?;
    let old_players = db
        .prepare("SELECT * FROM players")?
        .query_and_then([], format1::player)?
        .collect::<Result<Vec<_>, _>>()?;
    wipe_free_pages(db)?;
    db.execute_batch(
        "DROP TABLE journal; DROP TABLE players; ALTER TABLE games RENAME TO old_games",
    )?;
    schema::create_tables(db)?;
    journal.rewrite(db)?;

    let mut players = UpgradedPlayers::default();
    for (mut player, name) in old_players {
        player.details.shown_name = Some(players.name_id(db, player.id, &name)?);
        players.rows.insert(player.id, player);
    }
    copy_games(db, &mut players, show_progress)?;

    // The oldest first, so that they keep their tags.
    let (mut players, mut details) = (Vec::from_iter(players.rows.into_values()), Blob::default());
    players.sort_unstable_by_key(|player| player.id.0);
    for mut player in players {
        player.tag = tags::upgraded_tag(db, player.key)?;
        player.insert(db, &mut details)?;
    }
    Ok(db.execute_batch("DROP TABLE old_games; COMMIT")?)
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
    let (mut writer, mut shown) = (GameWriter::default(), 0);
    for done in (0..total).step_by(GAMES_PER_BATCH as usize) {
        let percent = (done * 10 / total * 10) as u8;
        if percent > shown {
            shown = percent;
            show_progress(percent);
        }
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

#[test]
fn upgrade_needs_more_free_space_than_the_database_takes() {
    let folder = tempfile::tempdir().unwrap();
    let files = DatabaseFiles::of(folder.path()).unwrap();
    let format1 = include_bytes!("../../../tests/fixtures/format1.db");
    std::fs::write(&files.database, format1).unwrap();
    let db = Connection::open(&files.database).unwrap();
    let refusal = check_space(&db, &files, SPARE_BYTES + format1.len() as u64).unwrap_err();
    assert!(refusal.to_string().contains("needs 5 MiB of free space, and its disk has 4"));
    assert!(check_space(&db, &files, 5 << 20).is_ok());
}
