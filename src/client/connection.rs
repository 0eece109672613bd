//! One connection to a server: commands out, messages in, without blocking.

use std::io::{self, ErrorKind};
use std::ops::ControlFlow;

use mio::event::Event;
use mio::{Registry, Token};

use super::transport::Transport;
use crate::game::Setup;
use crate::os::{Received, Stream};
use crate::protocol::{Command, Framer, Message, decode};

/// Well above any frame that a server sends.
const MAX_FRAME_BYTES: usize = 16 << 10;

#[derive(Debug)]
pub struct ServerConnection {
    stream: Stream,
    token: Token,
    transport: Transport,
    framer: Framer<MAX_FRAME_BYTES>,
    setup: Option<Box<Setup>>,
    has_heard: bool,
}

impl ServerConnection {
    pub(super) fn new(stream: Stream, token: Token, transport: Transport) -> Self {
        Self { stream, token, transport, framer: Framer::default(), setup: None, has_heard: false }
    }

    /// Queues a command for the next [`Self::flush`].
    pub fn send(&mut self, command: &Command) {
        command.encode(&mut self.transport.frames);
    }

    pub fn flush(&mut self, registry: &Registry) -> io::Result<()> {
        let unsent = self.transport.unsent();
        let written = self.stream.write(unsent, registry)?;
        unsent.drain(..written);
        Ok(())
    }

    /// Another connection's event changes nothing.
    pub fn note(&mut self, event: &Event) {
        if event.token() == self.token {
            self.stream.note(event);
        }
    }

    /// Whether the socket would not take all that was flushed.
    pub fn is_congested(&self) -> bool {
        !self.stream.is_drained()
    }

    /// Whether the other end has sent anything at all.
    pub fn has_heard(&self) -> bool {
        self.has_heard
    }

    pub fn is_readable(&self) -> bool {
        self.stream.is_readable()
    }

    /// Reads once into `buffer`, and adds what it understands to `messages`. The end of the
    /// connection is an error.
    pub fn receive(&mut self, buffer: &mut [u8], messages: &mut Vec<Message>) -> io::Result<()> {
        let length = match self.stream.read(buffer)? {
            Received::Bytes(length) => length,
            Received::Nothing => 0,
            Received::Closed => return Err(ErrorKind::UnexpectedEof.into()),
        };
        self.has_heard |= length > 0;
        let fed = self.framer.feed(&self.transport.receive(&buffer[..length])?, |frame| {
            if let Ok(message) = decode(frame.bytes, self.setup.as_deref()) {
                if let Message::Start(setup) = &message {
                    self.setup = Some(setup.clone());
                }
                messages.push(message);
            }
            ControlFlow::Continue(())
        });
        fed.map_err(|_| io::Error::other("a frame was too long"))
    }
}
