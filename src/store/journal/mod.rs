//! Every room and its latest game, as a log that is only appended to.
//!
//! To keep it short, a *sweep* appends each room whole, a few at each commit. Every row from before
//! the sweep is then redundant, and is deleted, again a few at each commit.

mod entry;

use std::collections::HashMap;
use std::ops::Range;

use rusqlite::Connection;
use serde::de::DeserializeOwned;

use self::entry::{JournalEntry, JournalReplay};
use super::encoding::blob::{self, Blob};
use super::encoding::game::{StoredEvent, StoredGame};
use super::encoding::room::StoredRoom;
use super::error::DbError;
use crate::game::{Game, GameId};
use crate::records::Change;
use crate::room::{RoomCode, RoomRecord, RoomSnapshot};

/// A sweep begins when this much has been appended, or this many times what the last one copied.
const SWEEP_AFTER_BYTES: usize = 1 << 20;
const SWEEP_AFTER_COPIES: usize = 4;
const ROW_OVERHEAD_BYTES: usize = 16;
/// Holds the entries of most games without growing.
const USUAL_GAME_BYTES: usize = 1024;
const SWEEP_BYTES_PER_COMMIT: usize = 32 << 10;
const DELETED_ROWS_PER_COMMIT: i64 = 128;

#[derive(Debug)]
struct Sweep {
    first_row: i64,
    /// The rooms that are still to be copied.
    rooms: Vec<RoomCode>,
    copied_bytes: usize,
}

/// The entries of one room that are not redundant, kept for the next sweep.
#[derive(Debug, Default)]
struct RoomEntries {
    room: Box<[u8]>,
    game: Vec<u8>,
}

#[derive(Debug)]
pub(super) struct Journal {
    oldest_row: i64,
    /// Rows before this one are redundant.
    oldest_needed_row: i64,
    next_row: i64,
    pub last_game: GameId,
    bytes_until_sweep: usize,
    sweep: Option<Sweep>,
    rooms: HashMap<RoomCode, RoomEntries>,
    row: Blob,
    /// The rows hold a name that must go, so the next one replaces them all.
    must_start_afresh: bool,
}

/// Hands each entry of the table to `take`, in any format. Returns the numbers of its rows.
/// The checksums of format 1 did not cover those.
pub(super) fn read_entries<T: DeserializeOwned>(
    db: &Connection,
    sums_cover_id: bool,
    mut take: impl FnMut(T) -> Result<(), DbError>,
) -> Result<Range<i64>, DbError> {
    let mut rows_seen = None::<Range<i64>>;
    let mut select = db.prepare("SELECT id, entries FROM journal ORDER BY id")?;
    let mut rows = select.query([])?;
    while let Some(row) = rows.next()? {
        let id: i64 = row.get(0)?;
        let seen = rows_seen.get_or_insert(id..id);
        if id != seen.end || id == i64::MAX {
            return Err(DbError::Damage(format!("row {} of the journal is missing", seen.end)));
        }
        seen.end += 1;
        let sealed = blob::column(row, "entries")?;
        let entries =
            if sums_cover_id { blob::values(sealed, &id) } else { blob::values(sealed, &()) };
        entries
            .and_then(|entries| entries.into_iter().try_for_each(&mut take))
            .map_err(|error| error.within(format_args!("row {id} of the journal")))?;
    }
    Ok(rows_seen.unwrap_or(1..1))
}

impl Journal {
    /// The journal, and the rooms that it holds.
    pub fn read(db: &Connection) -> Result<(Self, Vec<RoomRecord>), DbError> {
        let mut replay = JournalReplay::default();
        let rows = read_entries(db, true, |entry| replay.add(entry))?;
        let (rooms, last_game) = replay.finish()?;
        let mut journal = Self::holding(&rooms, last_game, rows);
        let size = "SELECT coalesce(sum(length(entries) + ?), 0) FROM journal";
        let bytes: i64 = db.query_row(size, [ROW_OVERHEAD_BYTES as i64], |row| row.get(0))?;
        journal.bytes_until_sweep = SWEEP_AFTER_BYTES.saturating_sub(bytes as usize);
        Ok((journal, rooms))
    }

    /// A journal whose table has these `rows`.
    pub fn holding(rooms: &[RoomRecord], last_game: GameId, rows: Range<i64>) -> Self {
        let mut journal = Self {
            oldest_row: rows.start,
            oldest_needed_row: rows.start,
            next_row: rows.end,
            last_game,
            bytes_until_sweep: SWEEP_AFTER_BYTES,
            sweep: None,
            rooms: HashMap::with_capacity(rooms.len()),
            row: Blob::default(),
            must_start_afresh: false,
        };
        for RoomRecord { room, game } in rooms {
            journal.push_room(room);
            game.iter().for_each(|game| journal.push_game(room.code, game));
            journal.row.clear();
        }
        journal
    }

