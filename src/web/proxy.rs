//! Learning a client's address from a proxy that the operator trusts.

use std::net::{IpAddr, SocketAddr};

use ipnet::IpNet;
use ppp::{v1, v2};

use super::HttpRequest;
use super::request::list;

/// Version 2 can add fields, such as the name that the client asked for.
pub const MAX_PROXY_HEADER_BYTES: usize = 4096;
const V1_START: &[u8] = b"PROXY ";
const MAX_V1_BYTES: usize = 107;

/// Peers whose word about a client's address is believed.
#[derive(Clone, Debug, Default)]
pub struct TrustedProxies(pub Vec<IpNet>);

impl TrustedProxies {
    pub(crate) fn contains(&self, address: IpAddr) -> bool {
        self.0
            .iter()
            .any(|network| network.contains(&address) || network.contains(&address.to_canonical()))
    }

    /// The last entry of `X-Forwarded-For` that is not itself trusted. The client wrote those before
    /// it. If an entry is no address, the proxy after it is the last that is known.
    pub(crate) fn forwarded_for(&self, request: &HttpRequest) -> Option<IpAddr> {
        let mut known = None;
        for address in list(request, "x-forwarded-for").rev().map_while(address_of) {
            known = Some(address);
            if !self.contains(address) {
                break;
            }
        }
        known
    }
}

/// Some proxies add the port, or brackets.
fn address_of(entry: &str) -> Option<IpAddr> {
    let with_port = || entry.parse::<SocketAddr>().ok().map(|address| address.ip());
    entry.trim_matches(['[', ']']).parse().ok().or_else(with_port)
}

/// What the first bytes of a connection say in the PROXY protocol.
#[derive(Debug, PartialEq, Eq)]
pub enum ProxyHeader {
    /// They are not a header, or not a valid one.
    Absent,
    Incomplete,
    /// A proxy's own health check names no client.
    Whole {
        bytes: usize,
        client: Option<IpAddr>,
    },
}

impl ProxyHeader {
    pub fn parse(start: &[u8]) -> Self {
        let may_begin_with = |prefix: &[u8]| start.starts_with(prefix) || prefix.starts_with(start);
        if may_begin_with(v2::PROTOCOL_PREFIX) {
            Self::parse_v2(start)
        } else if may_begin_with(V1_START) {
            Self::parse_v1(start)
        } else {
            Self::Absent
        }
    }

    fn parse_v1(start: &[u8]) -> Self {
        let Some(line_end) = memchr::memchr(b'\n', start) else {
            return if start.len() < MAX_V1_BYTES { Self::Incomplete } else { Self::Absent };
        };
        let client = match v1::Header::try_from(&start[..=line_end]).map(|header| header.addresses)
        {
            Ok(v1::Addresses::Tcp4(pair)) => Some(pair.source_address.into()),
            Ok(v1::Addresses::Tcp6(pair)) => Some(pair.source_address.into()),
            Ok(v1::Addresses::Unknown) => None,
            Err(_) => return Self::Absent,
        };
        Self::Whole { bytes: line_end + 1, client }
    }

    fn parse_v2(start: &[u8]) -> Self {
        let header = match v2::Header::try_from(start) {
            Ok(header) => header,
            Err(v2::ParseError::Incomplete(_) | v2::ParseError::Partial(..))
                if start.len() < MAX_PROXY_HEADER_BYTES =>
            {
                return Self::Incomplete;
            }
            Err(_) => return Self::Absent,
        };
        let client = match (header.command, header.addresses) {
            (v2::Command::Proxy, v2::Addresses::IPv4(pair)) => Some(pair.source_address.into()),
            (v2::Command::Proxy, v2::Addresses::IPv6(pair)) => Some(pair.source_address.into()),
            _ => None,
        };
        Self::Whole { bytes: header.len(), client }
    }
}
