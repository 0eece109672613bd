//! What takes the keys away from a screen for a moment: help, a question, or a line of text.

use std::time::Instant;

use super::binding::{ANY_KEY, Binding, ESCAPE, KeyGroup, ONLY_ENTER, UP_DOWN};
use super::{App, ConnectionState, ExitKind, KeyPress, Question, Tone};
use crate::client::RoomView;
use crate::game::is_unprintable;
use crate::language::{Language, Text, text, tr};
use crate::protocol::{Command, MAX_CHAT_CHARS};
use crate::room::RoomCode;
use crate::terminal::typed;

#[derive(Debug, PartialEq, Eq)]
pub enum Overlay {
    Help,
    /// The player's key, as text and as a QR code.
    Key,
    /// The standings, with the cursor on this row.
    Standings(usize),
    /// The people who were met lately, with the cursor on this row.
    People(usize),
    /// A daily race's result, as it was copied. Not every terminal has a clipboard.
    Sharing(String),
    Asking(Question),
    Typing(Prompt, String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Prompt {
    Chat,
    Join,
    Watch,
    Name,
    Key,
}

impl Overlay {
    pub(super) fn bindings(&self, language: Language) -> Vec<Binding> {
        use KeyPress::{Char, Escape};
        let close = |app: &mut App, _, _| app.overlay = None;
        match self {
            Self::Help => vec![
                Binding::new(
                    KeyGroup("l", &[Char('l')]),
                    tr!(language.next(), "language-name").into(),
                    |app, _, _| app.switch_language(),
                ),
                Binding::new(ANY_KEY, text!("terminal-key-back"), close),
            ],
            Self::Key | Self::Sharing(_) => {
                vec![Binding::new(ANY_KEY, text!("terminal-key-back"), close)]
            }
            Self::Standings(_) => vec![
                Binding::new(UP_DOWN, text!("terminal-key-scroll"), App::move_in_overlay),
                Binding::new(ANY_KEY, text!("terminal-key-back"), close),
            ],
            Self::People(_) => App::people_list_bindings(),
            // Not Enter or Space, which a player may be pressing to roll.
            Self::Asking(_) => vec![
                Binding::new(
                    KeyGroup("y", &[Char('y')]),
                    text!("terminal-key-yes"),
                    |app, _, now| app.agree(now),
                ),
                Binding::new(KeyGroup("n", &[Char('n'), Escape]), text!("terminal-key-no"), close),
            ],
            Self::Typing(..) => vec![
                Binding::new(ONLY_ENTER, text!("terminal-key-send"), |app, _, now| app.submit(now)),
                Binding::new(ESCAPE, text!("terminal-key-cancel"), close),
                Binding::without_hint(ANY_KEY, |app, key, _| app.edit_line(key)).repeating(),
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
            (None, Some(form)) => text.chars().for_each(|c| form.press(KeyPress::Char(c), None)),
            _ => {}
        }
    }

    pub(super) fn prompt(&mut self, prompt: Prompt) {
        let line = self.refused_chat.take_if(|_| prompt == Prompt::Chat).unwrap_or_default();
        self.overlay = Some(Overlay::Typing(prompt, line));
    }

    pub(super) fn is_typing(&self) -> bool {
        matches!(self.overlay, Some(Overlay::Typing(..)))
    }

    pub(super) fn move_in_overlay(&mut self, key: KeyPress, _: Instant) {
        let (standings, people) = (self.view.lobby.standings.len(), self.view.met.all().len());
        match &mut self.overlay {
            Some(Overlay::Standings(row)) => *row = key.moved(*row, standings),
            Some(Overlay::People(row)) => *row = key.moved(*row, people),
            _ => {}
        }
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
            // The room is stored with its host in it, so the same command brings it back.
            Question::Quit if self.would_pause_room() => self.exit = Some(ExitKind::KeepingSeat),
            Question::Quit => self.exit = Some(ExitKind::GivingUpSeat),
            Question::Suspend => self.wants_to_suspend = true,
            Question::StartWithoutAbsentees => self.send(Command::Open, now),
            Question::AnotherGame => {
                let mode = self.view.room.as_ref().and_then(RoomView::mode).unwrap_or_default();
                self.send(Command::Leave, now);
                self.quick_match(mode, now);
            }
            Question::Kick(name) => self.send(Command::Kick(name), now),
            Question::Report(speaker) => self.send_report(speaker, now),
        }
    }

    /// A line that cannot be sent stays, to be mended or sent again.
    fn submit(&mut self, now: Instant) {
        let Some(Overlay::Typing(prompt, line)) = self.overlay.take() else { return };
        if line.trim().is_empty() {
            return;
        }
        match self.command_for(prompt, &line) {
            Ok(command) => self.send(command, now),
            Err(failure) => {
                self.display.flash(failure, Tone::Bad, now);
                self.overlay = Some(Overlay::Typing(prompt, line));
                return;
            }
        }
        if prompt == Prompt::Chat {
            self.last_said = line;
        }
    }

    fn command_for(&self, prompt: Prompt, line: &str) -> Result<Command, Text> {
        match prompt {
            _ if self.connection != ConnectionState::Up => Err(text!("terminal-not-sent")),
            Prompt::Chat => {
                Command::parse(format!("say#{line}").as_bytes()).map_err(|failure| failure.sentence)
            }
            Prompt::Join | Prompt::Watch => RoomCode::from_typed(line)
                .map(|code| Command::Watch { code, next: prompt == Prompt::Join }),
            Prompt::Name => typed::new_name(line),
            Prompt::Key => Ok(typed::new_key(line.parse()?, &self.view.me)),
        }
    }
}

fn type_into(line: &mut String, typed: char) {
    if !is_unprintable(typed) && line.chars().count() < MAX_CHAT_CHARS {
        line.push(typed);
    }
}
