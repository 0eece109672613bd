//! A server's address as people type it, and connecting to it.

use std::fmt;
use std::io;
use std::net::{IpAddr, Ipv6Addr, SocketAddr, TcpStream, ToSocketAddrs};
use std::path::Path;
use std::str::FromStr;
use std::sync::Arc;
use std::time::Duration;

use mio::{Registry, Token};
use rustls::pki_types::ServerName;
use rustls::{ClientConfig, ClientConnection};
use socket2::{Domain, Socket, Type};

use super::{ClientError, ServerConnection};
use crate::os::{Stream, tls};
use crate::protocol::DEFAULT_PORT;

const CONNECT_WITHIN: Duration = Duration::from_secs(5);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Endpoint {
    host: ServerName<'static>,
    port: u16,
    tls: bool,
}

impl Endpoint {
    pub fn host(&self) -> String {
        self.host.to_str().into_owned()
    }

    pub fn is_tls(&self) -> bool {
        self.tls
    }

    /// What keys are kept under. TLS is part of it, so a key made there never leaves in the clear.
    pub fn key_scope(&self) -> String {
        let loopback = Self { host: IpAddr::from([127, 0, 0, 1]).into(), ..*self };
        if self.host() == "localhost" { loopback.to_string() } else { self.to_string() }
    }
}

impl From<SocketAddr> for Endpoint {
    fn from(address: SocketAddr) -> Self {
        Self { host: address.ip().into(), port: address.port(), tls: false }
    }
}

impl FromStr for Endpoint {
    type Err = &'static str;

    fn from_str(typed: &str) -> Result<Self, Self::Err> {
        const FORM: &str = "write it as HOST, HOST:PORT, [IPV6]:PORT or tls://HOST:PORT";
        let typed = typed.trim().trim_end_matches('/').to_lowercase();
        let (tls, place) =
            typed.strip_prefix("tls://").map_or((false, &*typed), |place| (true, place));
        let (host, port) = match place.rsplit_once(':') {
            Some((host, port)) if !place.ends_with(']') && place.parse::<Ipv6Addr>().is_err() => {
                (host, port.parse().map_err(|_| FORM)?)
            }
            _ => (place, DEFAULT_PORT),
        };
        let host =
            ServerName::try_from(host.trim_matches(['[', ']'])).map_err(|_| FORM)?.to_owned();
        Ok(Self { host, port, tls })
    }
}

impl fmt::Display for Endpoint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (scheme, host, port) = (if self.tls { "tls://" } else { "" }, self.host(), self.port);
        if host.contains(':') {
            write!(f, "{scheme}[{host}]:{port}")
        } else {
            write!(f, "{scheme}{host}:{port}")
        }
    }
}

/// Connects to one server, as often as it is asked to.
#[derive(Clone, Debug)]
pub struct Dialer {
    pub(crate) endpoint: Endpoint,
    /// The local address to connect from, if it matters.
    pub source: Option<IpAddr>,
    tls: Option<Arc<ClientConfig>>,
    pub(super) has_authority: bool,
}

impl Dialer {
    /// `authority` replaces the system's roots for a TLS endpoint.
    pub fn new(endpoint: Endpoint, authority: Option<&Path>) -> Result<Self, ClientError> {
        let tls = endpoint.tls.then(|| tls::client_config(authority)).transpose()?;
        Ok(Self { endpoint, source: None, tls, has_authority: authority.is_some() })
    }

    fn connect(&self, address: SocketAddr) -> io::Result<TcpStream> {
        let socket = Socket::new(Domain::for_address(address), Type::STREAM, None)?;
        if let Some(ip) = self.source {
            socket.bind(&SocketAddr::new(ip, 0).into())?;
        }
        socket.connect_timeout(&address.into(), CONNECT_WITHIN)?;
        Ok(socket.into())
    }

    /// Blocks until it is connected.
    pub(crate) fn dial(
        &self,
        registry: &Registry,
        token: Token,
    ) -> Result<ServerConnection, ClientError> {
        let endpoint = &self.endpoint;
        let mut connected = Err(ClientError::UnknownHost(endpoint.clone()));
        for address in (endpoint.host(), endpoint.port).to_socket_addrs().into_iter().flatten() {
            connected = connected.or_else(|_| {
                self.connect(address)
                    .map_err(|cause| ClientError::Unreachable { endpoint: endpoint.clone(), cause })
            });
        }
        let tcp = connected?;
        tcp.set_nonblocking(true)?;
        let tls =
            self.tls.clone().map(|config| ClientConnection::new(config, endpoint.host.clone()));
        let tls = tls.transpose().map_err(io::Error::other)?.map(Into::into);
        Ok(ServerConnection::new(Stream::register(
            mio::net::TcpStream::from_std(tcp),
            tls,
            registry,
            token,
        )?))
    }
}
