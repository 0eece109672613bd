//! Every room and its latest game, as a log that is only appended to.
//!
//! To keep it short, a *sweep* appends each room whole, a few at each commit. Every row from before
//! the sweep is then redundant, and is deleted, again a few at each commit.

mod entry;

use std::collections::HashMap;
use std::ops::Range;

use serde::de::DeserializeOwned;

use self::entry::{JournalEntry, JournalReplay};
use super::encoding::blob::{self, Blob};
use super::encoding::game::{StoredEvent, StoredGame};
use super::encoding::room::StoredRoom;
use super::error::DbError;
use crate::game::{Game, GameId};
use crate::records::Change;
use crate::room::{RoomCode, RoomRecord, RoomSnapshot};
use crate::store::sql::{Db, Params, params};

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

/// One commit's part of the journal.
pub(super) struct JournalRow<'a> {
    pub id: i64,
    pub entries: &'a [u8],
    /// The rows before this one are to be deleted with it.
    pub oldest_kept: Option<i64>,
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
    db: &dyn Db,
    sums_cover_id: bool,
    take: impl FnMut(T) -> Result<(), DbError>,
) -> Result<Range<i64>, DbError> {
    read_rows(db, "SELECT id, entries FROM journal ORDER BY id", &[], sums_cover_id, take)
}

fn read_rows<T: DeserializeOwned>(
    db: &dyn Db,
    sql: &str,
    params: Params,
    sums_cover_id: bool,
    mut take: impl FnMut(T) -> Result<(), DbError>,
) -> Result<Range<i64>, DbError> {
    let mut rows_seen = None::<Range<i64>>;
    db.each_row(sql, params, &mut |row| {
        let id: i64 = row.get(0)?;
        let seen = rows_seen.get_or_insert(id..id);
        if id != seen.end || id == i64::MAX {
            return Err(DbError::Damage(format!("row {} of the journal is missing", seen.end)));
        }
        seen.end += 1;
        let sealed = row.blob("entries")?;
        let entries =
            if sums_cover_id { blob::values(sealed, &id) } else { blob::values(sealed, &()) };
        entries
            .and_then(|entries| entries.into_iter().try_for_each(&mut take))
            .map_err(|error| error.within(format_args!("row {id} of the journal")))
    })?;
    Ok(rows_seen.unwrap_or(1..1))
}

/// The rooms in the journal of one of several servers.
pub(super) fn rooms_of_server(db: &dyn Db, epoch: i64) -> Result<Vec<RoomRecord>, DbError> {
    let mut replay = JournalReplay::default();
    let sql = "SELECT id, entries FROM journal WHERE epoch = ?1 ORDER BY id";
    read_rows(db, sql, params![epoch], true, |entry| replay.add(entry))?;
    Ok(replay.finish()?.0)
}

/// Whole rooms as one blob, which [`unpack`] reads.
pub(super) fn pack(rooms: &[RoomRecord]) -> Vec<u8> {
    let mut journal = Journal::holding(&[], GameId(0), 1..1);
    rooms.iter().for_each(|record| journal.push_record(record));
    journal.row.seal(&()).to_vec()
}

pub(super) fn unpack(sealed: &[u8]) -> Result<Vec<RoomRecord>, DbError> {
    let mut replay = JournalReplay::default();
    blob::values(sealed, &())?.into_iter().try_for_each(|entry| replay.add(entry))?;
    Ok(replay.finish()?.0)
}

impl Journal {
    /// The journal, and the rooms that it holds.
    pub fn read(db: &dyn Db) -> Result<(Self, Vec<RoomRecord>), DbError> {
        let mut replay = JournalReplay::default();
        let rows = read_entries(db, true, |entry| replay.add(entry))?;
        let (rooms, last_game) = replay.finish()?;
        let mut journal = Self::holding(&rooms, last_game, rows);
        let size = "SELECT coalesce(sum(length(entries) + ?1), 0) FROM journal";
        let bytes: i64 = db.value(size, params![ROW_OVERHEAD_BYTES as i64])?;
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
        for record in rooms {
            journal.push_record(record);
            journal.row.clear();
        }
        journal
    }

    pub fn room_count(&self) -> usize {
        self.rooms.len()
    }

    pub fn push_record(&mut self, RoomRecord { room, game }: &RoomRecord) {
        self.push_room(room);
        game.iter().for_each(|game| self.push_game(room.code, game));
    }

    pub fn last_row(&self) -> i64 {
        self.next_row - 1
    }

    /// Has the next row replace all the others, so that nothing is left of earlier entries.
    pub fn start_afresh(&mut self) {
        self.must_start_afresh = true;
    }

    /// Appends one row for all that has been pushed.
    pub fn append(&mut self, db: &dyn Db) -> Result<(), DbError> {
        self.append_with(|JournalRow { id, entries, oldest_kept }| {
            if let Some(oldest) = oldest_kept {
                db.run("DELETE FROM journal WHERE id < ?1", params![oldest])?;
            }
            db.run("INSERT INTO journal VALUES (?1, ?2)", params![id, entries])
        })
    }

    /// Makes that row, and has `store` store it.
    pub fn append_with<T>(&mut self, store: impl FnOnce(JournalRow) -> T) -> T {
        let oldest_before = self.oldest_row;
        self.oldest_row = self.oldest_needed_row.min(self.oldest_row + DELETED_ROWS_PER_COMMIT);
        if std::mem::take(&mut self.must_start_afresh) {
            (self.oldest_row, self.oldest_needed_row, self.sweep) =
                (self.next_row, self.next_row, None);
            self.bytes_until_sweep = self.bytes_until_sweep.max(SWEEP_AFTER_BYTES);
            self.row.clear();
            self.row.push(&JournalEntry::LastGame(self.last_game.0));
            self.rooms.values().for_each(|entries| entries.copy_to(&mut self.row));
        } else {
            self.bytes_until_sweep =
                self.bytes_until_sweep.saturating_sub(self.row.len() + ROW_OVERHEAD_BYTES);
            if self.bytes_until_sweep == 0 {
                self.continue_sweep();
            }
        }
        let (id, oldest_kept) =
            (self.next_row, Some(self.oldest_row).filter(|&row| row > oldest_before));
        let stored = store(JournalRow { id, entries: self.row.seal(&id), oldest_kept });
        self.next_row += 1;
        self.row.clear();
        stored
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
            // The hub has already stored its rooms without the name.
            Change::Moderated(moderation) => self.must_start_afresh |= moderation.erases(),
            Change::Ended(_) | Change::Reported(_) | Change::Cluster(_) => {}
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
