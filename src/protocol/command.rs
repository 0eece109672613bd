//! What a client can ask, and its frames in the full dialect.

use std::num::{IntErrorKind, NonZeroU32};

use jiff::civil::Date;
use strum::{EnumDiscriminants, EnumString, IntoStaticStr, VariantArray};

use super::encode::FrameWriter;
use super::{ErrorCode, ErrorReply, VERSION, classic, clean_line};
use crate::bot::BotLevel;
use crate::game::{BadName, Choice, ClaimTarget, DropId, GameId, Item, Mode, Name};
use crate::language::{Language, Text, text};
use crate::room::{BadOption, PlayerKey, RoomCode, RoomError, RoomOptions, TurnRequest};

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
    /// Takes a turn.
    Dice(TurnRequest),
    /// Lists the asker's legal moves.
    Moves,
    /// Takes a drop, if nobody has yet.
    Claim(ClaimTarget),
    /// Asks for a `pong`.
    Ping,
    /// The first frame of a connection. Even its refusal is in this language.
    Hello(Language),
    /// Chooses the language of the sentences in errors.
    Language(Language),
    /// Says who the client is.
    Name {
        /// What others call the player.
        name: Name,
        /// Without one, the server makes one.
        key: Option<PlayerKey>,
        /// Tells this client from others that have the key.
        device: Option<Device>,
        /// No person asked to connect, so another device that has the key keeps it.
        resume: bool,
    },
    /// Makes a room, with the asker as its host.
    Create(RoomOptions),
    /// Takes a seat.
    Join(JoinTarget),
    /// Follows a room without a seat.
    Watch {
        /// The room.
        code: RoomCode,
        /// Whether to take a seat when the game ends.
        next: bool,
    },
    /// Asks for the options that a new room of this mode would have.
    Defaults(Mode),
    /// Lists the public rooms.
    Rooms,
    /// Asks for one room's row, as in that list.
    Find(RoomCode),
    /// Asks for the options of the asker's room.
    Rules,
    /// Changes some of them, between games.
    Set(RoomOptions),
    /// Starts a game.
    Open,
    /// Seats a bot.
    Bot(BotLevel),
    /// Says whether the player is ready for the next game.
    Ready(bool),
    /// Takes someone's seat away.
    Kick(Name),
    /// Chats.
    Say(String),
    /// Tells the operator of the player with this tag or name.
    Report(String),
    /// Returns from being away.
    Here,
    /// Gives up the seat, or stops watching.
    Leave,
    /// Leaves, and closes the connection.
    Quit,
    /// Asks what the player has won.
    Stash,
    /// Lists the best players.
    Standings,
    /// Asks for the player's own row of the standings.
    Rank,
    /// Lists the player's latest games.
    Games,
    /// Asks for the events of a finished game.
    Replay(GameId),
    /// Asks for a verdict on each move of a finished game.
    Review {
        /// Which game.
        game: GameId,
        /// Whether to say where each better move ends, for a client without rules.
        with_moves: bool,
    },
    /// Asks for a QR code of this text, which the page cannot make by itself.
    Qr(String),
}

/// The word that a client keeps, as a number. A word that is such a number stands for itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Device(pub NonZeroU32);

impl Device {
    fn of_word(word: &str) -> Option<Self> {
        let checksum = || NonZeroU32::new(crc32fast::hash(word.to_lowercase().as_bytes()));
        word.parse().ok().or_else(checksum).map(Self)
    }
}

/// Where a player wants to sit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum JoinTarget {
    /// In this room.
    Code(RoomCode),
    /// With whoever is waiting for a game of this mode.
    QuickMatch(Mode),
}

