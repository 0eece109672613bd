//! Connecting to a server.

use std::io;
use std::net::{IpAddr, SocketAddr, TcpStream, ToSocketAddrs};
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use mio::{Registry, Token};
use rustls::{ClientConfig, ClientConnection};
use socket2::{Domain, Socket, Type};

use super::transport::Transport;
use super::{ClientError, Endpoint, ServerConnection};
use crate::os::{Stream, tls};
use crate::room::ServerName;

const CONNECT_WITHIN: Duration = Duration::from_secs(5);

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
        let tls = endpoint.is_tls().then(|| tls::client_config(authority)).transpose()?;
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
        self.dial_server(None, registry, token)
    }

    /// Asks the balancer for `server`. Only a WebSocket's request has a place to name it.
    pub(super) fn dial_server(
        &self,
        server: Option<&ServerName>,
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
        // Without it a command may only be later.
        tcp.set_nodelay(true).ok();
        let tls =
            self.tls.clone().map(|config| ClientConnection::new(config, endpoint.host.clone()));
        let tls = tls.transpose().map_err(io::Error::other)?.map(Into::into);
        let stream = Stream::register(mio::net::TcpStream::from_std(tcp), tls, registry, token)?;
        let transport = if endpoint.is_web() || server.is_some() {
            Transport::websocket(&endpoint.url(), server)
        } else {
            Transport::default()
        };
        Ok(ServerConnection::new(stream, token, transport))
    }
}
