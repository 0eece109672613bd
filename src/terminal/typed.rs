//! The commands of the line client.

use itertools::Itertools;

use super::Preferences;
use crate::client::KeyLink;
use crate::game::{BadName, Item, Name};
use crate::language::{Language, Text, text, tr};
use crate::protocol::{Command, choose_name};
use crate::room::RoomCode;

/// The words that `help` explains. Most are the protocol's own.
const WORDS: [&str; 33] = [
    "roll",
    "move",
    "moves",
    "claim",
    "say",
    "look",
    "here",
    "open",
    "bot",
    "ready",
    "kick",
    "mute",
    "unmute",
    "report",
    "rules",
    "leave",
    "join",
    "watch",
    "rooms",
    "replay",
    "name",
    "key",
    "create",
    "stash",
    "standings",
    "rank",
    "games",
    "language",
    "daily",
    "set",
    "review",
    "help",
    "quit",
];
const MAX_TYPO_DISTANCE: usize = 2;

#[derive(Debug, PartialEq, Eq)]
pub enum Typed {
    Command(Command),
    /// The choice with this number, from 1.
    Pick(usize),
    Mute(Name, bool),
    /// A name or a tag.
    Report(Name),
    ShowKey,
    UseKey(KeyLink),
    Moves,
    /// Of the latest game that was told.
    Review,
    Look,
    Help,
}

pub fn help() -> [Text; 4] {
    [
        text!("line-help-game"),
        text!("line-help-room"),
        text!("line-help-outside"),
        text!("line-help-anywhere"),
    ]
}

/// What a line asks for, or a hint at what went wrong.
pub fn parse(line: &str, preferences: &Preferences) -> Result<Typed, Text> {
    let line = line.trim();
    let (word, rest) =
        line.split_once(|c: char| c.is_whitespace() || c == '#').unwrap_or((line, ""));
    let word = word.to_lowercase();
    if let (Ok(number), "") = (word.parse(), rest) {
        return Ok(Typed::Pick(number));
    }
    let (mode, rest) = (preferences.mode.word(), rest.trim());
    let fields = rest.split('=').map(str::trim).join("=").split_whitespace().join("#");
    let frame = match word.as_str() {
        "" | "y" => "dice".into(),
        "roll" | "dice" | "move" | "claim" => {
            let word = if word == "claim" { "claim" } else { "dice" };
            format!(
                "{word}#{}",
                fields
                    .split('#')
                    .map(|field| item_in_english(field, preferences.language))
                    .join("#")
            )
        }
        "n" | "exit" => "quit".into(),
        "quick" | "join" if rest.is_empty() => format!("join#mode={mode}"),
        "quick" | "join" => format!("join#{}", room_fields(rest).unwrap_or(fields)),
        "watch" => format!("watch#{}", room_fields(rest).unwrap_or(fields)),
        "bot" if rest.is_empty() => format!("bot#{}", preferences.level.word()),
        "language" => format!("language#{}", language_named(rest)?.tag()),
        "start" => "open".into(),
        "mute" | "unmute" => return Ok(Typed::Mute(Name::sanitized(rest), word == "mute")),
        "report" if rest.is_empty() => return Err(text!("line-report-whom")),
        "report" => return Ok(Typed::Report(Name::sanitized(rest))),
        "name" => return new_name(rest).map(Typed::Command),
        "key" if rest.is_empty() => return Ok(Typed::ShowKey),
        "key" => return Ok(Typed::UseKey(rest.parse()?)),
        "moves" => return Ok(Typed::Moves),
        "look" => return Ok(Typed::Look),
        "help" | "?" => return Ok(Typed::Help),
        "review" if rest.is_empty() => return Ok(Typed::Review),
        "daily" if rest.is_empty() => {
            return Ok(Typed::Command(Command::daily(preferences.today())));
        }
        "daily" => format!("create#daily={rest}"),
        "set" => format!("set#{fields}"),
        "create" if fields.to_lowercase().contains("daily=") => format!("create#{fields}"),
        "create" => format!("create#mode={mode}#{fields}"),
        word if WORDS.contains(&word) => format!("{word}#{rest}"),
        word => return Err(hint(word)),
    };
    Command::parse(frame.as_bytes()).map(Typed::Command).map_err(|failure| failure.sentence)
}

/// Whether a line says yes or no, if it does.
pub fn answer(line: &str) -> Option<bool> {
    match line.trim().to_lowercase().as_str() {
        "y" | "yes" => Some(true),
        "n" | "no" => Some(false),
        _ => None,
    }
}

