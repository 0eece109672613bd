//! The keys in a room: waiting, playing, and looking at the result.

use std::time::{Duration, Instant};

use super::{App, KeyPress, Overlay, Question, Tone};
use crate::protocol::Command;

/// Enter also rolls, so on the result it counts only after this long without one.
pub(super) const LATE_ROLL_WITHIN: Duration = Duration::from_millis(2000);

#[derive(Debug)]
pub struct GameResult {
    /// `None` if it cannot be known.
    pub fair: Option<bool>,
    pub fairness: String,
    pub(super) enter_counts_from: Instant,
}

impl App {
    pub(super) fn press_in_waiting_room(&mut self, key: KeyPress, now: Instant) {
        let Some(room) = self.view.room.as_ref().filter(|_| self.view.is_host()) else { return };
        self.seat_cursor = key.moved(self.seat_cursor, room.occupants.len());
        match key {
            _ if key.confirms() => self.start_game(now),
            KeyPress::Char('b' | '+') => self.send(Command::Bot, now),
            KeyPress::Char('k' | '-') | KeyPress::Backspace => {
                match room.occupants.get(self.seat_cursor) {
                    Some(occupant) if occupant.bot => {
                        self.send(Command::Kick(occupant.name.clone()), now)
                    }
                    // The server says why nobody is kicked from a quick match.
                    Some(occupant) if room.quick => {
                        self.send(Command::Kick(occupant.name.clone()), now)
                    }
                    Some(occupant) if !self.view.is_me(&occupant.name) => {
                        self.overlay = Some(Overlay::Asking(Question::Kick(occupant.name.clone())));
                    }
                    _ => self.display.flash("Pick whom to kick with ↑ and ↓.", Tone::Plain, now),
                }
            }
            _ => {}
        }
    }

    pub(super) fn press_in_game(&mut self, key: KeyPress, now: Instant) {
        let Some(game) = self.view.game().filter(|_| self.view.my_seat().is_some()) else { return };
        if !key.confirms() {
            if let Some(id) = self.display.loot_panel.press(key, game, now) {
                self.send(Command::Claim(id), now);
            }
        } else if self.view.is_my_turn() || self.is_away() {
            // One roll a turn, however often the key repeats.
            if self.rolled_on_turn.replace(game.turns_taken()) != Some(game.turns_taken()) {
                self.send(Command::Dice(None), now);
            }
        }
    }

    pub(super) fn press_on_result(&mut self, key: KeyPress, now: Instant) {
        let Some(outcome) = &mut self.outcome else { return };
        match key {
            KeyPress::Enter if now < outcome.enter_counts_from => {
                outcome.enter_counts_from = now + LATE_ROLL_WITHIN
            }
            KeyPress::Enter | KeyPress::Char('r') if self.view.is_host() => self.start_game(now),
            KeyPress::Enter | KeyPress::Char('w') => self.outcome = None,
            _ => {}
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