    pub fn last_row(&self) -> i64 {
        self.next_row - 1
    }

    /// Has the next row replace all the others, so that nothing is left of earlier entries.
    pub fn start_afresh(&mut self) {
        self.must_start_afresh = true;
    }

    /// Appends one row for all that has been pushed.
    pub fn append(&mut self, db: &Connection) -> Result<(), DbError> {
        if std::mem::take(&mut self.must_start_afresh) {
            db.execute("DELETE FROM journal", [])?;
            (self.oldest_row, self.oldest_needed_row, self.sweep) =
                (self.next_row, self.next_row, None);
            self.bytes_until_sweep = self.bytes_until_sweep.max(SWEEP_AFTER_BYTES);
            self.row.clear();
            self.row.push(&JournalEntry::LastGame(self.last_game.0));
            self.rooms.values().for_each(|entries| entries.copy_to(&mut self.row));
            return self.insert_row(db);
        }
        self.bytes_until_sweep =
            self.bytes_until_sweep.saturating_sub(self.row.len() + ROW_OVERHEAD_BYTES);
        if self.bytes_until_sweep == 0 {
            self.continue_sweep();
        }
        self.insert_row(db)
    }

    fn insert_row(&mut self, db: &Connection) -> Result<(), DbError> {
        let mut insert = db.prepare_cached("INSERT INTO journal VALUES (?, ?)")?;
        insert.execute((self.next_row, self.row.seal(&self.next_row)))?;
        self.next_row += 1;
        self.row.clear();
        Ok(())
    }

    pub fn delete_some_redundant_rows(&mut self, db: &Connection) -> Result<(), DbError> {
        if self.oldest_row < self.oldest_needed_row {
            self.oldest_row = self.oldest_needed_row.min(self.oldest_row + DELETED_ROWS_PER_COMMIT);
            db.prepare_cached("DELETE FROM journal WHERE id < ?")?.execute([self.oldest_row])?;
        }
        Ok(())
    }

    pub fn push(&mut self, change: &Change) {
        match change {
            Change::Played(code, event) => {
                let entry =
                    self.row.push(&JournalEntry::Played(code.as_bytes(), StoredEvent::of(event)));
                if let Some(entries) = self.rooms.get_mut(code) {
                    entries.game.extend_from_slice(entry);
                }
            }
            Change::Room(room) => self.push_room(room),
            Change::Game(code, game) => self.push_game(*code, game),
            Change::Closed(code) => {
                self.row.push(&JournalEntry::Closed(code.as_bytes()));
                self.rooms.remove(code);
                if self.rooms.len() < self.rooms.capacity() / 8 {
                    self.rooms.shrink_to_fit();
                }
            }
            Change::Ended(_) | Change::Moderated(_) => {}
        }
    }

    fn push_room(&mut self, room: &RoomSnapshot) {
        let entry = self.row.push(&JournalEntry::Room(Box::new(StoredRoom::of(room))));
        self.rooms.entry(room.code).or_default().room = entry.into();
    }

    fn push_game(&mut self, code: RoomCode, game: &Game) {
        let entry =
            self.row.push(&JournalEntry::Game(code.as_bytes(), Box::new(StoredGame::of(game))));
        let entries = &mut self.rooms.entry(code).or_default().game;
        entries.clear();
        entries.reserve(USUAL_GAME_BYTES);
        entries.extend_from_slice(entry);
        self.last_game = self.last_game.max(game.setup().id);
    }

    fn continue_sweep(&mut self) {
        let sweep = self.sweep.get_or_insert_with(|| Sweep {
            first_row: self.next_row,
            rooms: self.rooms.keys().copied().collect(),
            copied_bytes: 0,
        });
        let length_before = self.row.len();
        while self.row.len() - length_before < SWEEP_BYTES_PER_COMMIT
            && let Some(code) = sweep.rooms.pop()
        {
            if let Some(entries) = self.rooms.get(&code) {
                entries.copy_to(&mut self.row);
            }
        }
        sweep.copied_bytes += self.row.len() - length_before;
        if sweep.rooms.is_empty() {
            self.row.push(&JournalEntry::LastGame(self.last_game.0));
            self.oldest_needed_row = sweep.first_row;
            self.bytes_until_sweep = SWEEP_AFTER_BYTES.max(SWEEP_AFTER_COPIES * sweep.copied_bytes);
            self.sweep = None;
        }
    }
}

impl RoomEntries {
    fn copy_to(&self, row: &mut Blob) {
        row.push_encoded(&self.room);
        row.push_encoded(&self.game);
    }
}
