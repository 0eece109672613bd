//! One queue for all that wakes a client: its user, its server and signals.

use std::io;
use std::sync::mpsc::{self, Receiver, SyncSender};

use crate::client::{Session, SessionHandle, Update};
use crate::os::signals::{self, Signal};

/// Past this the senders wait, so a server that floods cannot bloat the client.
const CAPACITY: usize = 256;

pub enum Input<Typed> {
    User(Typed),
    Server(Update),
    /// Exit now, and keep the seat.
    Exit,
    /// The process was suspended, and the shell may have used the terminal since.
    Continued,
}

pub struct InputQueue<Typed> {
    pub sender: SyncSender<Input<Typed>>,
    pub receiver: Receiver<Input<Typed>>,
}

impl<Typed: Send + 'static> InputQueue<Typed> {
    pub fn new() -> io::Result<Self> {
        let (sender, receiver) = mpsc::sync_channel(CAPACITY);
        let on_signal = sender.clone();
        signals::listen(move |signal| {
            let input = if signal == Signal::Continued { Input::Continued } else { Input::Exit };
            on_signal.send(input).ok();
        })?;
        Ok(Self { sender, receiver })
    }

    pub fn attach(&self, session: Session) -> io::Result<SessionHandle> {
        let sender = self.sender.clone();
        session.spawn(move |update| drop(sender.send(Input::Server(update))))
    }
}
