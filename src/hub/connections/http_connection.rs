//! What the hub keeps for a connection that speaks HTTP.

use std::time::Instant;

use http::{Method, StatusCode};

use crate::protocol::{ErrorCode, ErrorReply};
use crate::web::{HttpRequest, HttpResponse, RequestReader, language_of};

#[derive(Debug, Default)]
pub struct HttpConnection {
    pub reader: RequestReader,
    /// It has been read, and is still to be answered.
    pub next: Option<HttpRequest>,
    /// Whether it came through a proxy, which may send several clients' requests on one connection.
    pub is_shared: bool,
    /// The time of its latest response.
    pub answered_at: Option<Instant>,
}

impl HttpConnection {
    /// `start` is what has been read from it so far.
    pub fn new(start: &[u8]) -> Self {
        let mut connection = Self::default();
        connection.reader.push(start);
        connection
    }

    /// Whether a request, or a part of one, is still to be answered.
    pub fn has_request(&self) -> bool {
        self.next.is_some() || !self.reader.is_empty()
    }

    /// Whether that request wants no body.
    pub fn is_at_head_request(&self) -> bool {
        match &self.next {
            Some(request) => request.method() == Method::HEAD,
            None => self.reader.is_at_head_request(),
        }
    }

    /// What an HTTP client is sent in place of an error frame.
    pub fn refusal(&self, error: &ErrorReply) -> HttpResponse {
        let sentence =
            self.next.as_ref().map(language_of).unwrap_or_default().render(&error.sentence);
        match error.code {
            ErrorCode::Banned => HttpResponse::text(StatusCode::FORBIDDEN, sentence),
            ErrorCode::Timeout => {
                HttpResponse::text(StatusCode::REQUEST_TIMEOUT, "The request took too long.")
            }
            ErrorCode::TooLong => HttpResponse::text(
                StatusCode::URI_TOO_LONG,
                "A request's first line holds at most 1,024 bytes.",
            ),
            _ => HttpResponse::text(StatusCode::SERVICE_UNAVAILABLE, sentence),
        }
    }
}
