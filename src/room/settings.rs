//! How a room plays: the server's defaults, and what its creator chose instead.

use std::ops::RangeInclusive;
use std::time::Duration;

use rand::Rng;

use super::DailyRace;
use crate::game::{Board, CatchRule, GameId, MAX_PLAYERS, Mode, Name, Seed, Setup};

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
    /// The first to win this many games is the champion.
    pub wins: Option<u8>,
    pub daily: Option<Box<DailyRace>>,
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
            wins: None,
            daily: None,
        }
    }
}

impl RoomSettings {
    /// A new casual game.
    pub fn setup(
        &self,
        id: GameId,
        names: Vec<Name>,
        seed: Option<Seed>,
        rng: &mut impl Rng,
    ) -> Setup {
        let board = match &self.layout {
            BoardLayout::Given(board) => (**board).clone(),
            _ => Board::draw(self.board_size(), rng),
        };
        let (rules, commitment) = (self.mode.rules(), seed.as_ref().map(Seed::commitment));
        Setup {
            id,
            rules,
            board,
            catch: self.catch,
            capacity: self.capacity,
            ranked: false,
            commitment,
            names,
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
