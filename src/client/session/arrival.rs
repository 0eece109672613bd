//! Greeting a server and getting into a room, the first time and after a lost connection.

use std::io;
use std::time::Duration;

use jiff::civil::Date;

use super::Session;
use super::unanswered::Sent;
use crate::bot::BotLevel;
use crate::client::ClientError;
use crate::game::Mode;
use crate::language::text;
use crate::os::tls;
use crate::protocol::{Command, ErrorCode, ErrorReply, JoinTarget, Message, Reply};
use crate::room::{RoomCode, RoomError, RoomEvent, RoomOptions, ServerName};

const HELLO_WITHIN: Duration = Duration::from_secs(4);
const UNFINISHED_GAME: ErrorReply =
    ErrorReply::new(ErrorCode::InRoom, text!("terminal-unfinished-game"));
const EARLIER_ROOM: ErrorReply = ErrorReply::new(ErrorCode::InRoom, text!("terminal-earlier-room"));

/// Where to go on arriving. A seat that the key already holds comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Destination {
    Lobby,
    QuickMatch(Mode),
    /// If a game is running there, watch it and take a seat when it ends.
    Join(RoomCode),
    Watch(RoomCode),
    Daily(Date),
    NewRoom {
        mode: Mode,
        bots: u8,
        level: BotLevel,
        start: bool,
    },
}

impl Session {
    pub(super) fn reconnect(&mut self) -> Result<(), ClientError> {
        self.held.clear();
        self.connect(None)?;
        let before = self.room.take();
        self.log_in(true).inspect_err(|_| self.room = before)?;
        if let (None, Some((code, was_watching))) = (self.room, before) {
            // A game that starts takes the seat of whoever is offline, and they want it back.
            if !was_watching {
                self.wanted_room = Some(code);
            }
            self.watch_again(code).map_err(|_| self.lost()).inspect_err(|_| self.room = before)?;
        }
        Ok(())
    }

    /// The seat is asked for second, since a full room lets only those wait who already watch.
    fn watch_again(&mut self, code: RoomCode) -> io::Result<()> {
        // Not `send`, which would forget the wish for a seat.
        self.transmit(Sent::Command(Command::Watch { code, next: false }));
        self.wait_for_answers()?;
        if self.wants_seat() {
            self.send(&Command::Watch { code, next: true });
        }
        Ok(())
    }

    /// Replaces the connection with one that has answered `hello`. One that a scout has found goes
    /// before `server`, since it is known to work, and it redirects if it must.
    pub(super) fn connect(&mut self, server: Option<&ServerName>) -> Result<(), ClientError> {
        (self.unanswered, self.scouts, self.redirect) = Default::default();
        (self.awaits_language, self.is_waiting) = (false, false);
        if let Some((connection, said)) = self.scouted.take() {
            self.connection = connection;
            said.into_iter().for_each(|message| self.hold(message));
            return Ok(());
        }
        let token = self.new_token();
        self.connection = self.dialer.dial_server(server, self.poll.registry(), token)?;
        self.greet()
    }

    /// The key is sent only once the other end has shown that it is a lootrace server.
    pub(super) fn greet(&mut self) -> Result<(), ClientError> {
        let (endpoint, earlier) = (self.dialer.endpoint.clone(), self.held.len());
        self.connection.send(&Command::Hello(self.language));
        let greeted = self.wait_until(HELLO_WITHIN, |session| session.held.len() > earlier);
        self.check_not_refused_since(earlier)?;
        if !matches!(self.held.get(earlier), Some(Message::Reply(Reply::Hello { .. }))) {
            let cause = greeted.as_ref().err().and_then(|error| error.get_ref());
            if let Some(cause) = cause.and_then(|cause| cause.downcast_ref()).cloned() {
                return Err(ClientError::NoWebSocket { endpoint, cause });
            }
            return Err(match cause.and_then(|cause| cause.downcast_ref()) {
                Some(cause) => ClientError::Insecure {
                    endpoint,
                    advice: tls::explain(cause, self.dialer.has_authority),
                },
                None if self.connection.has_heard() => ClientError::NotLootrace(endpoint),
                None => ClientError::Silent(endpoint),
            });
        }
        Ok(())
    }

    pub(super) fn log_in(&mut self, resume: bool) -> Result<(), ClientError> {
        let earlier = self.held.len();
        let welcome = self.introduce(self.name_in_use()(), self.key_file.key(), resume);
        self.check_not_refused_since(earlier)?;
        let welcome = welcome.map_err(|_| self.lost())?;
        let (_, key) = welcome.ok_or(ClientError::NotLootrace(self.dialer.endpoint.clone()))?;
        self.key_file.keep(key)
    }

    pub(super) fn enter(&mut self, destination: Destination) -> Result<(), ClientError> {
        if let Some((held, _)) = self.room {
            if matches!(destination, Destination::NewRoom { start: false, .. }) {
                self.held.push(Message::Reply(Reply::Error(EARLIER_ROOM)));
            }
            let is_there = match destination {
                Destination::Join(code) | Destination::Watch(code) => code == held,
                Destination::Daily(wanted) => self.held.iter().any(|message| matches!(message, Message::Room(RoomEvent::Daily { date, .. }) if *date == wanted)),
                _ => true,
            };
            if is_there {
                return Ok(());
            }
            // A seat in a waiting room is nothing to lose, but a running game is.
            if self
                .held
                .iter()
                .any(|message| matches!(message, Message::Room(RoomEvent::Turn { .. })))
            {
                self.held.push(Message::Reply(Reply::Error(UNFINISHED_GAME)));
                return Ok(());
            }
            self.held.retain(|message| {
                matches!(
                    message,
                    Message::Reply(Reply::Hello { .. } | Reply::Welcome { .. } | Reply::Notice(_))
                )
            });
            self.connection.send(&Command::Leave);
        }
        match destination {
            Destination::Lobby => return Ok(()),
            Destination::QuickMatch(mode) => {
                self.send(&Command::Join(JoinTarget::QuickMatch(mode)))
            }
            Destination::Join(code) => return self.join(code),
            Destination::Watch(code) => self.send(&Command::Watch { code, next: false }),
            Destination::Daily(date) => self.send(&Command::daily(date)),
            Destination::NewRoom { mode, bots, level, start } => {
                self.send(&Command::Create(RoomOptions::of_mode(mode)));
                (0..bots).for_each(|_| self.connection.send(&Command::Bot(level)));
                if start {
                    self.connection.send(&Command::Open);
                }
            }
        }
        self.settle()
    }

    /// A name that is taken is refused now, while it is easy to change, and not when the game ends.
    fn join(&mut self, code: RoomCode) -> Result<(), ClientError> {
        self.send(&Command::Join(JoinTarget::Code(code)));
        match self.settle() {
            Err(ClientError::Refused(refusal)) if refusal.code == ErrorCode::InProgress => {}
            joined => return joined,
        }
        self.held.retain(|message| !matches!(message, Message::Reply(Reply::Error(_))));
        self.send(&Command::Watch { code, next: true });
        self.settle()?;
        let mine = self.name_in_use()();
        let is_twin = |message: &Message| matches!(message, Message::Room(RoomEvent::Joined { name, .. }) if name.appearance().resembles(mine.appearance()));
        if self.room == Some((code, true)) && self.held.iter().any(is_twin) {
            return Err(ClientError::Refused(RoomError::NameTaken.into()));
        }
        Ok(())
    }
}
