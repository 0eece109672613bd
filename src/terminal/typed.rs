//! The commands of the line client.

use itertools::Itertools;

use super::Preferences;
use crate::client::KeyLink;
use crate::game::Name;
use crate::protocol::{Command, choose_name};
use crate::room::RoomCode;

/// Each word, and how `help` shows it. Most are the protocol's own.
const COMMANDS: [(&str, &[&str]); 4] = [
    (
        "In a game",
        &[
            "roll (or y, or an empty line)",
            "a choice's number",
            "move STEPS",
            "move STEPS ITEM",
            "moves",
            "claim ITEM (such as claim coin)",
            "claim ID",
            "say TEXT",
            "look",
            "here (if you count as away)",
        ],
    ),
    (
        "In a room",
        &[
            "open",
            "bot (easy, normal or hard)",
            "ready (or ready no)",
            "kick NAME",
            "mute NAME",
            "unmute NAME",
            "rules",
            "leave",
        ],
    ),
    (
        "Outside",
        &[
            "join (quick match)",
            "join CODE",
            "watch CODE",
            "watch CODE next (asks for a seat, also while you watch)",
            "rooms",
            "replay GAME",
            "name NAME",
            "key (shows yours)",
            "key KEY",
            "create (with options if you like: mode=simple size=40 seats=4 public=yes)",
        ],
    ),
    ("Anywhere", &["stash", "standings", "rank", "games", "help", "quit (or n)"]),
];
const MAX_TYPO_DISTANCE: usize = 2;

#[derive(Debug, PartialEq, Eq)]
pub enum Typed {
    Command(Command),
    /// The choice with this number, from 1.
    Pick(usize),
    Mute(Name, bool),
    ShowKey,
    UseKey(KeyLink),
    Moves,
    Look,
    Help,
}

pub fn help() -> String {
    COMMANDS.map(|(place, usages)| format!("{place}: {}", usages.join(", "))).join("\n")
}

fn words() -> impl Iterator<Item = &'static str> {
    COMMANDS
        .into_iter()
        .flat_map(|(_, usages)| usages)
        .filter_map(|usage| usage.split(' ').next())
        .filter(|&word| word != "a")
}

/// What a line asks for, or a hint at what went wrong.
pub fn parse(line: &str, preferences: &Preferences) -> Result<Typed, String> {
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
        "roll" | "dice" | "move" => format!("dice#{fields}"),
        "n" | "exit" => "quit".into(),
        "quick" | "join" if rest.is_empty() => format!("join#mode={mode}"),
        "quick" | "join" => format!("join#{}", room_fields(rest).unwrap_or(fields)),
        "watch" => format!("watch#{}", room_fields(rest).unwrap_or(fields)),
        "bot" if rest.is_empty() => format!("bot#{}", preferences.level.word()),
        "start" => "open".into(),
        "mute" | "unmute" => return Ok(Typed::Mute(Name::sanitized(rest), word == "mute")),
        "name" => return new_name(rest).map(Typed::Command),
        "key" if rest.is_empty() => return Ok(Typed::ShowKey),
        "key" => return Ok(Typed::UseKey(rest.parse()?)),
        "moves" => return Ok(Typed::Moves),
        "look" => return Ok(Typed::Look),
        "help" | "?" => return Ok(Typed::Help),
        "create" => format!("create#mode={mode}#{fields}"),
        word if words().any(|known| known == word) => format!("{word}#{rest}"),
        word => return Err(hint(word)),
    };
    Command::parse(frame.as_bytes()).map(Typed::Command).map_err(|failure| failure.to_string())
}

/// A room's code or link, perhaps followed by `next`, as the protocol has them.
fn room_fields(typed: &str) -> Option<String> {
    let typed = typed.to_lowercase();
    match typed.strip_suffix("next").map(RoomCode::from_typed) {
        Some(Ok(code)) => Some(format!("{code}#next")),
        _ => RoomCode::from_typed(&typed).ok().map(|code| code.to_string()),
    }
}

pub fn new_name(typed: &str) -> Result<Command, String> {
    let name = choose_name(typed).map_err(|cause| format!("Not that name: {cause}."))?;
    Ok(Command::name(name, None))
}

/// A key that comes without a name is used under the present one.
pub fn new_key(KeyLink { key, name }: KeyLink, me: &Name) -> Command {
    Command::name(name.unwrap_or_else(|| me.clone()), Some(key))
}

fn hint(word: &str) -> String {
    let distances = words().map(|known| (strsim::osa_distance(word, known), known));
    match distances.min().filter(|&(distance, _)| distance <= MAX_TYPO_DISTANCE) {
        Some((_, known)) => {
            format!("That is not a command. Did you mean {known}? Type help for the list.")
        }
        None => "That is not a command. Type help for the list.".into(),
    }
}

#[cfg(test)]
mod tests {
    use strum::VariantArray;

    use super::*;
    use crate::game::{ClaimTarget, DropId, Item};
    use crate::protocol::CommandWord;
    use crate::room::TurnRequest;

    fn parse(line: &str) -> Result<Typed, String> {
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
        let missing: Vec<_> =
            words_of_protocol.filter(|&word| words().all(|known| known != word)).collect();
        assert_eq!(missing, ["dice", "ping", "hello", "defaults", "find", "qr"]);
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
        assert!(parse("cliam 3").unwrap_err().contains("Did you mean claim?"));
        assert!(!parse("xyzzy").unwrap_err().contains("Did you mean"));
    }
}
