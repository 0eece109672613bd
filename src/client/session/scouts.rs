//! Looking for a server that has its database, while the one in use waits for its own.

use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};
use std::{io, thread};

use mio::{Events, Registry, Token, Waker};

use crate::client::{Dialer, ServerConnection};
use crate::language::Language;
use crate::protocol::{Command, Message, Reply};

/// More than one, so that a slow network has time to answer.
const MAX_SCOUTS: usize = 3;

enum Scout {
    Dialling(Receiver<ServerConnection>),
    Greeting(Box<ServerConnection>),
}

/// A connection whose server has answered `hello`, and what it has said.
pub type Greeted = (ServerConnection, Vec<Message>);

#[derive(Default)]
pub struct Scouts(VecDeque<Scout>);

impl Scouts {
    /// Dialling blocks, so a thread does it, and the old connection is still heard meanwhile.
    pub fn send_out(
        &mut self,
        dialer: Dialer,
        registry: &Registry,
        token: Token,
        waker: Arc<Waker>,
    ) -> io::Result<()> {
        let (registry, (sender, dialled)) = (registry.try_clone()?, mpsc::channel());
        thread::Builder::new().name("scout".into()).spawn(move || {
            if let Ok(connection) = dialer.dial(&registry, token) {
                sender.send(connection).ok();
                waker.wake().ok();
            }
        })?;
        if self.0.len() == MAX_SCOUTS {
            self.0.pop_front();
        }
        self.0.push_back(Scout::Dialling(dialled));
        Ok(())
    }

    pub fn note(&mut self, events: &Events) {
        for scout in &mut self.0 {
            if let Scout::Greeting(connection) = scout {
                events.iter().for_each(|event| connection.note(event));
            }
        }
    }

    /// Takes each as far as it goes without blocking.
    pub fn advance(&mut self, registry: &Registry, language: Language) -> Option<Greeted> {
        for scout in std::mem::take(&mut self.0) {
            let mut connection = match scout {
                Scout::Greeting(connection) => connection,
                Scout::Dialling(ref dialled) => {
                    let Ok(mut connection) = dialled.try_recv() else {
                        self.0.push_back(scout);
                        continue;
                    };
                    connection.send(&Command::Hello(language));
                    Box::new(connection)
                }
            };
            match answer(&mut connection, registry) {
                Ok(said) if said.is_empty() => self.0.push_back(Scout::Greeting(connection)),
                Ok(said) if matches!(said[0], Message::Reply(Reply::Hello { .. })) => {
                    return Some((*connection, said));
                }
                _ => {}
            }
        }
        None
    }
}

fn answer(connection: &mut ServerConnection, registry: &Registry) -> io::Result<Vec<Message>> {
    let mut said = Vec::new();
    while connection.is_readable() && said.is_empty() {
        connection.receive(&mut [0; 16 << 10], &mut said)?;
    }
    connection.flush(registry)?;
    Ok(said)
}
