//! What a client can ask, and its frames in the full dialect.

use std::num::IntErrorKind;

use strum::{EnumDiscriminants, EnumString, IntoStaticStr, VariantArray};

use super::encode::FrameWriter;
use super::{ErrorCode, ErrorReply, VERSION, classic, printable};
use crate::game::{BadName, Die, DropId, GameId, Name};
use crate::room::{PlayerKey, RoomCode, RoomError, RoomOptions};

pub const MAX_CHAT_CHARS: usize = 200;

/// A client's request. Each variant's name, in lower case, is the first field of its frame.
// The most frequent come first, since the words are tried in order.
#[derive(Clone, Debug, PartialEq, Eq, EnumDiscriminants)]
#[strum_discriminants(
    name(CommandWord),
    vis(pub(crate)),
    derive(EnumString, IntoStaticStr, VariantArray),
    strum(serialize_all = "lowercase", ascii_case_insensitive)
)]
pub enum Command {
    /// Only a classic client brings a die of its own.
    Dice(Option<Die>),
    /// Takes a drop, if nobody has yet.
    Claim(DropId),
    /// Asks for a `pong`.
    Ping,
    /// The first frame of a connection.
    Hello,
    /// Says who the client is.
    Name {
        /// What others call the player.
        name: Name,
        /// Without one, the server makes one.
        key: Option<PlayerKey>,
    },
    /// Makes a room, with the asker as its host.
    Create(RoomOptions),
    /// Without a code, quick match.
    Join(Option<RoomCode>),
    /// Follows a room without a seat.
    Watch(RoomCode),
    /// Lists the public rooms.
    Rooms,
    /// Asks for the options of the asker's room.
    Rules,
    /// Starts a game.
    Open,
    /// Seats a bot.
    Bot,
    /// Takes someone's seat away.
    Kick(Name),
    /// Chats.
    Say(String),
    /// Gives up the seat, or stops watching.
    Leave,
    /// Leaves, and closes the connection.
    Quit,
    /// Asks what the player has won.
    Stash,
    /// Lists the best players.
    Standings,
    /// Lists the player's latest games.
    Games,
    /// Asks for the events of a finished game.
    Replay(GameId),
}

impl CommandWord {
    pub(crate) fn of_frame(frame: &[u8]) -> Option<Self> {
        let first = frame.split(|&byte| byte == b'#').next()?;
        str::from_utf8(first).ok()?.trim().parse().ok()
    }
    /// The words that cannot be names. A classic frame may start with either, so the set is
    /// closed: `rules`, which only the full dialect knows, is still a good name.
    pub(super) fn reserved(text: &str) -> Option<Self> {
        text.parse().ok().filter(|&word| word != Self::Rules)
    }
}

/// A typed name, if a player may have it.
pub fn choose_name(typed: &str) -> Result<Name, BadName> {
    let name: Name = typed.parse()?;
    let reserved =
        CommandWord::reserved(name.as_str()).is_some() || classic::is_order(name.as_str());
    if reserved { Err(BadName::Reserved) } else { Ok(name) }
}

