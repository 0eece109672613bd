//! Ratings, by the Weng-Lin method.

use serde::{Deserialize, Serialize};
use skillratings::MultiTeamOutcome;
use skillratings::weng_lin::{WengLinConfig, WengLinRating, weng_lin_multi_team};

/// What everyone has until their first rated game.
pub(super) const FIRST_RATING: u32 = 1000;
/// With fewer rated games than this, but at least one, a rating is provisional.
pub(super) const ESTABLISHED_AT_GAMES: u64 = 10;
const POINTS_PER_UNIT_OF_SKILL: f64 = 40.0;

/// An estimate of how well someone plays.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Skill {
    mean: f64,
    uncertainty: f64,
}

impl Default for Skill {
    fn default() -> Self {
        WengLinRating::new().into()
    }
}

impl From<WengLinRating> for Skill {
    fn from(WengLinRating { rating, uncertainty }: WengLinRating) -> Self {
        Self { mean: rating, uncertainty }
    }
}

impl Skill {
    /// The skill that the player very likely has, so one lucky game does not lead the standings.
    pub fn rating(self) -> u32 {
        let points = POINTS_PER_UNIT_OF_SKILL * (self.mean - 3.0 * self.uncertainty);
        (f64::from(FIRST_RATING) + points).round() as u32
    }

    /// Each player's skill after a game in which they took these places.
    pub fn after_game(players: &[(Self, usize)]) -> Vec<Self> {
        let teams: Vec<_> = players
            .iter()
            .map(|(skill, _)| {
                [WengLinRating { rating: skill.mean, uncertainty: skill.uncertainty }]
            })
            .collect();
        let places = players.iter().map(|&(_, place)| MultiTeamOutcome::new(place));
        let results: Vec<_> = teams.iter().map(|team| &team[..]).zip(places).collect();
        weng_lin_multi_team(&results, &WengLinConfig::new())
            .into_iter()
            .flatten()
            .map(Self::from)
            .collect()
    }
}
