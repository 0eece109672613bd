//! One connection as the hub sees it: who it is, what it has sent, and what it is owed.

use std::net::IpAddr;
use std::time::Instant;

use bytes::BytesMut;

use super::dialect::Dialect;
use crate::game::Name;
use crate::hub::CloseReason;
use crate::hub::config::{FIRST_BYTES_WITHIN, NAME_WITHIN, PAUSE_AT_UNSENT_BYTES};
use crate::hub::timers::TimerSlot;
use crate::language::Language;
use crate::protocol::{Framer, Terminator};
use crate::rate_limiter::RateLimiter;
use crate::room::{AddressId, Identity, KeyHash, RoomId};
use crate::web::WebSocket;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// Past a limit. It has a moment to show its dialect, and is then told so.
    Refused(ConnectionLimit),
    Open,
    /// It hears nothing more, and is closed once its output has left.
    Closing(CloseReason),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ConnectionLimit {
    Server,
    Address,
    Ban,
}

/// Which of its address's limits a connection counts against.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// It loads the page, or has not yet shown what it wants.
    Visitor,
    /// It has sent a frame, or has become a WebSocket.
    Player,
    /// It counts only against the limit on those who wait to be refused.
    Refused,
}

/// Why the client's next command is not being run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pause {
    /// Until this moment, and until enough of its output has left.
    Until(Instant),
    /// Until the store answers the query with this number.
    Asking(u64),
    /// Until its turn in the backlog.
    Deferred,
}

// What a turn touches comes first, so that it takes few cache lines.
#[derive(Debug)]
#[repr(C, align(64))]
pub struct Client {
    pub output: BytesMut,
    /// If the frames travel in WebSocket messages.
    pub websocket: Option<Box<WebSocket>>,
    pub dialect: Dialect,
    pub terminator: Terminator,
    pub phase: Phase,
    pub touched: bool,
    /// The hub is about to disconnect it.
    pub socket_closed: bool,
    pub is_encrypted: bool,
    /// How much of the output is in WebSocket messages already, or is left over from a write.
    /// The rest is this pass's frames.
    pub wrapped_bytes: u32,
    pub room: Option<RoomId>,
    /// The number of the latest of the operator's notices that it was sent.
    pub notices_heard: u32,
    pub pause: Option<Pause>,
    /// When it is closed, if it has still not named itself or left.
    pub expires: Option<Instant>,
    pub debt: RateLimiter,
    pub framer: Framer,
    pub timer: TimerSlot,
    pub person: Option<(Name, Identity)>,
    pub address: AddressId,
    pub ip: IpAddr,
    pub role: Role,
    /// Of the sentences in its errors.
    pub language: Language,
    /// It comes from a proxy, which has not yet had its chance to name the client.
    pub awaits_address: bool,
}

impl Client {
    pub fn new(ip: IpAddr, address: AddressId, expires: Instant) -> Self {
        Self {
            output: BytesMut::new(),
            websocket: None,
            wrapped_bytes: 0,
            awaits_address: false,
            is_encrypted: false,
            dialect: Dialect::Unknown,
            terminator: Terminator::Nul,
            phase: Phase::Open,
            touched: false,
            socket_closed: false,
            room: None,
            pause: None,
            expires: Some(expires),
            debt: RateLimiter::default(),
            framer: Framer::default(),
            timer: TimerSlot::default(),
            person: None,
            notices_heard: 0,
            ip: ip.to_canonical(),
            address,
            role: Role::Visitor,
            language: Language::ENGLISH,
        }
    }

    pub fn key(&self) -> Option<KeyHash> {
        self.person.as_ref().and_then(|(_, identity)| identity.key())
    }

    pub fn is_closing(&self) -> bool {
        matches!(self.phase, Phase::Closing(_))
    }

    pub fn unsent_bytes(&self) -> usize {
        self.output.len() + self.dialect.queued_bytes()
    }

    /// Frames that wait for the client's input do not count, since only that input frees them.
    pub fn is_backed_up(&self) -> bool {
        let stuck =
            if self.dialect.awaits_input() { self.output.len() } else { self.unsent_bytes() };
        stuck >= PAUSE_AT_UNSENT_BYTES
    }

    /// Whether it is an HTTP connection whose next request is on its way or is being held back,
    /// and has not yet had as long as a first request may take.
    pub fn may_finish_request(&self, now: Instant) -> bool {
        self.dialect.http().is_some_and(|http| {
            (http.has_request() || self.pause.is_some())
                && http.answered_at.is_some_and(|answered_at| now < answered_at + NAME_WITHIN)
        })
    }

    /// For a visitor: since when it has had nothing to ask and nothing to be told.
    pub fn idle_since(&self) -> Option<Instant> {
        if self.pause.is_some() || self.unsent_bytes() > 0 {
            return None;
        }
        match self.dialect.http() {
            Some(http) => http.answered_at.filter(|_| !http.has_request()),
            // Its time to send a name runs from when it connected.
            None if self.phase == Phase::Open && self.framer.is_empty() => {
                Some(self.expires? + FIRST_BYTES_WITHIN - NAME_WITHIN)
            }
            None => None,
        }
    }

    /// When the hub next has something to do for this client.
    pub fn deadline(&self) -> Option<Instant> {
        [self.expires, self.resumes_at(), self.dialect.deadline()].into_iter().flatten().min()
    }

    /// Whether a frame can be sent ahead of its output, because none of that has begun to leave.
    pub fn can_be_interrupted(&self) -> bool {
        matches!(self.dialect, Dialect::Full) && !self.is_closing() && self.wrapped_bytes == 0
    }

    pub fn resumes_at(&self) -> Option<Instant> {
        match self.pause {
            Some(Pause::Until(moment)) if !self.is_backed_up() => Some(moment),
            _ => None,
        }
    }
}

#[test]
fn client_takes_four_cache_lines() {
    assert!(size_of::<Client>() <= 256, "its alignment rounds one byte more up to 320");
}
