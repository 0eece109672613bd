//! Greeting a server and getting into a room, the first time and after a lost connection.

use std::time::Duration;

use super::{LINK, Session};
use crate::client::Trouble;
use crate::os::tls;
use crate::protocol::{Command, ErrorCode, Failure, Message, Reply};
use crate::room::{Code, Options, RoomEvent};

const HELLO_WITHIN: Duration = Duration::from_secs(4);
const UNFINISHED_GAME: Failure = Failure::new(
    ErrorCode::InRoom,
    "You are back in your unfinished game. Leave it to go to another room.",
);

/// Where to go on arriving. A seat that the key already holds comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Entrance {
    Lobby,
    QuickMatch,
    Join(Code),
    Watch(Code),
    NewRoom { bots: u8, start: bool },
}

impl Session {
    pub(super) fn reconnect(&mut self) -> Result<(), Trouble> {
        self.held.clear();
        self.link = self.dialer.dial(self.poll.registry(), LINK)?;
        self.pings_out.clear();
        let before = self.room;
        self.greet().inspect_err(|_| self.room = before)?;
        if let (None, Some((code, true))) = (self.room, before) {
            self.link.send(&Command::Watch(code));
        }
        Ok(())
    }

    /// The key is sent only once the other end has shown that it is a lootrace server.
    pub(super) fn greet(&mut self) -> Result<(), Trouble> {
        let endpoint = self.dialer.endpoint.clone();
        self.link.send(&Command::Hello);
        let greeted = self.wait_until(HELLO_WITHIN, |session| !session.held.is_empty());
        self.check_not_refused()?;
        if !matches!(self.held.first(), Some(Message::Reply(Reply::Hello { .. }))) {
            let cause = greeted.as_ref().err().and_then(|error| error.get_ref()?.downcast_ref());
            return Err(match cause {
                Some(cause) => Trouble::Insecure {
                    endpoint,
                    advice: tls::explain(cause, self.dialer.has_authority),
                },
                None if self.link.has_heard() => Trouble::NotLootrace(endpoint),
                None => Trouble::Silent(endpoint),
            });
        }
        self.room = None;
        self.link.send(&Command::Name { name: self.name.clone(), key: self.key_file.key() });
        self.settle()?;
        let key = self.held.iter().find_map(|message| match message {
            Message::Reply(Reply::Welcome { key, .. }) => Some(*key),
            _ => None,
        });
        self.key_file.keep(key.ok_or(Trouble::NotLootrace(endpoint))?)
    }

    pub(super) fn enter(&mut self, entrance: Entrance) -> Result<(), Trouble> {
        if let Some((held, _)) = self.room {
            if !matches!(entrance, Entrance::Join(code) | Entrance::Watch(code) if code != held) {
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
            self.held.retain(|message| matches!(message, Message::Reply(Reply::Welcome { .. })));
            self.link.send(&Command::Leave);
        }
        match entrance {
            Entrance::Lobby => return Ok(()),
            Entrance::QuickMatch => self.link.send(&Command::Join(None)),
            Entrance::Join(code) => self.link.send(&Command::Join(Some(code))),
            Entrance::Watch(code) => self.link.send(&Command::Watch(code)),
            Entrance::NewRoom { bots, start } => {
                self.link.send(&Command::Create(Options::default()));
                (0..bots).for_each(|_| self.link.send(&Command::Bot));
                if start {
                    self.link.send(&Command::Open);
                }
            }
        }
        self.settle()
    }
}
