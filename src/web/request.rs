//! Cutting a stream of bytes into HTTP requests. None of ours has a body.

use bytes::{Buf, BytesMut};
use http::header::{CONNECTION, CONTENT_LENGTH, HOST, TRANSFER_ENCODING};
use http::{StatusCode, Version};

use super::HttpResponse;

/// Room for the cookies that other programs on the same host have set.
const MAX_REQUEST_BYTES: usize = 16 << 10;
const MAX_HEADERS: usize = 100;

pub type HttpRequest = http::Request<()>;

#[derive(Debug, Default)]
pub struct RequestReader {
    held: BytesMut,
    /// No request ends before this, so one that comes a byte at a time is not read over and over.
    searched: usize,
}

/// Whether a connection's first line is that of an HTTP request.
pub fn is_request_line(line: &[u8]) -> bool {
    let method = line.split(|&byte| byte == b' ').next().unwrap_or_default();
    let version = line.rsplit(|&byte| byte == b' ').next().unwrap_or_default();
    method.iter().all(u8::is_ascii_alphabetic) && version.starts_with(b"HTTP/")
}

/// Whether another request may follow. After a body it could not be found.
pub fn may_keep_alive(request: &HttpRequest) -> bool {
    let headers = request.headers();
    let has_body = headers.contains_key(TRANSFER_ENCODING)
        || headers.get_all(CONTENT_LENGTH).iter().any(|length| length != "0");
    let asks_to_close =
        list(request, CONNECTION).any(|option| option.eq_ignore_ascii_case("close"));
    request.version() == Version::HTTP_11 && !has_body && !asks_to_close
}

/// The entries of a header that is a list, over all its lines. One that is not text is empty.
pub(super) fn list(
    request: &HttpRequest,
    name: impl http::header::AsHeaderName,
) -> impl DoubleEndedIterator<Item = &str> {
    let entries = request
        .headers()
        .get_all(name)
        .into_iter()
        .flat_map(|line| line.as_bytes().split(|&byte| byte == b','));
    entries.map(|entry| str::from_utf8(entry).unwrap_or_default().trim())
}

impl RequestReader {
    pub fn push(&mut self, bytes: &[u8]) {
        self.held.extend_from_slice(bytes);
    }

    /// Whether no part of a request is waiting.
    pub fn is_empty(&self) -> bool {
        self.held.is_empty()
    }

    /// What came after the last request.
    pub fn take_rest(&mut self) -> BytesMut {
        std::mem::take(self).held
    }

    /// The next whole request, or the response that refuses it.
    pub fn next_request(&mut self) -> Result<Option<HttpRequest>, HttpResponse> {
        let allowed = &self.held[..self.held.len().min(MAX_REQUEST_BYTES)];
        let unsearched = &allowed[self.searched.saturating_sub("\n\r".len())..];
        let has_blank_line = ["\n\r\n", "\n\n"]
            .iter()
            .any(|end| memchr::memmem::find(unsearched, end.as_bytes()).is_some());
        self.searched = allowed.len();
        match if has_blank_line { parse(allowed)? } else { None } {
            Some((request, length)) => {
                self.held.advance(length);
                self.searched = 0;
                Ok(Some(request))
            }
            None if allowed.len() == MAX_REQUEST_BYTES => Err(too_large()),
            None => Ok(None),
        }
    }
}

fn parse(bytes: &[u8]) -> Result<Option<(HttpRequest, usize)>, HttpResponse> {
    let malformed = |cause: &dyn std::fmt::Display| {
        HttpResponse::text(
            StatusCode::BAD_REQUEST,
            format!("That is not an HTTP/1.1 request: {cause}."),
        )
    };
    let mut headers = [httparse::EMPTY_HEADER; MAX_HEADERS];
    let mut parsed = httparse::Request::new(&mut headers);
    let length = match parsed.parse(bytes) {
        Ok(httparse::Status::Complete(length)) => length,
        Ok(httparse::Status::Partial) => return Ok(None),
        Err(httparse::Error::TooManyHeaders) => return Err(too_large()),
        Err(cause) => return Err(malformed(&cause)),
    };
    let mut request = http::Request::builder()
        .method(parsed.method.unwrap_or_default())
        .uri(parsed.path.unwrap_or_default())
        .version(if parsed.version == Some(1) { Version::HTTP_11 } else { Version::HTTP_10 });
    for header in parsed.headers {
        request = request.header(header.name, header.value);
    }
    let request = request.body(()).map_err(|cause| malformed(&cause))?;
    match request.headers().get_all(HOST).iter().count() {
        0 if request.version() == Version::HTTP_11 => Err(malformed(&"it names no host")),
        0 | 1 => Ok(Some((request, length))),
        _ => Err(malformed(&"it names two hosts")),
    }
}

fn too_large() -> HttpResponse {
    HttpResponse::text(
        StatusCode::REQUEST_HEADER_FIELDS_TOO_LARGE,
        "A request holds at most 16 KiB and 100 headers.",
    )
}
