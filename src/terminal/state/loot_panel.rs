//! Which key takes which drop.
//!
//! A drop keeps its digit unless more lie about than there are digits; then the newest that fit
//! have them. A freed digit rests before it is given again, so a late press takes nothing.

use std::cmp::Reverse;
use std::time::{Duration, Instant};

use super::KeyPress;
use crate::game::{DropId, Game, LootDrop, Seat};

const DIGITS: usize = 9;
const DIGIT_RESTS_FOR: Duration = Duration::from_millis(1500);
const FRESH_FOR: Duration = Duration::from_millis(1500);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Digit {
    #[default]
    Unused,
    Takes(DropId),
    /// Freed at this moment, from this drop.
    Freed(Instant, DropId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LootRow {
    pub drop: LootDrop,
    pub digit: Option<usize>,
    pub fits: bool,
}

#[derive(Debug, Default)]
pub struct LootPanel {
    digits: [Digit; DIGITS],
    /// Those that fit first, and the newest first among them.
    pub rows: Vec<LootRow>,
    /// Under the arrow keys' cursor. It never slides to another drop by itself.
    pub picked: Option<DropId>,
    /// The drops from this id on catch the eye until this moment.
    fresh: Option<(DropId, Instant)>,
}

impl LootPanel {
    pub fn dropped(&mut self, id: DropId, now: Instant) {
        let first = self
            .fresh
            .filter(|&(_, until)| until > now + FRESH_FOR / 2)
            .map_or(id, |(first, _)| first);
        self.fresh = Some((first, now + FRESH_FOR));
    }

    pub fn is_fresh(&self, id: DropId) -> bool {
        self.fresh.is_some_and(|(first, _)| id >= first)
    }

    pub fn arrange(&mut self, game: &Game, me: Option<Seat>, now: Instant) {
        self.fresh.take_if(|&mut (_, until)| until <= now);
        let row =
            |drop| LootRow { drop, digit: None, fits: me.is_none_or(|me| game.fits(me, &drop)) };
        self.rows = game.loot().lying().map(row).collect();
        self.rows.sort_by_key(|row| Reverse((row.fits, row.drop.id)));
        self.picked.take_if(|picked| self.rows.iter().all(|row| row.drop.id != *picked));

        let deserving = if me.is_some() { DIGITS.min(self.rows.len()) } else { 0 };
        let deserving = &mut self.rows[..deserving];
        for digit in &mut self.digits {
            if let Digit::Takes(id) = *digit
                && deserving.iter().all(|row| row.drop.id != id)
            {
                *digit = Digit::Freed(now, id);
            }
        }
        let held =
            |digits: &[Digit], id| digits.iter().position(|&digit| digit == Digit::Takes(id));
        let mut free: Vec<_> = (0..DIGITS)
            .filter_map(|index| Some((self.digits[index].free_since(now)?, index)))
            .collect();
        free.sort_unstable();
        let mut wanting: Vec<_> = deserving
            .iter()
            .map(|row| row.drop.id)
            .filter(|&id| held(&self.digits, id).is_none())
            .take(free.len())
            .collect();
        wanting.sort_unstable();
        for (id, (_, index)) in wanting.into_iter().zip(free) {
            self.digits[index] = Digit::Takes(id);
        }
        deserving
            .iter_mut()
            .for_each(|row| row.digit = held(&self.digits, row.drop.id).map(|index| index + 1));
    }

    /// The drop that a digit from '1' to '9' reaches for, if any.
    pub fn drop_of_digit(&self, typed: char, game: &Game, now: Instant) -> Option<DropId> {
        match self.digits[typed as usize - '1' as usize] {
            Digit::Takes(id) => Some(id),
            // Still sent if someone has just taken it, so that the player hears who was faster.
            digit @ Digit::Freed(_, id) if digit.free_since(now).is_none() => {
                let (_, owner) = game.loot().get(id)?;
                owner.and(Some(id))
            }
            _ => None,
        }
    }

    pub fn move_cursor(&mut self, key: KeyPress) {
        let at = self.rows.iter().position(|row| Some(row.drop.id) == self.picked);
        let next = at.map_or(0, |at| key.moved(at, self.rows.len()));
        self.picked = self.rows.get(next).map(|row| row.drop.id);
    }

    pub fn deadline(&self, now: Instant) -> Option<Instant> {
        let rested = self.digits.iter().filter_map(|digit| match digit {
            Digit::Freed(at, _) => Some(*at + DIGIT_RESTS_FOR).filter(|&until| until > now),
            _ => None,
        });
        rested.chain(self.fresh.map(|(_, until)| until)).min()
    }
}

impl Digit {
    /// If the digit may be given out, since when it has been free: `Some(None)` for ever.
    fn free_since(self, now: Instant) -> Option<Option<Instant>> {
        match self {
            Self::Unused => Some(None),
            Self::Freed(at, _) if at + DIGIT_RESTS_FOR <= now => Some(Some(at)),
            _ => None,
        }
    }
}
