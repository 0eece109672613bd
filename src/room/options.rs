//! A room's options, as people write them.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

use jiff::civil::Date;

use super::{BoardLayout, RoomSettings, SEAT_COUNTS, TURN_SECONDS, is_slow_clock};
use crate::game::{BOARD_SIZES, BadBoard, Board, CAPACITIES, CatchRule, Mode};
use crate::language::{Text, text};

const WINS: RangeInclusive<u8> = 1..=9;

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error(transparent)]
pub struct BadOption(#[from] pub Text);

const UNKNOWN_OPTION: BadOption = BadOption(text!("error-unknown-option"));

/// Choices laid over a set of [`RoomSettings`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct RoomOptions {
    pub mode: Option<Mode>,
    pub board: Option<Box<Board>>,
    pub size: Option<u8>,
    pub catch: Option<CatchRule>,
    pub capacity: Option<u16>,
    pub seats: Option<u8>,
    pub turn_seconds: Option<u32>,
    pub public: Option<bool>,
    /// `wins=no` ends a match.
    pub wins: Option<Option<u8>>,
    pub daily: Option<Date>,
}

impl RoomOptions {
    /// Only the mode, and otherwise the server's defaults.
    pub fn of_mode(mode: Mode) -> Self {
        Self { mode: Some(mode), ..Self::default() }
    }
    /// Takes one choice, written `option=value`.
    pub fn choose(&mut self, choice: &str) -> Result<(), BadOption> {
        let choice = choice.to_ascii_lowercase();
        let (option, value) = choice.split_once('=').ok_or(UNKNOWN_OPTION)?;
        match (option.trim(), value.trim()) {
            ("mode", word) => self.mode = Some(word.parse()?),
            ("board", letters) => {
                self.board =
                    Some(Box::new(letters.parse().map_err(|bad: BadBoard| bad.sentence())?))
            }
            ("size", value) => self.size = Some(within("size", value, BOARD_SIZES)?),
            ("catch", rule) => self.catch = Some(rule.parse()?),
            ("capacity", value) => self.capacity = Some(within("capacity", value, CAPACITIES)?),
            ("seats", value) => self.seats = Some(within("seats", value, SEAT_COUNTS)?),
            ("turn", value) => self.turn_seconds = Some(within("turn", value, TURN_SECONDS)?),
            ("public", answer @ ("yes" | "no")) => self.public = Some(answer == "yes"),
            ("public", _) => return Err(text!("error-bad-public").into()),
            ("wins", "no") => self.wins = Some(None),
            ("wins", value) => self.wins = Some(Some(within("wins", value, WINS)?)),
            ("daily", date) => self.daily = Some(date_of(date)?),
            _ => return Err(UNKNOWN_OPTION),
        }
        Ok(())
    }

    /// The choices made, as [`Self::choose`] takes them.
    pub fn choices(&self) -> impl Iterator<Item = String> {
        fn written(option: &str, value: Option<impl Display>) -> Option<String> {
            value.map(|value| format!("{option}={value}"))
        }
        let choices = [
            written("board", self.board.as_ref()),
            written("size", self.size),
            written("catch", self.catch.map(CatchRule::word)),
            written("capacity", self.capacity),
            written("seats", self.seats),
            written("turn", self.turn_seconds),
            written("public", self.public.map(|public| if public { "yes" } else { "no" })),
            written("mode", self.mode.map(Mode::word)),
            written(
                "wins",
                self.wins.map(|wins| wins.map_or("no".into(), |wins| wins.to_string())),
            ),
            written("daily", self.daily),
        ];
        choices.into_iter().flatten()
    }

    /// A daily race is not made from options.
    pub fn over(self, defaults: &RoomSettings) -> Result<RoomSettings, BadOption> {
        let own_stakes = self.board.is_some() || self.size.is_some() || self.capacity.is_some();
        let layout = match (self.board, self.size) {
            (Some(board), Some(size)) if board.finish().0 != size => {
                return Err(
                    text!("error-size-disagrees", size = size, squares = board.finish().0).into()
                );
            }
            (Some(board), _) => BoardLayout::Given(board),
            (None, Some(size)) => BoardLayout::Drawn(size),
            (None, None) => defaults.layout.clone(),
        };
        Ok(RoomSettings {
            mode: self.mode.unwrap_or(defaults.mode),
            layout,
            catch: self.catch.unwrap_or(defaults.catch),
            capacity: self.capacity.unwrap_or(defaults.capacity),
            seats: self.seats.unwrap_or(defaults.seats),
            turn_seconds: self.turn_seconds.unwrap_or(defaults.turn_seconds),
            has_own_slow_clock: self.turn_seconds.is_some_and(is_slow_clock),
            public: self.public.unwrap_or(defaults.public),
            rankable: defaults.rankable && !own_stakes,
            wins: self.wins.unwrap_or(defaults.wins),
            daily: None,
        })
    }

    /// The settings of a room that had `current`. They are judged by their values, however they came about.
    pub fn changing(
        self,
        current: &RoomSettings,
        defaults: &RoomSettings,
    ) -> Result<RoomSettings, BadOption> {
        if self.daily.is_some() {
            return Err(text!("error-daily-fixed").into());
        }
        if self == Self::default() {
            return Err(UNKNOWN_OPTION);
        }
        let mut settings = self.over(current)?;
        let usual = RoomSettings { mode: settings.mode, ..defaults.clone() };
        if (&settings.layout, &usual.layout)
            == (&BoardLayout::Drawn(usual.board_size()), &BoardLayout::Standard)
        {
            settings.layout = BoardLayout::Standard;
        }
        settings.rankable =
            (&settings.layout, settings.capacity) == (&usual.layout, usual.capacity);
        settings.has_own_slow_clock =
            is_slow_clock(settings.turn_seconds) && settings.turn_seconds != usual.turn_seconds;
        Ok(settings)
    }
}

pub fn date_of(typed: &str) -> Result<Date, Text> {
    // Or `27-1-3` would be a day in the year 27.
    let date = Date::strptime("%F", typed.trim()).ok().filter(|date| date.year() >= 2000);
    date.ok_or(text!("error-bad-date"))
}

/// `typed` as a number in `range`, or a sentence about `what` that gives the range.
pub fn within<N>(what: &str, typed: &str, range: RangeInclusive<N>) -> Result<N, BadOption>
where
    N: FromStr + PartialOrd + Display,
{
    typed.trim().parse().ok().filter(|number| range.contains(number)).ok_or_else(|| {
        let (least, most) = (range.start().to_string(), range.end().to_string());
        text!("error-out-of-range", option = what, least = least, most = most).into()
    })
}

impl RoomSettings {
    /// These settings as the options that would choose them.
    pub fn as_options(&self) -> RoomOptions {
        let board = match &self.layout {
            BoardLayout::Given(board) => Some(board.clone()),
            _ => None,
        };
        RoomOptions {
            mode: Some(self.mode),
            board,
            size: Some(self.board_size()),
            catch: Some(self.catch),
            capacity: Some(self.capacity),
            seats: Some(self.seats),
            turn_seconds: Some(self.turn_seconds).filter(|&seconds| seconds > 0),
            public: Some(self.public),
            wins: self.wins.map(Some),
            daily: self.daily.as_ref().map(|race| race.date),
        }
    }
}
