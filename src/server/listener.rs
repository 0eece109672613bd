//! Listening and accepting.

use std::io::{self, ErrorKind};
use std::net::SocketAddr;
use std::time::{Duration, Instant};

use mio::net::{TcpListener, TcpStream};
use mio::{Interest, Registry, Token};
use socket2::{Domain, SockRef, Socket, TcpKeepalive, Type};

use super::ServeError;

/// Room for everyone to reconnect at once after a restart. The system may allow less.
const BACKLOG: i32 = 16_384;
const RETRY_AFTER: Duration = Duration::from_millis(100);
/// Left alone, the kernel would hold megabytes for each client that does not read.
const SEND_BUFFER_BYTES: usize = 64 << 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Service {
    Plain,
    Tls,
    Metrics,
}

impl Service {
    pub fn flag(self) -> &'static str {
        match self {
            Self::Plain => "--listen",
            Self::Tls => "--tls-listen",
            Self::Metrics => "--metrics",
        }
    }
}

#[derive(Debug)]
pub struct Listener {
    pub service: Service,
    pub address: SocketAddr,
    socket: TcpListener,
    /// When to accept next. Connections left waiting give no new event, nor does a failed accept.
    pub due: Option<Instant>,
}

impl Listener {
    pub fn bind(
        service: Service,
        address: SocketAddr,
        registry: &Registry,
        token: Token,
    ) -> Result<Self, ServeError> {
        let listen = || {
            let socket = Socket::new(Domain::for_address(address), Type::STREAM, None)?;
            // On Windows this option would let another program take the port over.
            socket.set_reuse_address(cfg!(unix))?;
            socket.set_nonblocking(true)?;
            socket.bind(&address.into())?;
            socket.listen(BACKLOG)?;
            let mut socket = TcpListener::from_std(socket.into());
            registry.register(&mut socket, token, Interest::READABLE)?;
            Ok(Self { service, address: socket.local_addr()?, socket, due: None })
        };
        listen().map_err(|cause: io::Error| match cause.kind() {
            ErrorKind::AddrInUse => ServeError::PortInUse { address, flag: service.flag() },
            _ => ServeError::Listen { address, flag: service.flag(), cause },
        })
    }

    /// The next connection, if one is waiting. After an error it is tried again shortly.
    pub fn accept(&mut self, now: Instant) -> io::Result<Option<(TcpStream, SocketAddr)>> {
        use ErrorKind::{ConnectionAborted, ConnectionReset, Interrupted, WouldBlock};
        if self.due.is_none_or(|due| due > now) {
            return Ok(None);
        }
        match self.socket.accept() {
            // One that cannot be set up is already dead.
            Ok((stream, peer)) => return Ok(tune(&stream).is_ok().then_some((stream, peer))),
            Err(error) if error.kind() == WouldBlock => self.due = None,
            Err(error)
                if matches!(error.kind(), Interrupted | ConnectionAborted | ConnectionReset) => {}
            Err(error) => {
                self.due = Some(now + RETRY_AFTER);
                return Err(error);
            }
        }
        Ok(None)
    }
}

/// A dead peer is found within 100 s. Its silence is allowed 45 s, and data that is sent to it at
/// the end of those starts another 45. The kernel's timers may each run a few seconds late.
fn tune(stream: &TcpStream) -> io::Result<()> {
    let socket = SockRef::from(stream);
    let probes = TcpKeepalive::new().with_time(Duration::from_secs(25));
    socket.set_tcp_keepalive(&probes.with_interval(Duration::from_secs(5)).with_retries(4))?;
    #[cfg(target_os = "linux")]
    socket.set_tcp_user_timeout(Some(Duration::from_secs(45)))?;
    socket.set_send_buffer_size(SEND_BUFFER_BYTES)
}
