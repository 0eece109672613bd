//! Running games, as a log that is only appended to.
//!
//! To keep it short, a *sweep* appends each running game whole, a few at each commit. Every row
//! from before the sweep is then redundant, and is deleted, again a few at each commit.

pub mod entry;

use std::borrow::Cow;
use std::collections::{BTreeMap, HashMap};

use rusqlite::Connection;

use self::entry::JournalEntry;
use super::encoding::blob::{self, Blob};
use super::encoding::game::StoredEvent;
use super::error::DbError;
use super::format::StorageFormat;
use super::migration::format1;
use crate::game::GameId;
use crate::records::Change;
use crate::room::{GameRecord, KeyHash};

/// A sweep begins when this much has been appended, or this many times what the last one copied.
const SWEEP_AFTER_BYTES: usize = 1 << 20;
const SWEEP_AFTER_COPIES: usize = 4;
const ROW_OVERHEAD_BYTES: usize = 16;
/// Holds the entries of most games without growing.
const USUAL_GAME_BYTES: usize = 768;
const SWEEP_BYTES_PER_COMMIT: usize = 32 << 10;
const DELETED_ROWS_PER_COMMIT: i64 = 128;

#[derive(Debug)]
struct Sweep {
    first_row: i64,
    /// The games that are still to be copied.
    games: Vec<GameId>,
    copied_bytes: usize,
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
    /// The entries of each running game, kept for the next sweep.
    running: HashMap<GameId, Vec<u8>>,
    row: Blob,
    /// The keys that were replaced in running games. The hub may not know of it, if they had left.
    replaced_keys: HashMap<GameId, Vec<(KeyHash, Option<KeyHash>)>>,
    /// The rows hold a name that must go, so the next one replaces them all.
    must_start_afresh: bool,
}

