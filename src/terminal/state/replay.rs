//! Playing a finished game back, with pause, step and speed.

use std::time::{Duration, Instant};

use super::KeyPress::{Char, Down, Escape, Right, Up};
use super::binding::{Binding, KeyGroup, LEFT_RIGHT, SPACE};
use super::{App, ConnectionState, KeyPress, RoomDisplay, Tone};
use crate::client::{GameReview, JudgedMove};
use crate::game::{Event, Game, PlannedMove};
use crate::language::{Text, text};
use crate::terminal::narrate;

/// One for each sentence of a review.
pub(super) const REVIEW_KEYS: KeyGroup = KeyGroup("1-3", &[Char('1'), Char('2'), Char('3')]);
const SPEEDS: [f32; 6] = [0.25, 0.5, 1.0, 2.0, 4.0, 8.0];
const NORMAL_SPEED: usize = 2;
const AFTER_ROLL: Duration = Duration::from_millis(1000);
const AFTER_OTHER: Duration = Duration::from_millis(400);

#[derive(Debug)]
pub struct Replay {
    whole: Game,
    /// The game as far as it has been shown.
    pub shown: Game,
    pub display: RoomDisplay,
    pub review: Option<GameReview>,
    speed: usize,
    /// `None` while paused.
    next_step: Option<Instant>,
}

impl App {
    pub(super) fn replay_bindings(&self, help: Binding) -> Vec<Binding> {
        let hint = match &self.replay {
            Some(replay) if replay.has_ended() => text!("terminal-key-again"),
            Some(replay) if replay.is_paused() => text!("terminal-key-play"),
            _ => text!("terminal-key-pause"),
        };
        let speed = KeyGroup("↑↓", &[Up, Down, Char('+'), Char('='), Char('-')]);
        let jump =
            self.replay.iter().filter(|replay| replay.review.is_some()).map(|_| {
                Binding::new(REVIEW_KEYS, text!("terminal-key-review"), Self::open_review)
            });
        let bindings = [
            Binding::new(SPACE, hint, |app, _, now| {
                app.with_replay(|replay| replay.play_or_pause(now))
            }),
            Binding::new(LEFT_RIGHT, text!("terminal-key-step"), |app, key, now| {
                app.with_replay(|replay| replay.step_by_hand(key, now))
            }),
            Binding::new(speed, text!("terminal-key-speed"), |app, key, _| {
                app.with_replay(|replay| replay.change_speed(key))
            })
            .repeating(),
            help,
            Binding::new(
                KeyGroup("q", &[Char('q'), Escape]),
                text!("terminal-key-close"),
                |app, _, _| app.close_replay(),
            ),
        ];
        jump.chain(bindings).collect()
    }

    /// The sentences about what decided the game on show, and the event that each is about.
    pub fn review_summary(&self) -> Vec<(Text, Option<usize>)> {
        let game = self.replay.as_ref().map(|replay| &replay.whole).or(self.view.game());
        let summary = |game| {
            Some(narrate::review::summary(
                &GameReview::of(game, &self.view.lobby.review)?,
                game,
                &self.view.me,
            ))
        };
        game.and_then(summary).unwrap_or_default()
    }

    /// Stops the replay just before the move that one of those sentences is about.
    pub(super) fn open_review(&mut self, key: KeyPress, now: Instant) {
        let line = REVIEW_KEYS.1.iter().position(|&line_key| line_key == key);
        let Some((sentence, Some(event))) =
            line.and_then(|line| self.review_summary().into_iter().nth(line))
        else {
            return;
        };
        if self.replay.is_none() {
            self.replay = self.view.game().map(|game| Replay::new(game.clone(), now));
            self.take_review();
        }
        self.with_replay(|replay| {
            replay.rewind_to(event, now);
            replay.pause(now);
            replay.display.write(sentence, Tone::Loot);
        });
    }

    pub(super) fn take_review(&mut self) {
        if let Some(replay) = &mut self.replay {
            replay.review = GameReview::of(&replay.whole, &self.view.lobby.review);
        }
    }

    fn with_replay(&mut self, change: impl FnOnce(&mut Replay)) {
        if let Some(replay) = &mut self.replay {
            change(replay);
        }
    }

    fn close_replay(&mut self) {
        if self.connection == ConnectionState::None {
            self.quit();
        } else {
            self.replay = None;
        }
    }
}

