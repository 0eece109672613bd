//! The keys in a room: waiting, playing, and looking at the result.

use std::time::{Duration, Instant};

use super::KeyPress::{Backspace, Char};
use super::binding::{Binding, KeyGroup, ONLY_ENTER, RIGHT, SPACE, UP_DOWN};
use super::{App, KeyPress, Overlay, Prompt, Question, Screen, Tone};
use crate::game::{DropId, Game};
use crate::protocol::Command;

/// Enter also rolls, so on the result it counts only after this long without one.
pub(super) const LATE_ROLL_WITHIN: Duration = Duration::from_millis(2000);

const DIGITS: KeyGroup = KeyGroup(
    "1-9",
    &[
        Char('1'),
        Char('2'),
        Char('3'),
        Char('4'),
        Char('5'),
        Char('6'),
        Char('7'),
        Char('8'),
        Char('9'),
    ],
);

#[derive(Debug)]
pub struct GameResult {
    /// `None` if it cannot be known.
    pub fair: Option<bool>,
    pub fairness: String,
    pub(super) enter_counts_from: Instant,
}

impl App {
    pub(super) fn room_bindings(&self) -> Vec<Binding> {
        let mut bindings = match self.screen() {
            _ if self.outcome.is_some() => self.result_bindings(),
            Screen::Waiting if self.view.is_host() => host_bindings(),
            Screen::Game if self.view.my_seat().is_some() => self.game_bindings(),
            _ => Vec::new(),
        };
        if self.is_seated() {
            let keys = KeyGroup("t", &[Char('t'), Char('/')]);
            bindings.push(Binding::new(keys, "chat", |app, _, _| app.prompt(Prompt::Chat)));
        }
        bindings
    }

    fn game_bindings(&self) -> Vec<Binding> {
        let panel = &self.display.loot_panel;
        let mut bindings = Vec::new();
        if self.view.is_my_turn() || self.is_away() {
            let hint = if self.view.is_my_turn() { "roll" } else { "return" };
            bindings.push(Binding::new(SPACE, hint, Self::roll));
        }
        bindings.extend([
            Binding::new(DIGITS, "take", Self::claim_by_digit).hinted_if(!panel.rows.is_empty()),
            Binding::new(UP_DOWN, "pick", |app, key, _| app.display.loot_panel.move_cursor(key))
                .hinted_if(!panel.rows.is_empty()),
        ]);
        if panel.picked.is_some() {
            bindings.push(Binding::new(RIGHT, "take", |app, _, now| {
                app.claim(app.display.loot_panel.picked, now)
            }));
        }
        bindings
    }

    fn result_bindings(&self) -> Vec<Binding> {
        let is_host = self.view.is_host();
        let mut bindings = vec![Binding::without_hint(ONLY_ENTER, Self::enter_on_result)];
        if is_host {
            bindings.push(Binding::new(KeyGroup("r", &[Char('r')]), "rematch", |app, _, now| {
                app.start_game(now)
            }));
        }
        let hint = if is_host { "waiting room" } else { "wait for a rematch" };
        bindings
            .push(Binding::new(KeyGroup("w", &[Char('w')]), hint, |app, _, _| app.outcome = None));
        bindings
    }

    /// One roll a turn, however often the key repeats.
    fn roll(&mut self, _: KeyPress, now: Instant) {
        let turn = self.view.game().map(Game::turns_taken);
        if self.rolled_on_turn != turn {
            self.rolled_on_turn = turn;
            self.send(Command::Dice(None), now);
        }
    }

    fn claim_by_digit(&mut self, key: KeyPress, now: Instant) {
        if let (Char(digit), Some(game)) = (key, self.view.game()) {
            self.claim(self.display.loot_panel.drop_of_digit(digit, game, now), now);
        }
    }

    fn claim(&mut self, drop: Option<DropId>, now: Instant) {
        if let Some(id) = drop {
            self.send(Command::Claim(id), now);
        }
    }

    fn enter_on_result(&mut self, _: KeyPress, now: Instant) {
        let Some(outcome) = &mut self.outcome else { return };
        if now < outcome.enter_counts_from {
            outcome.enter_counts_from = now + LATE_ROLL_WITHIN;
        } else if self.view.is_host() {
            self.start_game(now);
        } else {
            self.outcome = None;
        }
    }

    fn pick_seat(&mut self, key: KeyPress, _: Instant) {
        let seats = self.view.room.as_ref().map_or(0, |room| room.occupants.len());
        self.seat_cursor = key.moved(self.seat_cursor, seats);
    }

    fn kick(&mut self, key: KeyPress, now: Instant) {
        // The list may have grown shorter under the cursor.
        self.pick_seat(key, now);
        let Some(room) = &self.view.room else { return };
        match room.occupants.get(self.seat_cursor).filter(|one| !self.view.is_me(&one.name)) {
            // The server says why nobody is kicked from a quick match.
            Some(one) if one.bot || room.quick => self.send(Command::Kick(one.name.clone()), now),
            Some(one) => self.overlay = Some(Overlay::Asking(Question::Kick(one.name.clone()))),
            None => self.display.flash("Pick whom to kick with ↑ and ↓.", Tone::Plain, now),
        }
    }

    fn start_game(&mut self, now: Instant) {
        if self.absentees().is_empty() {
            self.send(Command::Open, now);
        } else {
            self.overlay = Some(Overlay::Asking(Question::StartWithoutAbsentees));
        }
    }
}

fn host_bindings() -> Vec<Binding> {
    vec![
        Binding::new(SPACE, "start", |app, _, now| app.start_game(now)),
        Binding::new(KeyGroup("b", &[Char('b'), Char('+')]), "add bot", |app, _, now| {
            app.send(Command::Bot, now)
        }),
        Binding::new(UP_DOWN, "pick", App::pick_seat),
        Binding::new(KeyGroup("k", &[Char('k'), Char('-'), Backspace]), "kick", App::kick),
    ]
}
