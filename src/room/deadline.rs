//! What a room does by itself when time passes.

use std::time::{Duration, Instant};

use super::{AutoReason, Departure, Member, Room, RoomContext, RoomEvent, RoomOutput, Timing};
use crate::game::Mode;

/// In a public room, a seat that is held keeps a stranger out.
const PUBLIC_SEAT_KEPT_FOR: Duration = Duration::from_secs(60);
const LONG_WAIT: Duration = Duration::from_secs(15);
/// A turn that begins this soon after its player dropped out still has its full clock.
const JUST_DROPPED_OUT_FOR: Duration = Duration::from_secs(30);
/// How long that turn waits in a room without a clock: by default about half a minute.
const BEATS_WITHOUT_CLOCK: u32 = 40;
const TIMEOUTS_UNTIL_AWAY: u8 = 2;
/// Without a limit, one player could hold up a game for ever by leaving and returning.
const MAX_EXTRA_TIME: Duration = Duration::from_secs(10);

#[derive(Clone, Copy, Debug)]
pub(super) struct TurnClock {
    since: Instant,
    /// Given back to a player who returned during the turn.
    extra_millis: u16,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum TimerAction {
    BotClaim,
    /// Roll for this member, a bot or an absentee.
    RollFor(usize),
    TimeOut(usize),
    Abandon,
    Evict(usize),
    Open,
    CountWatchers,
}

impl Room {
    /// When [`Self::tick`] next has something to do.
    pub fn deadline(&self, timing: &Timing) -> Option<Instant> {
        self.next_action(timing).map(|(due, _)| due)
    }

    /// Does the next thing that is due, if any is.
    pub(crate) fn tick(&mut self, cx: &mut RoomContext) {
        let Some((_, action)) = self.next_action(cx.timing).filter(|&(due, _)| due <= cx.now)
        else {
            return;
        };
        match action {
            TimerAction::BotClaim => self.claim_for_bot(cx),
            TimerAction::TimeOut(index) => {
                self.members[index].timeouts_in_a_row += 1;
                if self.members[index].timeouts_in_a_row >= TIMEOUTS_UNTIL_AWAY {
                    self.mark_away(index, cx);
                }
                self.roll_for(index, AutoReason::Timeout, cx);
            }
            TimerAction::RollFor(index) => self.roll_for(index, AutoReason::Away, cx),
            TimerAction::Abandon => self.abandon(cx),
            TimerAction::CountWatchers => self.tell_watcher_count(cx),
            TimerAction::Evict(index) => self.unseat(index, Departure::Absent, cx),
            TimerAction::Open => match cx.sink.allow_game(self) {
                Ok(()) => self.start_game(cx),
                Err(refusal) => {
                    cx.sink.emit(self, RoomOutput::NotOpened(refusal));
                    self.set_opening(self.opens_after(cx.timing).map(|wait| cx.now + wait), cx);
                }
            },
        }
    }

    /// Whose turn it is and the time left, while a game runs.
    pub(super) fn turn_event(&self, now: Instant) -> Option<RoomEvent> {
        let name = self.game()?.setup().name(self.whose_turn()?).clone();
        let milliseconds_left = milliseconds_until(self.turn_timeout(), now);
        let roll = self.dice().filter(|_| self.settings.mode == Mode::Tactics);
        Some(RoomEvent::Turn { name, milliseconds_left, roll })
    }

    pub(super) fn opening_event(&self, now: Instant) -> RoomEvent {
        RoomEvent::Opening { milliseconds_left: milliseconds_until(self.opens_at, now) }
    }

    pub(super) fn set_opening(&mut self, opens_at: Option<Instant>, cx: &mut RoomContext) {
        if std::mem::replace(&mut self.opens_at, opens_at) != opens_at {
            self.announce(self.opening_event(cx.now), cx);
        }
    }

    pub(super) fn begin_turn(&mut self, cx: &mut RoomContext) {
        if self.members.iter().any(Member::is_present) {
            self.turn_clock = Some(TurnClock { since: cx.now, extra_millis: 0 });
        } else {
            self.stop_clocks(cx);
        }
        self.announce_turn(cx);
    }

    /// Gives some of the time back to one who returned during their turn.
    pub(super) fn renew_turn(&mut self, cx: &mut RoomContext) {
        if let Some(clock) = &mut self.turn_clock {
            clock.extra_millis = (cx.now - clock.since).min(MAX_EXTRA_TIME).as_millis() as u16;
        }
        self.announce_turn(cx);
    }

    pub(super) fn is_kept_waiting(&self, index: usize, now: Instant) -> bool {
        self.whose_turn() != self.members[index].seat
            && self.turn_clock.is_some_and(|clock| now - clock.since >= LONG_WAIT)
    }

