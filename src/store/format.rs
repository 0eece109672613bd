//! Which format a database has, and so how its rows are read.

use std::path::Path;

use super::encoding::game::StoredGame;
use super::error::{DbError, StoreError, WithPath};
use super::journal::Journal;
use super::migration::{CURRENT_FORMAT, format1, format2};
use super::tables::games;
use super::tables::names::NameReader;
use super::tables::players::PlayerRow;
use super::tables::schema::APPLICATION_ID;
use crate::game::Name;
use crate::records::FinishedGame;
use crate::room::RoomRecord;
use crate::store::sql::{Db, Row};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum StorageFormat {
    One,
    Two,
    Three,
}

impl StorageFormat {
    /// Writes nothing.
    pub fn of(db: &rusqlite::Connection, path: &Path) -> Result<Self, StoreError> {
        let header = "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema)
                      FROM pragma_application_id, pragma_user_version";
        match db.query_row(header, [], |row| <(i32, i32, i64)>::try_from(row)).with_path(path)? {
            (0, 0, 0) => Err(StoreError::Emptied(path.into())),
            (APPLICATION_ID, 1, _) => Ok(Self::One),
            (APPLICATION_ID, 2, _) => Ok(Self::Two),
            (APPLICATION_ID, CURRENT_FORMAT, _) => Ok(Self::Three),
            (APPLICATION_ID, format @ CURRENT_FORMAT.., _) => {
                Err(StoreError::Newer { path: path.into(), format })
            }
            _ => Err(StoreError::Foreign(path.into())),
        }
    }

    /// From a whole row of `games`.
    pub fn summary(self, row: &Row, names: &mut NameReader) -> Result<FinishedGame, DbError> {
        let summary =
            if self == Self::One { format1::summary(row) } else { games::summary(row, names) };
        summary.map_err(|error| in_game(row, error))
    }

    /// From a whole row of `games`.
    pub fn events(self, row: &Row, names: &mut NameReader) -> Result<StoredGame, DbError> {
        let events =
            if self == Self::One { format1::events(row) } else { games::events(row, names) };
        events.map_err(|error| in_game(row, error))
    }

    /// From a whole row of `players`: the player, and their name in the standings.
    pub fn player(self, db: &dyn Db, row: &Row) -> Result<(PlayerRow, Name), DbError> {
        let player = match self {
            Self::One => return format1::player(row),
            Self::Two => format2::player(db, row)?,
            Self::Three => PlayerRow::read(row)?,
        };
        let name = player.shown_name(db)?;
        Ok((player, name))
    }

    pub fn rooms(self, db: &dyn Db) -> Result<Vec<RoomRecord>, DbError> {
        Ok(match self {
            Self::One => format2::running_rooms(format1::journal_entries(db)?.0)?.0,
            Self::Two => format2::rooms(db)?.0,
            Self::Three => Journal::read(db)?.1,
        })
    }
}

pub(super) fn in_game(row: &Row, error: DbError) -> DbError {
    error.within(format_args!("game {}", row.named::<i64>("number").unwrap_or_default()))
}
