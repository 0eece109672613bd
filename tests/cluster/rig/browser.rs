//! A client that speaks in frames over a WebSocket, and so can name the server that it wants.

use std::collections::VecDeque;
use std::net::{SocketAddr, TcpStream};
use std::time::Duration;

use tungstenite::{Message, WebSocket};

pub struct Browser {
    socket: WebSocket<TcpStream>,
    unread: VecDeque<String>,
}

impl Browser {
    /// A silence of `patience` counts as a lost connection.
    pub fn dial(address: SocketAddr, server: Option<&str>, patience: Duration) -> Option<Self> {
        let stream = TcpStream::connect(address).ok()?;
        stream.set_nodelay(true).ok()?;
        stream.set_read_timeout(Some(patience)).ok()?;
        let query = server.map(|name| format!("?server={name}")).unwrap_or_default();
        let (socket, _) =
            tungstenite::client(format!("ws://{address}/play{query}"), stream).ok()?;
        Some(Self { socket, unread: VecDeque::new() })
    }

    /// Sends frames, and returns all that arrives up to the end of their answer, and whether that
    /// came before the connection was lost.
    pub fn ask(&mut self, frames: &str) -> (Vec<String>, bool) {
        self.socket.send(Message::text(format!("{frames}\0ping").replace('\0', "\n"))).ok();
        let mut heard = Vec::new();
        while let Some(frame) = self.frame() {
            if frame == "pong" {
                return (heard, true);
            }
            heard.push(frame);
        }
        (heard, false)
    }

    /// `None` once the connection has ended.
    pub fn frame(&mut self) -> Option<String> {
        while self.unread.is_empty() {
            if let Message::Text(text) = self.socket.read().ok()? {
                self.unread.extend(text.lines().map(String::from));
            }
        }
        self.unread.pop_front()
    }
}
