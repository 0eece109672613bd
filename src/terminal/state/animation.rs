//! Animation. The game has already moved on; this is only where its pieces are *shown*.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use crate::game::{Effect, Event, Game, Item, MAX_PLAYERS, Move, Roll, Seat, Square};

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
    Spent(Item),
    Catch,
    Stun,
    Block,
    Win,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DiceShown {
    pub roll: Roll,
    pub roller: Seat,
    /// How many more times the dice turn over before they lie still.
    pub tumbles_left: u8,
}

#[derive(Clone, Copy, Debug)]
enum Keyframe {
    Dice(DiceShown),
    Place(Seat, Square),
    Show(Square, Highlight),
    Hide(Square, Highlight),
}

#[derive(Debug, Default)]
pub struct Animation {
    pub squares: [Square; MAX_PLAYERS],
    pub dice: Option<DiceShown>,
    /// The newest last.
    pub highlights: Vec<(Square, Highlight)>,
    /// In order of time.
    keyframes: VecDeque<(Instant, Keyframe)>,
    /// When the walking piece reaches each square of its move.
    arrivals: Vec<(Square, Instant)>,
}

impl DiceShown {
    /// The faces that are up just now.
    pub fn faces(self) -> impl Iterator<Item = u8> {
        self.roll.pips().map(move |pips| (pips - 1 + self.tumbles_left * 5) % 6 + 1)
    }
}

impl Animation {
    pub fn perform(&mut self, event: &Event, game: &Game, now: Instant) {
        match *event {
            Event::Moved(step) => self.walk(step, game.setup().board.finish(), now),
            Event::Caught { victim, square, to, .. } => {
                let at = self.arrival_on(square).unwrap_or(now);
                self.highlight(square, Highlight::Catch, at);
                self.stride(victim, square, to, at + PAUSE, LEAP / 2);
            }
            Event::Stunned { victim, .. } => {
                self.highlight(game.player(victim).square, Highlight::Stun, now + PAUSE)
            }
            Event::Blocked { victim, .. } => {
                let square = game.player(victim).square;
                self.highlight(
                    square,
                    Highlight::Block,
                    self.arrival_on(square).unwrap_or(now + PAUSE),
                );
            }
            _ => {}
        }
    }

    /// Tumbles the dice, and returns when they lie still.
    pub fn roll(&mut self, roll: Roll, roller: Seat, mut at: Instant) -> Instant {
        for tumbles_left in (0..=TUMBLES).rev() {
            self.schedule(at, Keyframe::Dice(DiceShown { roll, roller, tumbles_left }));
            at += TUMBLE;
        }
        at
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
        self.arrivals.clear();
        // Two dice were shown when the turn began.
        let mut at = match step.roll.second {
            None => self.roll(step.roll, step.seat, now),
            Some(_) => {
                self.dice = Some(DiceShown { roll: step.roll, roller: step.seat, tumbles_left: 0 });
                now
            }
        };
        if let Some(item) = step.choice.item {
            self.highlight(step.from, Highlight::Spent(item), at);
            at += PAUSE;
        }
        let landing = step.landing().min(finish);
        at = self.stride(step.seat, step.from, landing, at, STEP);
        if step.fired != Effect::Go {
            self.highlight(landing, Highlight::Effect(step.fired), at);
            at += PAUSE;
        }
        at = self.stride(step.seat, landing, step.to, at, LEAP);
        if step.to == finish {
            self.highlight(finish, Highlight::Win, at);
        }
    }

    fn arrival_on(&self, square: Square) -> Option<Instant> {
        self.arrivals.iter().find(|(place, _)| *place == square).map(|&(_, at)| at)
    }

    fn highlight(&mut self, square: Square, highlight: Highlight, at: Instant) {
        self.schedule(at, Keyframe::Show(square, highlight));
        self.schedule(at + HIGHLIGHT_FOR, Keyframe::Hide(square, highlight));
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
            self.arrivals.push((square, at));
        }
        at
    }

    fn schedule(&mut self, at: Instant, keyframe: Keyframe) {
        self.keyframes
            .insert(self.keyframes.partition_point(|&(due, _)| due <= at), (at, keyframe));
    }

    fn play_next(&mut self) {
        match self.keyframes.pop_front() {
            Some((_, Keyframe::Dice(dice))) => self.dice = Some(dice),
            Some((_, Keyframe::Place(seat, square))) => self.squares[seat.index()] = square,
            Some((_, Keyframe::Show(square, highlight))) => {
                self.highlights.push((square, highlight))
            }
            Some((_, Keyframe::Hide(square, highlight))) => {
                self.highlights.retain(|&shown| shown != (square, highlight))
            }
            None => {}
        }
    }
}
