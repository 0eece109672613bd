//! The form that creates a room.

use std::time::Instant;

use super::binding::{ANY_KEY, Binding, ESCAPE, LEFT_RIGHT, ONLY_ENTER, UP_DOWN};
use super::{App, KeyPress, Tone};
use crate::protocol::{Command, ErrorCode, ErrorReply};
use crate::room::{BadOption, RoomOptions};

pub struct FormField {
    pub label: &'static str,
    /// What an empty value means.
    pub unset: &'static str,
    option: &'static str,
    /// What the arrows go through, after the server's default. None: the value is typed.
    choices: &'static [&'static str],
    pub help: &'static str,
}

const SERVERS: &str = "the server's default";
const CASUAL: &str = "If you change this, the game does not count for the standings.";
pub const FIELDS: [FormField; 7] = [
    FormField {
        label: "Public",
        unset: "no",
        option: "public",
        choices: &["yes"],
        help: "A public room is listed in the lobby.",
    },
    FormField {
        label: "Seats",
        unset: SERVERS,
        option: "seats",
        choices: &["1", "2", "3", "4", "5", "6", "7", "8"],
        help: "How many may sit down, bots included.",
    },
    FormField {
        label: "Seconds a turn",
        unset: SERVERS,
        option: "turn",
        choices: &["5", "10", "15", "30", "60", "120", "600"],
        help: "When the time is up, the server moves for you.",
    },
    FormField {
        label: "After a catch",
        unset: SERVERS,
        option: "catch",
        choices: &["ignore", "apply"],
        help: "With apply, a Jump, Back or Skip square still acts after you catch someone on it.",
    },
    FormField {
        label: "Squares",
        unset: SERVERS,
        option: "size",
        choices: &["10", "15", "25", "40", "60", "80", "100"],
        help: CASUAL,
    },
    FormField {
        label: "Bag capacity",
        unset: SERVERS,
        option: "capacity",
        choices: &["5", "10", "15", "20", "50", "100"],
        help: CASUAL,
    },
    FormField {
        label: "Own board",
        unset: "none",
        option: "board",
        choices: &[],
        help: "Type a letter a square: . go, J jump, B back, S skip, C chest.",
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
        if let Some(form) = &mut app.menu.form {
            form.press(key);
        }
    };
    vec![
        Binding::new(UP_DOWN, "pick", edit),
        Binding::new(LEFT_RIGHT, "change", edit),
        Binding::new(ONLY_ENTER, "create", create),
        Binding::new(ESCAPE, "back", |app, _, _| app.menu.form = None),
        Binding::without_hint(ANY_KEY, edit),
    ]
}

fn create(app: &mut App, _: KeyPress, now: Instant) {
    match app.menu.form.as_ref().map(Form::options) {
        Some(Ok(options)) => app.send(Command::Create(options), now),
        Some(Err(cause)) => app.display.flash(
            ErrorReply::because(ErrorCode::BadOption, cause).to_string(),
            Tone::Bad,
            now,
        ),
        None => {}
    }
}

impl Form {
    pub fn press(&mut self, key: KeyPress) {
        self.cursor = key.moved(self.cursor, FIELDS.len());
        let (choices, value) = (FIELDS[self.cursor].choices, &mut self.values[self.cursor]);
        let belongs = |typed: char| match choices.first() {
            Some(choice) => typed.is_ascii_digit() && choice.parse::<u8>().is_ok(),
            None => typed == '.' || typed.is_ascii_alphabetic(),
        };
        match key {
            KeyPress::Left | KeyPress::Right if !choices.is_empty() => {
                let stops = choices.len() + 1;
                let at = choices.iter().position(|choice| choice == value).unwrap_or(choices.len());
                let next = (at + if key == KeyPress::Right { 1 } else { stops - 1 }) % stops;
                *value = choices.get(next).copied().unwrap_or_default().into();
            }
            KeyPress::Char(typed) if belongs(typed) && value.len() < MAX_TYPED_CHARS => {
                value.push(typed)
            }
            KeyPress::Backspace => drop(value.pop()),
            _ => {}
        }
    }

    pub fn options(&self) -> Result<RoomOptions, BadOption> {
        let mut options = RoomOptions::default();
        for (field, value) in FIELDS.iter().zip(&self.values).filter(|(_, value)| !value.is_empty())
        {
            options.choose(&format!("{}={value}", field.option))?;
        }
        Ok(options)
    }
}
