//! Ratings, by the Weng-Lin method.

use std::cmp::Ordering;

use serde::{Deserialize, Serialize};
use skillratings::Outcomes;
use skillratings::weng_lin::{WengLinConfig, WengLinRating, weng_lin};

use crate::game::{Mode, Seat};
use crate::room::GameRecord;

/// What everyone has until their first rated game.
pub(super) const FIRST_RATING: u32 = 1000;
/// With fewer rated games than this, but at least one, a rating is provisional.
pub(super) const ESTABLISHED_AT_GAMES: u64 = 10;
const POINTS_PER_UNIT_OF_SKILL: f64 = 40.0;
/// How much of a result is luck. `docs/performance.md` says how it was fitted.
const BETA: f64 = 8.0;
/// Keys are free, and so are their walkovers. Those lift only a rating that is below this.
const WALKOVERS_COUNT_BELOW: u32 = 1100;

/// An estimate of how well someone plays.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Skill {
    mean: f64,
    uncertainty: f64,
}

impl Default for Skill {
    fn default() -> Self {
        let WengLinRating { rating, uncertainty } = WengLinRating::new();
        Self { mean: rating, uncertainty }
    }
}

impl Skill {
    /// The skill that the player very likely has, so one lucky game does not lead the standings.
    pub fn rating(self) -> u32 {
        let points = POINTS_PER_UNIT_OF_SKILL * (self.mean - 3.0 * self.uncertainty);
        (f64::from(FIRST_RATING) + points).round() as u32
    }

    /// The average of what each duel would do alone, so that a game counts once whatever its size.
    fn after_duels(self, duels: &[(Self, Outcomes)]) -> Self {
        let config = WengLinConfig { beta: BETA, ..WengLinConfig::new() };
        let mut after = self;
        for (rival, outcome) in duels {
            let [mine, theirs] = [self, *rival].map(|skill| (skill.mean, skill.uncertainty).into());
            let (alone, _) = weng_lin(&mine, &theirs, outcome, &config);
            after.mean += (alone.rating - self.mean) / duels.len() as f64;
            after.uncertainty += (alone.uncertainty - self.uncertainty) / duels.len() as f64;
        }
        after
    }
}

/// The new skill of each player for whom the game is a rated one. `skill_of` is `None` for a bot
/// and for a person without a record.
pub(super) fn rate(
    record: &GameRecord,
    skill_of: impl Fn(Seat) -> Option<Skill>,
) -> Vec<(Seat, Skill)> {
    let game = &record.game;
    if !game.setup().ranked || game.mode() == Mode::Simple {
        return Vec::new();
    }
    let places = game.places().into_iter().filter(|&(seat, _)| !record.is_no_show(seat));
    let people: Vec<_> =
        places.filter_map(|(seat, place)| Some((seat, place, skill_of(seat)?))).collect();
    let rate_one = |&(seat, place, skill): &(Seat, usize, Skill)| {
        let rivals = people.iter().filter(|&&(rival, ..)| rival != seat);
        let duels = rivals.filter_map(|&(rival, rivals_place, rivals_skill)| {
            let outcome = match place.cmp(&rivals_place) {
                // A void game holds nothing but the losses of those who gave up.
                _ if !record.is_ranked => {
                    let has_lost =
                        record.gave_up(seat) && (!record.gave_up(rival) || place > rivals_place);
                    has_lost.then_some(Outcomes::LOSS)?
                }
                Ordering::Greater => Outcomes::LOSS,
                _ if skill.rating() >= WALKOVERS_COUNT_BELOW && record.is_walkover(rival) => {
                    return None;
                }
                Ordering::Less => Outcomes::WIN,
                _ => Outcomes::DRAW,
            };
            Some((rivals_skill, outcome))
        });
        let duels: Vec<_> = duels.collect();
        let is_rated = !duels.is_empty() || (record.is_ranked && people.len() >= 2);
        is_rated.then(|| (seat, skill.after_duels(&duels)))
    };
    people.iter().filter_map(rate_one).collect()
}
