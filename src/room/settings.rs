//! How a room plays: the server's defaults, and what its creator chose instead.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;
use std::time::Duration;

use rand::Rng;

use crate::game::{BOARD_SIZES, BadBoard, Board, CAPACITIES, CatchRule, MAX_PLAYERS, Mode};
use crate::language::{Text, text};

pub const SEAT_COUNTS: RangeInclusive<u8> = 1..=MAX_PLAYERS as u8;
/// Up to a day, or 0 for no limit.
pub const TURN_SECONDS: RangeInclusive<u32> = 0..=86_400;

/// With such a clock, someone who is behind can stall until the others give up.
pub fn is_slow_clock(turn_seconds: u32) -> bool {
    !(1..=120).contains(&turn_seconds)
}

/// Where a room's boards come from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum BoardLayout {
    /// A new board for every game, of the rule set's own size.
    Standard,
    /// A new board of this size for every game.
    Drawn(u8),
    /// The same board for every game.
    Given(Box<Board>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RoomSettings {
    pub mode: Mode,
    pub layout: BoardLayout,
    pub catch: CatchRule,
    pub capacity: u16,
    pub seats: u8,
    /// 0 for no limit.
    pub turn_seconds: u32,
    /// The room's creator, and not the operator, chose a clock that [`is_slow_clock`].
    pub has_own_slow_clock: bool,
    pub public: bool,
    /// Board, size and capacity are the server's own, so gold won here is comparable.
    pub rankable: bool,
}

impl Default for RoomSettings {
    fn default() -> Self {
        Self {
            mode: Mode::Simple,
            layout: BoardLayout::Standard,
            catch: CatchRule::Ignore,
            capacity: 10,
            seats: *SEAT_COUNTS.end(),
            turn_seconds: 30,
            has_own_slow_clock: false,
            public: false,
            rankable: true,
        }
    }
}

impl RoomSettings {
    /// The board of a new game.
    pub fn board(&self, rng: &mut impl Rng) -> Board {
        match &self.layout {
            BoardLayout::Given(board) => (**board).clone(),
            _ => Board::draw(self.board_size(), rng),
        }
    }

    /// Whether the creator has made a room in which they could win a rating by not moving.
    pub(super) fn can_be_stalled(&self) -> bool {
        self.public && self.mode == Mode::Tactics && self.has_own_slow_clock
    }

    /// These settings as a server's defaults: whatever the operator chooses is the standard there.
    pub fn into_defaults(self) -> Self {
        Self { rankable: true, has_own_slow_clock: false, ..self }
    }

    pub(super) fn board_size(&self) -> u8 {
        match &self.layout {
            BoardLayout::Standard => self.mode.board_size(),
            BoardLayout::Drawn(size) => *size,
            BoardLayout::Given(board) => board.finish().0,
        }
    }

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
        }
    }
}

/// The server's patience, the same in every room. `None` waits for ever.
#[derive(Clone, Copy, Debug)]
pub struct Timing {
    pub bot_beat: Duration,
    /// The time that one line of chat uses up; zero for no limit.
    pub chat_interval: Duration,
    pub abandon_after: Option<Duration>,
    pub open_after: Option<Duration>,
}

impl Default for Timing {
    fn default() -> Self {
        Self {
            bot_beat: Duration::from_millis(800),
            chat_interval: Duration::from_secs(1),
            abandon_after: Some(Duration::from_secs(600)),
            open_after: Some(Duration::from_secs(60)),
        }
    }
}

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
        ];
        choices.into_iter().flatten()
    }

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
        })
    }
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
