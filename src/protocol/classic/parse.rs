//! A classic client's frames to commands.

use crate::game::Die;
use crate::language::text;
use crate::protocol::ErrorReply;
use crate::protocol::command::{Command, CommandWord, bad_command, choose_name, split_word};
use crate::room::TurnRequest;

/// Frames that the original client obeys. A name at the start of a frame would pass for one.
const ORDERS: [&str; 11] = [
    "win",
    "lose",
    "host",
    "go",
    "jump",
    "back",
    "skip",
    "skip2",
    "catch",
    "Your Turn",
    "Game Start",
];

pub fn is_order(text: &str) -> bool {
    ORDERS.contains(&text)
}

/// Whether a connection that begins with this frame speaks the classic dialect.
pub fn is_greeting(frame: &[u8]) -> bool {
    CommandWord::of_frame(frame) == Some(CommandWord::Name)
}

/// A first field that is no command word stands for the sender, and is never believed.
pub fn parse(frame: &[u8]) -> Result<Command, ErrorReply> {
    use CommandWord::{Claim, Dice, Name, Open, Quit, Say};
    let (word, rest) = split_word(frame)?;
    let first = rest.split('#').next().unwrap_or_default().trim();
    match CommandWord::reserved(word) {
        Some(Name) => Ok(Command::name(choose_name(first)?, None)),
        Some(Open | Claim | Say | Quit) => Command::parse(frame),
        Some(Dice) if first.is_empty() => Ok(Command::Dice(TurnRequest::Default)),
        None if first.parse() == Ok(Quit) => Ok(Command::Quit),
        Some(Dice) | None if !first.is_empty() => match first.parse().ok().and_then(Die::new) {
            Some(die) => Ok(Command::Dice(TurnRequest::OwnDie(die))),
            None => Err(bad_command(text!("error-classic-die"))),
        },
        _ => Err(bad_command(text!("error-classic-command"))),
    }
}
