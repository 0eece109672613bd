//! How a client's frames travel: bare, or in WebSocket messages.

use std::borrow::Cow;
use std::io::{self, ErrorKind};

use crate::room::ServerName;
use crate::web::{ClientUpgrade, PublicUrl, WebSocket};

#[derive(Debug, Default)]
pub struct Transport {
    /// Frames that end in NUL, and are still to be wrapped.
    pub frames: Vec<u8>,
    unsent: Vec<u8>,
    /// Until the server has agreed to the WebSocket.
    upgrade: Option<ClientUpgrade>,
    websocket: Option<Box<WebSocket>>,
}

impl Transport {
    pub fn websocket(url: &PublicUrl, server: Option<&ServerName>) -> Self {
        let (upgrade, request) = ClientUpgrade::start(url, server);
        let websocket = Some(Box::new(WebSocket::for_client()));
        Self { frames: Vec::new(), unsent: request.into(), upgrade: Some(upgrade), websocket }
    }

    /// The bytes for the socket. The caller takes out those that it has written.
    pub fn unsent(&mut self) -> &mut Vec<u8> {
        match &mut self.websocket {
            None => return &mut self.frames,
            Some(_) if self.upgrade.is_some() => {}
            Some(websocket) => {
                for frame in String::from_utf8_lossy(&self.frames).split_terminator('\0') {
                    websocket.send(frame, &mut self.unsent);
                }
                self.frames.clear();
            }
        }
        &mut self.unsent
    }

    /// The frames in what the socket gave.
    pub fn receive<'a>(&mut self, bytes: &'a [u8]) -> io::Result<Cow<'a, [u8]>> {
        let mut bytes = Cow::Borrowed(bytes);
        let Some(websocket) = &mut self.websocket else { return Ok(bytes) };
        if let Some(upgrade) = &mut self.upgrade {
            let Some(rest) = upgrade.receive(&bytes).map_err(io::Error::other)? else {
                return Ok(Cow::default());
            };
            (self.upgrade, bytes) = (None, rest.into());
        }
        let mut lines = Vec::new();
        websocket.receive(&bytes, &mut lines, &mut self.unsent);
        // What came before the end may say why, so that is handed on first.
        if websocket.end().is_some() && lines.is_empty() {
            return Err(ErrorKind::UnexpectedEof.into());
        }
        Ok(lines.into())
    }
}
