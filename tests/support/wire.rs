//! A client that speaks in raw frames.

use std::io::{BufRead, BufReader, ErrorKind, Read, Write};
use std::net::{SocketAddr, TcpStream};

use super::{PATIENCE, field, greeting};

pub struct Wire(pub BufReader<TcpStream>);

impl Wire {
    pub fn connect(address: SocketAddr) -> Self {
        Self::over(TcpStream::connect(address).unwrap())
    }

    pub fn over(stream: TcpStream) -> Self {
        stream.set_nodelay(true).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        Self(BufReader::new(stream))
    }

    /// Greeted and named; any catch-up is still to be read.
    pub fn named(address: SocketAddr, name: &str) -> Self {
        let mut wire = Self::connect(address);
        wire.introduce(name);
        wire.until("welcome");
        wire
    }

    /// Players in a new waiting room, and its code. The first is host.
    pub fn room<const N: usize>(
        address: SocketAddr,
        options: &str,
        names: [&str; N],
    ) -> (String, [Self; N]) {
        let mut wires = names.map(|name| Self::named(address, name));
        let code = field(&wires[0].ask(&format!("create#{options}"))[0], 1);
        wires[1..].iter_mut().for_each(|guest| drop(guest.ask(&format!("join#{code}"))));
        (code, wires)
    }

    pub fn introduce(&mut self, name: &str) {
        self.send(&greeting(name));
    }

    /// A lost connection shows at the next read.
    pub fn send(&mut self, frame: &str) {
        self.0.get_mut().write_all(format!("{frame}\0").as_bytes()).ok();
    }

    /// `None` once the connection has ended.
    pub fn frame(&mut self) -> Option<String> {
        let mut frame = Vec::new();
        let read = self.0.read_until(0, &mut frame);
        assert!(
            !read.is_err_and(|error| error.kind() == ErrorKind::WouldBlock),
            "the server went silent"
        );
        frame.pop_if(|last| *last == 0).map(|_| String::from_utf8(frame).unwrap())
    }

    /// The next frame that starts with `prefix`.
    #[track_caller]
    pub fn until(&mut self, prefix: &str) -> String {
        let found = std::iter::from_fn(|| self.frame()).find(|frame| frame.starts_with(prefix));
        found.unwrap_or_else(|| panic!("closed before {prefix}"))
    }

    /// Sends a frame, and returns all that arrives up to the end of its answer.
    pub fn ask(&mut self, frame: &str) -> Vec<String> {
        self.send(&format!("{frame}\0ping"));
        std::iter::from_fn(|| self.frame()).take_while(|frame| frame != "pong").collect()
    }

    pub fn rest(&mut self) -> Vec<String> {
        std::iter::from_fn(|| self.frame()).collect()
    }

    /// Opens a game and plays it out, each player claiming what their own rolls drop. Returns the
    /// frames that the first player heard.
    pub fn play_out(players: &mut [Self]) -> Vec<String> {
        let mut heard = players[0].ask("open");
        while !heard
            .last()
            .is_some_and(|last| last.starts_with("over#") || last.starts_with("error#not_playing"))
        {
            for (seat, player) in players.iter_mut().enumerate() {
                let mut news = player.ask("dice");
                let drops = news.iter().filter(|frame| frame.starts_with("drop#"));
                let claims: String =
                    drops.map(|drop| format!("claim#{}\0", field(drop, 1))).collect();
                if !claims.is_empty() && !news.iter().any(|frame| frame.starts_with("over#")) {
                    news.extend(player.ask(&claims));
                }
                heard.extend(news.into_iter().filter(|_| seat == 0));
            }
        }
        heard
    }
}

/// The whole response to a request for `path`.
pub fn http_get(address: SocketAddr, path: &str) -> String {
    let (mut socket, mut response) = (TcpStream::connect(address).unwrap(), String::new());
    socket.write_all(format!("GET {path} HTTP/1.1\r\nHost: x\r\n\r\n").as_bytes()).unwrap();
    socket.read_to_string(&mut response).unwrap();
    response
}
