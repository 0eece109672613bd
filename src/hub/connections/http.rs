//! Serving a connection that began with an HTTP request.

use std::time::Duration;

use super::client::Phase;
use super::dialect::Dialect;
use super::http_connection::HttpConnection;
use crate::hub::config::NAME_WITHIN;
use crate::hub::{CloseReason, Hub};
use crate::protocol::{Framer, Terminator};
use crate::room::ClientId;
use crate::web::{
    HttpRequest, HttpResponse, WEBSOCKET_PATH, WebSocket, accept_upgrade, may_keep_alive,
    respond_with_page,
};

/// From its first response. A browser opens six connections, which count against its address.
const KEEP_ALIVE_FOR: Duration = Duration::from_secs(5);

impl Hub {
    /// Answers requests until the client must pause, or has become a WebSocket.
    pub(in crate::hub) fn take_requests(&mut self, id: ClientId, bytes: &[u8]) {
        if self.clients[id].is_closing() {
            return;
        }
        self.with_http(id, |client| client.reader.push(bytes));
        while let Some(request) = self.next_request(id) {
            let unsent_before = self.clients[id].output.len();
            self.answer_request(id, request);
            self.charge_for_command(id, 0, None, unsent_before);
        }
    }

    fn next_request(&mut self, id: ClientId) -> Option<HttpRequest> {
        if self.clients[id].is_closing() {
            return None;
        }
        let request = match self.with_http(id, |client| {
            client.next.take().map_or_else(|| client.reader.next_request(), |next| Ok(Some(next)))
        })? {
            Ok(request) => request?,
            Err(refusal) => {
                self.respond(id, &refusal, None, false);
                return None;
            }
        };
        let forwarded = self.clients[id]
            .awaits_address
            .then(|| self.config.trusted_proxies.forwarded_for(&request));
        // Held here meanwhile, so that a refusal knows that there is something to answer.
        self.with_http(id, |client| {
            (client.next, client.is_shared) =
                (Some(request), client.is_shared || forwarded.is_some())
        });
        self.settle_address(id, forwarded.flatten());
        if self.clients[id].is_closing() || self.pause_if_due(id) {
            return None;
        }
        self.with_http(id, |client| client.next.take())?
    }

    fn answer_request(&mut self, id: ClientId, request: HttpRequest) {
        let response = match HttpResponse::check_method(&request) {
            Err(refusal) => refusal,
            Ok(()) if request.uri().path() == WEBSOCKET_PATH => {
                match accept_upgrade(&request, self.config.public_url.as_ref()) {
                    Ok(agreement) => return self.start_websocket(id, &agreement),
                    Err(refusal) => refusal,
                }
            }
            Ok(()) => respond_with_page(&request),
        };
        if let Phase::Refused(limit) = self.clients[id].phase {
            self.with_http(id, |client| client.next = Some(request));
            return self.turn_away(id, limit);
        }
        let keep_alive = may_keep_alive(&request)
            && self.with_http(id, |client| client.is_shared) == Some(false);
        self.respond(id, &response, Some(&request), keep_alive);
    }

    fn respond(
        &mut self,
        id: ClientId,
        response: &HttpResponse,
        request: Option<&HttpRequest>,
        keep_alive: bool,
    ) {
        self.clients.send_bytes(id, &response.to_bytes(request, keep_alive));
        if keep_alive {
            self.clients[id].expires =
                self.clients[id].expires.min(Some(self.now + KEEP_ALIVE_FOR));
        } else {
            self.clients.close(id, CloseReason::Http, self.now);
        }
    }

    /// One that is past a limit gets its WebSocket too, since a page cannot read why it was refused one.
    fn start_websocket(&mut self, id: ClientId, agreement: &HttpResponse) {
        self.clients.send_bytes(id, &agreement.to_bytes(None, true));
        let early_messages =
            self.with_http(id, |client| client.reader.take_rest()).unwrap_or_default();
        let client = &mut self.clients[id];
        client.websocket = Some(Box::new(WebSocket::for_server()));
        (client.dialect, client.framer, client.terminator) =
            (Dialect::Unknown, Framer::of_lines(), Terminator::Lf);
        match client.phase {
            Phase::Refused(limit) => self.turn_away(id, limit),
            _ => client.expires = Some(self.now + NAME_WITHIN),
        }
        self.take_messages(id, &early_messages);
    }

    fn with_http<T>(
        &mut self,
        id: ClientId,
        change: impl FnOnce(&mut HttpConnection) -> T,
    ) -> Option<T> {
        self.clients[id].dialect.http_mut().map(change)
    }
}
