//! Writing HTTP responses, for the page and for the metrics.

use std::borrow::Cow;

use http::{Method, StatusCode};

use super::HttpRequest;

const PLAIN_TEXT: &str = "text/plain; charset=utf-8";

#[derive(Debug)]
pub struct HttpResponse {
    pub status: StatusCode,
    headers: String,
    body: Cow<'static, [u8]>,
}

impl HttpResponse {
    pub fn empty(status: StatusCode) -> Self {
        Self { status, headers: String::new(), body: Cow::Borrowed(&[]) }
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

    /// `request` is `None` if it could not be read.
    pub fn to_bytes(&self, request: Option<&HttpRequest>, keep_alive: bool) -> Vec<u8> {
        let mut head = format!("HTTP/1.1 {}\r\n{}", self.status, self.headers);
        if !matches!(self.status, StatusCode::SWITCHING_PROTOCOLS | StatusCode::NOT_MODIFIED) {
            head += &format!("Content-Length: {}\r\n", self.body.len());
        }
        head += if keep_alive { "\r\n" } else { "Connection: close\r\n\r\n" };
        let wants_body = request.is_none_or(|request| request.method() != Method::HEAD);
        [head.as_bytes(), if wants_body { &self.body } else { &[] }].concat()
    }
}
