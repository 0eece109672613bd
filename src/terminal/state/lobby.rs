//! The lobby's menu and its keys.

use std::time::{Duration, Instant};

use strum::VariantArray;

use super::{App, Form, Key, Overlay, Prompt, Tone};
use crate::protocol::{Command, ErrorCode, Failure};

const REFRESH_ROOMS_EVERY: Duration = Duration::from_secs(5);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, VariantArray)]
pub enum Choice {
    #[default]
    QuickMatch,
    Create,
    Join,
    Watch,
    Rooms,
    Stash,
    Standings,
    Games,
}

#[derive(Debug, Default)]
pub struct Menu {
    pub choice: Choice,
    /// The cursor in the list beside the menu, while it is there.
    pub row: Option<usize>,
    pub form: Option<Form>,
    /// When the list on show is next asked for.
    pub(super) refresh_at: Option<Instant>,
}

impl Choice {
    /// What fills the panel beside the menu.
    fn query(self) -> Command {
        match self {
            Self::Stash => Command::Stash,
            Self::Standings => Command::Standings,
            Self::Games => Command::Games,
            _ => Command::Rooms,
        }
    }
}

impl App {
    pub(super) fn refresh_lobby(&mut self, now: Instant) {
        let query = self.menu.choice.query();
        self.menu.refresh_at = (query == Command::Rooms).then(|| now + REFRESH_ROOMS_EVERY);
        self.commands.push(query);
    }

    /// How many rows the cursor can reach in the panel.
    pub fn lobby_rows(&self) -> usize {
        match self.menu.choice {
            Choice::Rooms => self.view.lobby.tables.len(),
            Choice::Standings => self.view.lobby.standings.len(),
            Choice::Games => self.view.lobby.games.len(),
            _ => 0,
        }
    }

    pub(super) fn press_in_lobby(&mut self, key: Key, now: Instant) {
        if let Some(row) = self.menu.row {
            return self.press_in_list(key, row, now);
        }
        match (key, self.menu.choice) {
            (Key::Up | Key::Down, choice) => {
                self.menu.choice =
                    Choice::VARIANTS[key.moved(choice as usize, Choice::VARIANTS.len())];
                if self.menu.choice.query() != choice.query() {
                    self.refresh_lobby(now);
                }
            }
            (Key::Enter | Key::Char(' '), Choice::QuickMatch) => {
                self.send(Command::Join(None), now)
            }
            (Key::Enter | Key::Char(' '), Choice::Create) => self.menu.form = Some(Form::default()),
            (Key::Enter | Key::Char(' '), Choice::Join) => {
                self.overlay = Some(Overlay::Typing(Prompt::Join, String::new()))
            }
            (Key::Enter | Key::Char(' '), Choice::Watch) => {
                self.overlay = Some(Overlay::Typing(Prompt::Watch, String::new()))
            }
            (Key::Enter | Key::Char(' ') | Key::Right, _) => {
                self.menu.row = (self.lobby_rows() > 0).then_some(0)
            }
            _ => {}
        }
    }

    pub(super) fn press_in_form(&mut self, key: Key, now: Instant) {
        let Some(form) = &mut self.menu.form else { return };
        match (key, form.options()) {
            (Key::Escape, _) => self.menu.form = None,
            (Key::Enter, Ok(options)) => self.send(Command::Create(options), now),
            (Key::Enter, Err(cause)) => self.scene.flash(
                Failure::because(ErrorCode::BadOption, cause).to_string(),
                Tone::Bad,
                now,
            ),
            _ => form.press(key),
        }
    }

    fn press_in_list(&mut self, key: Key, row: usize, now: Instant) {
        self.menu.row = Some(key.moved(row, self.lobby_rows()))
            .filter(|_| !matches!(key, Key::Left | Key::Escape));
        let lobby = &self.view.lobby;
        let command = match self.menu.choice {
            Choice::Rooms => lobby.tables.get(row).and_then(|table| {
                let watch = key == Key::Char('w') || (key.confirms() && table.playing);
                if watch {
                    Some(Command::Watch(table.code))
                } else {
                    key.confirms().then_some(Command::Join(Some(table.code)))
                }
            }),
            Choice::Games if key.confirms() => {
                lobby.games.get(row).map(|game| Command::Replay(game.id))
            }
            _ => None,
        };
        if let Some(command) = command {
            self.send(command, now);
        }
    }
}