    pub(super) fn stop_clocks(&mut self, cx: &mut RoomContext) {
        self.bots = Default::default();
        if self.turn_clock.take().is_some() && self.is_playing() {
            self.announce(RoomEvent::Paused, cx);
        }
    }

    pub(super) fn resume_clocks(&mut self, cx: &mut RoomContext) {
        self.turn_clock = Some(TurnClock { since: cx.now, extra_millis: 0 });
        self.show_bots_drops_from(0, cx);
    }

    fn announce_turn(&self, cx: &mut RoomContext) {
        if let Some(turn) = self.turn_event(cx.now) {
            self.announce(turn, cx);
        }
    }

    fn roll_for(&mut self, index: usize, why: AutoReason, cx: &mut RoomContext) {
        self.members[index].just_dropped_out = false;
        if self.members[index].is_person() {
            self.announce(RoomEvent::Auto(self.members[index].name.clone(), why), cx);
        }
        let Some(seat) = self.members[index].seat else { return };
        if let Some(level) =
            self.members[index].identity.bot_level().filter(|_| self.daily().is_some())
        {
            self.claim_on_own_turn(seat, level, cx);
        }
        let Some(game) = self.game() else { return };
        let (position, roll) = (game.position_of(seat), self.next_roll(None, cx));
        let planned = match self.members[index].identity.bot_level() {
            Some(level) => level.choose_move(position, roll),
            None => position.default_move(roll),
        };
        if self.members[index].is_person() {
            self.set_attendance(
                self.attendance.after_auto_move(seat, self.members[index].is_away()),
                cx,
            );
        }
        self.take_turn(&planned, cx);
    }

    fn turn_timeout(&self) -> Option<Instant> {
        let clock = self.turn_clock.filter(|_| self.settings.turn_seconds > 0)?;
        let extra = Duration::from_millis(clock.extra_millis.into());
        Some(clock.since + Duration::from_secs(self.settings.turn_seconds.into()) + extra)
    }

    fn next_action(&self, timing: &Timing) -> Option<(Instant, TimerAction)> {
        let count = self.watchers.count_due().map(|due| (due, TimerAction::CountWatchers));
        count.into_iter().chain(self.next_action_for_players(timing)).min()
    }

    fn next_action_for_players(&self, timing: &Timing) -> Option<(Instant, TimerAction)> {
        let absences = self.members.iter().enumerate();
        let absences = absences.filter_map(|(index, member)| Some((member.away_since?, index)));
        if self.is_closed() {
            None
        } else if !self.is_playing() {
            let evictions = absences.filter_map(|(since, index)| {
                Some((
                    since + self.seat_kept_for(&self.members[index], timing)?,
                    TimerAction::Evict(index),
                ))
            });
            evictions.chain(self.opens_at.map(|due| (due, TimerAction::Open))).min()
        } else if let Some(clock) = self.turn_clock {
            let claim = self.bots.next_due().map(|due| (due, TimerAction::BotClaim));
            claim.into_iter().chain(self.turn_action(clock, timing)).min()
        } else {
            let (still_since, _) = absences.max()?;
            Some((still_since + timing.abandon_after?, TimerAction::Abandon))
        }
    }

    /// Between games. `None` is for ever.
    fn seat_kept_for(&self, absentee: &Member, timing: &Timing) -> Option<Duration> {
        if self.settings.public && !self.is_creator(absentee) {
            Some(PUBLIC_SEAT_KEPT_FOR)
        } else {
            timing.abandon_after
        }
    }

    fn turn_action(&self, clock: TurnClock, timing: &Timing) -> Option<(Instant, TimerAction)> {
        let turn = self.whose_turn();
        let index = self.find(|member| member.seat == turn)?;
        let member = &self.members[index];
        if member.is_present() {
            return Some((self.turn_timeout()?, TimerAction::TimeOut(index)));
        }
        // A bot uses its grab before it moves, so that a fast game does not leave it without loot.
        if self.settings.mode == Mode::Tactics
            && turn.is_some_and(|bot| self.bots.is_pending_for(bot))
        {
            return None;
        }
        let since = member.away_since.map_or(clock.since, |away| away.max(clock.since));
        let has_full_clock = member.just_dropped_out
            && member.away_since.is_some_and(|away| clock.since < away + JUST_DROPPED_OUT_FOR);
        let due = match self.turn_timeout() {
            Some(timeout) if has_full_clock => timeout,
            Some(timeout) => timeout.min(since + timing.bot_beat),
            None if has_full_clock => since + timing.bot_beat * BEATS_WITHOUT_CLOCK,
            None => since + timing.bot_beat,
        };
        Some((due, TimerAction::RollFor(index)))
    }
}

/// 0 stands for never, so a time that has come is still 1.
fn milliseconds_until(due: Option<Instant>, now: Instant) -> u64 {
    due.map_or(0, |due| (due.saturating_duration_since(now).as_millis() as u64).max(1))
}
