//! A WebSocket as bytes in and bytes out. `tungstenite` does the work of RFC 6455.

use std::io::{self, Cursor, ErrorKind, Read, Write};
use std::time::{Duration, Instant};

use bytes::BytesMut;
use tungstenite::protocol::frame::coding::{CloseCode, Data, OpCode};
use tungstenite::protocol::frame::{Frame, FrameHeader};
use tungstenite::protocol::{CloseFrame, Role, WebSocketConfig, WebSocketContext};
use tungstenite::{Error, Message};

const MAX_CLIENT_MESSAGE_BYTES: usize = 16 << 10;
/// More than a server ever holds unsent for one client.
const MAX_SERVER_MESSAGE_BYTES: usize = 4 << 20;
/// Enough for most commands. The default of 128 KiB would be cleared for every read.
const SERVER_READ_BYTES: usize = 128;
/// A server is silent for at most twice this. Proxies close a silent connection, nginx after 60 s,
/// and a hidden tab's own timers may be as slow as that.
const CHECK_SILENCE_EVERY: Duration = Duration::from_secs(14);
/// A server's ping, without a payload.
pub const PING_FRAME: &[u8] = b"\x89\0";

#[derive(Debug)]
pub struct WebSocket {
    /// A server keeps one only for a client whose messages have come in pieces, since it is a
    /// third of an idle player's memory.
    context: Option<Box<WebSocketContext>>,
    end: Option<WebSocketEnd>,
    has_said_close: bool,
    /// Whether the server has sent a message since the last check.
    pub has_spoken: bool,
    next_check: Option<Instant>,
}

/// Why nothing more is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WebSocketEnd {
    /// The peer closed it, perhaps with a code.
    Closed(Option<CloseCode>),
    TooLong,
    /// The peer broke the protocol in this way.
    Broken(CloseCode),
}

/// Stands in for a socket, so that `tungstenite` does no I/O of its own.
struct Buffers<'a> {
    input: &'a [u8],
    output: &'a mut Vec<u8>,
}

impl WebSocket {
    pub fn for_server() -> Self {
        Self { context: None, end: None, has_said_close: false, has_spoken: true, next_check: None }
    }

    pub fn for_client() -> Self {
        let context = new_context(Role::Client, 4096, MAX_SERVER_MESSAGE_BYTES);
        Self { context: Some(context), ..Self::for_server() }
    }

    /// Appends each whole message in `input` to `lines`, with LF after it, and each pong to `output`.
    /// Returns the number of pings.
    pub fn receive(&mut self, input: &[u8], lines: &mut Vec<u8>, output: &mut Vec<u8>) -> u32 {
        let (mut buffers, mut pings) = (Buffers { input, output }, 0);
        let must_keep = self.context.is_some() || !is_whole_messages(input);
        let for_server = || new_context(Role::Server, SERVER_READ_BYTES, MAX_CLIENT_MESSAGE_BYTES);
        let mut context = self.context.take().unwrap_or_else(for_server);
        while self.end.is_none() {
            self.end = match context.read(&mut buffers) {
                Ok(Message::Text(text)) => {
                    lines.extend_from_slice(text.as_bytes());
                    lines.push(b'\n');
                    None
                }
                Ok(Message::Binary(_)) => Some(WebSocketEnd::Broken(CloseCode::Unsupported)),
                Ok(Message::Close(frame)) => {
                    Some(WebSocketEnd::Closed(frame.map(|frame| frame.code)))
                }
                Ok(Message::Ping(_)) => {
                    pings += 1;
                    None
                }
                Ok(_) => None,
                Err(Error::Io(_)) => break,
                Err(Error::Capacity(_)) => Some(WebSocketEnd::TooLong),
                Err(Error::Utf8(_)) => Some(WebSocketEnd::Broken(CloseCode::Invalid)),
                Err(_) => Some(WebSocketEnd::Broken(CloseCode::Protocol)),
            };
        }
        self.context = must_keep.then_some(context);
        pings
    }

    pub fn end(&self) -> Option<WebSocketEnd> {
        self.end
    }

    /// Returns whether a server should ping now, and when to ask again.
    pub fn check_silence(&mut self, now: Instant) -> (bool, Instant) {
        match self.next_check {
            Some(later) if later > now => (false, later),
            _ => {
                let has_spoken = std::mem::take(&mut self.has_spoken);
                (!has_spoken, *self.next_check.insert(now + CHECK_SILENCE_EVERY))
            }
        }
    }

    /// For a client, whose messages are masked. A server uses [`wrap_in_message`].
    pub fn send(&mut self, text: &str, output: &mut Vec<u8>) {
        // It fails only after a close, which the next read reports.
        if let Some(context) = &mut self.context {
            context.write(&mut Buffers { input: &[], output }, text.into()).ok();
        }
    }

    /// A server's close frame, the first time that it is asked for.
    pub fn take_close_frame(&mut self) -> Vec<u8> {
        let code = match self.end {
            None => Some(CloseCode::Normal),
            Some(WebSocketEnd::Closed(code)) => code,
            Some(WebSocketEnd::TooLong) => Some(CloseCode::Size),
            Some(WebSocketEnd::Broken(code)) => Some(code),
        };
        let mut bytes = Vec::new();
        if !std::mem::replace(&mut self.has_said_close, true) {
            let frame = Frame::close(code.map(|code| CloseFrame { code, reason: "".into() }));
            frame.format(&mut bytes).expect("memory can be written");
        }
        bytes
    }
}

fn new_context(role: Role, read_bytes: usize, max_bytes: usize) -> Box<WebSocketContext> {
    let config = WebSocketConfig::default().read_buffer_size(read_bytes).write_buffer_size(0);
    let config = config.max_message_size(Some(max_bytes)).max_frame_size(Some(max_bytes));
    Box::new(WebSocketContext::new(role, Some(config)))
}

/// Whether reading `input` leaves nothing to remember.
fn is_whole_messages(input: &[u8]) -> bool {
    let (mut cursor, end) = (Cursor::new(input), input.len() as u64);
    while cursor.position() < end
        && let Ok(Some((FrameHeader { is_final: true, .. }, length))) =
            FrameHeader::parse(&mut cursor)
    {
        let next = cursor.position().saturating_add(length);
        if next == end {
            return true;
        }
        cursor.set_position(next);
    }
    input.is_empty()
}

/// Makes the lines from `start` on into one message of a server, where they lie. They were encoded
/// once for the whole room, and this saves copying them into a buffer of `tungstenite`'s.
#[inline]
pub fn wrap_in_message(output: &mut BytesMut, start: usize) {
    // The last line needs no LF.
    let end = output.len() - 1;
    let header = FrameHeader { opcode: OpCode::Data(Data::Text), ..FrameHeader::default() };
    let (length, header_bytes) = ((end - start) as u64, header.len((end - start) as u64));
    output.resize(end + header_bytes, 0);
    output.copy_within(start..end, start + header_bytes);
    header.format(length, &mut &mut output[start..]).expect("there is room for the header");
}

impl Read for Buffers<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.input.is_empty() {
            Err(ErrorKind::WouldBlock.into())
        } else {
            self.input.read(buffer)
        }
    }
}

impl Write for Buffers<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.output.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