impl Journal {
    /// The journal, and the games that it leaves running, oldest first.
    pub fn read(
        db: &Connection,
        format: StorageFormat,
    ) -> Result<(Self, Vec<GameRecord>), DbError> {
        let (mut running, mut last_game) = (BTreeMap::new(), GameId(0));
        let (mut rows_seen, mut bytes) = (None::<std::ops::Range<i64>>, 0);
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
            bytes += sealed.len() + ROW_OVERHEAD_BYTES;
            let entries = match format {
                StorageFormat::One => format1::journal_entries(row),
                StorageFormat::Two => blob::values(sealed, &id),
            };
            let replay = |entry| replay(entry, &mut running, &mut last_game);
            entries
                .and_then(|entries| entries.into_iter().try_for_each(replay))
                .map_err(|error| error.within(format_args!("row {id} of the journal")))?;
        }
        let rows = rows_seen.unwrap_or(1..1);
        let entries = |record| Blob::default().push(&JournalEntry::whole(record)).to_vec();
        let journal = Self {
            running: running.iter().map(|(&id, record)| (id, entries(record))).collect(),
            oldest_row: rows.start,
            oldest_needed_row: rows.start,
            next_row: rows.end,
            last_game,
            bytes_until_sweep: SWEEP_AFTER_BYTES.saturating_sub(bytes),
            sweep: None,
            row: Blob::default(),
            replaced_keys: HashMap::new(),
            must_start_afresh: false,
        };
        Ok((journal, running.into_values().collect()))
    }

    pub fn last_row(&self) -> i64 {
        self.next_row - 1
    }

    /// Gives what `old` has played in running games to `new`, or to nobody.
    pub fn replace_key(&mut self, old: KeyHash, new: Option<KeyHash>) -> Result<(), DbError> {
        let finder = memchr::memmem::Finder::new(&old.0);
        for (id, entries) in
            self.running.iter_mut().filter(|(_, entries)| finder.find(entries).is_some())
        {
            let mut games = BTreeMap::new();
            for entry in blob::unsealed_values(entries)? {
                replay(entry, &mut games, &mut GameId(0))?;
            }
            for mut record in games.into_values() {
                record.replace_key(old, new);
                *entries = self.row.push(&JournalEntry::whole(&record)).to_vec();
            }
            self.replaced_keys.entry(*id).or_default().push((old, new));
        }
        self.must_start_afresh |= new.is_none();
        Ok(())
    }

    /// A game that has ended, as it is to be settled.
    pub fn with_replaced_keys<'a>(&mut self, record: &'a GameRecord) -> Cow<'a, GameRecord> {
        let mut record = Cow::Borrowed(record);
        for (old, new) in self.replaced_keys.remove(&record.game.setup().id).unwrap_or_default() {
            record.to_mut().replace_key(old, new);
        }
        record
    }

    /// Appends one row for all that has been pushed.
    pub fn append(&mut self, db: &Connection) -> Result<(), DbError> {
        if std::mem::take(&mut self.must_start_afresh) {
            db.execute("DELETE FROM journal", [])?;
            (self.oldest_row, self.oldest_needed_row, self.sweep) =
                (self.next_row, self.next_row, None);
            self.bytes_until_sweep = self.bytes_until_sweep.max(SWEEP_AFTER_BYTES);
            return self.rewrite(db);
        }
        self.bytes_until_sweep =
            self.bytes_until_sweep.saturating_sub(self.row.len() + ROW_OVERHEAD_BYTES);
        if self.bytes_until_sweep == 0 {
            self.continue_sweep();
        }
        self.insert_row(db)
    }

    /// Writes all that the journal knows as the first row of an empty table.
    pub fn rewrite(&mut self, db: &Connection) -> Result<(), DbError> {
        self.row.clear();
        self.row.push(&JournalEntry::LastGame(self.last_game.0));
        self.running.values().for_each(|entries| self.row.push_encoded(entries));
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
            Change::Began(record) => {
                let mut entries = Vec::with_capacity(USUAL_GAME_BYTES);
                entries.extend_from_slice(self.row.push(&JournalEntry::whole(record)));
                self.running.insert(record.game.setup().id, entries);
                self.last_game = self.last_game.max(record.game.setup().id);
            }
            Change::Played(game, event) => {
                let entry = self.row.push(&JournalEntry::Played(game.0, StoredEvent::of(event)));
                if let Some(entries) = self.running.get_mut(game) {
                    entries.extend_from_slice(entry);
                }
            }
            Change::KeptWaiting(_) | Change::Moderated(_) => {}
            Change::Ended(record) => {
                self.row.push(&JournalEntry::Ended(record.game.setup().id.0));
                self.running.remove(&record.game.setup().id);
                if self.running.len() < self.running.capacity() / 8 {
                    self.running.shrink_to_fit();
                }
            }
        }
    }

    fn continue_sweep(&mut self) {
        let sweep = self.sweep.get_or_insert_with(|| Sweep {
            first_row: self.next_row,
            games: self.running.keys().copied().collect(),
            copied_bytes: 0,
        });
        let length_before = self.row.len();
        while self.row.len() - length_before < SWEEP_BYTES_PER_COMMIT
            && let Some(game) = sweep.games.pop()
        {
            if let Some(entries) = self.running.get(&game) {
                self.row.push_encoded(entries);
            }
        }
        sweep.copied_bytes += self.row.len() - length_before;
        if sweep.games.is_empty() {
            self.row.push(&JournalEntry::LastGame(self.last_game.0));
            self.oldest_needed_row = sweep.first_row;
            self.bytes_until_sweep = SWEEP_AFTER_BYTES.max(SWEEP_AFTER_COPIES * sweep.copied_bytes);
            self.sweep = None;
        }
    }
}

fn replay(
    entry: JournalEntry,
    running: &mut BTreeMap<GameId, GameRecord>,
    last_game: &mut GameId,
) -> Result<(), DbError> {
    match entry {
        JournalEntry::Whole(room, game) => {
            let record = GameRecord { room: room.load()?, game: game.load()? };
            *last_game = record.game.setup().id.max(*last_game);
            running.insert(record.game.setup().id, record);
        }
        // A game whose beginning was deleted has since ended, or stands whole further on.
        JournalEntry::Played(game, event) => {
            if let Some(record) = running.get_mut(&GameId(game)) {
                event.apply_to(&mut record.game)?;
            }
        }
        JournalEntry::Ended(game) => _ = running.remove(&GameId(game)),
        JournalEntry::LastGame(game) => *last_game = GameId(game).max(*last_game),
    }
    Ok(())
}
