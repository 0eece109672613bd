//! What takes the keys away from a screen for a moment: help, a question, or a line of text.

use std::time::Instant;

use super::binding::{ANY_KEY, Binding, ESCAPE, KeyGroup, ONLY_ENTER};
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
    AnotherGame,
    Kick(Name),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Prompt {
    Chat,
    Join,
    Watch,
}

impl Overlay {
    pub(super) fn bindings(&self) -> Vec<Binding> {
        use KeyPress::{Char, Escape};
        let close = |app: &mut App, _, _| app.overlay = None;
        match self {
            Self::Help => vec![Binding::new(ANY_KEY, "back", close)],
            // Not Enter or Space, which a player may be pressing to roll.
            Self::Asking(_) => vec![
                Binding::new(KeyGroup("y", &[Char('y')]), "yes", |app, _, now| app.agree(now)),
                Binding::new(KeyGroup("n", &[Char('n'), Escape]), "no", close),
            ],
            Self::Typing(..) => vec![
                Binding::new(ONLY_ENTER, "send", |app, _, now| app.submit(now)),
                Binding::new(ESCAPE, "cancel", close),
                Binding::without_hint(ANY_KEY, |app, key, _| app.edit_line(key)),
            ],
        }
    }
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

    pub(super) fn prompt(&mut self, prompt: Prompt) {
        self.overlay = Some(Overlay::Typing(prompt, String::new()));
    }

    fn edit_line(&mut self, key: KeyPress) {
        match (&mut self.overlay, key) {
            (Some(Overlay::Typing(_, line)), KeyPress::Char(typed)) => type_into(line, typed),
            (Some(Overlay::Typing(_, line)), KeyPress::Backspace) => _ = line.pop(),
            _ => {}
        }
    }

    fn agree(&mut self, now: Instant) {
        let Some(Overlay::Asking(question)) = self.overlay.take() else { return };
        match question {
            Question::Leave => self.send(Command::Leave, now),
            Question::Quit => self.exit = Some(ExitKind::GivingUpSeat),
            Question::Suspend => self.wants_to_suspend = true,
            Question::StartWithoutAbsentees => self.send(Command::Open, now),
            Question::AnotherGame => {
                self.send(Command::Leave, now);
                self.send(Command::Join(None), now);
            }
            Question::Kick(name) => self.send(Command::Kick(name), now),
        }
    }

    fn submit(&mut self, now: Instant) {
        let Some(Overlay::Typing(prompt, line)) = self.overlay.take() else { return };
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
