//! Serving a connection that began with an HTTP request.

use super::client::Phase;
use super::dialect::Dialect;
use super::http_connection::HttpConnection;
use crate::hub::config::{FIRST_BYTES_WITHIN, KEEP_ALIVE_FOR, NAME_WITHIN};
use crate::hub::{CloseReason, Hub};
use crate::protocol::{Framer, Terminator};
use crate::room::ClientId;
use crate::web::{
    HttpRequest, HttpResponse, WEBSOCKET_PATH, WebSocket, accept_upgrade, may_keep_alive,
    requested_url, respond_with_page,
};

enum Answer {
    Response { response: HttpResponse, keep_alive: bool },
    WebSocket(HttpResponse),
}

impl Hub {
    /// Answers requests until the client must pause, or has become a WebSocket.
    pub(in crate::hub) fn take_requests(&mut self, id: ClientId, bytes: &[u8]) {
        if self.clients[id].is_closing() {
            return;
        }
        self.with_http(id, |http| http.reader.push(bytes));
        while !self.clients[id].is_closing() {
            self.read_request(id);
            let Some(http) = self.clients[id].dialect.http() else { break };
            if http.next.is_none() || self.clients[id].is_closing() || self.pause_if_due(id) {
                break;
            }
            let unsent_before = self.clients[id].output.len();
            self.answer_request(id);
            self.charge_for_command(id, 0, None, unsent_before);
        }
    }

    /// Reads the next request, if it is whole and none is waiting.
    fn read_request(&mut self, id: ClientId) {
        let client = &mut self.clients[id];
        let Some(http) = client.dialect.http_mut().filter(|http| http.next.is_none()) else {
            return;
        };
        match http.reader.next_request() {
            Ok(None) => {}
            Ok(Some(request)) => {
                let request = http.next.insert(request);
                if client.awaits_address {
                    http.is_shared = true;
                    let forwarded = self.config.trusted_proxies.forwarded_for(request);
                    self.settle_address(id, forwarded);
                }
            }
            Err(refusal) => self.respond(id, &refusal, false),
        }
    }

    fn answer_request(&mut self, id: ClientId) {
        let client = &self.clients[id];
        let Some(HttpConnection { next: Some(request), is_shared, .. }) = client.dialect.http()
        else {
            return;
        };
        match (self.answer_to(request, client.is_encrypted), client.phase) {
            (Answer::WebSocket(agreement), _) => self.start_websocket(id, &agreement),
            (_, Phase::Refused(limit)) => self.turn_away(id, limit),
            (Answer::Response { response, keep_alive }, _) => {
                // An address pays for its visits by waiting to connect, so it must connect again.
                let is_in_debt = !self.addresses[client.address].visit_wait(self.now).is_zero();
                self.respond(id, &response, keep_alive && !is_shared && !is_in_debt)
            }
        }
    }

    fn answer_to(&self, request: &HttpRequest, is_encrypted: bool) -> Answer {
        let response = match HttpResponse::check_method(request) {
            Err(refusal) => refusal,
            Ok(()) if request.uri().path() == WEBSOCKET_PATH => {
                match accept_upgrade(request, self.config.public_url.as_ref()) {
                    Ok(agreement) => return Answer::WebSocket(agreement),
                    Err(refusal) => refusal,
                }
            }
            Ok(()) => {
                let own_url =
                    self.config.public_url.clone().or_else(|| requested_url(request, is_encrypted));
                respond_with_page(request, own_url.as_ref())
            }
        };
        Answer::Response { response, keep_alive: may_keep_alive(request) }
    }

    /// Answers the request that is waiting, or the one that could not be read.
    pub(super) fn respond(&mut self, id: ClientId, response: &HttpResponse, keep_alive: bool) {
        let Some(http) = self.clients[id].dialect.http_mut() else { return };
        let date = self.wall_clock.at(self.now);
        let bytes = response.to_bytes(http.is_at_head_request(), keep_alive, date);
        (http.next, http.answered_at) = (None, Some(self.now));
        self.clients.send_bytes(id, &bytes);
        if keep_alive {
            self.clients[id].expires = Some(self.now + KEEP_ALIVE_FOR);
        } else {
            self.clients.close(id, CloseReason::Http, self.now);
        }
    }

    /// One that is past a limit gets its WebSocket too, since a page cannot read why it was refused one.
    fn start_websocket(&mut self, id: ClientId, agreement: &HttpResponse) {
        self.respond(id, agreement, true);
        self.admit_as_player(id);
        let early_messages = self.with_http(id, |http| http.reader.take_rest()).unwrap_or_default();
        let client = &mut self.clients[id];
        client.websocket = Some(Box::new(WebSocket::for_server()));
        (client.dialect, client.framer, client.terminator) =
            (Dialect::Unknown, Framer::of_lines(), Terminator::Lf);
        // One that is refused is told so after its hello, which says in what language.
        let patience = if client.phase == Phase::Open { NAME_WITHIN } else { FIRST_BYTES_WITHIN };
        client.expires = Some(self.now + patience);
        self.clients.keep_websocket_alive(id, self.now);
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
