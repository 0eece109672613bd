//! Seating a person in a daily race.

use jiff::ToSpan;
use jiff::civil::Date;

use crate::game::Mode;
use crate::hub::Hub;
use crate::language::text;
use crate::protocol::ErrorReply;
use crate::records::Query;
use crate::room::{BadOption, ClientId, DailyRace, RoomOptions};

/// A day begins at different times around the world, so up to three are being played at once.
const DAYS_KEPT: i8 = 3;

impl Hub {
    /// A race that is not at hand is worked out beside the loop, while only this client waits.
    pub(super) fn create_daily(
        &mut self,
        id: ClientId,
        date: Date,
        options: RoomOptions,
    ) -> Result<(), ErrorReply> {
        let mode = options.mode.filter(|&mode| mode == Mode::Tactics);
        if options != (RoomOptions { daily: Some(date), mode, ..RoomOptions::default() }) {
            return Err(BadOption(text!("error-daily-fixed")).into());
        }
        if date > self.latest_date() {
            return Err(BadOption(text!("error-future-date")).into());
        }
        match self.daily_races.iter().find(|race| race.date == date) {
            Some(race) => self.seat_in_daily(id, race.clone()),
            None => {
                self.ask(id, Query::Daily(date));
                Ok(())
            }
        }
    }

    pub(in crate::hub) fn seat_in_daily(
        &mut self,
        id: ClientId,
        race: DailyRace,
    ) -> Result<(), ErrorReply> {
        let too_old = self.latest_date().saturating_sub(DAYS_KEPT.days());
        self.daily_races.retain(|kept| kept.date != race.date);
        self.daily_races.push(race.clone());
        self.daily_races.retain(|kept| kept.date > too_old);
        let member = self.applicant(id)?;
        let room = self.new_room(race.settings(), false)?;
        Ok(self.step_room_for(id, room, |room, cx| room.open_daily(member, cx))?)
    }

    fn latest_date(&self) -> Date {
        DailyRace::latest_date(self.wall_clock.at(self.now))
    }
}
