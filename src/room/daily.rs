//! The daily race: one game a day against two hard bots, the same on every server.

use jiff::Timestamp;
use jiff::civil::Date;
use jiff::tz::{Offset, TimeZone};
use sha2::{Digest, Sha256};

use super::{BoardLayout, Member, Room, RoomContext, RoomError, RoomEvent, RoomSettings};
use crate::bot::{self, BotLevel};
use crate::game::{Board, ClaimTarget, DropId, Game, GameId, Mode, Name, Referee, Seat, Seed};

const RIVALS: u8 = 2;
const LEAST_PAR: u16 = 6;
/// Where each day begins first.
const EARLIEST_ZONE: Offset = Offset::constant(14);

/// One day's race.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DailyRace {
    pub(crate) date: Date,
    /// The turns that the hard bot needs in the player's seat.
    pub(crate) par: u16,
    pub(crate) seed: Seed,
}

impl DailyRace {
    /// Tries the day's seeds in order. That plays a few games, so the server's loop must not call it.
    pub fn of(date: Date) -> Self {
        let seeds = (0u32..)
            .map(|number| Seed(Sha256::digest(format!("lootrace daily {date} {number}")).into()));
        let mut races = seeds.filter_map(|seed| Some(Self { date, par: par_with(seed)?, seed }));
        races.find(|race| race.par >= LEAST_PAR).expect("the seeds have no end")
    }

    pub(crate) fn latest_date(now: Timestamp) -> Date {
        TimeZone::fixed(EARLIEST_ZONE).to_datetime(now).date()
    }

    pub(crate) fn settings(self) -> RoomSettings {
        let settings = settings_with(self.seed);
        RoomSettings { daily: Some(Box::new(self)), ..settings }
    }
}

/// None of them comes from a server's flags.
fn settings_with(seed: Seed) -> RoomSettings {
    let board = Board::draw(Mode::Tactics.board_size(), &mut seed.draws().board_rng());
    RoomSettings {
        mode: Mode::Tactics,
        layout: BoardLayout::Given(Box::new(board)),
        seats: 1 + RIVALS,
        turn_seconds: 0,
        rankable: false,
        ..RoomSettings::default()
    }
}

/// The turns in which the hard bot wins from the first seat, if it does.
fn par_with(seed: Seed) -> Option<u16> {
    let (rng, first) = (&mut seed.draws().board_rng(), Seat(0));
    let names =
        BotLevel::Hard.names().into_iter().take(1 + usize::from(RIVALS)).map(Name::sanitized);
    let setup = settings_with(seed).setup(GameId(0), names.collect(), Some(seed), rng);
    let mut referee = Referee::new(Game::new(setup).ok()?, Some(seed), DropId::FIRST);
    while let Some((seat, roll)) = referee.game().turn().zip(referee.roll()) {
        if let Some(id) = bot::choose_drop(BotLevel::Hard, referee.game(), seat) {
            referee.claim(seat, ClaimTarget::Id(id));
        }
        let planned = BotLevel::Hard.choose_move(referee.game().position_of(seat), roll);
        referee.take_turn(&planned, rng);
    }
    (referee.game().winner() == Some(first)).then(|| referee.game().turns_of(first))
}

impl Room {
    /// Seats the one player and the bots, and starts.
    pub(crate) fn open_daily(
        &mut self,
        player: Member,
        cx: &mut RoomContext,
    ) -> Result<(), RoomError> {
        let client = player.client.ok_or(RoomError::Watching)?;
        self.join(player, cx)?;
        (0..RIVALS).try_for_each(|_| self.seat_bot(BotLevel::Hard, cx))?;
        self.open(client, cx)
    }

    pub(super) fn daily(&self) -> Option<&DailyRace> {
        self.settings.daily.as_deref()
    }

    pub(super) fn daily_event(&self) -> Option<RoomEvent> {
        self.game()
            .and(self.daily())
            .map(|race| RoomEvent::Daily { date: race.date, par: race.par })
    }

    /// No clock decides a claim here, so a bot makes its own just before it moves.
    pub(super) fn claim_on_own_turn(&mut self, seat: Seat, level: BotLevel, cx: &mut RoomContext) {
        if let Some(id) = self.game().and_then(|game| bot::choose_drop(level, game, seat)) {
            self.claim_for(seat, ClaimTarget::Id(id), cx);
        }
    }
}
