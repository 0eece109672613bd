//! What the line client says.

use std::collections::VecDeque;
use std::io::{self, IsTerminal, Write};
use std::time::Instant;

use super::typed::{self, Typed};
use super::{Preferences, ServerInfo, narrate};
use crate::client::{RoomView, View};
use crate::game::{Event, Game, Mode, Name};
use crate::protocol::{Command, JoinTarget, ListKind, Message, Reply};
use crate::room::{RoomEvent, TurnRequest};

/// No line of a player's starts so: a name holds no `#`.
const NOTICE_MARK: &str = "### Notice from the server's operator ###";

pub struct LinePresenter<'a> {
    view: View,
    server_info: &'a ServerInfo,
    preferences: Preferences,
    /// A program makes the moves, so the user is asked for none.
    has_program: bool,
    connected: bool,
    was_in_room: bool,
    /// Lines that need no server. Each waits for a pong, so that answers keep the order of a script.
    own_lines: VecDeque<Result<Typed, String>>,
}

impl<'a> LinePresenter<'a> {
    pub fn new(server_info: &'a ServerInfo, preferences: Preferences, has_program: bool) -> Self {
        Self {
            view: View::default(),
            server_info,
            preferences,
            has_program,
            connected: true,
            was_in_room: false,
            own_lines: VecDeque::new(),
        }
    }

    /// What to send for a typed line.
    pub fn obey(&mut self, line: &str) -> io::Result<Vec<Command>> {
        Ok(match self.resolve(typed::parse(line, &self.preferences)) {
            Ok(Typed::Command(join @ Command::Join(JoinTarget::QuickMatch(_))))
                if self.connected && self.view.is_left_alone() =>
            {
                vec![Command::Leave, join]
            }
            Ok(Typed::Command(Command::Standings)) if self.connected => {
                vec![Command::Standings, Command::Rank]
            }
            Ok(Typed::Command(command)) if self.connected || command == Command::Quit => {
                vec![command]
            }
            own if self.connected => {
                self.own_lines.push_back(own);
                vec![Command::Ping]
            }
            own => return self.answer_own(own).map(|()| Vec::new()),
        })
    }

    /// A number means the choice that is on show as it is typed.
    fn resolve(&self, typed: Result<Typed, String>) -> Result<Typed, String> {
        let number = match typed {
            Ok(Typed::Pick(number)) => number,
            Ok(Typed::UseKey(link)) => {
                return Ok(Typed::Command(typed::new_key(link, &self.view.me)));
            }
            _ => return typed,
        };
        match self.view.my_moves().get(number.wrapping_sub(1)) {
            Some(planned) => {
                Ok(Typed::Command(Command::Dice(TurnRequest::Choose(planned.step.choice))))
            }
            None => typed,
        }
    }

    pub fn lose_connection(&mut self) -> io::Result<()> {
        (self.connected, self.was_in_room) = (false, self.view.room.is_some());
        self.own_lines.clear();
        self.say(narrate::RECONNECTING)
    }

    pub fn view(&self) -> &View {
        &self.view
    }

    /// While it reconnects, the client does not know where it is.
    pub fn is_in_lobby(&self) -> bool {
        self.connected && self.view.room.is_none()
    }

    pub fn set_wants_seat(&mut self, wants_seat: bool) {
        self.view.wants_seat = wants_seat;
    }

    pub fn settle(&mut self) -> io::Result<()> {
        self.connected = true;
        match self.view.room {
            None if self.was_in_room => self.say(narrate::ROOM_LOST).and_then(|()| self.look()),
            None => self.look(),
            Some(_) => Ok(()),
        }
    }

    pub fn hear(&mut self, message: &Message) -> io::Result<()> {
        if !self.view.fold(message, Instant::now()) || self.view.is_catching_up() {
            return Ok(());
        }
        if let Some(sentence) = narrate::message(message, &self.view) {
            self.say(sentence)?;
        }
        match (message, self.view.game()) {
            (Message::Start(setup), Some(game)) => {
                self.say(format_args!("The board is {}", setup.board))?;
                self.say_safe_squares(game).and_then(|()| self.say_grab())
            }
            (Message::Game(Event::Over { .. }), Some(game)) => {
                self.say(narrate::fairness(game, &self.view).1)?;
                if self.preferences.note_result(message, &self.view) {
                    self.say(narrate::record(&self.preferences.record))?;
                }
                let may_open = self.view.is_host() && self.view.my_seat().is_some();
                if may_open { self.say("Type open for a rematch.") } else { Ok(()) }
            }
            (Message::Room(RoomEvent::Tally(name, _)), _) => match &self.view.room {
                Some(room) if room.occupants.last().is_some_and(|last| last.name == *name) => {
                    self.say(narrate::tallies(room))
                }
                _ => Ok(()),
            },
            (Message::Room(RoomEvent::Turn { .. }), _) => {
                if self.view.is_my_turn() && self.view.has_company() && io::stdout().is_terminal() {
                    write!(io::stdout(), "\x07")?;
                }
                self.say_turn()
            }
            (Message::Room(RoomEvent::Left(..)), _) if self.view.is_left_alone() => {
                self.say(format_args!("{} Type join for another game.", narrate::LEFT_ALONE))
            }
            (Message::Room(RoomEvent::Away(name)), _) if self.view.is_me(name) => {
                self.say("To return, type the word here.")
            }
            (Message::Reply(Reply::End(ListKind::Room)), _) => {
                if self.view.room.as_ref().is_some_and(|room| room.was_moved_here) {
                    self.say(narrate::MOVED)?;
                }
                self.look()
            }
            (Message::Reply(Reply::Pong), _) => {
                self.own_lines.pop_front().map_or(Ok(()), |own| self.answer_own(own))
            }
            (Message::Reply(Reply::Bag { bag, weight, capacity, .. }), Some(game)) => {
                let value = bag.value(game.rules());
                self.say(format_args!(
                    "Your bag holds {weight} of {capacity} weight, worth {value}."
                ))?;
                self.say_grab()
            }
            (Message::Reply(reply), _) => self.answer(reply).map_or(Ok(()), |line| self.say(line)),
            _ => Ok(()),
        }
    }

