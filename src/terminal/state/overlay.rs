//! What takes the keys away from a screen for a moment: help, a question, or a line of text.

use std::time::Instant;

use super::{App, ExitKind, KeyPress, Tone};
use crate::game::{Name, is_unprintable};
use crate::protocol::{Command, MAX_CHAT_CHARS};

#[derive(Debug, PartialEq, Eq)]
pub enum Overlay {
    Help,
    Asking(Question),
    Typing(Prompt, String),
}

#[derive(Debug, PartialEq, Eq)]
pub enum Question {
    Leave,
    Quit,
    Suspend,
    StartWithoutAbsentees,
    AnotherTable,
    Kick(Name),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Prompt {
    Chat,
    Join,
    Watch,
}

impl App {
    pub fn paste(&mut self, text: &str) {
        match (&mut self.overlay, &mut self.menu.form) {
            (Some(Overlay::Typing(_, line)), _) => {
                let spaced = |c: char| if c.is_whitespace() { ' ' } else { c };
                text.replace("\r\n", "\n").chars().for_each(|c| type_into(line, spaced(c)))
            }
            (None, Some(form)) => text.chars().for_each(|c| form.press(KeyPress::Char(c))),
            _ => {}
        }
    }

    pub(super) fn press_on(&mut self, overlay: Overlay, key: KeyPress, now: Instant) {
        match overlay {
            Overlay::Help => {}
            // Not Enter or Space, which a player may be pressing to roll.
            Overlay::Asking(question) => match key.as_shortcut() {
                KeyPress::Char('y') => self.agree(question, now),
                KeyPress::Char('n') | KeyPress::Escape => {}
                _ => self.overlay = Some(Overlay::Asking(question)),
            },
            Overlay::Typing(prompt, mut line) => {
                match key {
                    KeyPress::Escape => return,
                    KeyPress::Enter => return self.submit(prompt, &line, now),
                    KeyPress::Char(typed) => type_into(&mut line, typed),
                    KeyPress::Backspace => drop(line.pop()),
                    _ => {}
                }
                self.overlay = Some(Overlay::Typing(prompt, line));
            }
        }
    }

    fn agree(&mut self, question: Question, now: Instant) {
        match question {
            Question::Leave => self.send(Command::Leave, now),
            Question::Quit => self.exit = Some(ExitKind::GivingUpSeat),
            Question::Suspend => self.wants_to_suspend = true,
            Question::StartWithoutAbsentees => self.send(Command::Open, now),
            Question::AnotherTable => {
                self.send(Command::Leave, now);
                self.send(Command::Join(None), now);
            }
            Question::Kick(name) => self.send(Command::Kick(name), now),
        }
    }

    fn submit(&mut self, prompt: Prompt, line: &str, now: Instant) {
        let word = match prompt {
            _ if line.trim().is_empty() => return,
            Prompt::Chat => "say",
            Prompt::Join => "join",
            Prompt::Watch => "watch",
        };
        match Command::parse(format!("{word}#{line}").as_bytes()) {
            Ok(command) => self.send(command, now),
            Err(failure) => self.display.flash(failure.to_string(), Tone::Bad, now),
        }
    }
}

fn type_into(line: &mut String, typed: char) {
    if !is_unprintable(typed) && line.chars().count() < MAX_CHAT_CHARS {
        line.push(typed);
    }
}
