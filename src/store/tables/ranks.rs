//! Finding a player's rank without counting everyone above them.
//!
//! The standings are cut into bands, whose sizes are kept: in memory, or in a table if servers
//! share the database. Only the player's own band is counted row by row.

use std::collections::BTreeMap;
use std::ops::Bound;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::store::error::DbError;
use crate::store::rating::FIRST_RATING;
use crate::store::sql::{Db, params};

/// Everyone who plays only by the simple rules has one rating, so that one is cut up by gold.
const GOLD_PER_BAND: i64 = 16;

const EVERY_MERIT: &str = "SELECT tier, rating, gold FROM players WHERE tier > 0";
/// Two ranges of the index, so that the player's equals, who can be very many, are not read.
const ABOVE_IN_BAND: &str = "SELECT
    (SELECT count(*) FROM players WHERE tier > 0 AND tier = ?1 AND rating = ?2 AND gold > ?3 AND gold <= ?5) +
    (SELECT count(*) FROM players WHERE tier > 0 AND tier = ?1 AND rating = ?2 AND gold = ?3 AND wins > ?4)";
const IN_BANDS_ABOVE: &str = "SELECT CAST(coalesce(sum(players), 0) AS BIGINT) FROM bands WHERE (tier, rating, most_gold) > (?1, ?2, ?3)";
const ADD_TO_BAND: &str = "INSERT INTO bands VALUES (?1, ?2, ?3, ?4) ON CONFLICT (tier, rating, most_gold) DO UPDATE SET players = bands.players + ?4";
const BANNED_ABOVE: &str = "SELECT count(*) FROM players INDEXED BY banned_players WHERE banned_until > 0 AND banned_until > ?5 AND (tier, rating, gold, wins) > (?1, ?2, ?3, ?4)";

/// What the standings are ordered by. The greater comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Merit {
    /// 2 with an established rating, and otherwise 1.
    pub tier: u8,
    pub rating: u32,
    pub gold: i64,
    pub wins: i64,
}

/// A tier, a rating, and the most gold in the band.
type Band = (u8, u32, i64);

/// The writer keeps it up to date, and the query thread reads it.
#[derive(Clone, Debug, Default)]
pub struct Ranks(Arc<Mutex<BTreeMap<Band, i64>>>);

impl Merit {
    fn band(self) -> Band {
        let most_gold = (self.gold - self.gold % GOLD_PER_BAND).saturating_add(GOLD_PER_BAND - 1);
        (self.tier, self.rating, if self.rating == FIRST_RATING { most_gold } else { i64::MAX })
    }
}

impl Ranks {
    pub fn read(db: &dyn Db) -> Result<Self, DbError> {
        let ranks = Self::default();
        let counted = db.each_row(EVERY_MERIT, &[], &mut |row| {
            let merit =
                Merit { tier: row.get(0)?, rating: row.get(1)?, gold: row.get(2)?, wins: 0 };
            ranks.update(None, Some(merit));
            Ok(())
        });
        // A damaged row is reported to whoever reads all of it.
        counted.or_else(|error| if error.is_damage() { Ok(()) } else { Err(error) })?;
        Ok(ranks)
    }

    /// `None` is outside the standings.
    pub fn update(&self, before: Option<Merit>, after: Option<Merit>) {
        let mut bands = self.bands();
        for (merit, change) in [(before, -1), (after, 1)] {
            let Some(band) = merit.map(Merit::band) else { continue };
            let players = bands.entry(band).or_default();
            *players += change;
            if *players == 0 {
                bands.remove(&band);
            }
        }
    }

    /// Adds these sizes, which may be changes and so below zero, to those of a shared database.
    pub fn add_to_table(&self, db: &dyn Db) -> Result<(), DbError> {
        self.bands().iter().try_for_each(|((tier, rating, most_gold), players)| {
            db.run(ADD_TO_BAND, params![tier, rating, most_gold, players])
        })
    }

    fn bands(&self) -> MutexGuard<'_, BTreeMap<Band, i64>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Without `ranks`, the sizes are in the table. Those who are banned at `unix_millis` are not counted.
pub fn rank_of(
    db: &dyn Db,
    ranks: Option<&Ranks>,
    merit: Merit,
    unix_millis: i64,
) -> Result<u64, DbError> {
    let band @ (tier, rating, most_gold) = merit.band();
    let count = |sql: &str, last: i64| {
        db.value::<i64>(sql, params![tier, rating, merit.gold, merit.wins, last])
    };
    let (in_bands_above, banned): (i64, _) = match ranks {
        Some(ranks) => {
            let above = (Bound::Excluded(band), Bound::Unbounded);
            let players = ranks.bands().range(above).map(|(_, players)| players).sum();
            (players, count(BANNED_ABOVE, unix_millis)?)
        }
        None => (
            db.value(IN_BANDS_ABOVE, params![tier, rating, most_gold])?,
            count(&BANNED_ABOVE.replace("INDEXED BY banned_players", ""), unix_millis)?,
        ),
    };
    Ok(1 + (in_bands_above + count(ABOVE_IN_BAND, most_gold)? - banned).max(0) as u64)
}

#[test]
fn ranks_are_counted_in_the_index_alone() {
    let db = rusqlite::Connection::open_in_memory().unwrap();
    db.execute_batch(include_str!("format3.sql")).unwrap();
    for query in [EVERY_MERIT, ABOVE_IN_BAND, BANNED_ABOVE] {
        let mut explain = db.prepare(&format!("EXPLAIN QUERY PLAN {query}")).unwrap();
        let steps =
            explain.raw_query().mapped(|row| row.get::<_, String>("detail")).map(Result::unwrap);
        let reads: Vec<_> = steps.filter(|step| step.contains("players")).collect();
        assert!(
            !reads.is_empty() && reads.iter().all(|step| step.contains("COVERING INDEX")),
            "{reads:?}"
        );
    }
}
