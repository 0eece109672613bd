//! Animation. The game has already moved on; this is only where its pieces are *shown*.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use crate::game::{Effect, Event, Game, MAX_PLAYERS, Move, Seat, Square};

const TUMBLES: u8 = 4;
const TUMBLE: Duration = Duration::from_millis(50);
const STEP: Duration = Duration::from_millis(55);
const LEAP: Duration = Duration::from_millis(30);
const PAUSE: Duration = Duration::from_millis(160);
const HIGHLIGHT_FOR: Duration = Duration::from_millis(600);

/// Something worth a look on one square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Highlight {
    Effect(Effect),
    Catch,
    Win,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DieShown {
    pub pips: u8,
    pub roller: Seat,
    pub tumbling: bool,
}

#[derive(Clone, Copy, Debug)]
enum Keyframe {
    Die(DieShown),
    Place(Seat, Square),
    Show(Option<(Square, Highlight)>),
}

#[derive(Debug, Default)]
pub struct Animation {
    pub squares: [Square; MAX_PLAYERS],
    pub die: Option<DieShown>,
    pub highlight: Option<(Square, Highlight)>,
    /// In order of time.
    keyframes: VecDeque<(Instant, Keyframe)>,
    /// When the walking piece reaches the square of its die, and the end of its move.
    arrivals: Vec<(Square, Instant)>,
}

impl Animation {
    pub fn perform(&mut self, event: &Event, game: &Game, now: Instant) {
        match *event {
            Event::Moved(step) => self.walk(step, game.setup().board.finish(), now),
            Event::Caught { victim, square, .. } => {
                let at = self
                    .arrivals
                    .iter()
                    .find(|(place, _)| *place == square)
                    .map_or(now, |&(_, at)| at);
                self.schedule(at, Keyframe::Place(victim, Square::START));
                self.schedule(at, Keyframe::Show(Some((square, Highlight::Catch))));
                self.schedule(at + HIGHLIGHT_FOR, Keyframe::Show(None));
            }
            _ => {}
        }
    }

    pub fn advance(&mut self, now: Instant) {
        while self.deadline().is_some_and(|due| due <= now) {
            self.play_next();
        }
    }

    pub fn skip_to_end(&mut self) {
        while self.deadline().is_some() {
            self.play_next();
        }
    }

    pub fn deadline(&self) -> Option<Instant> {
        self.keyframes.front().map(|&(due, _)| due)
    }

    fn walk(&mut self, step: Move, finish: Square, now: Instant) {
        // A fast game never leaves the picture behind.
        self.skip_to_end();
        let mut at = now;
        for left in (0..=TUMBLES).rev() {
            let pips = (step.die.pips() - 1 + left * 5) % 6 + 1;
            self.schedule(
                at,
                Keyframe::Die(DieShown { pips, roller: step.seat, tumbling: left > 0 }),
            );
            at += TUMBLE;
        }
        let landing = step.landing().min(finish);
        at = self.stride(step.seat, step.from, landing, at, STEP);
        self.arrivals = vec![(landing, at)];
        if step.fired != Effect::Go {
            self.schedule(at, Keyframe::Show(Some((landing, Highlight::Effect(step.fired)))));
            at += PAUSE;
        }
        at = self.stride(step.seat, landing, step.to, at, LEAP);
        self.arrivals.push((step.to, at));
        if step.to == finish {
            self.schedule(at, Keyframe::Show(Some((finish, Highlight::Win))));
        }
        if step.to == finish || step.fired != Effect::Go {
            self.schedule(at + HIGHLIGHT_FOR, Keyframe::Show(None));
        }
    }

    /// Moves a piece square by square in either direction, and returns when it arrives.
    fn stride(
        &mut self,
        seat: Seat,
        from: Square,
        to: Square,
        mut at: Instant,
        pace: Duration,
    ) -> Instant {
        let mut square = from;
        while square != to {
            square.0 = if square < to { square.0 + 1 } else { square.0 - 1 };
            at += pace;
            self.schedule(at, Keyframe::Place(seat, square));
        }
        at
    }

    fn schedule(&mut self, at: Instant, keyframe: Keyframe) {
        self.keyframes
            .insert(self.keyframes.partition_point(|&(due, _)| due <= at), (at, keyframe));
    }

    fn play_next(&mut self) {
        match self.keyframes.pop_front() {
            Some((_, Keyframe::Die(die))) => self.die = Some(die),
            Some((_, Keyframe::Place(seat, square))) => self.squares[seat.index()] = square,
            Some((_, Keyframe::Show(highlight))) => self.highlight = highlight,
            None => {}
        }
    }
}
