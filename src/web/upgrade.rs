//! The HTTP exchange that starts a WebSocket, from both ends.

use http::header::{CONNECTION, HOST, ORIGIN, SEC_WEBSOCKET_ACCEPT, UPGRADE};
use http::{HeaderValue, StatusCode};
use tungstenite::Error;
use tungstenite::error::ProtocolError;
use tungstenite::handshake::client::generate_key;
use tungstenite::handshake::{derive_accept_key, server};

use super::request::lists;
use super::{HttpRequest, HttpResponse, PublicUrl};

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

impl ClientUpgrade {
    /// Also returns the request to send.
    pub fn start(url: &PublicUrl) -> (Self, String) {
        let (key, host, path) = (generate_key(), url.authority(), &url.path);
        let request = format!(
            "GET {path}{WEBSOCKET_PATH} HTTP/1.1\r\nHost: {host}\r\nUpgrade: websocket\r\n\
             Connection: Upgrade\r\nSec-WebSocket-Key: {key}\r\nSec-WebSocket-Version: 13\r\n\r\n"
        );
        (Self { key, response: Vec::new() }, request)
    }

    /// Once the server has agreed, returns the bytes that came after its response.
    pub fn receive(&mut self, bytes: &[u8]) -> Result<Option<Vec<u8>>, &'static str> {
        self.response.extend_from_slice(bytes);
        let mut headers = [httparse::EMPTY_HEADER; 100];
        let mut response = httparse::Response::new(&mut headers);
        let length = match response.parse(&self.response) {
            Ok(httparse::Status::Complete(length)) => length,
            Ok(httparse::Status::Partial) if self.response.len() < MAX_RESPONSE_BYTES => {
                return Ok(None);
            }
            _ => return Err("the answer is not HTTP"),
        };
        let accept = derive_accept_key(self.key.as_bytes());
        let is_accept = |header: &httparse::Header| {
            SEC_WEBSOCKET_ACCEPT == header.name && header.value == accept.as_bytes()
        };
        if response.code == Some(101) && response.headers.iter().any(is_accept) {
            Ok(Some(self.response[length..].to_vec()))
        } else {
            Err("the WebSocket was refused")
        }
    }
}