impl Command {
    /// Reads one frame, without its terminator.
    pub fn parse(frame: &[u8]) -> Result<Self, ErrorReply> {
        let (word, rest) = split_word(frame)?;
        let word = word.parse().map_err(|_| UNKNOWN)?;
        let mut fields = rest.split('#').map(str::trim);
        let mut field = || fields.next().unwrap_or_default();
        Ok(match word {
            CommandWord::Hello if field() == VERSION => Self::Hello,
            CommandWord::Hello => {
                return Err(ErrorReply::new(
                    ErrorCode::BadVersion,
                    "This server speaks version 1 only.",
                ));
            }
            CommandWord::Name => Self::Name { name: choose_name(field())?, key: key(field())? },
            CommandWord::Create => {
                let mut options = RoomOptions::default();
                fields
                    .filter(|choice| !choice.is_empty())
                    .try_for_each(|choice| options.choose(choice))?;
                Self::Create(options)
            }
            CommandWord::Join => {
                Self::Join(Some(field()).filter(|code| !code.is_empty()).map(code).transpose()?)
            }
            CommandWord::Watch => Self::Watch(code(field())?),
            CommandWord::Kick => Self::Kick(field().parse().map_err(|_| RoomError::NoSuchPlayer)?),
            CommandWord::Claim => Self::Claim(DropId(id(field())?)),
            CommandWord::Replay => Self::Replay(GameId(id(field())?)),
            CommandWord::Say => Self::Say(chat(rest)?),
            CommandWord::Dice => Self::Dice(None),
            CommandWord::Rooms => Self::Rooms,
            CommandWord::Rules => Self::Rules,
            CommandWord::Open => Self::Open,
            CommandWord::Bot => Self::Bot,
            CommandWord::Leave => Self::Leave,
            CommandWord::Quit => Self::Quit,
            CommandWord::Ping => Self::Ping,
            CommandWord::Stash => Self::Stash,
            CommandWord::Standings => Self::Standings,
            CommandWord::Games => Self::Games,
        })
    }

    pub(crate) fn encode(&self, out: &mut Vec<u8>) {
        let frame = FrameWriter::new(out, CommandWord::from(self).into());
        match self {
            Self::Hello => frame.text(VERSION),
            Self::Name { name, key: Some(key) } => frame.name(name).text(&key.reveal()),
            Self::Name { name, key: None } => frame.name(name),
            Self::Create(options) => {
                options.choices().fold(frame, |frame, choice| frame.text(&choice))
            }
            Self::Join(Some(code)) | Self::Watch(code) => frame.text(code.as_str()),
            Self::Kick(name) => frame.name(name),
            Self::Dice(Some(die)) => frame.number(die.pips()),
            Self::Claim(DropId(id)) | Self::Replay(GameId(id)) => frame.number(*id),
            Self::Say(text) => frame.text(text),
            _ => frame,
        }
        .end();
    }
}

/// A frame's first field, and the rest.
pub(super) fn split_word(frame: &[u8]) -> Result<(&str, &str), ErrorReply> {
    let text =
        str::from_utf8(frame).map_err(|_| bad_command("That is not UTF-8. Send UTF-8 text."))?;
    let (word, rest) = text.split_once('#').unwrap_or((text, ""));
    Ok((word.trim(), rest))
}

const UNKNOWN: ErrorReply =
    bad_command("That is not a command. Try create, join, dice, claim or quit.");

pub(super) const fn bad_command(sentence: &'static str) -> ErrorReply {
    ErrorReply::new(ErrorCode::BadCommand, sentence)
}

fn key(field: &str) -> Result<Option<PlayerKey>, ErrorReply> {
    let malformed =
        ErrorReply::new(ErrorCode::BadName, "A key is 32 hex digits. Omit it to get one.");
    (!field.is_empty()).then(|| field.parse().map_err(|_| malformed)).transpose()
}

fn code(field: &str) -> Result<RoomCode, ErrorReply> {
    field.parse().map_err(|cause| ErrorReply::because(ErrorCode::NotFound, cause))
}

fn id(field: &str) -> Result<u64, ErrorReply> {
    match field.parse::<u64>() {
        Ok(id) => Ok(id),
        // Still a number, though nothing has it.
        Err(error) if *error.kind() == IntErrorKind::PosOverflow => Ok(u64::MAX),
        Err(_) => Err(bad_command("That needs a number. Give the id.")),
    }
}

fn chat(typed: &str) -> Result<String, ErrorReply> {
    let text = printable(typed);
    let text = text.trim();
    if (1..=MAX_CHAT_CHARS).contains(&text.chars().count()) {
        Ok(text.to_owned())
    } else {
        Err(bad_command("Say something, in 200 characters at most."))
    }
}
