//! The HTTP exchange that starts a WebSocket, from both ends.

use http::header::{CONNECTION, HOST, LOCATION, ORIGIN, SEC_WEBSOCKET_ACCEPT, UPGRADE};
use http::{HeaderValue, StatusCode};
use tungstenite::Error;
use tungstenite::error::ProtocolError;
use tungstenite::handshake::client::generate_key;
use tungstenite::handshake::{derive_accept_key, server};

use super::request::lists;
use super::{HttpRequest, HttpResponse, PublicUrl};
use crate::language::{Text, text};
use crate::room::ServerName;

pub const WEBSOCKET_PATH: &str = "/play";
const MAX_RESPONSE_BYTES: usize = 16 << 10;

/// The response that agrees to a WebSocket, or the one that refuses it.
pub fn accept_upgrade(
    request: &HttpRequest,
    public_url: Option<&PublicUrl>,
) -> Result<HttpResponse, HttpResponse> {
    // `tungstenite` reads only the first line of a list, and takes `Upgrade` for a single word.
    let mut plain = request.clone();
    for (name, entry) in [(CONNECTION, "upgrade"), (UPGRADE, "websocket")] {
        if lists(request, &name, entry) {
            plain.headers_mut().insert(name, HeaderValue::from_static(entry));
        }
    }
    let agreed = server::create_response(&plain).map_err(|cause| match cause {
        Error::Protocol(
            ProtocolError::InvalidSecWebSocketKey | ProtocolError::MissingSecWebSocketKey,
        ) => HttpResponse::text(StatusCode::BAD_REQUEST, cause),
        _ => HttpResponse::text(StatusCode::UPGRADE_REQUIRED, cause)
            .upgrade("websocket")
            .header("Sec-WebSocket-Version", "13"),
    })?;
    if !is_own_origin(request, public_url) {
        let advice = "A page of another site may not play here. If that site is yours, give it with --public-url.";
        return Err(HttpResponse::text(StatusCode::FORBIDDEN, advice));
    }
    let accept = agreed.headers()[SEC_WEBSOCKET_ACCEPT].to_str().unwrap_or_default();
    let response = HttpResponse::empty(StatusCode::SWITCHING_PROTOCOLS).upgrade("websocket");
    Ok(response.header("Sec-WebSocket-Accept", accept))
}

/// A program sends no origin. A browser does, and must not lend its address to another site.
fn is_own_origin(request: &HttpRequest, public_url: Option<&PublicUrl>) -> bool {
    let host = request.headers().get(HOST).and_then(|host| host.to_str().ok()).unwrap_or_default();
    request.headers().get_all(ORIGIN).iter().all(|origin| {
        let Some(origin) = origin.to_str().ok().and_then(|text| text.parse::<PublicUrl>().ok())
        else {
            return false;
        };
        // Behind a proxy the request does not show its scheme, so the origin's is taken.
        let requested =
            format!("{}://{host}", if origin.is_https { "https" } else { "http" }).parse().ok();
        requested.as_ref().into_iter().chain(public_url).any(|own| own.has_origin_of(&origin))
    })
}

/// A client's request for a WebSocket, until it is answered.
#[derive(Debug)]
pub struct ClientUpgrade {
    key: String,
    response: Vec<u8>,
}

/// Why a client got no WebSocket, and what to do about it.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{}", self.advice())]
pub enum UpgradeError {
    NotHttp,
    Moved(PublicUrl),
    Status(u16),
}

impl UpgradeError {
    pub fn advice(&self) -> Text {
        let status = match self {
            Self::NotHttp => return text!("terminal-not-http"),
            Self::Moved(url) => return text!("terminal-moved", address = url.to_string()),
            Self::Status(status) => *status,
        };
        let cause = match status {
            426 => "no_websocket",
            300..400 => "redirect",
            400 => "bad_request",
            401 | 403 | 407 => "forbidden",
            408 | 429 => "busy",
            500.. => "no_server",
            _ => "other",
        };
        text!("terminal-http-status", status = status, cause = cause)
    }
}

impl ClientUpgrade {
    /// Also returns the request to send.
    pub fn start(url: &PublicUrl, server: Option<&ServerName>) -> (Self, String) {
        let (key, host, path) = (generate_key(), url.authority(), &url.path);
        let query = server.map(|server| format!("?server={server}")).unwrap_or_default();
        let request = format!(
            "GET {path}{WEBSOCKET_PATH}{query} HTTP/1.1\r\nHost: {host}\r\nUpgrade: websocket\r\n\
             Connection: Upgrade\r\nSec-WebSocket-Key: {key}\r\nSec-WebSocket-Version: 13\r\n\r\n"
        );
        (Self { key, response: Vec::new() }, request)
    }

    /// Once the server has agreed, returns the bytes that came after its response.
    pub fn receive(&mut self, bytes: &[u8]) -> Result<Option<Vec<u8>>, UpgradeError> {
        self.response.extend_from_slice(bytes);
        let mut headers = [httparse::EMPTY_HEADER; 100];
        let mut response = httparse::Response::new(&mut headers);
        let length = match response.parse(&self.response) {
            Ok(httparse::Status::Complete(length)) => length,
            Ok(httparse::Status::Partial) if self.response.len() < MAX_RESPONSE_BYTES => {
                return Ok(None);
            }
            _ => return Err(UpgradeError::NotHttp),
        };
        let accept = derive_accept_key(self.key.as_bytes());
        let is_accept = |header: &httparse::Header| {
            SEC_WEBSOCKET_ACCEPT == header.name && header.value == accept.as_bytes()
        };
        // A server's bytes reach the terminal only as a `PublicUrl`, which holds no escapes.
        let new_home = |header: &httparse::Header| {
            let location = str::from_utf8(header.value).ok().filter(|_| LOCATION == header.name)?;
            location.strip_suffix(WEBSOCKET_PATH)?.parse().ok()
        };
        match (response.code.unwrap_or_default(), response.headers.iter().find_map(new_home)) {
            (101, _) if response.headers.iter().any(is_accept) => {
                Ok(Some(self.response[length..].to_vec()))
            }
            (300..400, Some(url)) => Err(UpgradeError::Moved(url)),
            (status, _) => Err(UpgradeError::Status(status)),
        }
    }
}
