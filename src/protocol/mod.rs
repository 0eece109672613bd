//! Bytes to commands, events to bytes, and back. `docs/protocol.md` describes the frames.

pub mod classic;
mod command;
mod decode;
pub mod encode;
mod error_reply;
mod frame;
mod outgoing;
mod reply;
#[cfg(test)]
mod tests;
pub mod transcript;

pub(crate) use command::CommandWord;
pub use command::{Command, MAX_CHAT_CHARS, choose_name};
pub use decode::{DecodeError, Message, decode};
pub use error_reply::{ErrorCode, ErrorReply};
pub use frame::{Frame, Framer, MAX_CLIENT_FRAME_BYTES, Terminator, TooLong, for_log};
pub use outgoing::Outgoing;
pub use reply::{ListKind, Reply, RoomRules, RoomSummary};

pub const VERSION: &str = "1";
pub const DEFAULT_PORT: u16 = 5001;

/// Text from the network, without anything that a terminal would obey.
pub fn printable(text: &str) -> String {
    text.chars().filter(|&c| !crate::game::is_unprintable(c)).collect()
}
