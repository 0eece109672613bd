//! Telling the server who this is, and taking another name or key while connected.

use std::io;

use super::Session;
use crate::client::ClientError;
use crate::game::Name;
use crate::protocol::{Command, ListKind, Message, Reply};
use crate::room::PlayerKey;

#[derive(Debug)]
pub enum IdentityChange {
    /// `former` is the name that now holds the key which `name` had.
    Made {
        name: Name,
        former: Option<Name>,
        /// An entered key has no games. The server takes any key, so this is all that shows a typo.
        is_unknown: bool,
    },
    /// The server keeps the name that its operator gave.
    NameIsFixed,
    NotSaved(ClientError),
}

impl Session {
    /// Tells the name in use, also once the session has ended.
    pub fn name_in_use(&self) -> impl Fn() -> Name + use<> {
        let name = self.name.clone();
        move || name.lock().expect("a name is only copied under its lock").clone()
    }

    /// Returns the name and key that the server welcomed, if it did. With `resume`, another device
    /// that has the key connected keeps it.
    pub(super) fn introduce(
        &mut self,
        name: Name,
        key: Option<PlayerKey>,
        resume: bool,
    ) -> io::Result<Option<(Name, PlayerKey)>> {
        let earlier = self.held.len();
        self.send(&Command::Name { name, key, device: Some(self.device), resume });
        self.wait_for_answers()?;
        Ok(self.held[earlier..].iter().find_map(|message| match message {
            Message::Reply(Reply::Welcome { name, key }) => Some((name.clone(), *key)),
            _ => None,
        }))
    }

    /// The user did not ask for the list, so it is not passed on.
    fn has_no_games(&mut self) -> io::Result<bool> {
        const END: Message = Message::Reply(Reply::End(ListKind::Games));
        let earlier = self.held.len();
        self.connection.send(&Command::Games);
        self.wait_for_answers()?;
        let list = self.held.extract_if(earlier.., |message| {
            matches!(message, Message::Reply(Reply::PastGame(_))) || *message == END
        });
        Ok(list.collect::<Vec<_>>() == [END])
    }

    /// Without `entered`, the key stays. Nothing is saved if the server refuses, which it explains.
    pub(super) fn change_identity(
        &mut self,
        name: Name,
        entered: Option<PlayerKey>,
    ) -> io::Result<Option<IdentityChange>> {
        let Some(key) = entered.or(self.key_file.key()) else { return Ok(None) };
        let welcome = self.introduce(name.clone(), Some(key), false)?;
        let is_unknown = welcome.is_some() && entered.is_some() && self.has_no_games()?;
        Ok(welcome.map(|(given, _)| {
            if entered.is_none() && given != name {
                return IdentityChange::NameIsFixed;
            }
            match self.key_file.change_to(&name, key) {
                Ok(former) => {
                    *self.name.lock().expect("a name is only copied under its lock") = name;
                    IdentityChange::Made { name: given, former, is_unknown }
                }
                Err(error) => IdentityChange::NotSaved(error),
            }
        }))
    }
}
