//! Key presses, as the screens think of them.

use ratatui::crossterm::event::{KeyCode, KeyEvent, KeyEventKind, KeyModifiers};

/// The letters on the keys of a Korean keyboard, and the Latin ones beside them.
const HANGUL_KEYS: &str = "ㅂㅈㄷㄱㅅㅛㅕㅑㅐㅔㅁㄴㅇㄹㅎㅗㅓㅏㅣㅋㅌㅊㅍㅠㅜㅡ";
const LATIN_KEYS: &str = "qwertyuiopasdfghjklzxcvbnm";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KeyPress {
    Char(char),
    Enter,
    Escape,
    Backspace,
    Up,
    Down,
    Left,
    Right,
    Interrupt,
    Suspend,
}

impl KeyPress {
    pub fn of(event: KeyEvent) -> Option<Self> {
        // Control with Alt is how Windows reports AltGr, which types characters.
        let control =
            event.modifiers & (KeyModifiers::CONTROL | KeyModifiers::ALT) == KeyModifiers::CONTROL;
        Some(match event.code {
            _ if event.kind == KeyEventKind::Release => return None,
            KeyCode::Char('c') if control => Self::Interrupt,
            KeyCode::Char('z') if control && cfg!(unix) => Self::Suspend,
            KeyCode::Char('j') if control => Self::Enter,
            KeyCode::Char('h') if control => Self::Backspace,
            KeyCode::Char(c) if !control => Self::Char(c),
            KeyCode::Enter => Self::Enter,
            KeyCode::Esc => Self::Escape,
            KeyCode::Backspace => Self::Backspace,
            KeyCode::Up | KeyCode::BackTab => Self::Up,
            KeyCode::Down | KeyCode::Tab => Self::Down,
            KeyCode::Left => Self::Left,
            KeyCode::Right => Self::Right,
            _ => return None,
        })
    }

    /// The key as a shortcut, whatever the letter case or input method.
    pub fn as_shortcut(self) -> Self {
        let Self::Char(typed) = self else { return self };
        let latin =
            HANGUL_KEYS.chars().zip(LATIN_KEYS.chars()).find(|&(hangul, _)| hangul == typed);
        Self::Char(latin.map_or(typed.to_ascii_lowercase(), |(_, latin)| latin))
    }

    /// Where Up or Down moves a cursor at `index` among `count` rows.
    pub fn moved(self, index: usize, count: usize) -> usize {
        let moved = match self {
            Self::Up => index.saturating_sub(1),
            Self::Down => index + 1,
            _ => index,
        };
        moved.min(count.saturating_sub(1))
    }
}