/// A room's code or link, perhaps followed by `next`, as the protocol has them.
fn room_fields(typed: &str) -> Option<String> {
    let typed = typed.to_lowercase();
    match typed.strip_suffix("next").map(RoomCode::from_typed) {
        Some(Ok(code)) => Some(format!("{code}#next")),
        _ => RoomCode::from_typed(&typed).ok().map(|code| code.to_string()),
    }
}

/// By its own name or its tag.
fn language_named(typed: &str) -> Result<Language, Text> {
    let name = |language: Language| tr!(language, "language-name");
    let named = Language::all().find(|&language| name(language).eq_ignore_ascii_case(typed));
    named.or_else(|| Language::find(typed)).ok_or_else(|| {
        text!("line-which-language", languages = Text::list(Language::all().map(name)))
    })
}

/// An item can be typed by its name in the player's language.
fn item_in_english(typed: &str, language: Language) -> &str {
    let mut names = Item::ALL.into_iter().map(Item::name);
    names.find(|&item| tr!(language, "item-name", item = item) == typed).unwrap_or(typed)
}

pub fn new_name(typed: &str) -> Result<Command, Text> {
    Ok(Command::name(choose_name(typed).map_err(BadName::sentence)?, None))
}

/// A key that comes without a name is used under the present one.
pub fn new_key(KeyLink { key, name }: KeyLink, me: &Name) -> Command {
    Command::name(name.unwrap_or_else(|| me.clone()), Some(key))
}

fn hint(word: &str) -> Text {
    let distances = WORDS.iter().map(|&known| (strsim::osa_distance(word, known), known));
    match distances.min().filter(|&(distance, _)| distance <= MAX_TYPO_DISTANCE) {
        Some((_, known)) => text!("line-did-you-mean", command = known),
        None => text!("line-not-a-command"),
    }
}

#[cfg(test)]
mod tests {
    use strum::VariantArray;

    use super::*;
    use crate::game::{ClaimTarget, DropId};
    use crate::protocol::CommandWord;
    use crate::room::TurnRequest;

    fn parse(line: &str) -> Result<Typed, Text> {
        super::parse(line, &Preferences::default())
    }

    #[test]
    fn lines_are_taken_as_people_type_them() {
        for line in ["", "\r", "Y", " ROLL \r"] {
            assert_eq!(
                parse(line),
                Ok(Typed::Command(Command::Dice(TurnRequest::Default))),
                "{line:?}"
            );
        }
        assert_eq!(
            parse("Claim   3"),
            Ok(Typed::Command(Command::Claim(ClaimTarget::Id(DropId(3)))))
        );
        assert_eq!(
            parse("CLAIM Coin "),
            Ok(Typed::Command(Command::Claim(ClaimTarget::Item(Item::Coin))))
        );
        assert_eq!(parse("say We're #1"), Ok(Typed::Command(Command::Say("We're #1".into()))));
        assert_eq!(parse("create SIZE = 40  seats=2"), parse("create#size=40#seats=2"));
        assert!(parse("create size=40 seats=2").is_ok());
        assert_eq!(
            parse("Move  3  Coin"),
            Ok(Typed::Command(Command::parse(b"dice#3#coin").unwrap()))
        );
        assert_eq!(parse(" 2\r"), Ok(Typed::Pick(2)));
    }

    #[test]
    fn every_command_that_a_person_needs_is_in_the_help() {
        let words_of_protocol = CommandWord::VARIANTS.iter().map(<&str>::from);
        let missing: Vec<_> = words_of_protocol.filter(|word| !WORDS.contains(word)).collect();
        assert_eq!(missing, ["dice", "ping", "hello", "defaults", "find", "qr"]);
        for language in Language::all() {
            let help = language.render(&Text::Sentences(help().into()));
            assert_eq!(WORDS.iter().find(|&word| !help.contains(word)), None);
        }
    }

    #[test]
    fn room_is_named_by_its_code_with_spaces_or_by_its_link() {
        let command = |frame: &str| Ok(Typed::Command(Command::parse(frame.as_bytes()).unwrap()));
        let links = ["/", ".", "?x=y"].map(|end| format!("https://host/64HGXQ{end}"));
        for room in links.iter().map(String::as_str).chain(["64h gxq"]) {
            assert_eq!(parse(&format!("join {room}")), command("join#64HGXQ"));
            assert_eq!(parse(&format!("watch {room} next")), command("watch#64HGXQ#next"));
        }
        assert_eq!(parse("watch ABNEXT"), command("watch#ABNEXT"));
        assert_eq!(parse("join mode=tactics"), command("join#mode=tactics"));
    }

    #[test]
    fn a_typo_gets_a_hint() {
        assert!(parse("cliam 3").unwrap_err().to_string().contains("Did you mean claim?"));
        assert!(!parse("xyzzy").unwrap_err().to_string().contains("Did you mean"));
    }
}
