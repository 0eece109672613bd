//! Reading and writing without blocking, under an edge-triggered poll.

use std::io::{self, ErrorKind, Read, Write};
use std::net::Shutdown;

use mio::net::TcpStream;
use mio::{Interest, Registry, Token};
use rustix::net::{RecvFlags, SendFlags};

/// mio promises a new event only after `WouldBlock`. With epoll and kqueue new input always gives
/// one, so a short read is enough, which saves a system call on every command.
const SHORT_READ_DRAINS: bool = cfg!(any(target_os = "linux", target_os = "macos"));
/// Bounds what TLS holds back for a peer that does not read.
const TLS_BUFFER_BYTES: usize = 16 << 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Received {
    /// This many bytes, or none if TLS kept what came for itself.
    Bytes(usize),
    Nothing,
    Closed,
}

#[derive(Debug)]
pub struct Stream {
    tcp: TcpStream,
    tls: Option<Box<rustls::Connection>>,
    token: Token,
    /// Input left unread gives no new event, so it has to be remembered.
    readable: bool,
    peer_closed: bool,
    awaits_writable: bool,
}

impl Stream {
    pub fn register(
        mut tcp: TcpStream,
        tls: Option<rustls::Connection>,
        registry: &Registry,
        token: Token,
    ) -> io::Result<Self> {
        registry.register(&mut tcp, token, Interest::READABLE)?;
        let mut tls = tls.map(Box::new);
        if let Some(tls) = &mut tls {
            tls.set_buffer_limit(Some(TLS_BUFFER_BYTES));
        }
        Ok(Self { tcp, tls, token, readable: false, peer_closed: false, awaits_writable: false })
    }

    #[inline]
    pub fn note(&mut self, event: &mio::event::Event) {
        self.peer_closed |= event.is_read_closed() || event.is_error();
        self.readable |= event.is_readable() || self.peer_closed;
    }

    /// Whether [`Self::read`] may find something.
    pub fn is_readable(&self) -> bool {
        self.readable
    }

    /// Whether the next read may be a step of a TLS handshake, which is far more work than others.
    #[inline]
    pub fn is_handshaking(&self) -> bool {
        self.tls.as_ref().is_some_and(|tls| tls.is_handshaking())
    }

    pub fn peer_has_closed(&self) -> bool {
        self.peer_closed
    }

    /// Reads the socket at most once.
    #[inline]
    pub fn read(&mut self, buffer: &mut [u8]) -> io::Result<Received> {
        let result = match &mut self.tls {
            Some(tls) => read_tls(tls, &mut self.tcp, buffer),
            None => receive(&self.tcp, buffer).map(|length| {
                // The end of the stream takes a read of its own.
                self.readable = length == buffer.len() || self.peer_closed || !SHORT_READ_DRAINS;
                if length == 0 { Received::Closed } else { Received::Bytes(length) }
            }),
        };
        let received = match result {
            Err(error) if error.kind() == ErrorKind::Interrupted => return Ok(Received::Nothing),
            Err(error) if error.kind() == ErrorKind::WouldBlock => Received::Nothing,
            result => result?,
        };
        self.readable &= matches!(received, Received::Bytes(_));
        Ok(received)
    }

    /// Looks at what has arrived below TLS, and leaves it there.
    pub fn peek_raw(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.tcp.peek(buffer)
    }

    /// Takes away bytes that [`Self::peek_raw`] has shown.
    pub fn skip_raw(&mut self, bytes: &mut [u8]) -> io::Result<()> {
        self.tcp.read_exact(bytes)
    }

    /// For when all that has arrived has been peeked at.
    pub fn wait_for_more(&mut self) {
        self.readable = false;
        // On Windows only `WouldBlock` makes mio watch the socket again. Elsewhere this does nothing.
        self.tcp.try_io(|| Err::<(), _>(ErrorKind::WouldBlock.into())).ok();
    }

    /// Writes what the socket takes, and returns how much that was. If anything is left, here or
    /// inside TLS, an event comes when there is room for it.
    #[inline]
    pub fn write(&mut self, bytes: &[u8], registry: &Registry) -> io::Result<usize> {
        let mut taken = 0;
        let blocked = loop {
            let step = match &mut self.tls {
                None if taken == bytes.len() => break false,
                None => send(&self.tcp, &bytes[taken..]).map(|length| taken += length),
                Some(tls) => {
                    taken += tls.writer().write(&bytes[taken..])?;
                    if !tls.wants_write() {
                        break false;
                    }
                    tls.write_tls(&mut self.tcp).map(drop)
                }
            };
            match step {
                Err(error) if error.kind() == ErrorKind::WouldBlock => break true,
                Err(error) if error.kind() != ErrorKind::Interrupted => return Err(error),
                _ => {}
            }
        };
        if blocked != self.awaits_writable {
            self.awaits_writable = blocked;
            let interest =
                if blocked { Interest::READABLE | Interest::WRITABLE } else { Interest::READABLE };
            registry.reregister(&mut self.tcp, self.token, interest)?;
        }
        Ok(taken)
    }

    /// Whether the last write left nothing waiting for the socket.
    pub fn is_drained(&self) -> bool {
        !self.awaits_writable
    }

    /// Ends the sending side, and gives up the socket.
    pub fn finish(mut self) -> io::Result<TcpStream> {
        if let Some(tls) = &mut self.tls {
            tls.send_close_notify();
            tls.write_tls(&mut self.tcp)?;
        }
        self.tcp.shutdown(Shutdown::Write)?;
        Ok(self.tcp)
    }
}

// These two are nearly all of a turn's cost. They go straight to the kernel, because in a process
// with threads the C library adds bookkeeping to each call.

#[inline]
fn send(tcp: &TcpStream, bytes: &[u8]) -> io::Result<usize> {
    // No flag against SIGPIPE is needed: Rust programs ignore it.
    tcp.try_io(|| Ok(rustix::net::send(tcp, bytes, SendFlags::empty())?))
}

#[inline]
fn receive(tcp: &TcpStream, buffer: &mut [u8]) -> io::Result<usize> {
    tcp.try_io(|| Ok(rustix::net::recv(tcp, buffer, RecvFlags::empty())?.0))
}

fn read_tls(
    tls: &mut rustls::Connection,
    tcp: &mut TcpStream,
    buffer: &mut [u8],
) -> io::Result<Received> {
    let mut plaintext = |tls: &mut rustls::Connection| match tls.reader().read(buffer) {
        Ok(0) => Ok(Some(Received::Closed)),
        Ok(length) => Ok(Some(Received::Bytes(length))),
        // Frames end themselves, so a close without notice cannot cut one short unseen.
        Err(error) if error.kind() == ErrorKind::UnexpectedEof => Ok(Some(Received::Closed)),
        Err(error) if error.kind() == ErrorKind::WouldBlock => Ok(None),
        Err(error) => Err(error),
    };
    if let Some(received) = plaintext(tls)? {
        return Ok(received);
    }
    tls.read_tls(tcp)?;
    if let Err(failure) = tls.process_new_packets() {
        // The alert that says why, if the socket takes it.
        tls.write_tls(tcp).ok();
        return Err(io::Error::new(ErrorKind::InvalidData, failure));
    }
    Ok(plaintext(tls)?.unwrap_or(Received::Bytes(0)))
}
