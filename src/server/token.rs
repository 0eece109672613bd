//! What a poll token stands for.

use mio::Token;

use crate::room::ClientId;

const KINDS: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    Client(ClientId),
    Listener(usize),
    Lingering(usize),
    Scrape(usize),
    Waker,
}

impl From<Source> for Token {
    fn from(source: Source) -> Self {
        let (kind, index) = match source {
            Source::Client(id) => (0, id.index()),
            Source::Listener(index) => (1, index),
            Source::Lingering(index) => (2, index),
            Source::Scrape(index) => (3, index),
            Source::Waker => (4, 0),
        };
        Self(index * KINDS + kind)
    }
}

impl From<Token> for Source {
    fn from(Token(token): Token) -> Self {
        let index = token / KINDS;
        match token % KINDS {
            0 => Self::Client(ClientId(index as u32)),
            1 => Self::Listener(index),
            2 => Self::Lingering(index),
            3 => Self::Scrape(index),
            _ => Self::Waker,
        }
    }
}
