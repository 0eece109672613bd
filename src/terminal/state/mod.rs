//! The full-screen client as a state machine: keys, messages and time in, commands out.

mod animation;
mod binding;
mod display;
mod form;
mod key_guard;
mod key_press;
mod lobby;
mod notices;
mod overlay;
mod people;
mod question;
mod replay;
mod room;

use std::time::{Duration, Instant};

pub use animation::{Animation, Highlight};
pub use display::{LogLine, RoomDisplay, Tone};
pub use form::{FIELDS, Form};
pub use key_press::KeyPress;
pub use lobby::{Menu, MenuItem};
pub use overlay::{Overlay, Prompt};
pub use question::Question;
pub use replay::Replay;
pub use room::GameResult;

use self::binding::{Binding, KeyGroup};
use self::key_guard::KeyGuard;
use self::notices::Notices;
use super::{Preferences, ServerInfo, narrate};
use crate::client::{Update, View};
use crate::game::{Event, Game, Mode, Name};
use crate::language::{Language, Text, text};
use crate::protocol::{Command, ErrorCode, ListKind, Message, Reply};
use crate::room::{CasualReason, Departure, RoomEvent};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Screen {
    Lobby,
    Waiting,
    Game,
    Result,
    Replay,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum ExitKind {
    KeepingSeat,
    GivingUpSeat,
}

#[derive(Debug, Default)]
pub struct App {
    pub view: View,
    pub server_info: ServerInfo,
    pub preferences: Preferences,
    pub connection: ConnectionState,
    pub window_fits: bool,
    pub display: RoomDisplay,
    pub menu: Menu,
    pub overlay: Option<Overlay>,
    /// Whom the host has picked in the waiting room.
    pub seat_cursor: usize,
    /// The result, until it is dismissed.
    pub outcome: Option<GameResult>,
    pub replay: Option<Replay>,
    pub notices: Notices,
    /// What came of the latest change of name or key.
    pub identity_note: Option<Text>,
    /// The game that this client last saw running, so that its end is shown after a reconnect too.
    followed: Option<crate::game::GameId>,
    rolled_on_turn: Option<u16>,
    key_guard: KeyGuard,
    last_said: String,
    /// A line that came too fast for the server. The chat opens with it next time.
    refused_chat: Option<String>,
    commands: Vec<Command>,
    exit: Option<ExitKind>,
    wants_to_suspend: bool,
    to_copy: Option<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ConnectionState {
    /// Not yet, or never: a replay from a file has none.
    #[default]
    None,
    Up,
    Reconnecting {
        was_in_room: bool,
    },
}

impl App {
    pub fn new(server_info: ServerInfo, preferences: Preferences) -> Self {
        Self { server_info, preferences, window_fits: true, ..Self::default() }
    }

    pub fn replaying(game: Game, language: Language, now: Instant) -> Self {
        Self {
            replay: Some(Replay::new(game, now)),
            ..Self::new(ServerInfo::default(), Preferences { language, ..Preferences::default() })
        }
    }

    pub fn screen(&self) -> Screen {
        match &self.view.room {
            _ if self.replay.is_some() => Screen::Replay,
            None => Screen::Lobby,
            Some(room) if room.is_playing() => Screen::Game,
            Some(_) if self.outcome.is_none() => Screen::Waiting,
            // The winning move is walked to its end first.
            Some(_) if self.display.animation.deadline().is_some() => Screen::Game,
            Some(_) => Screen::Result,
        }
    }

    pub fn language(&self) -> Language {
        self.preferences.language
    }

    pub fn has_quit(&self) -> bool {
        self.exit.is_some()
    }

    pub fn gives_up_seat(&self) -> bool {
        self.exit == Some(ExitKind::GivingUpSeat) && self.connection == ConnectionState::Up
    }

    pub fn take_commands(&mut self) -> Vec<Command> {
        std::mem::take(&mut self.commands)
    }

    /// Whether the user has asked, since the last call, to be put in the background.
    pub fn take_suspend(&mut self) -> bool {
        std::mem::take(&mut self.wants_to_suspend)
    }

    /// What the user has asked, since the last call, to have on the clipboard.
    pub fn take_text_to_copy(&mut self) -> Option<String> {
        self.to_copy.take()
    }

    pub fn advance(&mut self, now: Instant) {
        self.display.advance(now);
        if self.overlay.is_none() {
            self.view.met.expire(now);
        }
        if let Some(replay) = &mut self.replay {
            replay.advance(now);
        }
        if self.lobby_refresh().is_some_and(|due| due <= now) {
            self.refresh_lobby(now);
        }
    }

    /// When the picture next changes by itself. With none, the client sleeps.
    pub fn deadline(&self, now: Instant) -> Option<Instant> {
        let countdown_ends = self
            .view
            .room
            .as_ref()
            .and_then(|room| room.opens_at.or_else(|| room.turn.as_ref()?.ends))
            .filter(|&ends| ends > now && !self.view.is_waiting());
        let next_second =
            countdown_ends.map(|ends| ends - Duration::from_secs((ends - now).as_secs()));
        let replay = self.replay.as_ref().and_then(Replay::deadline);
        [self.display.deadline(), next_second, replay, self.lobby_refresh()]
            .into_iter()
            .flatten()
            .min()
    }

    pub fn press(&mut self, typed: KeyPress, now: Instant) {
        self.notices.dismiss_if_read(now);
        let key = typed.as_shortcut();
        if key == KeyPress::Suspend {
            if self.server_info.serves_others() && self.window_fits {
                self.overlay = Some(Overlay::Asking(Question::Suspend));
            } else {
                self.wants_to_suspend = true;
            }
        } else if !self.window_fits {
            // No question could be seen, so nothing is given up.
            self.exit = matches!(key, KeyPress::Char('q') | KeyPress::Escape)
                .then_some(ExitKind::KeepingSeat);
        } else {
            self.bindings().iter().any(|binding| binding.press(self, typed, now));
        }
    }

    /// The keys that work now. The first that matches a press takes it.
    pub fn bindings(&self) -> Vec<Binding> {
        if let Some(overlay) = &self.overlay {
            return overlay.bindings(self.preferences.language);
        }
        if self.menu.form.is_some() {
            return self.form_bindings();
        }
        let help = Binding::new(
            KeyGroup("?", &[KeyPress::Char('?')]),
            text!("terminal-key-help"),
            |app, _, _| app.overlay = Some(Overlay::Help),
        );
        let mut bindings = match self.screen() {
            Screen::Replay => return self.replay_bindings(help),
            Screen::Lobby => self.lobby_bindings(),
            Screen::Waiting | Screen::Game | Screen::Result => self.room_bindings(),
        };
        bindings.push(help);
        if self.view.room.is_some() {
            bindings.push(Binding::new(
                binding::ESCAPE,
                text!("terminal-key-leave"),
                |app, _, now| app.leave(now),
            ));
        }
        bindings.push(Binding::new(
            KeyGroup("q", &[KeyPress::Char('q')]),
            text!("terminal-key-quit"),
            |app, _, _| app.quit(),
        ));
        bindings
    }

    pub fn hear(&mut self, update: Update, now: Instant) {
        match update {
            Update::Message(message) => {
                let asked = self.question_text();
                self.note_new_rules(&message, now);
                if self.view.fold(&message, now) {
                    if self.question_text() != asked {
                        self.overlay = None;
                        self.display.flash(text!("terminal-question-closed"), Tone::Plain, now);
                        self.note_surprise(now);
                    }
                    self.preferences.note_result(&message, &self.view);
                    self.preferences.note_daily(&message, &self.view);
                    self.react(&message, now);
                }
            }
            Update::Lost => {
                self.connection = ConnectionState::Reconnecting { was_in_room: self.is_seated() }
            }
            Update::ReconnectFailed(error) => {
                self.display.announce(narrate::reconnect_failure(&error), Tone::Bad, now)
            }
            Update::Settled => {
                let before = std::mem::replace(&mut self.connection, ConnectionState::Up);
                if self.view.room.is_none() {
                    let lost_seat = before == ConnectionState::Reconnecting { was_in_room: true };
                    let news = lost_seat.then(|| match self.display.flash.take() {
                        Some((refusal, _)) => text!("terminal-room-lost").then([refusal.text]),
                        None => text!("terminal-room-lost"),
                    });
                    self.reach_lobby(news, now);
                }
                if self.view.met.abandon_reports() {
                    self.display.announce(text!("report-unanswered"), Tone::Bad, now);
                }
            }
            Update::Waiting(is_waiting) => self.view.set_waiting(is_waiting, now),
            Update::WantsSeat(wants_seat) => self.view.wants_seat = wants_seat,
            Update::Identity(change) => {
                self.identity_note = Some(narrate::identity_change(&change))
            }
            Update::Ended(_) => {}
        }
    }

    pub fn is_seated(&self) -> bool {
        self.view.is_me(&self.view.me)
    }

    pub fn is_away(&self) -> bool {
        self.is_seated() && self.view.room.as_ref().is_some_and(|room| room.is_away(&self.view.me))
    }

    pub fn would_resign(&self) -> bool {
        self.is_seated() && self.view.room.as_ref().is_some_and(|room| room.is_playing())
    }

    /// Whether leaving would take a host out of a room that people wait in, or are invited to.
    pub fn would_give_up_room(&self) -> bool {
        self.view.is_host() && (self.screen() == Screen::Waiting || self.view.has_company())
    }

    /// Whether quitting would stop this client's own server while friends wait in its room.
    pub fn would_pause_room(&self) -> bool {
        self.server_info.serves_others() && self.view.has_company() && !self.would_resign()
    }

    /// The others who would lose their seats if the game started now.
    pub fn absentees(&self) -> Vec<&Name> {
        let occupants = self.view.room.iter().flat_map(|room| &room.occupants);
        occupants
            .filter(|one| one.away && !self.view.is_me(&one.name))
            .map(|one| &one.name)
            .collect()
    }

    fn react(&mut self, message: &Message, now: Instant) {
        let (view, live) = (&self.view, !self.view.is_catching_up());
        match (message, view.game().filter(|_| view.room.is_some())) {
            (Message::Start(_), Some(game)) => {
                self.display.start(game);
                (self.outcome, self.rolled_on_turn, self.replay, self.menu.form) =
                    Default::default();
                self.overlay.take_if(|overlay| {
                    matches!(overlay, Overlay::Standings(_) | Overlay::Sharing(_))
                });
                let asked_for_it =
                    view.is_host() && view.room.as_ref().is_some_and(|room| !room.quick);
                if live && !asked_for_it {
                    self.note_surprise(now);
                }
            }
            (Message::Game(event), Some(game)) => {
                let show = if live { RoomDisplay::show } else { RoomDisplay::recall };
                show(&mut self.display, event, game, view.my_seat(), now);
                if matches!(event, Event::Over { .. }) && self.followed == Some(game.setup().id) {
                    self.commands.extend(view.is_rated().then_some(Command::Rank));
                    self.commands
                        .extend(view.review_command().filter(|_| view.my_seat().is_some()));
                    let (fair, fairness) = narrate::fairness(game, view);
                    self.outcome = Some(GameResult {
                        fair,
                        fairness,
                        keys_count_from: now + room::LATE_ROLL_WITHIN,
                    });
                }
            }
            (Message::Room(RoomEvent::Turn { roll, .. }), game) => {
                if let Some((roll, roller)) = roll.zip(game.and_then(Game::turn)) {
                    self.display.animation.roll(roll, roller, now);
                }
                (self.followed, self.rolled_on_turn) = (game.map(|game| game.setup().id), None);
            }
            (Message::Reply(Reply::Room { .. }), _) => {
                self.display.clear_game();
                (self.menu, self.outcome, self.replay) = Default::default();
                self.commands.push(Command::Rules);
            }
            (Message::Reply(Reply::End(ListKind::Room)), _)
                if view.room.as_ref().is_some_and(|room| room.was_moved_here) =>
            {
                self.display.flash(text!("room-moved"), Tone::Good, now)
            }
            // So that any news which follows is the server's answer to coming back.
            (Message::Reply(Reply::Welcome { .. }), _) => self.display.flash = None,
            (Message::Reply(Reply::Error(failure)), _) if failure.code == ErrorCode::TooFast => {
                self.refused_chat = Some(std::mem::take(&mut self.last_said));
                self.tell(message, now);
            }
            // The key that said text!("terminal-key-ready") now starts the game.
            (Message::Room(RoomEvent::Host(_)), _)
                if live && view.is_host() && !self.would_resign() =>
            {
                self.note_surprise(now);
                self.tell(message, now);
            }
            (Message::Reply(Reply::Notice(text)), _) => self.notices.add(text, now),
            (Message::Reply(Reply::End(ListKind::Replay)), _) => {
                let game = self.view.replay.take();
                let reviewable = game.iter().filter(|game| game.mode() == Mode::Tactics);
                self.commands.extend(
                    reviewable
                        .map(|game| Command::Review { game: game.setup().id, with_moves: false }),
                );
                self.replay = game.map(|game| Replay::new(game, now));
            }
            (Message::Reply(Reply::End(ListKind::Review)), _) => self.take_review(),
            (Message::Room(RoomEvent::Left(_, why)) | Message::Reply(Reply::Dismissed(why)), _)
                if view.room.is_none() =>
            {
                let removal = narrate::message(message, view).filter(|_| *why != Departure::Chose);
                // A room that closes takes its result off the screen.
                let casual = view.casual.filter(|_| self.outcome.is_some());
                let news = removal.map(|removal| removal.then(casual.map(CasualReason::sentence)));
                if *why != Departure::Chose {
                    self.note_surprise(now);
                }
                self.reach_lobby(news, now);
            }
            (Message::Room(RoomEvent::Left(..)), _) if view.is_left_alone() => {
                self.tell(message, now);
                if self.is_typing() {
                    self.display.announce(text!("room-left-alone"), Tone::Bad, now);
                } else {
                    self.overlay = Some(Overlay::Asking(Question::AnotherGame));
                    self.note_surprise(now);
                }
            }
            _ if live => self.tell(message, now),
            _ => {}
        }
    }

    /// The first `rules` of a room is the answer to this client's own question.
    fn note_new_rules(&mut self, message: &Message, now: Instant) {
        let known = self.view.room.as_ref().and_then(|room| room.rules.as_ref());
        if let (Message::Reply(Reply::Rules(new)), Some(_)) = (message, known) {
            self.menu.form = None;
            self.display.flash(
                text!("rules-changed").then([narrate::rules(&new.options)]),
                Tone::Plain,
                now,
            );
        }
    }

    fn tell(&mut self, message: &Message, now: Instant) {
        let Some(sentence) = narrate::message(message, &self.view) else { return };
        match message {
            Message::Reply(Reply::Reported(..)) => self.display.announce(sentence, Tone::Good, now),
            Message::Reply(_) => self.display.flash(sentence, Tone::Bad, now),
            Message::Room(RoomEvent::Said { name, .. }) => {
                self.display.add_chat(self.view.speaker(name), sentence)
            }
            Message::Room(RoomEvent::Watchers(_) | RoomEvent::Ready { .. }) => {}
            Message::Room(RoomEvent::Away(name) | RoomEvent::Auto(name, _))
                if self.view.is_me(name) =>
            {
                self.display.announce(sentence, Tone::Bad, now)
            }
            Message::Room(RoomEvent::Daily { .. }) => {
                self.display.announce(sentence, Tone::Good, now)
            }
            Message::Room(RoomEvent::Casual(_)) => self.display.announce(sentence, Tone::Bad, now),
            Message::Room(_) => self.display.write(sentence, Tone::Quiet),
            Message::Start(_) | Message::Game(_) => {}
        }
    }

    /// The keys of a line that is being typed keep their meaning.
    fn note_surprise(&mut self, now: Instant) {
        if !self.is_typing() {
            self.key_guard.note_surprise(now);
        }
    }

    fn reach_lobby(&mut self, why: Option<Text>, now: Instant) {
        // A replay or a form that was opened in a room goes with it.
        if self.followed.is_some() || why.is_some() {
            (self.replay, self.menu.form) = (None, None);
        }
        (self.display, self.outcome, self.followed) = Default::default();
        // Or the rest of what is being typed would be taken for commands.
        if !self.is_typing() {
            self.overlay = None;
        }
        if let Some(why) = why {
            self.display.flash(why, Tone::Bad, now);
        }
        self.refresh_lobby(now);
    }

    fn lobby_refresh(&self) -> Option<Instant> {
        // Not under a cursor, where the rows must hold still.
        let on_show = self.screen() == Screen::Lobby && self.menu.row.is_none();
        let is_answered = self.connection == ConnectionState::Up && !self.view.is_waiting();
        self.menu.refresh_at.filter(|_| on_show && is_answered)
    }

    fn switch_language(&mut self) {
        self.preferences.switch_language(self.preferences.language.next());
        self.commands.push(Command::Language(self.preferences.language));
    }

    fn leave(&mut self, now: Instant) {
        if self.would_resign() || self.would_give_up_room() {
            self.overlay = Some(Overlay::Asking(Question::Leave));
        } else {
            self.send(Command::Leave, now);
        }
    }

    fn quit(&mut self) {
        let has_cost =
            self.would_resign() || self.would_give_up_room() || self.server_info.serves_others();
        if self.connection == ConnectionState::Up && has_cost {
            self.overlay = Some(Overlay::Asking(Question::Quit));
        } else {
            self.exit = Some(ExitKind::GivingUpSeat);
        }
    }

    fn send(&mut self, command: Command, now: Instant) {
        if self.connection == ConnectionState::Up {
            self.commands.push(command);
        } else {
            self.display.flash(text!("terminal-not-sent"), Tone::Bad, now);
        }
    }
}
