//! What the hub keeps for a connection that speaks HTTP.

use http::StatusCode;

use crate::protocol::{ErrorCode, ErrorReply};
use crate::web::{HttpRequest, HttpResponse, RequestReader};

#[derive(Debug, Default)]
pub struct HttpConnection {
    pub reader: RequestReader,
    /// It has been read, and waits for the client's pause to end.
    pub next: Option<HttpRequest>,
    /// Whether it came through a proxy, which may send several clients' requests on one connection.
    pub is_shared: bool,
}

impl HttpConnection {
    pub fn new(request_line: &[u8]) -> Self {
        let mut client = Self::default();
        client.reader.push(request_line);
        client.reader.push(b"\r\n");
        client
    }

    /// Between two requests there is nothing to answer, and the connection just closes.
    pub fn refusal(&self, error: &ErrorReply) -> Vec<u8> {
        let response = match error.code {
            _ if self.reader.is_empty() && self.next.is_none() => return Vec::new(),
            ErrorCode::Banned => HttpResponse::text(StatusCode::FORBIDDEN, error),
            ErrorCode::Timeout => {
                HttpResponse::text(StatusCode::REQUEST_TIMEOUT, "The request took too long.")
            }
            ErrorCode::TooLong => HttpResponse::text(
                StatusCode::URI_TOO_LONG,
                "A request's first line holds at most 1,024 bytes.",
            ),
            _ => HttpResponse::text(StatusCode::SERVICE_UNAVAILABLE, error),
        };
        response.to_bytes(self.next.as_ref(), false)
    }
}
