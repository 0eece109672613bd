//! Cutting a stream of bytes into HTTP requests. None of ours has a body.

use bytes::{Buf, BytesMut};
use http::header::{AsHeaderName, CONNECTION, CONTENT_LENGTH, HOST, TRANSFER_ENCODING};
use http::uri::Authority;
use http::{Method, StatusCode, Version};
use itertools::Itertools;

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
    let version = line.rsplit(|&byte| byte == b' ').next().unwrap_or_default();
    after_method(line).is_some() && version.starts_with(b"HTTP/")
}

/// The same, for a line whose end has not come.
pub fn starts_like_request(start: &[u8]) -> bool {
    after_method(start.trim_ascii_start())
        .is_some_and(|target| target.starts_with(b"/") || target.starts_with(b"http"))
}

fn after_method(line: &[u8]) -> Option<&[u8]> {
    let (method, rest) = line.split_at(memchr::memchr(b' ', line)?);
    // HTTP allows a # there, but it is the mark of a frame.
    (Method::from_bytes(method).is_ok() && !method.contains(&b'#')).then_some(&rest[1..])
}

/// Whether another request may follow. After a body it could not be found.
pub fn may_keep_alive(request: &HttpRequest) -> bool {
    let headers = request.headers();
    let has_body = headers.contains_key(TRANSFER_ENCODING)
        || headers.get_all(CONTENT_LENGTH).iter().any(|length| length != "0");
    request.version() == Version::HTTP_11 && !has_body && !lists(request, CONNECTION, "close")
}

/// Whether a header that is a list has `entry`, in any case.
pub(super) fn lists(request: &HttpRequest, name: impl AsHeaderName, entry: &str) -> bool {
    list(request, name).any(|listed| listed.eq_ignore_ascii_case(entry))
}

/// The entries of a list such as `gzip, br;q=0.5`, each with its weight from 0 to 1.
pub(super) fn weighted_list(
    request: &HttpRequest,
    name: impl AsHeaderName,
) -> impl Iterator<Item = (&str, f32)> {
    list(request, name).map(|entry| {
        let (value, parameter) = entry.split_once(';').unwrap_or((entry, ""));
        let weight = parameter
            .trim()
            .strip_prefix(['q', 'Q'])
            .and_then(|rest| rest.strip_prefix('=')?.parse().ok());
        (value.trim(), weight.unwrap_or(1.0))
    })
}

pub(super) fn cookie<'a>(request: &'a HttpRequest, name: &str) -> Option<&'a str> {
    let lines = request.headers().get_all(http::header::COOKIE).iter();
    let cookies = lines.flat_map(|line| line.as_bytes().split(|&byte| byte == b';'));
    let mut cookies = cookies.filter_map(|cookie| str::from_utf8(cookie).ok());
    cookies.find_map(|cookie| cookie.trim().strip_prefix(name)?.strip_prefix('='))
}

/// The entries of a header that is a list, over all its lines. Blank ones are skipped, as RFC 9110
/// asks, and one that is not text comes out empty.
pub(super) fn list(
    request: &HttpRequest,
    name: impl AsHeaderName,
) -> impl DoubleEndedIterator<Item = &str> {
    let entries = request
        .headers()
        .get_all(name)
        .into_iter()
        .flat_map(|line| line.as_bytes().split(|&byte| byte == b','))
        .map(<[u8]>::trim_ascii)
        .filter(|entry| !entry.is_empty());
    entries.map(|entry| str::from_utf8(entry).unwrap_or_default())
}

impl RequestReader {
    pub fn push(&mut self, bytes: &[u8]) {
        self.held.extend_from_slice(bytes);
    }

    /// Whether no part of a request is waiting.
    pub fn is_empty(&self) -> bool {
        self.held.trim_ascii_start().is_empty()
    }

    /// Whether the request that is unfinished, or was refused, wants no body in its response.
    pub fn is_at_head_request(&self) -> bool {
        self.held.trim_ascii_start().starts_with(b"HEAD ")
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
    check_headers(&request).map_err(|cause| malformed(&cause))?;
    Ok(Some((request, length)))
}

/// What RFC 9112 tells a server to refuse, in its sections 3.2 and 6.3.
fn check_headers(request: &HttpRequest) -> Result<(), &'static str> {
    let hosts: Vec<_> = request.headers().get_all(HOST).iter().collect();
    let is_number = |length: &str| length.bytes().all(|byte| byte.is_ascii_digit());
    let has_clear_end = match list(request, TRANSFER_ENCODING).next_back() {
        Some(coding) => coding.eq_ignore_ascii_case("chunked"),
        None => {
            list(request, CONTENT_LENGTH).all(is_number)
                && list(request, CONTENT_LENGTH).all_equal()
        }
    };
    match hosts[..] {
        [] if request.version() == Version::HTTP_11 => Err("it names no host"),
        [_, _, ..] => Err("it names two hosts"),
        [host] if !host.is_empty() && Authority::try_from(host.as_bytes()).is_err() => {
            Err("its host is malformed")
        }
        _ if !has_clear_end => Err("the length of its body is unclear"),
        _ => Ok(()),
    }
}

fn too_large() -> HttpResponse {
    HttpResponse::text(
        StatusCode::REQUEST_HEADER_FIELDS_TOO_LARGE,
        "A request holds at most 16 KiB and 100 headers.",
    )
}
