//! Bytes to commands, events to bytes, and back. `docs/protocol.md` describes the frames.

pub(crate) mod classic;
mod command;
mod decode;
pub mod encode;
mod error_reply;
mod frame;
mod outgoing;
mod question;
mod reply;
#[cfg(test)]
mod tests;
pub mod transcript;

pub(crate) use command::CommandWord;
pub use command::{Command, Device, JoinTarget};
pub(crate) use command::{MAX_CHAT_CHARS, choose_name};
pub(crate) use decode::Message;
pub use decode::decode;
pub(crate) use error_reply::{ErrorCode, ErrorReply};
pub(crate) use frame::{Frame, TooLong, for_log};
pub use frame::{Framer, Terminator};
pub(crate) use outgoing::Outgoing;
pub(crate) use question::{BotQuestion, Choices, Decision};
pub(crate) use reply::{
    ListKind, MoveOffer, Rejection, Reply, ReviewedMove, RoomRules, RoomSummary,
};

pub(crate) const VERSION: &str = "1";
pub(crate) const DEFAULT_PORT: u16 = 5001;

/// Text from the network, without anything that a terminal would obey.
pub(crate) fn printable(text: &str) -> String {
    text.chars().filter(|&c| !crate::game::is_unprintable(c)).collect()
}

/// A line of chat or a notice as it is passed on. `None` if it is empty or too long.
pub(crate) fn clean_line(typed: &str, max_chars: usize) -> Option<String> {
    let text = printable(typed);
    let text = text.trim();
    (1..=max_chars).contains(&text.chars().count()).then(|| text.to_owned())
}