    /// Whether `message`, which has been heard, ended a game that moved the player's rating.
    pub fn has_new_rating(&self, message: &Message) -> bool {
        matches!(message, Message::Game(Event::Over { .. }))
            && !self.view.is_catching_up()
            && self.view.is_rated()
    }

    fn show_key(&self) -> io::Result<()> {
        let Some(key) = self.view.key else { return Ok(()) };
        self.say(format_args!("{} It is {}", narrate::KEY_WARNING, key.reveal()))?;
        let link = self.server_info.key_link(&self.view);
        link.map_or(Ok(()), |link| self.say(format_args!("On another device, open {link}")))
    }

    fn mute(&mut self, typed: &Name, muted: bool) -> io::Result<()> {
        let occupants = self.view.room.iter().flat_map(|room| &room.occupants);
        let seated = occupants.map(|one| self.view.speaker(&one.name));
        let found = seated
            .chain(self.view.muted.iter().cloned())
            .find(|speaker| speaker.name.eq_ignoring_case(typed));
        let Some(speaker) = found else {
            return self.say("Nobody here has that name. Check the spelling.");
        };
        let state = if muted { "muted" } else { "no longer muted" };
        self.say(format_args!("{} is {state}.", speaker.name))?;
        self.view.muted.set(speaker, muted);
        Ok(())
    }

    fn answer_own(&mut self, line: Result<Typed, String>) -> io::Result<()> {
        match line {
            Ok(Typed::Pick(_) | Typed::Moves) if self.view.my_moves().is_empty() => {
                self.say("You have no move to choose now.")
            }
            Ok(Typed::Pick(_)) => self.say("No choice had that number. Type moves to list them."),
            Ok(Typed::Moves) => self.say_turn(),
            Ok(Typed::Mute(name, muted)) => self.mute(&name, muted),
            Ok(Typed::Command(_) | Typed::UseKey(_)) => self.say(narrate::NOT_SENT),
            Ok(Typed::ShowKey) => self.show_key(),
            Ok(Typed::Look) => self.look(),
            Ok(Typed::Help) => self.say(typed::help()),
            Err(hint) => self.say(hint),
        }
    }

    fn answer(&self, reply: &Reply) -> Option<String> {
        let lobby = &self.view.lobby;
        Some(match reply {
            Reply::Welcome { name, .. } => format!("Welcome, {name}. Type help for the commands."),
            Reply::Rules(rules) => format!(
                "{}. {}",
                narrate::rules(&rules.options).join(". "),
                narrate::caution(&self.view).unwrap_or_default()
            ),
            Reply::RoomSummary(summary) => narrate::room_summary(summary),
            Reply::Stash(totals) => format!(
                "Your stash: gold {}, wins {}, ranked games {}.",
                totals.gold, totals.wins, totals.games
            ),
            Reply::Item { item, quantity } => format!("{}: {quantity}.", item.name()),
            Reply::Standing(row) => narrate::standing(row),
            Reply::Rank(own) => narrate::rank(own.as_ref()),
            Reply::Notice(text) => format!("{NOTICE_MARK} {text}"),
            Reply::PastGame(game) => {
                narrate::past_game(game, &self.preferences.local_time(game.ended_unix_seconds))
            }
            Reply::End(ListKind::Rooms) if lobby.rooms.is_empty() => {
                "There are no public rooms. Type join to start one.".into()
            }
            Reply::End(ListKind::Standings) if lobby.standings.is_empty() => {
                "Nobody has played a ranked game yet.".into()
            }
            Reply::End(ListKind::Games) if lobby.games.is_empty() => {
                "You have finished no game yet.".into()
            }
            _ => return None,
        })
    }

