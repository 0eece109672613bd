//! Closing without a reset. Closing a socket with unread input resets the connection, which can
//! destroy the last frame on its way, so the input is discarded for a moment first.

use std::collections::VecDeque;
use std::io::{self, ErrorKind, Read};
use std::time::{Duration, Instant};

use mio::net::TcpStream;
use mio::{Interest, Registry};

use super::token::PollSource;

const LINGER_FOR: Duration = Duration::from_secs(1);
const DISCARDED_BYTES_PER_EVENT: u64 = 64 << 10;
/// Tokens count up and wrap here, far beyond how many sockets linger at once.
const TOKENS: usize = 1 << 24;

#[derive(Debug)]
pub struct Lingering {
    /// Oldest first, each with its deadline; `None` once its peer has closed too.
    sockets: VecDeque<(Instant, Option<TcpStream>)>,
    first_token: usize,
    limit: usize,
}

impl Lingering {
    pub fn new(limit: usize) -> Self {
        Self { sockets: VecDeque::new(), first_token: 0, limit }
    }

    /// Takes a registered socket whose sending side is shut.
    pub fn add(&mut self, mut socket: TcpStream, registry: &Registry, now: Instant) {
        if self.sockets.len() >= self.limit.max(1) {
            self.close_oldest();
        }
        let token = PollSource::Lingering((self.first_token + self.sockets.len()) % TOKENS);
        if !has_ended(&mut socket)
            && registry.reregister(&mut socket, token.into(), Interest::READABLE).is_ok()
        {
            self.sockets.push_back((now + LINGER_FOR, Some(socket)));
        }
    }

    pub fn discard_input(&mut self, token: usize) {
        if let Some((_, socket)) =
            self.sockets.get_mut((token + TOKENS - self.first_token) % TOKENS)
        {
            socket.take_if(has_ended);
        }
    }

    pub fn expire(&mut self, now: Instant) {
        while self.sockets.front().is_some_and(|(until, socket)| *until <= now || socket.is_none())
        {
            self.close_oldest();
        }
    }

    pub fn deadline(&self) -> Option<Instant> {
        self.sockets.front().map(|&(until, _)| until)
    }

    fn close_oldest(&mut self) {
        self.discard_input(self.first_token);
        self.sockets.pop_front();
        self.first_token = (self.first_token + 1) % TOKENS;
    }
}

/// Discards some input, and says whether there will be no more.
fn has_ended(socket: &mut TcpStream) -> bool {
    match io::copy(&mut socket.take(DISCARDED_BYTES_PER_EVENT), &mut io::sink()) {
        Ok(discarded) => discarded < DISCARDED_BYTES_PER_EVENT,
        Err(error) => error.kind() != ErrorKind::WouldBlock,
    }
}
