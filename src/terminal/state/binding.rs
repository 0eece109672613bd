//! A key, what it does, and its hint, declared together. The same list drives presses and hints.

use std::time::Instant;

use super::App;
use super::KeyPress::{self, Char, Down, Enter, Escape, Left, Right, Up};
use crate::language::{Text, text};

/// Keys that do one thing, and what the hint bar calls them.
#[derive(Clone, Copy, PartialEq)]
pub struct KeyGroup(pub &'static str, pub &'static [KeyPress]);

pub const SPACE: KeyGroup = KeyGroup("Space", &[Char(' '), Enter]);
pub const ENTER: KeyGroup = KeyGroup("Enter", &[Enter, Char(' ')]);
pub const ONLY_ENTER: KeyGroup = KeyGroup("Enter", &[Enter]);
pub const ESCAPE: KeyGroup = KeyGroup("Esc", &[Escape]);
pub const UP_DOWN: KeyGroup = KeyGroup("↑↓", &[Up, Down]);
pub const LEFT_RIGHT: KeyGroup = KeyGroup("←→", &[Left, Right]);
pub const RIGHT: KeyGroup = KeyGroup("→", &[Right]);
/// Matches every key, and passes it on as it was typed.
pub const ANY_KEY: KeyGroup = KeyGroup("", &[]);

pub struct Binding {
    keys: KeyGroup,
    hint: Option<Text>,
    /// Whether quick presses in a row are all meant.
    repeats: bool,
    action: fn(&mut App, KeyPress, Instant),
}

impl Binding {
    pub fn new(keys: KeyGroup, hint: Text, action: fn(&mut App, KeyPress, Instant)) -> Self {
        Self { keys, hint: Some(hint), repeats: false, action }
    }

    pub fn without_hint(keys: KeyGroup, action: fn(&mut App, KeyPress, Instant)) -> Self {
        Self { keys, hint: None, repeats: false, action }
    }

    /// The key still works without its hint.
    pub fn hinted_if(self, shown: bool) -> Self {
        Self { hint: self.hint.filter(|_| shown), ..self }
    }

    pub fn repeating(self) -> Self {
        Self { repeats: true, ..self }
    }

    pub fn has_keys(&self, keys: KeyGroup) -> bool {
        self.keys == keys
    }

    /// The name of the keys, and what they do.
    pub fn hint(&self) -> Option<(Text, &Text)> {
        let keys =
            if self.keys == ANY_KEY { text!("terminal-any-key") } else { self.keys.0.into() };
        Some((keys, self.hint.as_ref()?))
    }

    /// Returns whether the key was this binding's.
    pub fn press(&self, app: &mut App, typed: KeyPress, now: Instant) -> bool {
        let key = match self.keys.1 {
            [] => typed,
            keys if keys.contains(&typed.as_shortcut()) => typed.as_shortcut(),
            _ => return false,
        };
        let repeats = self.repeats || matches!(key, Up | Down | Left | Right);
        if repeats || !app.key_guard.is_slip(typed, now) {
            app.key_guard.note_taken(typed, now);
            (self.action)(app, key, now);
        }
        true
    }
}
