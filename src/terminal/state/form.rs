//! The form that creates a room, or changes its options.

use std::time::Instant;

use super::binding::{ANY_KEY, Binding, ESCAPE, LEFT_RIGHT, ONLY_ENTER, UP_DOWN};
use super::{App, KeyPress, Tone};
use crate::game::Mode;
use crate::language::{Text, text};
use crate::protocol::Command;
use crate::room::{BadOption, RoomOptions};

pub struct FormField {
    pub label: Text,
    option: &'static str,
    /// What the arrows go through. With none, the value is typed.
    choices: &'static [&'static str],
    pub help: Text,
}

pub static FIELDS: [FormField; 9] = [
    FormField {
        label: text!("terminal-mode"),
        option: "mode",
        choices: &["tactics", "simple"],
        help: text!("terminal-about-mode"),
    },
    FormField {
        label: text!("option-wins"),
        option: "wins",
        choices: &["no", "1", "2", "3", "4", "5", "6", "7", "8", "9"],
        help: text!("terminal-about-wins"),
    },
    FormField {
        label: text!("option-who-can-join"),
        option: "public",
        choices: &["no", "yes"],
        help: text!("terminal-about-public"),
    },
    FormField {
        label: text!("label-seats"),
        option: "seats",
        choices: &["1", "2", "3", "4", "5", "6", "7", "8"],
        help: text!("terminal-about-seats"),
    },
    FormField {
        label: text!("terminal-option-turn"),
        option: "turn",
        choices: &["0", "5", "10", "15", "30", "60", "120", "600"],
        help: text!("terminal-about-turn"),
    },
    FormField {
        label: text!("label-after-catch"),
        option: "catch",
        choices: &["ignore", "apply"],
        help: text!("terminal-about-catch"),
    },
    FormField {
        label: text!("label-squares"),
        option: "size",
        choices: &["10", "15", "25", "40", "55", "80", "100"],
        help: text!("terminal-about-casual"),
    },
    FormField {
        label: text!("terminal-option-capacity"),
        option: "capacity",
        choices: &["5", "10", "15", "20", "50", "100"],
        help: text!("terminal-about-casual"),
    },
    FormField {
        label: text!("terminal-option-board"),
        option: "board",
        choices: &[],
        help: text!("terminal-about-board"),
    },
];
const USUAL_WINS: &str = "3";
const MAX_TYPED_CHARS: usize = 100;

#[derive(Debug, Default)]
pub struct Form {
    pub cursor: usize,
    /// Empty for the server's default, or for what the room has now.
    pub values: [String; FIELDS.len()],
}

impl App {
    /// What the form's empty fields stand for.
    pub fn form_defaults(&self) -> Option<RoomOptions> {
        let Some(room) = &self.view.room else { return self.view.lobby.defaults.clone() };
        let mut options = room.rules.as_ref()?.options.clone();
        // The usual size follows the mode.
        let new_mode = self.menu.form.as_ref().and_then(Form::mode);
        if options.board.is_none() && options.size == options.mode.map(Mode::board_size) {
            options.size = new_mode.map(Mode::board_size).or(options.size);
        }
        Some(options)
    }

    pub(super) fn form_bindings(&self) -> Vec<Binding> {
        let submit = if self.view.room.is_some() {
            text!("terminal-key-save")
        } else {
            text!("terminal-key-create")
        };
        vec![
            Binding::new(UP_DOWN, text!("terminal-key-pick"), Self::edit_form),
            Binding::new(LEFT_RIGHT, text!("terminal-key-change"), Self::edit_form),
            Binding::new(ONLY_ENTER, submit, Self::submit_form),
            Binding::new(ESCAPE, text!("terminal-key-back"), |app, _, _| app.menu.form = None),
            Binding::without_hint(ANY_KEY, Self::edit_form).repeating(),
        ]
    }

