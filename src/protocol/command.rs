//! What a client can ask, in either dialect.

use std::num::IntErrorKind;

use strum::{EnumString, IntoStaticStr};

use super::encode::Fields;
use super::{ErrorCode, Failure, VERSION, printable};
use crate::game::{BadName, Die, DropId, GameId, Name};
use crate::room::{Code, Key, Options, Refusal};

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
        key: Option<Key>,
    },
    Create(Options),
    /// Without a code, quick match.
    Join(Option<Code>),
    Watch(Code),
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
enum Word {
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

impl Word {
    /// The words that cannot be names. A classic frame may start with either, so the set is
    /// closed: `rules`, which only the full dialect knows, is still a good name.
    fn reserved(text: &str) -> Option<Self> {
        text.parse().ok().filter(|&word| word != Self::Rules)
    }
}

impl Dialect {
    /// The dialect that a connection's first frame picks.
    pub fn of_first(frame: &[u8]) -> Result<Self, Failure> {
        let first = frame.split(|&byte| byte == b'#').next().unwrap_or_default();
        match String::from_utf8_lossy(first).trim().parse() {
            Ok(Word::Hello) => Ok(Self::Full),
            Ok(Word::Name) => Ok(Self::Classic),
            _ => Err(bad("This is a lootrace server. Start with hello and the version, 1.")),
        }
    }
}

/// A typed name, if a player may have it.
pub fn choose_name(typed: &str) -> Result<Name, BadName> {
    let name: Name = typed.parse()?;
    let reserved =
        Word::reserved(name.as_str()).is_some() || CLASSIC_ORDERS.contains(&name.as_str());
    if reserved { Err(BadName::Reserved) } else { Ok(name) }
}

impl Command {
    pub fn parse(frame: &[u8], dialect: Dialect) -> Result<Self, Failure> {
        let text = str::from_utf8(frame).map_err(|_| bad("That is not UTF-8. Send UTF-8 text."))?;
        let (word, rest) = text.split_once('#').unwrap_or((text, ""));
        match dialect {
            Dialect::Full => Self::full(word.trim().parse().map_err(|_| UNKNOWN)?, rest),
            Dialect::Classic => Self::classic(Word::reserved(word.trim()), rest),
        }
    }

    fn full(word: Word, rest: &str) -> Result<Self, Failure> {
        let mut fields = rest.split('#').map(str::trim);
        let mut field = || fields.next().unwrap_or_default();
        Ok(match word {
            Word::Hello if field() == VERSION => Self::Hello,
            Word::Hello => {
                return Err(Failure::new(
                    ErrorCode::BadVersion,
                    "This server speaks version 1 only.",
                ));
            }
            Word::Name => Self::Name { name: choose_name(field())?, key: key(field())? },
            Word::Create => {
                let mut options = Options::default();
                fields
                    .filter(|choice| !choice.is_empty())
                    .try_for_each(|choice| options.choose(choice))?;
                Self::Create(options)
            }
            Word::Join => {
                Self::Join(Some(field()).filter(|code| !code.is_empty()).map(code).transpose()?)
            }
            Word::Watch => Self::Watch(code(field())?),
            Word::Kick => Self::Kick(field().parse().map_err(|_| Refusal::NoSuchPlayer)?),
            Word::Claim => Self::Claim(DropId(id(field())?)),
            Word::Replay => Self::Replay(GameId(id(field())?)),
            Word::Say => Self::Say(chat(rest)?),
            Word::Dice => Self::Dice(None),
            Word::Rooms => Self::Rooms,
            Word::Rules => Self::Rules,
            Word::Open => Self::Open,
            Word::Bot => Self::Bot,
            Word::Leave => Self::Leave,
            Word::Quit => Self::Quit,
            Word::Ping => Self::Ping,
            Word::Stash => Self::Stash,
            Word::Standings => Self::Standings,
            Word::Games => Self::Games,
        })
    }

    /// A first field that is no command word stands for the sender, and is never believed.
    fn classic(word: Option<Word>, rest: &str) -> Result<Self, Failure> {
        let first = rest.split('#').next().unwrap_or_default().trim();
        match word {
            Some(Word::Name) => Ok(Self::Name { name: choose_name(first)?, key: None }),
            Some(word @ (Word::Open | Word::Claim | Word::Say | Word::Quit)) => {
                Self::full(word, rest)
            }
            Some(Word::Dice) if first.is_empty() => Ok(Self::Dice(None)),
            None if first.parse() == Ok(Word::Quit) => Ok(Self::Quit),
            Some(Word::Dice) | None if !first.is_empty() => {
                let die = first.parse().ok().and_then(Die::new);
                Ok(Self::Dice(Some(die.ok_or(bad("A die shows 1 to 6. Roll again."))?)))
            }
            _ => Err(bad("The commands are open, dice, claim, say and quit.")),
        }
    }

    pub fn encode(&self, out: &mut Vec<u8>) {
        let frame = Fields::new(out, self.word().into());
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

    fn word(&self) -> Word {
        match self {
            Self::Hello => Word::Hello,
            Self::Name { .. } => Word::Name,
            Self::Create(_) => Word::Create,
            Self::Join(_) => Word::Join,
            Self::Watch(_) => Word::Watch,
            Self::Rooms => Word::Rooms,
            Self::Rules => Word::Rules,
            Self::Open => Word::Open,
            Self::Bot => Word::Bot,
            Self::Kick(_) => Word::Kick,
            Self::Dice(_) => Word::Dice,
            Self::Claim(_) => Word::Claim,
            Self::Say(_) => Word::Say,
            Self::Leave => Word::Leave,
            Self::Quit => Word::Quit,
            Self::Ping => Word::Ping,
            Self::Stash => Word::Stash,
            Self::Standings => Word::Standings,
            Self::Games => Word::Games,
            Self::Replay(_) => Word::Replay,
        }
    }
}

const UNKNOWN: Failure = bad("That is not a command. Try create, join, dice, claim or quit.");

const fn bad(sentence: &'static str) -> Failure {
    Failure::new(ErrorCode::BadCommand, sentence)
}

fn key(field: &str) -> Result<Option<Key>, Failure> {
    let malformed = Failure::new(ErrorCode::BadName, "A key is 32 hex digits. Omit it to get one.");
    (!field.is_empty()).then(|| field.parse().map_err(|_| malformed)).transpose()
}

fn code(field: &str) -> Result<Code, Failure> {
    field.parse().map_err(|cause| Failure::because(ErrorCode::NotFound, cause))
}

fn id(field: &str) -> Result<u64, Failure> {
    match field.parse::<u64>() {
        Ok(id) => Ok(id),
        // Still a number, though nothing has it.
        Err(error) if *error.kind() == IntErrorKind::PosOverflow => Ok(u64::MAX),
        Err(_) => Err(bad("That needs a number. Give the id.")),
    }
}

fn chat(typed: &str) -> Result<String, Failure> {
    let text = printable(typed);
    let text = text.trim();
    if (1..=MAX_CHAT_CHARS).contains(&text.chars().count()) {
        Ok(text.to_owned())
    } else {
        Err(bad("Say something, in 200 characters at most."))
    }
}
