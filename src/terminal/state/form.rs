//! The form that creates a room.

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

pub static FIELDS: [FormField; 8] = [
    FormField {
        label: text!("terminal-mode"),
        option: "mode",
        choices: &["tactics", "simple"],
        help: text!("terminal-about-mode"),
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
const MAX_TYPED_CHARS: usize = 100;

#[derive(Debug, Default)]
pub struct Form {
    pub cursor: usize,
    /// Empty for the server's default.
    pub values: [String; FIELDS.len()],
}

pub(super) fn bindings() -> Vec<Binding> {
    let edit = |app: &mut App, key, _| {
        let Some(form) = &mut app.menu.form else { return };
        let before = form.mode();
        form.press(key, app.view.lobby.defaults.as_ref());
        if form.mode() != before {
            app.commands.push(Command::Defaults(form.mode()));
        }
    };
    vec![
        Binding::new(UP_DOWN, text!("terminal-key-pick"), edit),
        Binding::new(LEFT_RIGHT, text!("terminal-key-change"), edit),
        Binding::new(ONLY_ENTER, text!("terminal-key-create"), create),
        Binding::new(ESCAPE, text!("terminal-key-back"), |app, _, _| app.menu.form = None),
        Binding::without_hint(ANY_KEY, edit).repeating(),
    ]
}

fn create(app: &mut App, _: KeyPress, now: Instant) {
    match app.menu.form.as_ref().map(|form| form.options(app.view.lobby.defaults.as_ref())) {
        Some(Ok(options)) => app.send(Command::Create(options), now),
        Some(Err(BadOption(sentence))) => app.display.flash(sentence, Tone::Bad, now),
        None => {}
    }
}

impl FormField {
    /// How one of its values reads.
    pub fn name_of(&self, value: &str) -> Text {
        match self.option {
            _ if value.is_empty() => value.into(),
            "mode" => text!("mode-name", mode = value),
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
        given.or_else(|| (self.option == "turn").then(|| "0".into()))
    }
}

impl Form {
    pub fn new(mode: Mode) -> Self {
        let mut form = Self::default();
        form.values[0] = mode.word().into();
        form
    }

    fn mode(&self) -> Mode {
        self.values[0].parse().unwrap_or_default()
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
        let mut options = RoomOptions::of_mode(self.mode());
        for (field, value) in FIELDS.iter().zip(&self.values) {
            if !value.is_empty() && field.default_value(defaults).as_ref() != Some(value) {
                options.choose(&format!("{}={value}", field.option))?;
            }
        }
        Ok(options)
    }
}
