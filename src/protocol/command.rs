//! What a client can ask, in either dialect.

use std::num::IntErrorKind;

use strum::{EnumString, IntoStaticStr};

use super::encode::FrameWriter;
use super::{ErrorCode, ErrorReply, VERSION, printable};
use crate::game::{BadName, Die, DropId, GameId, Name};
use crate::room::{PlayerKey, RoomCode, RoomError, RoomOptions};

pub const MAX_CHAT_CHARS: usize = 200;

/// Frames that the original client obeys, which a name at the start of a frame would pass for.
const CLASSIC_ORDERS: [&str; 11] = [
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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    Full,
    Classic,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Command {
    Hello,
    Name {
        name: Name,
        key: Option<PlayerKey>,
    },
    Create(RoomOptions),
    /// Without a code, quick match.
    Join(Option<RoomCode>),
    Watch(RoomCode),
    Rooms,
    Rules,
    Open,
    Bot,
    Kick(Name),
    /// Only a classic client brings a die of its own.
    Dice(Option<Die>),
    Claim(DropId),
    Say(String),
    Leave,
    Quit,
    Ping,
    Stash,
    Standings,
    Games,
    Replay(GameId),
}

// The most frequent come first, since they are tried in order.
#[derive(Clone, Copy, PartialEq, Eq, EnumString, IntoStaticStr)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
enum CommandWord {
    Dice,
    Claim,
    Ping,
    Open,
    Say,
    Hello,
    Name,
    Create,
    Join,
    Watch,
    Rooms,
    Rules,
    Bot,
    Kick,
    Leave,
    Quit,
    Stash,
    Standings,
    Games,
    Replay,
}

impl CommandWord {
    /// The words that cannot be names. A classic frame may start with either, so the set is
    /// closed: `rules`, which only the full dialect knows, is still a good name.
    fn reserved(text: &str) -> Option<Self> {
        text.parse().ok().filter(|&word| word != Self::Rules)
    }
}

impl Dialect {
    /// The dialect that a connection's first frame picks.
    pub fn of_first(frame: &[u8]) -> Result<Self, ErrorReply> {
        let first = frame.split(|&byte| byte == b'#').next().unwrap_or_default();
        match String::from_utf8_lossy(first).trim().parse() {
            Ok(CommandWord::Hello) => Ok(Self::Full),
            Ok(CommandWord::Name) => Ok(Self::Classic),
            _ => Err(bad("This is a lootrace server. Start with hello and the version, 1.")),
        }
    }
}

/// A typed name, if a player may have it.
pub fn choose_name(typed: &str) -> Result<Name, BadName> {
    let name: Name = typed.parse()?;
    let reserved =
        CommandWord::reserved(name.as_str()).is_some() || CLASSIC_ORDERS.contains(&name.as_str());
    if reserved { Err(BadName::Reserved) } else { Ok(name) }
}

impl Command {
    pub fn parse(frame: &[u8], dialect: Dialect) -> Result<Self, ErrorReply> {
        let text = str::from_utf8(frame).map_err(|_| bad("That is not UTF-8. Send UTF-8 text."))?;
        let (word, rest) = text.split_once('#').unwrap_or((text, ""));
        match dialect {
            Dialect::Full => Self::full(word.trim().parse().map_err(|_| UNKNOWN)?, rest),
            Dialect::Classic => Self::classic(CommandWord::reserved(word.trim()), rest),
        }
    }

    fn full(word: CommandWord, rest: &str) -> Result<Self, ErrorReply> {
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

    /// A first field that is no command word stands for the sender, and is never believed.
    fn classic(word: Option<CommandWord>, rest: &str) -> Result<Self, ErrorReply> {
        let first = rest.split('#').next().unwrap_or_default().trim();
        match word {
            Some(CommandWord::Name) => Ok(Self::Name { name: choose_name(first)?, key: None }),
            Some(
                word @ (CommandWord::Open
                | CommandWord::Claim
                | CommandWord::Say
                | CommandWord::Quit),
            ) => Self::full(word, rest),
            Some(CommandWord::Dice) if first.is_empty() => Ok(Self::Dice(None)),
            None if first.parse() == Ok(CommandWord::Quit) => Ok(Self::Quit),
            Some(CommandWord::Dice) | None if !first.is_empty() => {
                let die = first.parse().ok().and_then(Die::new);
                Ok(Self::Dice(Some(die.ok_or(bad("A die shows 1 to 6. Roll again."))?)))
            }
            _ => Err(bad("The commands are open, dice, claim, say and quit.")),
        }
    }

    pub fn encode(&self, out: &mut Vec<u8>) {
        let frame = FrameWriter::new(out, self.word().into());
        match self {
            Self::Hello => frame.text(VERSION),
            Self::Name { name, key } => {
                key.iter().fold(frame.name(name), |frame, key| frame.text(&key.reveal()))
            }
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

    fn word(&self) -> CommandWord {
        match self {
            Self::Hello => CommandWord::Hello,
            Self::Name { .. } => CommandWord::Name,
            Self::Create(_) => CommandWord::Create,
            Self::Join(_) => CommandWord::Join,
            Self::Watch(_) => CommandWord::Watch,
            Self::Rooms => CommandWord::Rooms,
            Self::Rules => CommandWord::Rules,
            Self::Open => CommandWord::Open,
            Self::Bot => CommandWord::Bot,
            Self::Kick(_) => CommandWord::Kick,
            Self::Dice(_) => CommandWord::Dice,
            Self::Claim(_) => CommandWord::Claim,
            Self::Say(_) => CommandWord::Say,
            Self::Leave => CommandWord::Leave,
            Self::Quit => CommandWord::Quit,
            Self::Ping => CommandWord::Ping,
            Self::Stash => CommandWord::Stash,
            Self::Standings => CommandWord::Standings,
            Self::Games => CommandWord::Games,
            Self::Replay(_) => CommandWord::Replay,
        }
    }
}

const UNKNOWN: ErrorReply = bad("That is not a command. Try create, join, dice, claim or quit.");

const fn bad(sentence: &'static str) -> ErrorReply {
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
        Err(_) => Err(bad("That needs a number. Give the id.")),
    }
}

fn chat(typed: &str) -> Result<String, ErrorReply> {
    let text = printable(typed);
    let text = text.trim();
    if (1..=MAX_CHAT_CHARS).contains(&text.chars().count()) {
        Ok(text.to_owned())
    } else {
        Err(bad("Say something, in 200 characters at most."))
    }
}
