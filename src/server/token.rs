//! What a poll token stands for.

use mio::Token;
use strum::VariantArray;

use super::Service;
use crate::room::ClientId;

const KINDS: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PollSource {
    Client(ClientId),
    Listener(Service),
    Lingering(usize),
    MetricsConnection(usize),
    Waker,
}

impl From<PollSource> for Token {
    fn from(source: PollSource) -> Self {
        let (kind, index) = match source {
            PollSource::Client(id) => (0, id.index()),
            PollSource::Listener(service) => (1, service as usize),
            PollSource::Lingering(index) => (2, index),
            PollSource::MetricsConnection(index) => (3, index),
            PollSource::Waker => (4, 0),
        };
        Self(index * KINDS + kind)
    }
}

impl From<Token> for PollSource {
    fn from(Token(token): Token) -> Self {
        let index = token / KINDS;
        match token % KINDS {
            0 => Self::Client(ClientId(index as u32)),
            1 => Self::Listener(Service::VARIANTS[index]),
            2 => Self::Lingering(index),
            3 => Self::MetricsConnection(index),
            _ => Self::Waker,
        }
    }
}
