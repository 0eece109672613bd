//! What the player prefers, and their record against bots.

use jiff::Timestamp;
use jiff::civil::Date;
use jiff::tz::TimeZone;

use crate::bot::BotLevel;
use crate::client::{DailyTry, LanguageFile, SoloRecord, SoloRecordFile, View};
use crate::game::{Event, Mode};
use crate::language::{Language, tr};
use crate::protocol::Message;
use crate::room::RoomEvent;

#[derive(Clone, Debug, Default)]
pub struct Preferences {
    /// For new rooms and quick matches.
    pub mode: Mode,
    /// For new bots.
    pub level: BotLevel,
    pub record: SoloRecord,
    /// Without one, the record stays as it is.
    pub record_file: Option<SoloRecordFile>,
    pub language: Language,
    /// Without one, a switch of language is not remembered.
    pub language_file: Option<LanguageFile>,
    /// Without one, UTC.
    pub time_zone: Option<TimeZone>,
    /// Without one, today is what the clock says.
    pub date: Option<Date>,
}

impl Preferences {
    /// Adds to the record, and returns true, if `message` has just ended a game against bots.
    pub fn note_result(&mut self, message: &Message, view: &View) -> bool {
        let Some(((level, won), file)) = view.solo_result(message).zip(self.record_file.as_ref())
        else {
            return false;
        };
        self.record = file.update(|record| record.add(level, won));
        true
    }

    /// Keeps the day's first try, from when it starts. A catch-up tells of a race after its events.
    pub fn note_daily(&mut self, message: &Message, view: &View) {
        let is_news = matches!(
            message,
            Message::Room(RoomEvent::Daily { .. }) | Message::Game(Event::Over { .. })
        );
        if let Some((this_try, file)) =
            is_news.then(|| DailyTry::of(view)).flatten().zip(self.record_file.as_ref())
        {
            let today = self.today();
            self.record =
                file.update(|record| record.daily = this_try.over(record.daily.take(), today));
        }
    }

    pub fn today(&self) -> Date {
        self.date.unwrap_or_else(|| self.zone().to_datetime(Timestamp::now()).date())
    }

    fn zone(&self) -> TimeZone {
        self.time_zone.clone().unwrap_or(TimeZone::UTC)
    }

    pub fn switch_language(&mut self, language: Language) {
        self.language = language;
        if let Some(file) = &self.language_file {
            file.write(language);
        }
    }

    /// A moment as "2027-01-02 13:45 CET".
    pub fn local_time(&self, unix_seconds: i64) -> String {
        let time = Timestamp::from_second(unix_seconds).unwrap_or_default();
        time.to_zoned_datetime(self.zone())
            .strftime(&tr!(self.language, "terminal-time-format"))
            .to_string()
    }
}
