//! Taking another name or key while connected.

use std::io;

use super::{GIVE_UP_AFTER_SILENCE, Session};
use crate::client::ClientError;
use crate::game::Name;
use crate::protocol::{Command, Message, Reply};
use crate::room::PlayerKey;

#[derive(Debug)]
pub enum IdentityChange {
    /// `former` is the name that now holds the key which `name` had.
    Made {
        name: Name,
        former: Option<Name>,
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

    /// Without `entered`, the key stays. Nothing is saved if the server refuses, which it explains.
    pub(super) fn change_identity(
        &mut self,
        name: Name,
        entered: Option<PlayerKey>,
    ) -> io::Result<Option<IdentityChange>> {
        let Some(key) = entered.or(self.key_file.key()) else { return Ok(None) };
        let earlier = self.held.len();
        self.connection.send(&Command::name(name.clone(), Some(key)));
        self.ping();
        self.wait_until(GIVE_UP_AFTER_SILENCE, |session| session.pings_out.is_empty())?;
        let given = self.held[earlier..].iter().find_map(|message| match message {
            Message::Reply(Reply::Welcome { name, .. }) => Some(name.clone()),
            _ => None,
        });
        Ok(given.map(|given| {
            if entered.is_none() && given != name {
                return IdentityChange::NameIsFixed;
            }
            match self.key_file.change_to(&name, key) {
                Ok(former) => {
                    *self.name.lock().expect("a name is only copied under its lock") = name;
                    IdentityChange::Made { name: given, former }
                }
                Err(error) => IdentityChange::NotSaved(error),
            }
        }))
    }
}
