//! The lobby's menu and its keys.

use std::time::{Duration, Instant};

use strum::VariantArray;

use super::binding::{Binding, ENTER, KeyGroup, RIGHT, UP_DOWN};
use super::{App, Form, KeyPress, Overlay, Prompt};
use crate::game::Mode;
use crate::language::text;
use crate::protocol::{Command, JoinTarget};
use crate::room::RoomCode;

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
    Identity,
    Daily,
    Language,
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
        let rank = (query == Command::Standings).then_some(Command::Rank);
        self.commands.extend([query].into_iter().chain(rank));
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

    pub(super) fn lobby_bindings(&self) -> Vec<Binding> {
        if self.menu.row.is_some() {
            return self.list_bindings();
        }
        let mut bindings =
            vec![Binding::new(UP_DOWN, text!("terminal-key-pick"), Self::move_in_menu)];
        let browse = |app: &mut App, _, _| app.menu.row = Some(0);
        match self.menu.choice {
            MenuItem::QuickMatch => {
                bindings.push(Binding::new(ENTER, text!("terminal-key-go"), |app, _, now| {
                    app.quick_match(app.preferences.mode, now)
                }))
            }
            MenuItem::Create => {
                bindings.push(Binding::new(ENTER, text!("terminal-key-go"), |app, _, now| {
                    app.menu.form = Some(Form::new(app.preferences.mode));
                    app.send(Command::Defaults(app.preferences.mode), now);
                }))
            }
            MenuItem::Join => {
                bindings.push(Binding::new(ENTER, text!("terminal-key-go"), |app, _, _| {
                    app.prompt(Prompt::Join)
                }))
            }
            MenuItem::Watch => {
                bindings.push(Binding::new(ENTER, text!("terminal-key-go"), |app, _, _| {
                    app.prompt(Prompt::Watch)
                }))
            }
            MenuItem::Daily => {
                bindings.push(Binding::new(ENTER, text!("terminal-key-go"), |app, _, now| {
                    app.send(Command::daily(app.preferences.today()), now)
                }))
            }
            MenuItem::Language => {
                bindings.push(Binding::new(ENTER, text!("terminal-key-change"), |app, _, _| {
                    app.switch_language()
                }))
            }
            MenuItem::Identity => bindings.extend([
                Binding::new(
                    KeyGroup("n", &[KeyPress::Char('n')]),
                    text!("terminal-key-new-name"),
                    |app, _, _| app.prompt(Prompt::Name),
                ),
                Binding::new(
                    KeyGroup("s", &[KeyPress::Char('s')]),
                    text!("terminal-key-show-key"),
                    |app, _, _| app.overlay = Some(Overlay::Key),
                ),
                Binding::new(
                    KeyGroup("e", &[KeyPress::Char('e')]),
                    text!("terminal-key-enter-key"),
                    |app, _, _| app.prompt(Prompt::Key),
                ),
            ]),
            _ if self.lobby_rows() == 0 => {}
            _ => bindings.extend([
                Binding::new(ENTER, text!("terminal-key-browse"), browse),
                Binding::without_hint(RIGHT, browse),
            ]),
        }
        bindings.extend(self.people_binding(text!("terminal-key-report")));
        bindings
    }

    fn list_bindings(&self) -> Vec<Binding> {
        let hint = if self.menu.choice == MenuItem::Standings {
            text!("terminal-key-scroll")
        } else {
            text!("terminal-key-pick")
        };
        let mut bindings = vec![Binding::new(UP_DOWN, hint, |app, key, _| {
            app.menu.row = app.menu.row.map(|row| key.moved(row, app.lobby_rows()))
        })];
        match self.menu.choice {
            MenuItem::Rooms => bindings.extend([
                Binding::new(ENTER, text!("terminal-key-join"), |app, _, now| {
                    app.enter_picked_room(false, now)
                }),
                Binding::new(
                    KeyGroup("w", &[KeyPress::Char('w')]),
                    text!("terminal-key-watch"),
                    |app, _, now| app.enter_picked_room(true, now),
                ),
            ]),
            MenuItem::Games => bindings.push(Binding::new(
                ENTER,
                text!("terminal-key-replay"),
                Self::replay_picked_game,
            )),
            _ => {}
        }
        let back = KeyGroup("←", &[KeyPress::Left, KeyPress::Escape]);
        bindings
            .push(Binding::new(back, text!("terminal-key-back"), |app, _, _| app.menu.row = None));
        bindings
    }

    fn move_in_menu(&mut self, key: KeyPress, now: Instant) {
        let before = self.menu.choice;
        self.menu.choice = MenuItem::VARIANTS[key.moved(before as usize, MenuItem::VARIANTS.len())];
        if self.menu.choice.query() != before.query() {
            self.refresh_lobby(now);
        }
    }

    fn enter_picked_room(&mut self, only_watch: bool, now: Instant) {
        let Some(room) = self.menu.row.and_then(|row| self.view.lobby.rooms.get(row)) else {
            return;
        };
        self.enter_room(room.code, !only_watch, now);
    }

    /// With `wants_seat`, a room that is playing is watched until its game ends.
    pub(super) fn enter_room(&mut self, code: RoomCode, wants_seat: bool, now: Instant) {
        self.send(Command::Watch { code, next: wants_seat }, now);
    }

    pub(super) fn quick_match(&mut self, mode: Mode, now: Instant) {
        self.send(Command::Join(JoinTarget::QuickMatch(mode)), now);
    }

    fn replay_picked_game(&mut self, _: KeyPress, now: Instant) {
        if let Some(game) = self.menu.row.and_then(|row| self.view.lobby.games.get(row)) {
            self.send(Command::Replay(game.id), now);
        }
    }
}
