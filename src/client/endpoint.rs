//! A server's address as people type it, and the link to a room there.

use std::fmt;
use std::net::{IpAddr, Ipv6Addr, SocketAddr};
use std::str::FromStr;

use rustls::pki_types::ServerName;

use super::KeyLink;
use crate::language::Text;
use crate::protocol::DEFAULT_PORT;
use crate::room::RoomCode;
use crate::web::PublicUrl;

const FORM: &str = "write it as HOST, HOST:PORT, [IPV6]:PORT, tls://HOST:PORT, or a link that starts with http:// or https://";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Endpoint {
    pub(super) host: ServerName<'static>,
    pub(super) port: u16,
    tls: bool,
    /// For a server that is reached over WebSocket: the path of its page, which may be empty.
    web_path: Option<String>,
}

/// A server, and perhaps a room or a player's key on it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Link {
    pub endpoint: Endpoint,
    pub code: Option<RoomCode>,
    pub key: Option<KeyLink>,
}

impl Endpoint {
    pub fn is_web(&self) -> bool {
        self.web_path.is_some()
    }

    /// The server's page. Every port serves it.
    pub fn url(&self) -> PublicUrl {
        let host =
            if self.host().contains(':') { format!("[{}]", self.host()) } else { self.host() };
        PublicUrl {
            is_https: self.tls,
            host,
            port: self.port,
            path: self.web_path.clone().unwrap_or_default(),
        }
    }
    pub fn host(&self) -> String {
        self.host.to_str().into_owned()
    }

    pub fn is_tls(&self) -> bool {
        self.tls
    }

    /// What keys are kept under. TLS is part of it, so a key made there never leaves in the clear.
    /// WebSocket is not, so a link and a bare address reach the same player.
    pub fn key_scope(&self) -> String {
        let host = if self.host() == "localhost" {
            IpAddr::from([127, 0, 0, 1]).into()
        } else {
            self.host.clone()
        };
        format!("{}{}", Self { host, web_path: None, ..*self }, self.url().path)
    }
}

impl From<SocketAddr> for Endpoint {
    fn from(address: SocketAddr) -> Self {
        Self { host: address.ip().into(), port: address.port(), tls: false, web_path: None }
    }
}

impl FromStr for Endpoint {
    type Err = &'static str;

    fn from_str(typed: &str) -> Result<Self, Self::Err> {
        if let Ok(url) = typed.parse::<PublicUrl>() {
            return Ok(Self {
                host: server_name(&url.host)?,
                port: url.port,
                tls: url.is_https,
                web_path: Some(url.path),
            });
        }
        let typed = typed.trim().trim_end_matches('/').to_lowercase();
        let (tls, place) =
            typed.strip_prefix("tls://").map_or((false, &*typed), |place| (true, place));
        let (host, port) = match place.rsplit_once(':') {
            Some((host, port)) if !place.ends_with(']') && place.parse::<Ipv6Addr>().is_err() => {
                (host, port.parse().map_err(|_| FORM)?)
            }
            _ => (place, DEFAULT_PORT),
        };
        Ok(Self { host: server_name(host)?, port, tls, web_path: None })
    }
}

fn server_name(host: &str) -> Result<ServerName<'static>, &'static str> {
    Ok(ServerName::try_from(host.trim_matches(['[', ']'])).map_err(|_| FORM)?.to_owned())
}

impl FromStr for Link {
    type Err = Text;

    fn from_str(typed: &str) -> Result<Self, Self::Err> {
        let key = typed.to_lowercase().contains("#key=").then(|| typed.parse()).transpose()?;
        // Messengers add a query to a link, and browsers hide its scheme.
        let typed = typed.trim().split(['?', '#']).next().unwrap_or_default();
        let mut endpoint: Endpoint =
            typed.parse().or_else(|_| format!("http://{typed}").parse())?;
        let last_segment = endpoint.web_path.as_deref().and_then(|path| path.rsplit_once('/'));
        // Written like a folder, six small letters are the server's own path.
        let is_folder =
            |segment: &str| typed.ends_with('/') && segment.contains(char::is_lowercase);
        let split = last_segment
            .filter(|(_, last)| !is_folder(last))
            .and_then(|(path, last)| Some((path.to_owned(), RoomCode::from_typed(last).ok()?)));
        let (path, code) = split.unzip();
        endpoint.web_path = path.or(endpoint.web_path);
        Ok(Self { endpoint, code, key })
    }
}

impl fmt::Display for Endpoint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.url(), self.is_web(), self.tls) {
            (url, true, _) => url.fmt(f),
            (url, false, true) => write!(f, "tls://{}:{}", url.host, url.port),
            (url, false, false) => write!(f, "{}:{}", url.host, url.port),
        }
    }
}

#[test]
fn link_gives_its_room_and_shares_keys_only_within_one_kind_of_encryption() {
    let cases = [
        (" http://Host:5001/k7qm2x?from=chat ", "host:5001", true),
        ("host:5001/K7QM2X/", "host:5001", true),
        ("http://host:5001/K7QM2X.", "host:5001", true),
        ("host", "host:5001", false),
        ("https://host:5001/K7QM2X", "tls://host:5001", true),
        ("https://host/arcade/", "tls://host:443/arcade", false),
        ("https://host/arcade/K7QM2X", "tls://host:443/arcade", true),
        ("http://[::1]/K7QM2X", "[::1]:80", true),
    ];
    for (typed, scope, has_code) in cases {
        let link: Link = typed.parse().unwrap();
        assert_eq!(
            (&*link.endpoint.key_scope(), link.code),
            (scope, "K7QM2X".parse().ok().filter(|_| has_code))
        );
    }
    assert!(
        ["ftp://host", "http://host:x/K7QM2X", "a b"]
            .iter()
            .all(|typed| typed.parse::<Link>().is_err())
    );
}