    fn edit_form(&mut self, key: KeyPress, _: Instant) {
        let defaults = self.form_defaults();
        let Some(form) = &mut self.menu.form else { return };
        let before = form.mode();
        form.press(key, defaults.as_ref());
        let new_mode = form.mode().filter(|_| form.mode() != before && self.view.room.is_none());
        self.commands.extend(new_mode.map(Command::Defaults));
    }

    fn submit_form(&mut self, _: KeyPress, now: Instant) {
        let Some(form) = &self.menu.form else { return };
        match (form.options(self.form_defaults().as_ref()), &self.view.room) {
            (Err(BadOption(sentence)), _) => self.display.flash(sentence, Tone::Bad, now),
            (Ok(options), None) => {
                self.send(Command::Create(RoomOptions { mode: form.mode(), ..options }), now)
            }
            (Ok(options), Some(_)) if options == RoomOptions::default() => self.menu.form = None,
            (Ok(options), Some(_)) => self.send(Command::Set(options), now),
        }
    }
}

impl FormField {
    /// How one of its values reads.
    pub fn name_of(&self, value: &str) -> Text {
        match self.option {
            _ if value.is_empty() => value.into(),
            "mode" => text!("mode-name", mode = value),
            "wins" => text!("option-wins-value", wins = value.parse::<u8>().unwrap_or(0)),
            "public" => text!("option-public", public = value),
            "catch" => text!("option-catch", catch = value),
            _ => value.into(),
        }
    }

    /// The server's value for this field, once the server has told it.
    pub fn default_value(&self, defaults: Option<&RoomOptions>) -> Option<String> {
        let given = defaults?.choices().find_map(|choice| {
            Some(choice.strip_prefix(self.option)?.strip_prefix('=')?.to_owned())
        });
        let unsaid =
            [("turn", "0"), ("wins", "no")].into_iter().find(|&(option, _)| option == self.option);
        given.or(unsaid.map(|(_, value)| value.into()))
    }
}

impl Form {
    pub fn new(mode: Mode) -> Self {
        let mut form = Self::default();
        (form.values[0], form.values[1]) = (mode.word().into(), USUAL_WINS.into());
        form
    }

    fn mode(&self) -> Option<Mode> {
        self.values[0].parse().ok()
    }

    pub fn press(&mut self, key: KeyPress, defaults: Option<&RoomOptions>) {
        self.cursor = key.moved(self.cursor, FIELDS.len());
        let (field, value) = (&FIELDS[self.cursor], &mut self.values[self.cursor]);
        let choices = field.choices;
        let belongs = |typed: char| match choices.first() {
            Some(choice) => typed.is_ascii_digit() && choice.parse::<u8>().is_ok(),
            None => typed == '.' || typed.is_ascii_alphabetic(),
        };
        match key {
            KeyPress::Left | KeyPress::Right if !choices.is_empty() => {
                let shown = if value.is_empty() {
                    field.default_value(defaults).unwrap_or_default()
                } else {
                    value.clone()
                };
                let at =
                    choices.iter().position(|&choice| choice == shown).unwrap_or(choices.len() - 1);
                let step = if key == KeyPress::Right { 1 } else { choices.len() - 1 };
                *value = choices[(at + step) % choices.len()].into();
            }
            KeyPress::Char(typed) if belongs(typed) && value.len() < MAX_TYPED_CHARS => {
                value.push(typed)
            }
            KeyPress::Backspace if belongs('0') || belongs('.') => drop(value.pop()),
            _ => {}
        }
    }

    /// A value that is the server's own is left out, since choosing it would make the game casual.
    fn options(&self, defaults: Option<&RoomOptions>) -> Result<RoomOptions, BadOption> {
        let mut options = RoomOptions::default();
        for (field, value) in FIELDS.iter().zip(&self.values) {
            if !value.is_empty() && field.default_value(defaults).as_ref() != Some(value) {
                options.choose(&format!("{}={value}", field.option))?;
            }
        }
        Ok(options)
    }
}
