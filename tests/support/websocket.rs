//! WebSocket frames by hand, so that the tests do not trust the library that the server uses.

pub const FINAL: u8 = 0x80;
pub const TEXT: u8 = 1;
pub const CLOSE: u8 = 8;
pub const PING: u8 = 9;

/// The example of RFC 6455, with some more headers.
pub fn upgrade(headers: &str) -> String {
    format!(
        "GET /play HTTP/1.1\r\nHost: game.test:5001\r\nUpgrade: websocket\r\nConnection: keep-alive, Upgrade\r\n\
         Sec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\nSec-WebSocket-Version: 13\r\n{headers}\r\n"
    )
}

/// A client's frame, masked.
pub fn masked(first_byte: u8, payload: &[u8]) -> Vec<u8> {
    let mask = [7, 1, 8, 2];
    let length = match payload.len() {
        short @ ..126 => vec![0x80 | short as u8],
        long => [&[0x80 | 126][..], &(long as u16).to_be_bytes()].concat(),
    };
    let payload = payload.iter().zip(mask.iter().cycle()).map(|(byte, mask)| byte ^ mask);
    [first_byte].into_iter().chain(length).chain(mask).chain(payload).collect()
}

pub fn text(frames: &str) -> Vec<u8> {
    masked(FINAL | TEXT, frames.replace('\0', "\n").as_bytes())
}

/// A server's frames: the text of a message, or the kind of a control frame and its payload in hex.
pub fn messages(mut bytes: &[u8]) -> Vec<String> {
    let mut found = Vec::new();
    while let [first, length, rest @ ..] = bytes {
        let (length, rest) = match length {
            126 => (u16::from_be_bytes([rest[0], rest[1]]).into(), &rest[2..]),
            127 => (u64::from_be_bytes(rest[..8].try_into().unwrap()) as usize, &rest[8..]),
            _ => (usize::from(*length), rest),
        };
        found.push(match first - FINAL {
            TEXT => String::from_utf8(rest[..length].to_vec()).unwrap(),
            CLOSE => format!("close {}", hex::encode(&rest[..length])),
            PING => format!("ping {}", hex::encode(&rest[..length])),
            _ => format!("pong {}", hex::encode(&rest[..length])),
        });
        bytes = &rest[length..];
    }
    found
}
