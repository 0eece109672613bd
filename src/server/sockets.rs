//! The clients' sockets: moving bytes between them and the hub.

use std::collections::VecDeque;
use std::io::{self, Write};
use std::net::IpAddr;
use std::sync::Arc;
use std::time::Instant;

use mio::Registry;
use mio::event::Event;
use mio::net::TcpStream;

use super::linger::Lingering;
use super::token::PollSource;
use crate::hub::{Hub, SERVER_FULL, Written};
use crate::os::{Received, Stream};
use crate::protocol::{Reply, encode};
use crate::room::ClientId;
use crate::web::{MAX_PROXY_HEADER_BYTES, ProxyHeader};

/// What one client may bring to one pass. With more, it goes to the back of the queue.
const READ_BYTES: usize = 4096;
const READS_PER_PASS: usize = 1024;
/// Each can take a millisecond, and the rooms must not wait for a crowd of them.
const HANDSHAKE_READS_PER_PASS: usize = 8;

#[derive(Debug)]
struct ClientSocket {
    stream: Stream,
    queued: bool,
    awaits_proxy_header: bool,
}

#[derive(Debug)]
pub struct Sockets {
    /// By client id.
    open: Vec<Option<ClientSocket>>,
    to_read: VecDeque<ClientId>,
    /// The same, for those whose TLS handshake is not finished.
    handshakes: VecDeque<ClientId>,
    pub lingering: Lingering,
    buffer: Box<[u8; READ_BYTES]>,
}

impl Sockets {
    pub fn new(max_lingering: usize) -> Self {
        Self {
            open: Vec::new(),
            to_read: VecDeque::new(),
            handshakes: VecDeque::new(),
            lingering: Lingering::new(max_lingering),
            buffer: Box::new([0; READ_BYTES]),
        }
    }

    pub fn admit(
        &mut self,
        (mut tcp, address): (TcpStream, IpAddr),
        tls: Option<&Arc<rustls::ServerConfig>>,
        hub: &mut Hub,
        registry: &Registry,
        now: Instant,
    ) {
        let Some(id) = hub.connect(address, now) else {
            if tls.is_none() {
                let mut refusal = Vec::new();
                encode::reply(&Reply::Error(SERVER_FULL), &mut refusal);
                tcp.write_all(&refusal).ok();
            }
            return;
        };
        let awaits_proxy_header = hub.must_send_proxy_header(address);
        if tls.is_some() {
            hub.note_tls(id);
        }
        let tls =
            tls.cloned().map(rustls::ServerConnection::new).transpose().map_err(io::Error::other);
        let token = PollSource::Client(id).into();
        match tls.and_then(|tls| Stream::register(tcp, tls.map(Into::into), registry, token)) {
            Ok(stream) => {
                self.open.resize_with(self.open.len().max(id.index() + 1), || None);
                self.open[id.index()] =
                    Some(ClientSocket { stream, queued: false, awaits_proxy_header });
            }
            Err(cause) => {
                hub.note_dropped(id, &cause);
                hub.disconnect(id, now)
            }
        }
    }

    #[inline]
    pub fn note(&mut self, id: ClientId, event: &Event, hub: &mut Hub) {
        let Some(Some(socket)) = self.open.get_mut(id.index()) else { return };
        socket.stream.note(event);
        self.queue_if_readable(id);
        if event.is_writable() || event.is_error() {
            hub.touch(id);
        }
    }

    /// Whether a pass is needed without waiting for the poll.
    pub fn has_work(&self) -> bool {
        !self.to_read.is_empty() || !self.handshakes.is_empty()
    }

    pub fn read(&mut self, hub: &mut Hub, now: Instant) {
        if !self.handshakes.is_empty() {
            let count = self.handshakes.len().min(HANDSHAKE_READS_PER_PASS);
            self.to_read.extend(self.handshakes.drain(..count));
        }
        for _ in 0..READS_PER_PASS {
            let Some(id) = self.to_read.pop_front() else { break };
            let Some(Some(socket)) = self.open.get_mut(id.index()) else { continue };
            socket.queued = false;
            if !socket.read(id, &mut self.buffer[..], hub, now) {
                self.open[id.index()] = None;
                hub.disconnect(id, now);
            }
        }
    }

    #[inline]
    pub fn write(&mut self, id: ClientId, output: &[u8], registry: &Registry) -> Option<Written> {
        let stream = &mut self.open.get_mut(id.index())?.as_mut()?.stream;
        let bytes = stream.write(output, registry).ok()?;
        Some(Written { bytes, drained: stream.is_drained() })
    }

    #[inline]
    pub fn queue_if_readable(&mut self, id: ClientId) {
        if let Some(Some(socket)) = self.open.get_mut(id.index())
            && socket.stream.is_readable()
            && !socket.queued
        {
            socket.queued = true;
            if socket.stream.is_handshaking() {
                self.handshakes.push_back(id);
            } else {
                self.to_read.push_back(id);
            }
        }
    }

    pub fn close(&mut self, id: ClientId, registry: &Registry, now: Instant) {
        if let Some(socket) = self.open.get_mut(id.index()).and_then(Option::take)
            && let Ok(tcp) = socket.stream.finish()
        {
            self.lingering.add(tcp, registry, now);
        }
    }

    pub fn shrink(&mut self) {
        self.open.truncate(self.open.iter().rposition(Option::is_some).map_or(0, |last| last + 1));
        self.open.shrink_to_fit();
        self.to_read.shrink_to_fit();
        self.handshakes.shrink_to_fit();
    }
}

impl ClientSocket {
    /// Reads once, or twice if that may reach the end. Returns whether the socket is still needed.
    #[inline]
    fn read(&mut self, id: ClientId, buffer: &mut [u8], hub: &mut Hub, now: Instant) -> bool {
        if self.awaits_proxy_header && self.read_proxy_header(id, hub).is_err() {
            return false;
        }
        for _ in 0..1 + usize::from(self.stream.peer_has_closed()) {
            if !self.stream.is_readable() || !hub.wants_input(id) {
                break;
            }
            match self.stream.read(buffer) {
                Ok(Received::Bytes(length)) => hub.receive(id, &buffer[..length], now),
                Ok(Received::Nothing) => hub.touch(id),
                Ok(Received::Closed) => return hub.hang_up(id, now) || !self.stream.is_drained(),
                Err(_) => return false,
            }
        }
        true
    }

    /// The header comes before TLS, so it is only peeked at until it is whole.
    #[cold]
    fn read_proxy_header(&mut self, id: ClientId, hub: &mut Hub) -> io::Result<()> {
        let mut start = [0; MAX_PROXY_HEADER_BYTES];
        let length = match self.stream.peek_raw(&mut start) {
            Err(error) if error.kind() == io::ErrorKind::WouldBlock => 0,
            peeked => peeked?,
        };
        match ProxyHeader::parse(&start[..length]) {
            ProxyHeader::Whole { bytes, client } => {
                self.stream.skip_raw(&mut start[..bytes])?;
                self.awaits_proxy_header = false;
                hub.take_proxy_header(id, client);
                hub.touch(id);
            }
            // A health check may connect and say nothing.
            ProxyHeader::Incomplete if self.stream.peer_has_closed() => {
                return Err(io::ErrorKind::UnexpectedEof.into());
            }
            ProxyHeader::Incomplete => self.stream.wait_for_more(),
            ProxyHeader::Absent => {
                hub.note_dropped(id, &"it is in --proxy-protocol, and sent no PROXY header");
                return Err(io::ErrorKind::InvalidData.into());
            }
        }
        Ok(())
    }
}
