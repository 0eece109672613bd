//! The lobby's menu and its keys.

use std::time::{Duration, Instant};

use strum::VariantArray;

use super::{App, Form, KeyPress, Overlay, Prompt, Tone};
use crate::protocol::{Command, ErrorCode, ErrorReply};

const REFRESH_ROOMS_EVERY: Duration = Duration::from_secs(5);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, VariantArray)]
pub enum MenuItem {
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
    pub choice: MenuItem,
    /// The cursor in the list beside the menu, while it is there.
    pub row: Option<usize>,
    pub form: Option<Form>,
    /// When the list on show is next asked for.
    pub(super) refresh_at: Option<Instant>,
}

impl MenuItem {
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
            MenuItem::Rooms => self.view.lobby.rooms.len(),
            MenuItem::Standings => self.view.lobby.standings.len(),
            MenuItem::Games => self.view.lobby.games.len(),
            _ => 0,
        }
    }

    pub(super) fn press_in_lobby(&mut self, key: KeyPress, now: Instant) {
        if let Some(row) = self.menu.row {
            return self.press_in_list(key, row, now);
        }
        match (key, self.menu.choice) {
            (KeyPress::Up | KeyPress::Down, choice) => {
                self.menu.choice =
                    MenuItem::VARIANTS[key.moved(choice as usize, MenuItem::VARIANTS.len())];
                if self.menu.choice.query() != choice.query() {
                    self.refresh_lobby(now);
                }
            }
            (KeyPress::Enter | KeyPress::Char(' '), MenuItem::QuickMatch) => {
                self.send(Command::Join(None), now)
            }
            (KeyPress::Enter | KeyPress::Char(' '), MenuItem::Create) => {
                self.menu.form = Some(Form::default())
            }
            (KeyPress::Enter | KeyPress::Char(' '), MenuItem::Join) => {
                self.overlay = Some(Overlay::Typing(Prompt::Join, String::new()))
            }
            (KeyPress::Enter | KeyPress::Char(' '), MenuItem::Watch) => {
                self.overlay = Some(Overlay::Typing(Prompt::Watch, String::new()))
            }
            (KeyPress::Enter | KeyPress::Char(' ') | KeyPress::Right, _) => {
                self.menu.row = (self.lobby_rows() > 0).then_some(0)
            }
            _ => {}
        }
    }

    pub(super) fn press_in_form(&mut self, key: KeyPress, now: Instant) {
        let Some(form) = &mut self.menu.form else { return };
        match (key, form.options()) {
            (KeyPress::Escape, _) => self.menu.form = None,
            (KeyPress::Enter, Ok(options)) => self.send(Command::Create(options), now),
            (KeyPress::Enter, Err(cause)) => self.display.flash(
                ErrorReply::because(ErrorCode::BadOption, cause).to_string(),
                Tone::Bad,
                now,
            ),
            _ => form.press(key),
        }
    }

    fn press_in_list(&mut self, key: KeyPress, row: usize, now: Instant) {
        self.menu.row = Some(key.moved(row, self.lobby_rows()))
            .filter(|_| !matches!(key, KeyPress::Left | KeyPress::Escape));
        let lobby = &self.view.lobby;
        let command = match self.menu.choice {
            MenuItem::Rooms => lobby.rooms.get(row).and_then(|table| {
                let watch = key == KeyPress::Char('w') || (key.confirms() && table.playing);
                if watch {
                    Some(Command::Watch(table.code))
                } else {
                    key.confirms().then_some(Command::Join(Some(table.code)))
                }
            }),
            MenuItem::Games if key.confirms() => {
                lobby.games.get(row).map(|game| Command::Replay(game.id))
            }
            _ => None,
        };
        if let Some(command) = command {
            self.send(command, now);
        }
    }
}
