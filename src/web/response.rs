//! Writing HTTP responses, for the page and for the metrics.

use std::borrow::Cow;

use http::{Method, StatusCode};
use jiff::Timestamp;
use jiff::fmt::rfc2822::DateTimePrinter;

use super::HttpRequest;

const PLAIN_TEXT: &str = "text/plain; charset=utf-8";

#[derive(Debug)]
pub struct HttpResponse {
    pub status: StatusCode,
    headers: String,
    upgrades: bool,
    body: Cow<'static, [u8]>,
}

impl HttpResponse {
    pub fn empty(status: StatusCode) -> Self {
        Self { status, headers: String::new(), upgrades: false, body: Cow::Borrowed(&[]) }
    }

    pub fn new(
        status: StatusCode,
        content_type: &str,
        body: impl Into<Cow<'static, [u8]>>,
    ) -> Self {
        let response = Self { body: body.into(), ..Self::empty(status) };
        response.header("Content-Type", content_type).header("X-Content-Type-Options", "nosniff")
    }

    pub fn text(status: StatusCode, sentence: impl std::fmt::Display) -> Self {
        Self::new(status, PLAIN_TEXT, format!("{sentence}\n").into_bytes())
    }

    /// The refusal of any method but GET and HEAD.
    pub fn check_method(request: &HttpRequest) -> Result<(), Self> {
        match *request.method() {
            Method::GET | Method::HEAD => Ok(()),
            _ => {
                Err(Self::text(StatusCode::METHOD_NOT_ALLOWED, "Use GET.")
                    .header("Allow", "GET, HEAD"))
            }
        }
    }

    pub fn header(mut self, name: &str, value: &str) -> Self {
        self.headers.extend([name, ": ", value, "\r\n"]);
        self
    }

    /// Names the protocol that the connection changes to, or would have to.
    pub fn upgrade(self, protocol: &str) -> Self {
        Self { upgrades: true, ..self }.header("Upgrade", protocol)
    }

    /// The response to a HEAD request has no body.
    pub fn to_bytes(&self, is_for_head: bool, keep_alive: bool, date: Timestamp) -> Vec<u8> {
        let mut head = format!("HTTP/1.1 {}\r\n{}", self.status, self.headers);
        if let Ok(date) = DateTimePrinter::new().timestamp_to_rfc9110_string(&date) {
            head.extend(["Date: ", &date, "\r\n"]);
        }
        if !matches!(self.status, StatusCode::SWITCHING_PROTOCOLS | StatusCode::NOT_MODIFIED) {
            head += &format!("Content-Length: {}\r\n", self.body.len());
        }
        head += match (self.upgrades, keep_alive) {
            (true, true) => "Connection: Upgrade\r\n\r\n",
            (true, false) => "Connection: Upgrade, close\r\n\r\n",
            (false, true) => "\r\n",
            (false, false) => "Connection: close\r\n\r\n",
        };
        [head.as_bytes(), if is_for_head { &[] } else { &self.body }].concat()
    }
}
