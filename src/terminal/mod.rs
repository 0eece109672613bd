//! Playing in a terminal: on the full screen, or line by line.
//!
//! On the full screen, [`state`] takes keys, messages and time, and [`draw`] shows it. Neither
//! touches the terminal or the network; that is left to [`screen`].

pub mod draw;
mod input_queue;
mod items;
mod line_presenter;
mod narrate;
pub mod plain;
mod preferences;
mod program_player;
pub mod screen;
pub mod state;
#[cfg(test)]
mod tests;
mod typed;

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

pub use preferences::Preferences;

use crate::client::{Endpoint, KeyLink, View};
use crate::room::RoomCode;
use crate::web::PublicUrl;

/// How this client stands to its server.
#[derive(Clone, Debug, Default)]
pub struct ServerInfo {
    /// Where friends can reach the server, if they can.
    pub address: Option<Endpoint>,
    /// If the server runs in this process, and so stops with it: how many it is serving.
    pub connections: Option<Arc<AtomicUsize>>,
    /// That server listens on every interface.
    pub open_to_network: bool,
}

impl ServerInfo {
    /// Whether quitting would take the server away from someone.
    fn serves_others(&self) -> bool {
        self.connections.as_ref().is_some_and(|connections| connections.load(Ordering::Relaxed) > 1)
    }

    /// A key that is kept for TLS must not be led to a page without it.
    fn page(&self, view: &View) -> Option<PublicUrl> {
        let dialed = self.address.as_ref().map(Endpoint::url);
        let needs_https = dialed.as_ref().is_some_and(|url| url.is_https);
        view.public_url.clone().filter(|url| url.is_https || !needs_https).or(dialed)
    }

    /// What a friend opens in a browser, or gives to `lootrace play`.
    fn link(&self, code: RoomCode, view: &View) -> Option<String> {
        Some(format!("{}/{code}", self.page(view)?))
    }

    /// Where a friend finds the daily race.
    fn daily_link(&self, view: &View) -> String {
        self.page(view).map_or("lootrace daily".into(), |page| format!("{page}/"))
    }

    /// What the player opens on another device, to be the same player there.
    fn key_link(&self, view: &View) -> Option<String> {
        Some(KeyLink { key: view.key?, name: Some(view.me.clone()) }.on(&self.page(view)?))
    }

    /// The exact line that a friend types to join.
    fn invitation(&self, code: RoomCode, view: &View) -> Option<String> {
        let address = match &view.public_url {
            Some(url) => format!("{url}/"),
            None => self.address.as_ref()?.to_string(),
        };
        // A shell takes the brackets of an IPv6 address for a pattern.
        let quote = if address.contains('[') { "\"" } else { "" };
        Some(format!("lootrace play {quote}{address}{quote} --join {code}"))
    }
}
