//! Listening and accepting.

use std::io::{self, ErrorKind};
use std::net::SocketAddr;
use std::time::{Duration, Instant};

use mio::net::{TcpListener, TcpStream};
use mio::{Interest, Registry, Token};
use socket2::{Domain, SockRef, Socket, TcpKeepalive, Type};

use super::ServeError;
use crate::throttled_log::ThrottledLog;

/// Room for everyone to reconnect at once after a restart. The system may allow less.
const BACKLOG: i32 = 16_384;
const ACCEPTS_PER_PASS: usize = 64;
const RETRY_AFTER: Duration = Duration::from_millis(100);
/// Left alone, the kernel would hold megabytes for each client that does not read.
const SEND_BUFFER_BYTES: usize = 64 << 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::VariantArray)]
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
    warnings: ThrottledLog,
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
            let warnings = ThrottledLog::new(log::Level::Warn);
            Ok(Self { service, address: socket.local_addr()?, socket, due: None, warnings })
        };
        listen().map_err(|cause: io::Error| match cause.kind() {
            ErrorKind::AddrInUse => ServeError::PortInUse { address, flag: service.flag() },
            _ => ServeError::Listen { address, flag: service.flag(), cause },
        })
    }

    /// Accepts some of the connections that are waiting. After an error it is due again shortly.
    pub fn accept_some(&mut self, now: Instant, mut admit: impl FnMut(TcpStream, SocketAddr)) {
        use ErrorKind::{ConnectionAborted, ConnectionReset, Interrupted, WouldBlock};
        for _ in 0..ACCEPTS_PER_PASS {
            if self.due.is_none_or(|due| due > now) {
                return;
            }
            match self.socket.accept() {
                Ok((stream, peer)) => {
                    for (option, error) in tune(SockRef::from(&stream)) {
                        let line = format_args!("a connection goes without {option}: {error}");
                        self.warnings.note(now, line);
                    }
                    admit(stream, peer)
                }
                Err(error) if error.kind() == WouldBlock => self.due = None,
                Err(error)
                    if matches!(
                        error.kind(),
                        Interrupted | ConnectionAborted | ConnectionReset
                    ) => {}
                Err(error) => {
                    self.due = Some(now + RETRY_AFTER);
                    self.warnings.note(now, format_args!("cannot accept a connection: {error}"));
                }
            }
        }
    }
}

/// Returns the options that the system refused. A connection works without any of them.
///
/// A dead peer is found within 100 s. Its silence is allowed 45 s, and data that is sent to it at
/// the end of those starts another 45. The kernel's timers may each run a few seconds late.
fn tune(socket: SockRef) -> impl Iterator<Item = (&'static str, io::Error)> {
    let probes = TcpKeepalive::new().with_time(Duration::from_secs(25));
    let probes = probes.with_interval(Duration::from_secs(5)).with_retries(4);
    let results = [
        ("TCP keep-alive", socket.set_tcp_keepalive(&probes)),
        #[cfg(target_os = "linux")]
        ("TCP_USER_TIMEOUT", socket.set_tcp_user_timeout(Some(Duration::from_secs(45)))),
        ("TCP_NODELAY", socket.set_tcp_nodelay(true)),
        ("a limit on its send buffer", socket.set_send_buffer_size(SEND_BUFFER_BYTES)),
    ];
    results.into_iter().filter_map(|(option, result)| Some((option, result.err()?)))
}
