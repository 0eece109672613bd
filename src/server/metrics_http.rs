//! Serving `/metrics` and `/healthz`. It runs in the loop, so an answer proves that the loop is alive.

use std::io;
use std::time::{Duration, Instant};

use http::StatusCode;
use jiff::Timestamp;
use mio::Registry;
use mio::event::Event;
use mio::net::TcpStream;
use slab::Slab;

use super::token::PollSource;
use crate::os::{Received, Stream};
use crate::web::{HttpRequest, HttpResponse, RequestReader};

pub const MAX_METRICS_CONNECTIONS: usize = 16;

const FINISH_WITHIN: Duration = Duration::from_secs(5);
const OPEN_METRICS: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";

/// What the two pages tell.
pub struct ServerStatus<'a> {
    pub metrics: &'a dyn Fn() -> String,
    /// Why games cannot be played now, if they cannot.
    pub problem: Option<&'a str>,
}

#[derive(Debug)]
struct MetricsConnection {
    stream: Stream,
    reader: RequestReader,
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
                reader: RequestReader::default(),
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
        let mut buffer = [0; 4096];
        while self.unsent.is_none() && self.stream.is_readable() {
            match self.stream.read(&mut buffer)? {
                Received::Bytes(length) => self.reader.push(&buffer[..length]),
                Received::Nothing => continue,
                Received::Closed => return Ok(true),
            }
            let is_for_head = self.reader.is_at_head_request();
            let response = match self.reader.next_request() {
                Ok(request) => request.map(|request| respond(&request, status)),
                Err(refusal) => Some(refusal),
            };
            self.unsent =
                response.map(|response| response.to_bytes(is_for_head, false, Timestamp::now()));
        }
        let Some(unsent) = &mut self.unsent else { return Ok(false) };
        let written = self.stream.write(unsent, registry)?;
        unsent.drain(..written);
        Ok(unsent.is_empty())
    }
}

fn respond(request: &HttpRequest, server: &ServerStatus) -> HttpResponse {
    match (HttpResponse::check_method(request), request.uri().path(), server.problem) {
        (Err(refusal), ..) => refusal,
        (_, "/metrics", _) => {
            HttpResponse::new(StatusCode::OK, OPEN_METRICS, (server.metrics)().into_bytes())
        }
        (_, "/healthz", None) => HttpResponse::text(StatusCode::OK, "ok"),
        (_, "/healthz", Some(problem)) => {
            HttpResponse::text(StatusCode::SERVICE_UNAVAILABLE, problem)
        }
        _ => HttpResponse::text(StatusCode::NOT_FOUND, "Try /metrics or /healthz."),
    }
}