impl Replay {
    pub fn new(whole: Game, now: Instant) -> Self {
        let (shown, display) = (whole.clone(), RoomDisplay::default());
        let mut replay = Self {
            whole,
            shown,
            display,
            review: None,
            speed: NORMAL_SPEED,
            next_step: Some(now + AFTER_ROLL),
        };
        replay.rewind_to(0, now);
        replay
    }

    fn play_or_pause(&mut self, now: Instant) {
        if self.has_ended() {
            *self = Self {
                speed: self.speed,
                review: self.review.take(),
                ..Self::new(self.whole.clone(), now)
            };
        } else {
            self.next_step = if self.is_paused() { Some(now) } else { None };
        }
    }

    fn step_by_hand(&mut self, key: KeyPress, now: Instant) {
        if key == Right {
            self.step(now);
        } else {
            self.rewind_to(self.shown.events().iter().rposition(begins_step).unwrap_or(0), now);
        }
        self.pause(now);
    }

    fn pause(&mut self, now: Instant) {
        self.next_step = None;
        if let Some(step) = self.next_move().map(|next| next.step) {
            let at = self.display.animation.deadline().map_or(now, |_| now + AFTER_ROLL);
            self.display.animation.roll(step.roll, step.seat, at);
        }
    }

    /// While it is paused: the move that comes next, if that has been reviewed.
    pub fn next_move(&self) -> Option<&JudgedMove> {
        self.review.as_ref().filter(|_| self.is_paused())?.at_event(self.shown.events().len())
    }

    /// That move as it was played, and the better one if there was one.
    pub fn choices(&self) -> Vec<(char, PlannedMove)> {
        let Some(JudgedMove { step, verdict, .. }) = self.next_move() else { return Vec::new() };
        let played = (verdict.loss > 0).then_some(('✗', step.choice));
        let position = self.shown.position_of(step.seat);
        let marked = played.into_iter().chain([('✓', verdict.best)]);
        marked
            .filter_map(|(mark, choice)| Some((mark, position.legal_move(step.roll, choice)?)))
            .collect()
    }

    fn change_speed(&mut self, key: KeyPress) {
        self.speed = match key {
            Down | Char('-') => self.speed.saturating_sub(1),
            _ => (self.speed + 1).min(SPEEDS.len() - 1),
        };
    }

    pub fn advance(&mut self, now: Instant) {
        if self.next_step.is_some_and(|due| due <= now) {
            let pause = self.step(now);
            self.next_step = Some(now + pause.div_f32(self.speed())).filter(|_| !self.has_ended());
        }
        self.display.advance(now);
    }

    pub fn deadline(&self) -> Option<Instant> {
        self.next_step.into_iter().chain(self.display.deadline()).min()
    }

    pub fn speed(&self) -> f32 {
        SPEEDS[self.speed]
    }

    pub fn is_paused(&self) -> bool {
        self.next_step.is_none()
    }

    pub fn has_ended(&self) -> bool {
        self.shown.events().len() == self.whole.events().len()
    }

    pub fn turns(&self) -> u16 {
        self.whole.turns_taken()
    }

    /// Shows the next roll, claim or resignation, and returns how long to dwell on it.
    fn step(&mut self, now: Instant) -> Duration {
        let coming = &self.whole.events()[self.shown.events().len()..];
        let length =
            coming.iter().skip(1).position(begins_step).map_or(coming.len(), |rest| rest + 1);
        for event in &coming[..length] {
            self.shown.apply(event.clone()).expect("the whole game took this event");
            self.display.show(event, &self.shown, None, now);
        }
        if matches!(coming.first(), Some(Event::Moved(_))) { AFTER_ROLL } else { AFTER_OTHER }
    }

    fn rewind_to(&mut self, events: usize, now: Instant) {
        let past = &self.whole.events()[..events];
        self.shown = Game::fold(self.whole.setup().clone(), past.iter().cloned())
            .expect("the whole game took these events");
        self.display.start(&self.shown);
        past.iter().for_each(|event| self.display.recall(event, &self.shown, None, now));
    }
}

fn begins_step(event: &Event) -> bool {
    matches!(event, Event::Moved(_) | Event::Rested(_) | Event::Claimed { .. } | Event::Resigned(_))
}