    /// Says how things stand, in place of everything that led there.
    fn look(&self) -> io::Result<()> {
        let Some(room) = &self.view.room else {
            return self
                .say("You are in the lobby. Type join for a quick match, create, or rooms.");
        };
        let names = room
            .occupants
            .iter()
            .map(|one| format!("{}{}", one.name, if one.away { " (away)" } else { "" }));
        let role = if room.watching { "watching" } else { "in" };
        self.say(format_args!(
            "You are {role} room {}. Seated: {}.",
            room.code,
            names.collect::<Vec<_>>().join(", ")
        ))?;
        if room.has_tallies() {
            self.say(narrate::tallies(room))?;
        }
        if let Some(wait) = narrate::wait_for_seat(&self.view) {
            self.say(wait)?;
        } else if room.watching {
            self.say(format_args!("To ask for a seat, type watch {} next.", room.code))?;
        } else if let Some(wishes) = narrate::seat_wishes(room.watchers) {
            self.say(format_args!("{wishes}."))?;
        }
        match &room.game {
            Some(game) if game.is_over() => self.recall(game).and_then(|()| self.invite(room)),
            Some(game) => self.describe(game),
            None => self.invite(room),
        }
    }

    fn invite(&self, room: &RoomView) -> io::Result<()> {
        if let Some(line) = self.server_info.invitation(room.code, &self.view) {
            self.say(format_args!("Friends join with: {line}"))?;
        }
        if let Some(link) = self.server_info.link(room.code, &self.view) {
            self.say(format_args!("Or they open this in a browser: {link}"))?;
        }
        if let Some(countdown) = narrate::countdown(&self.view, Instant::now()) {
            self.say(countdown)?;
        }
        match &room.host {
            _ if self.view.is_host() => {
                self.say("You are the host. Type open to start, or bot to add one.")
            }
            Some(host) => self.say(format_args!("{host} is the host, and starts the game.")),
            None => Ok(()),
        }
    }

    fn recall(&self, game: &Game) -> io::Result<()> {
        self.say(format_args!("The last game here was game {}.", game.setup().id))?;
        for event in game
            .events()
            .iter()
            .filter(|event| matches!(event, Event::Scored(_) | Event::Over { .. }))
        {
            self.say(narrate::event(event, game, self.view.my_seat()))?;
        }
        self.say(narrate::fairness(game, &self.view).1)?;
        self.say_why_casual()
    }

    fn say_why_casual(&self) -> io::Result<()> {
        self.view.casual.map_or(Ok(()), |reason| self.say(reason.sentence()))
    }

    fn describe(&self, game: &Game) -> io::Result<()> {
        let setup = game.setup();
        self.say(format_args!("Game {} is running. The board is {}", setup.id, setup.board))?;
        self.say_safe_squares(game)?;
        for (seat, player) in setup
            .seats()
            .map(|seat| (seat, game.player(seat)))
            .filter(|(_, player)| !player.resigned)
        {
            let (name, weight, haul) = (setup.name(seat), game.load(seat), game.haul(seat));
            let items = match game.mode() {
                Mode::Tactics if weight > 0 => format!(": {}", narrate::contents(&player.bag)),
                _ => String::new(),
            };
            self.say(format_args!(
                "{name} is on {}, carrying {weight} of {} weight, worth {haul}{items}.",
                player.square, setup.capacity
            ))?;
        }
        game.loot().lying().try_for_each(|drop| {
            self.say(format_args!("{}.", narrate::offer(&drop, game.rules())))
        })?;
        self.say_grab()?;
        self.say_why_casual()?;
        if self.view.room.as_ref().is_some_and(RoomView::is_paused) {
            self.say(narrate::PAUSED)?;
        }
        self.say_turn()
    }

    fn say_safe_squares(&self, game: &Game) -> io::Result<()> {
        let Some(squares) = narrate::safe_squares(game.rules()) else { return Ok(()) };
        self.say(format_args!("Nobody is caught on {squares}: they are safe."))
    }

    fn say_grab(&self) -> io::Result<()> {
        let grab = self
            .view
            .game()
            .zip(self.view.my_seat())
            .and_then(|(game, me)| narrate::grab(game, me));
        grab.map_or(Ok(()), |grab| self.say(grab))
    }

    fn say_turn(&self) -> io::Result<()> {
        match self.view.room.as_ref().and_then(|room| room.turn.as_ref()) {
            Some(turn) if self.view.is_me(&turn.name) && self.has_program => {
                self.say("Your program's turn.")
            }
            Some(turn) if self.view.is_me(&turn.name) => {
                let (Some(roll), Some(game)) = (turn.roll, self.view.game()) else {
                    return self.say("Your turn. Press Enter to roll.");
                };
                self.say(format_args!("Your turn. The dice show {roll}."))?;
                for (number, planned) in (1..).zip(self.view.my_moves()) {
                    self.say(format_args!("{number}: {}", narrate::choice(&planned, game)))?;
                }
                self.say("Type a number, or press Enter for the die that goes furthest.")
            }
            Some(turn) => self.say(format_args!("It is {}'s turn.", turn.name)),
            None => Ok(()),
        }
    }

    pub fn say(&self, sentence: impl std::fmt::Display) -> io::Result<()> {
        writeln!(io::stdout(), "{sentence}")
    }
}
