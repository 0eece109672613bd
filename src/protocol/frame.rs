//! Cutting a stream of bytes into frames.

use std::ops::ControlFlow;

use bytes::{Buf, BytesMut};

pub const MAX_CLIENT_FRAME_BYTES: usize = 1024;

/// What ends a frame. A connection keeps the one that ended its first frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Terminator {
    /// A zero byte, which is the default.
    #[default]
    Nul,
    /// A line feed.
    Lf,
    /// A carriage return and a line feed.
    CrLf,
}

impl Terminator {
    /// Appends NUL-ended `frames` to `out`, ending each this way instead.
    #[inline]
    pub fn append(self, frames: &[u8], out: &mut BytesMut) {
        match self {
            Self::Nul => out.extend_from_slice(frames),
            Self::Lf => append_lines(frames, out),
            Self::CrLf => append_crlf_lines(frames, out),
        }
    }
}

fn append_lines(frames: &[u8], out: &mut BytesMut) {
    let start = out.len();
    out.extend_from_slice(frames);
    // Without a branch, so that it is done many bytes at a time.
    out[start..].iter_mut().for_each(|byte| *byte |= u8::from(*byte == 0) * b'\n');
}

fn append_crlf_lines(frames: &[u8], out: &mut BytesMut) {
    for frame in frames.split_inclusive(|&byte| byte == 0) {
        out.extend_from_slice(&frame[..frame.len() - 1]);
        out.extend_from_slice(b"\r\n");
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Frame<'a> {
    pub bytes: &'a [u8],
    pub terminator: Terminator,
}

/// A frame was longer than the limit. It holds the connection's terminator, as far as known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TooLong(pub Terminator);

/// Holds only what has not been handed on, so an idle connection holds no buffer.
#[derive(Debug, Default)]
pub struct Framer<const LIMIT: usize = MAX_CLIENT_FRAME_BYTES> {
    held: BytesMut,
    terminator: Option<Terminator>,
}

impl<const LIMIT: usize> Framer<LIMIT> {
    /// For frames that end in LF, whatever the first one holds.
    pub(crate) fn of_lines() -> Self {
        Self { held: BytesMut::new(), terminator: Some(Terminator::Lf) }
    }

    /// The bytes that have not been handed on.
    pub(crate) fn into_held(self) -> BytesMut {
        self.held
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.held.is_empty()
    }

    /// Keeps `bytes` for the next [`Self::feed`].
    pub(crate) fn hold(&mut self, bytes: &[u8]) {
        self.held.extend_from_slice(bytes);
    }

    /// Hands each whole frame that is not blank to `take`, until it breaks, and holds the rest.
    pub fn feed(
        &mut self,
        bytes: &[u8],
        take: impl FnMut(Frame<'_>) -> ControlFlow<()>,
    ) -> Result<(), TooLong> {
        if self.held.is_empty() {
            let rest = Self::cut(&mut self.terminator, bytes, take)?;
            self.held.extend_from_slice(rest);
        } else {
            self.held.extend_from_slice(bytes);
            match Self::cut(&mut self.terminator, &self.held, take)?.len() {
                0 => self.held = BytesMut::new(),
                rest => self.held.advance(self.held.len() - rest),
            }
        }
        Ok(())
    }

    fn cut<'a>(
        settled: &mut Option<Terminator>,
        mut rest: &'a [u8],
        mut take: impl FnMut(Frame<'_>) -> ControlFlow<()>,
    ) -> Result<&'a [u8], TooLong> {
        while !rest.is_empty() {
            let end = match settled {
                None => memchr::memchr2(0, b'\n', rest),
                Some(Terminator::Nul) => memchr::memchr(0, rest),
                Some(_) => memchr::memchr(b'\n', rest),
            };
            let Some(end) = end else {
                // The CR of a CRLF may arrive alone.
                let length = rest.strip_suffix(b"\r").unwrap_or(rest).len();
                return if length > LIMIT {
                    Err(TooLong(settled.unwrap_or_default()))
                } else {
                    Ok(rest)
                };
            };
            let (bytes, ended_by) = match (&rest[..end], rest[end]) {
                (bytes, 0) => (bytes, Terminator::Nul),
                ([bytes @ .., b'\r'], _) => (bytes, Terminator::CrLf),
                (bytes, _) => (bytes, Terminator::Lf),
            };
            rest = &rest[end + 1..];
            if bytes.len() > LIMIT {
                return Err(TooLong(settled.unwrap_or(ended_by)));
            }
            if !bytes.trim_ascii().is_empty() {
                let terminator = *settled.get_or_insert(ended_by);
                if take(Frame { bytes, terminator }).is_break() {
                    break;
                }
            }
        }
        Ok(rest)
    }
}

/// A frame as one line of a log: escaped, and with any key masked, even a mistyped one.
pub fn for_log(frame: &[u8]) -> String {
    const KEY_LIKE_DIGITS: std::ops::Range<usize> = 12..64;
    let text = String::from_utf8_lossy(frame);
    let word = text.split('#').next().unwrap_or_default().trim().to_lowercase();
    let first_secret = match &*word {
        "name" | "welcome" => 2,
        // A QR code may be of a link with a key in it.
        "qr" => 1,
        _ => usize::MAX,
    };
    let fields = text.split('#').enumerate().map(|(index, field)| {
        let mut runs = field.split(|c: char| !c.is_ascii_hexdigit());
        if index >= first_secret || runs.any(|run| KEY_LIKE_DIGITS.contains(&run.len())) {
            "(masked)".to_owned()
        } else {
            field.escape_debug().to_string()
        }
    });
    fields.collect::<Vec<_>>().join("#")
}
