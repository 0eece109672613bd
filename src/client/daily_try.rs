//! A device's first try of the latest daily race, and its streak.

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use super::View;
use crate::game::{Event, Game, Seat};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum DailyOutcome {
    Won,
    Lost,
    Left,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct DailyTry {
    pub date: Date,
    pub par: u16,
    /// Its room and its number, which tell it from a later try.
    game: String,
    pub outcome: DailyOutcome,
    /// The player's place in the race after each of their turns.
    pub places: Vec<u8>,
    /// The days in a row with a try, up to this one.
    pub streak: u32,
}

impl DailyTry {
    /// The room's race as it stands, if the player is in one.
    pub fn of(view: &View) -> Option<Self> {
        let (room, game, me) = (view.room.as_ref()?, view.game()?, view.seat_started_in()?);
        let (date, par) = room.daily?;
        let outcome = match game.winner() {
            Some(winner) if winner == me => DailyOutcome::Won,
            Some(_) => DailyOutcome::Lost,
            None => DailyOutcome::Left,
        };
        let name = format!("{} {}", room.code, game.setup().id);
        Some(Self { date, par, game: name, outcome, places: places(game, me)?, streak: 1 })
    }

    pub fn is_same_game(&self, other: &Self) -> bool {
        (self.date, &self.game) == (other.date, &other.game)
    }

    /// What is to be kept of this try and the one that was kept before. Another day's is practice.
    pub fn over(self, kept: Option<Self>, today: Date) -> Option<Self> {
        Some(match kept {
            Some(kept) if kept.is_same_game(&self) => Self { streak: kept.streak, ..self },
            _ if self.date != today => return kept,
            Some(kept) if kept.date >= self.date => kept,
            Some(kept) if kept.date.tomorrow().is_ok_and(|next| next == self.date) => {
                Self { streak: kept.streak.saturating_add(1), ..self }
            }
            _ => self,
        })
    }
}

fn places(whole: &Game, me: Seat) -> Option<Vec<u8>> {
    let (mut game, mut places) = (Game::new(whole.setup().clone()).ok()?, Vec::new());
    let mut is_mine = false;
    for event in whole.events() {
        game.apply(event.clone()).ok()?;
        if let Some(seat) = event.turn_of() {
            is_mine = seat == me;
            places.extend(is_mine.then_some(0));
        }
        // A catch follows its move, and belongs to that turn.
        let is_of_turn = event.turn_of().is_some() || matches!(event, Event::Caught { .. });
        if let Some(place) = places.last_mut().filter(|_| is_mine && is_of_turn) {
            let is_ahead = |&seat: &Seat| game.player(seat).square > game.player(me).square;
            *place = 1 + game.setup().seats().filter(is_ahead).count() as u8;
        }
    }
    Some(places)
}

#[cfg(test)]
mod tests {
    use jiff::civil::date;

    use super::*;

    #[test]
    fn only_the_first_try_at_todays_race_counts_and_days_in_a_row_are_a_streak() {
        let mut kept = None;
        // Today, the day of the race, and then the kept try's day, number and streak.
        let tries = [
            (4, 5, None),
            (4, 4, Some((4, 1, 1))),
            (4, 4, Some((4, 1, 1))),
            (5, 3, Some((4, 1, 1))),
            (5, 5, Some((5, 4, 2))),
            (7, 6, Some((5, 4, 2))),
            (7, 7, Some((7, 6, 1))),
        ];
        for (number, (today, day, expected)) in tries.into_iter().enumerate() {
            let (game, outcome) = (number.to_string(), DailyOutcome::Left);
            let this = DailyTry {
                date: date(2027, 1, day),
                par: 7,
                game,
                outcome,
                places: vec![],
                streak: 1,
            };
            kept = this.over(kept, date(2027, 1, today));
            let seen =
                kept.as_ref().map(|one| (one.date.day(), one.game.parse().unwrap(), one.streak));
            assert_eq!(seen, expected, "try {number}");
        }
    }
}
