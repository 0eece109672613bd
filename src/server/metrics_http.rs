//! Just enough HTTP for `/metrics` and `/healthz`. It runs in the loop, so an answer proves that
//! the loop is alive.

use std::io;
use std::time::{Duration, Instant};

use mio::Registry;
use mio::event::Event;
use mio::net::TcpStream;
use slab::Slab;

use super::token::PollSource;
use crate::os::{Received, Stream};

pub const MAX_METRICS_CONNECTIONS: usize = 16;
const MAX_REQUEST_BYTES: usize = 8 << 10;
const MAX_HEADERS: usize = 64;
const FINISH_WITHIN: Duration = Duration::from_secs(5);
const OPEN_METRICS: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";
const TEXT: &str = "text/plain; charset=utf-8";

/// What the two pages tell.
pub struct ServerStatus<'a> {
    pub metrics: &'a dyn Fn() -> String,
    /// Why games cannot be played now, if they cannot.
    pub problem: Option<&'a str>,
}

#[derive(Debug)]
struct MetricsConnection {
    stream: Stream,
    request: Vec<u8>,
    unsent: Option<Vec<u8>>,
    deadline: Instant,
}

#[derive(Debug, Default)]
pub struct MetricsConnections(Slab<MetricsConnection>);

impl MetricsConnections {
    pub fn admit(&mut self, tcp: TcpStream, registry: &Registry, now: Instant) {
        // The oldest makes way, so that silent connections cannot keep a scraper out.
        if self.0.len() >= MAX_METRICS_CONNECTIONS {
            let oldest = self
                .0
                .iter()
                .min_by_key(|(_, connection)| connection.deadline)
                .map(|(index, _)| index);
            if let Some(index) = oldest {
                self.0.remove(index);
            }
        }
        let entry = self.0.vacant_entry();
        if let Ok(stream) =
            Stream::register(tcp, None, registry, PollSource::MetricsConnection(entry.key()).into())
        {
            entry.insert(MetricsConnection {
                stream,
                request: Vec::new(),
                unsent: None,
                deadline: now + FINISH_WITHIN,
            });
        }
    }

    pub fn serve(
        &mut self,
        index: usize,
        event: &Event,
        registry: &Registry,
        status: &ServerStatus,
    ) {
        let Some(connection) = self.0.get_mut(index) else { return };
        connection.stream.note(event);
        if connection.advance(registry, status).unwrap_or(true) {
            self.0.remove(index);
        }
    }

    pub fn expire(&mut self, now: Instant) {
        self.0.retain(|_, connection| connection.deadline > now);
    }

    pub fn deadline(&self) -> Option<Instant> {
        self.0.iter().map(|(_, connection)| connection.deadline).min()
    }
}

impl MetricsConnection {
    /// Whether it is finished.
    fn advance(&mut self, registry: &Registry, status: &ServerStatus) -> io::Result<bool> {
        let mut buffer = [0; MAX_REQUEST_BYTES];
        while self.unsent.is_none() && self.stream.is_readable() {
            match self.stream.read(&mut buffer)? {
                Received::Bytes(length) => self.request.extend_from_slice(&buffer[..length]),
                Received::Nothing => continue,
                Received::Closed => return Ok(true),
            }
            self.unsent = respond(&self.request, status);
        }
        let Some(unsent) = &mut self.unsent else { return Ok(false) };
        let written = self.stream.write(unsent, registry)?;
        unsent.drain(..written);
        Ok(unsent.is_empty())
    }
}

/// `None` until the request is whole.
fn respond(bytes: &[u8], server: &ServerStatus) -> Option<Vec<u8>> {
    let mut headers = [httparse::EMPTY_HEADER; MAX_HEADERS];
    let mut request = httparse::Request::new(&mut headers);
    let parsed = request.parse(bytes);
    let path = request.path.and_then(|path| path.split('?').next());
    let (status, kind, body) = match (parsed, request.method, path) {
        (Ok(status), ..) if status.is_partial() && bytes.len() < MAX_REQUEST_BYTES => return None,
        (Ok(httparse::Status::Partial) | Err(_), ..) => {
            ("400 Bad Request", TEXT, "bad request\n".into())
        }
        (_, Some("GET" | "HEAD"), Some("/metrics")) => ("200 OK", OPEN_METRICS, (server.metrics)()),
        (_, Some("GET" | "HEAD"), Some("/healthz")) => match server.problem {
            None => ("200 OK", TEXT, "ok\n".into()),
            Some(problem) => ("503 Service Unavailable", TEXT, format!("{problem}\n")),
        },
        (_, Some("GET" | "HEAD"), _) => {
            ("404 Not Found", TEXT, "try /metrics or /healthz\n".into())
        }
        _ => ("405 Method Not Allowed", TEXT, "use GET\n".into()),
    };
    let length = body.len();
    let body = if request.method == Some("HEAD") { "" } else { &body };
    let head = format!(
        "Content-Type: {kind}\r\nContent-Length: {length}\r\nAllow: GET, HEAD\r\nConnection: close"
    );
    Some(format!("HTTP/1.1 {status}\r\n{head}\r\n\r\n{body}").into_bytes())
}
