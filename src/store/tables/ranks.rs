//! Finding a player's rank without counting everyone above them.
//!
//! The standings are cut into bands, whose sizes are kept in memory. Only the player's own band is
//! counted in the database.

use std::collections::BTreeMap;
use std::ops::Bound;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rusqlite::Connection;

use crate::store::error::DbError;
use crate::store::rating::FIRST_RATING;

/// Everyone who plays only by the simple rules has one rating, so that one is cut up by gold.
const GOLD_PER_BAND: i64 = 16;

const EVERY_MERIT: &str = "SELECT tier, rating, gold FROM players WHERE tier > 0";
const ABOVE_IN_BAND: &str = "SELECT count(*) FROM players WHERE tier > 0 AND tier = ?1 AND rating = ?2 AND gold BETWEEN ?3 AND ?5 AND (gold > ?3 OR wins > ?4)";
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
#[derive(Clone, Debug)]
pub struct Ranks(Arc<Mutex<BTreeMap<Band, u64>>>);

impl Merit {
    fn band(self) -> Band {
        let most_gold = (self.gold - self.gold % GOLD_PER_BAND).saturating_add(GOLD_PER_BAND - 1);
        (self.tier, self.rating, if self.rating == FIRST_RATING { most_gold } else { i64::MAX })
    }
}

impl Ranks {
    pub fn read(db: &Connection) -> Result<Self, DbError> {
        let ranks = Self(Arc::default());
        let mut select = db.prepare(EVERY_MERIT)?;
        // A damaged row is reported to whoever reads all of it.
        for (tier, rating, gold) in
            select.query_map([], |row| row.try_into())?.map_while(Result::ok)
        {
            ranks.update(None, Some(Merit { tier, rating, gold, wins: 0 }));
        }
        Ok(ranks)
    }

    /// `None` is outside the standings.
    pub fn update(&self, before: Option<Merit>, after: Option<Merit>) {
        let mut bands = self.bands();
        if let Some(band) = before.map(Merit::band)
            && let Some(players @ 2..) = bands.remove(&band)
        {
            bands.insert(band, players - 1);
        }
        if let Some(band) = after.map(Merit::band) {
            *bands.entry(band).or_default() += 1;
        }
    }

    /// Those who are banned at `unix_millis` are not counted.
    pub fn rank_of(&self, db: &Connection, merit: Merit, unix_millis: i64) -> Result<u64, DbError> {
        let band @ (.., most_gold) = merit.band();
        let above: u64 = self
            .bands()
            .range((Bound::Excluded(band), Bound::Unbounded))
            .map(|(_, players)| players)
            .sum();
        let count = |sql, last: i64| -> rusqlite::Result<u64> {
            let values = (merit.tier, merit.rating, merit.gold, merit.wins, last);
            db.prepare_cached(sql)?
                .query_row(values, |row| row.get::<_, i64>(0).map(|count| count as u64))
        };
        Ok(1 + (above + count(ABOVE_IN_BAND, most_gold)?)
            .saturating_sub(count(BANNED_ABOVE, unix_millis)?))
    }

    fn bands(&self) -> MutexGuard<'_, BTreeMap<Band, u64>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[test]
fn ranks_are_counted_in_the_index_alone() {
    let db = Connection::open_in_memory().unwrap();
    db.execute_batch(include_str!("format3.sql")).unwrap();
    for query in [EVERY_MERIT, ABOVE_IN_BAND, BANNED_ABOVE] {
        let mut explain = db.prepare(&format!("EXPLAIN QUERY PLAN {query}")).unwrap();
        let plan: String = explain.raw_query().next().unwrap().unwrap().get("detail").unwrap();
        assert!(plan.contains("COVERING INDEX"), "{plan}");
    }
}