impl CommandWord {
    pub(crate) fn of_frame(frame: &[u8]) -> Option<Self> {
        let first = frame.split(|&byte| byte == b'#').next()?;
        str::from_utf8(first).ok()?.trim().parse().ok()
    }
    /// The words that cannot be names. A classic frame may start with either, so the set is
    /// closed: the words that came after it are still good names.
    pub(super) fn reserved(text: &str) -> Option<Self> {
        use CommandWord::*;
        const RESERVED: [CommandWord; 19] = [
            Hello, Name, Create, Join, Watch, Rooms, Open, Bot, Kick, Dice, Claim, Say, Leave,
            Quit, Ping, Stash, Standings, Games, Replay,
        ];
        text.parse().ok().filter(|word| RESERVED.contains(word))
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
    /// A `name` command that says nothing of its device.
    pub fn name(name: Name, key: Option<PlayerKey>) -> Self {
        Self::Name { name, key, device: None, resume: false }
    }

    pub(crate) fn daily(date: Date) -> Self {
        Self::Create(RoomOptions { daily: Some(date), ..RoomOptions::default() })
    }

    /// Reads one frame, without its terminator.
    pub fn parse(frame: &[u8]) -> Result<Self, ErrorReply> {
        let (word, rest) = split_word(frame)?;
        let word = word.parse().map_err(|_| UNKNOWN)?;
        let mut fields = rest.split('#').map(str::trim);
        let mut field = || fields.next().unwrap_or_default();
        Ok(match word {
            CommandWord::Hello if field() == VERSION => Self::Hello(language(field())),
            CommandWord::Language => Self::Language(language(field())),
            CommandWord::Hello => {
                return Err(ErrorReply::new(ErrorCode::BadVersion, text!("error-bad-version")));
            }
            CommandWord::Name => Self::Name {
                name: choose_name(field())?,
                key: key(field())?,
                device: Device::of_word(field()),
                resume: field().eq_ignore_ascii_case("resume"),
            },
            CommandWord::Create => Self::Create(options(rest)?),
            CommandWord::Join => Self::Join(match field() {
                first if first.is_empty() || first.contains('=') => {
                    JoinTarget::QuickMatch(mode(rest)?)
                }
                first => JoinTarget::Code(code(first)?),
            }),
            CommandWord::Watch => {
                Self::Watch { code: code(field())?, next: field().eq_ignore_ascii_case("next") }
            }
            CommandWord::Defaults => Self::Defaults(mode(rest)?),
            CommandWord::Kick => Self::Kick(field().parse().map_err(|_| RoomError::NoSuchPlayer)?),
            CommandWord::Claim => Self::Claim(claim_target(field())?),
            CommandWord::Replay => Self::Replay(GameId(id(field())?)),
            CommandWord::Review => Self::Review {
                game: GameId(id(field())?),
                with_moves: field().eq_ignore_ascii_case("moves"),
            },
            CommandWord::Set => Self::Set(options(rest)?),
            CommandWord::Say => Self::Say(chat(rest)?),
            CommandWord::Dice => Self::Dice(turn_request(field(), field())),
            CommandWord::Report => Self::Report(field().into()),
            CommandWord::Qr => Self::Qr(rest.trim().into()),
            CommandWord::Moves => Self::Moves,
            CommandWord::Ready => Self::Ready(is_ready(field())?),
            CommandWord::Find => Self::Find(code(field())?),
            CommandWord::Rooms => Self::Rooms,
            CommandWord::Rules => Self::Rules,
            CommandWord::Open => Self::Open,
            CommandWord::Bot => Self::Bot(bot_level(field())?),
            CommandWord::Here => Self::Here,
            CommandWord::Leave => Self::Leave,
            CommandWord::Quit => Self::Quit,
            CommandWord::Ping => Self::Ping,
            CommandWord::Stash => Self::Stash,
            CommandWord::Standings => Self::Standings,
            CommandWord::Rank => Self::Rank,
            CommandWord::Games => Self::Games,
        })
    }

    pub(crate) fn encode(&self, out: &mut Vec<u8>) {
        let frame = FrameWriter::new(out, CommandWord::from(self).into());
        match self {
            Self::Hello(Language::ENGLISH) => frame.text(VERSION),
            Self::Hello(language) => frame.text(VERSION).text(language.tag()),
            Self::Language(language) => frame.text(language.tag()),
            Self::Name { name, key, device, resume } => {
                let fields = [
                    key.map(|key| key.reveal()),
                    device.map(|device| device.0.to_string()),
                    resume.then(|| "resume".into()),
                ];
                let given = fields.iter().rposition(Option::is_some).map_or(0, |last| last + 1);
                let fields =
                    fields[..given].iter().map(|field| field.as_deref().unwrap_or_default());
                fields.fold(frame.name(name), FrameWriter::text)
            }
            Self::Create(options) | Self::Set(options) => {
                options.choices().fold(frame, |frame, choice| frame.text(&choice))
            }
            Self::Join(JoinTarget::Code(code))
            | Self::Find(code)
            | Self::Watch { code, next: false } => frame.text(code.as_str()),
            Self::Watch { code, next: true } => frame.text(code.as_str()).text("next"),
            Self::Join(JoinTarget::QuickMatch(Mode::Tactics)) | Self::Defaults(Mode::Tactics) => {
                frame.text("mode=tactics")
            }
            Self::Bot(level) => frame.text(level.word()),
            Self::Ready(false) => frame.text("no"),
            Self::Kick(name) => frame.name(name),
            Self::Dice(TurnRequest::OwnDie(die)) => frame.number(die.pips()),
            Self::Dice(TurnRequest::Choose(Choice { steps, item })) => {
                frame.number(*steps).text(item.map_or("", Item::name))
            }
            Self::Dice(TurnRequest::Unreadable) => frame.text("?"),
            Self::Claim(ClaimTarget::Id(DropId(id))) | Self::Replay(GameId(id)) => {
                frame.number(*id)
            }
            Self::Review { game, with_moves: false } => frame.number(game.0),
            Self::Review { game, with_moves: true } => frame.number(game.0).text("moves"),
            Self::Claim(ClaimTarget::Item(item)) => frame.text(item.name()),
            Self::Say(text) | Self::Report(text) | Self::Qr(text) => frame.text(text),
            _ => frame,
        }
        .end();
    }
}

/// A frame's first field, and the rest.
pub(super) fn split_word(frame: &[u8]) -> Result<(&str, &str), ErrorReply> {
    let text = str::from_utf8(frame).map_err(|_| bad_command(text!("error-not-text")))?;
    let (word, rest) = text.split_once('#').unwrap_or((text, ""));
    Ok((word.trim(), rest))
}

const UNKNOWN: ErrorReply = bad_command(text!("error-unknown-command"));

pub(super) const fn bad_command(sentence: Text) -> ErrorReply {
    ErrorReply::new(ErrorCode::BadCommand, sentence)
}

fn language(field: &str) -> Language {
    Language::find(field).unwrap_or_default()
}

fn key(field: &str) -> Result<Option<PlayerKey>, ErrorReply> {
    let malformed = ErrorReply::new(ErrorCode::BadName, text!("error-bad-key"));
    (!field.is_empty()).then(|| field.parse().map_err(|_| malformed)).transpose()
}

/// What cannot be read is left for the room to refuse, since the simple rules ignore it.
fn turn_request(steps: &str, item: &str) -> TurnRequest {
    if steps.is_empty() && item.is_empty() {
        return TurnRequest::Default;
    }
    match (steps.parse(), (!item.is_empty()).then(|| item.parse()).transpose()) {
        (Ok(steps), Ok(item)) => TurnRequest::Choose(Choice { steps, item }),
        _ => TurnRequest::Unreadable,
    }
}

fn options(fields: &str) -> Result<RoomOptions, BadOption> {
    let mut options = RoomOptions::default();
    for choice in fields.split('#').filter(|choice| !choice.trim().is_empty()) {
        options.choose(choice)?;
    }
    Ok(options)
}

fn mode(fields: &str) -> Result<Mode, BadOption> {
    let mut options = options(fields)?;
    let mode = options.mode.take().unwrap_or_default();
    if options == RoomOptions::default() {
        Ok(mode)
    } else {
        Err(BadOption(text!("error-only-mode")))
    }
}

fn bot_level(field: &str) -> Result<BotLevel, ErrorReply> {
    if field.is_empty() {
        return Ok(BotLevel::default());
    }
    field.parse().map_err(|cause| ErrorReply::new(ErrorCode::BadOption, cause))
}

fn is_ready(field: &str) -> Result<bool, ErrorReply> {
    match &*field.to_ascii_lowercase() {
        "" | "yes" => Ok(true),
        "no" => Ok(false),
        _ => Err(ErrorReply::new(ErrorCode::BadOption, text!("error-bad-ready"))),
    }
}

fn code(field: &str) -> Result<RoomCode, ErrorReply> {
    field.parse().map_err(|cause| ErrorReply::new(ErrorCode::NotFound, cause))
}

fn id(field: &str) -> Result<u64, ErrorReply> {
    match field.parse::<u64>() {
        Ok(id) => Ok(id),
        // Still a number, though nothing has it.
        Err(error) if *error.kind() == IntErrorKind::PosOverflow => Ok(u64::MAX),
        Err(_) => Err(bad_command(text!("error-needs-number"))),
    }
}

fn claim_target(field: &str) -> Result<ClaimTarget, ErrorReply> {
    let by_id = |_| id(field).map(|id| ClaimTarget::Id(DropId(id)));
    field
        .parse()
        .map(ClaimTarget::Item)
        .or_else(by_id)
        .map_err(|_| bad_command(text!("error-bad-claim")))
}

fn chat(typed: &str) -> Result<String, ErrorReply> {
    clean_line(typed, MAX_CHAT_CHARS).ok_or(bad_command(text!("error-bad-chat")))
}
