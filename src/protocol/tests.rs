//! No input panics, and what is encoded parses back.

use std::ops::ControlFlow;

use proptest::prelude::*;

use super::*;
use crate::bot::BotLevel;
use crate::game::tests::{random_game, seeded_cases};
use crate::game::{
    Bag, Choice, ClaimTarget, Die, DropId, Effect, Game, GameId, Item, Mode, Name, RuleSet, Square,
    is_unprintable,
};
use crate::language::Language;
use crate::records::{OwnStanding, PastGame, Standing, Totals};
use crate::room::{
    AutoReason, CasualReason, Departure, PlayerKey, RoomEvent, RoomOptions, Tag, Tally,
    TurnRequest, WatcherCount,
};

fn frames_of<'a>(
    pieces: impl IntoIterator<Item = &'a [u8]>,
) -> Result<Vec<(Vec<u8>, Terminator)>, TooLong> {
    let (mut framer, mut frames) = (<Framer>::default(), Vec::new());
    for piece in pieces {
        framer.feed(piece, |frame| {
            frames.push((frame.bytes.to_vec(), frame.terminator));
            ControlFlow::Continue(())
        })?;
    }
    Ok(frames)
}

fn encoded(put: impl FnOnce(&mut Vec<u8>)) -> Vec<u8> {
    let mut frame = Vec::new();
    put(&mut frame);
    assert_eq!(frame.pop(), Some(0));
    frame
}

fn export(game: &Game) -> String {
    String::from_utf8(transcript::write(game).to_vec()).unwrap()
}

fn code_of(frame: &[u8]) -> ErrorCode {
    Command::parse(frame).unwrap_err().code
}

#[test]
fn first_frame_fixes_the_terminator() {
    assert_eq!(
        frames_of([&b"\0\r\na\r\nb\0c\n"[..]]).unwrap(),
        [(b"a".to_vec(), Terminator::CrLf), (b"b\0c".to_vec(), Terminator::CrLf)]
    );
    assert_eq!(frames_of([&b"a\0\0b\nc\0"[..]]).unwrap()[1], (b"b\nc".to_vec(), Terminator::Nul));
}

#[test]
fn frame_holds_1024_bytes_and_no_more() {
    for end in ["\0", "\n", "\r\n"] {
        let frame = |length| "a".repeat(length) + end;
        assert_eq!(frames_of(frame(1024).as_bytes().chunks(1)).unwrap().len(), 1);
        assert!(frames_of([frame(1025).as_bytes()]).is_err());
    }
    assert!(frames_of([&[b'a'; 1025][..]]).is_err(), "without waiting for its end");
}

#[test]
fn commands_are_taken_as_people_type_them() {
    let parse = |frame: &str| Command::parse(frame.as_bytes()).unwrap();
    assert_eq!(parse(" JOIN # abc234 \r"), parse("join#ABC234"));
    assert_eq!(parse("Create# Catch = APPLY ## SIZE=30"), parse("create#size=30#catch=apply"));
    assert_eq!(parse("open#null"), Command::Open);
    assert_eq!(parse("DICE# 3 # Coin "), parse("dice#3#coin"));
    assert_eq!(parse("join# Mode = TACTICS"), Command::Join(JoinTarget::QuickMatch(Mode::Tactics)));
    assert_eq!(parse("say# a#b\u{1b}\u{202E} "), Command::Say("a#b".into()));
    assert_eq!(
        parse(&format!("name#x#{}", "AB".repeat(16))),
        parse(&format!("name#x#{}", "ab".repeat(16)))
    );
}

#[test]
fn bad_commands_get_their_codes() {
    let long_chat = format!("say#{}", "한".repeat(201));
    for frame in [&b"\xFF"[..], b"claim#x", b"claim", b"say# ", long_chat.as_bytes(), b"tom#3"] {
        assert_eq!(code_of(frame), ErrorCode::BadCommand, "{}", frame.escape_ascii());
    }
    for frame in ["name#", "name#DICE", "name#win", "name#Your Turn", "name#ok#123"] {
        assert_eq!(code_of(frame.as_bytes()), ErrorCode::BadName, "{frame}");
    }
    for option in [
        "size=9",
        "size=101",
        "seats=0",
        "seats=9",
        "turn=-1",
        "turn=86401",
        "capacity=1001",
        "public=maybe",
        "x=1",
        "size",
    ] {
        assert_eq!(
            code_of(format!("create#{option}").as_bytes()),
            ErrorCode::BadOption,
            "{option}"
        );
    }
    assert!(
        ["Win", "rules", "moves", "ready", "defaults", "here"]
            .map(choose_name)
            .iter()
            .all(Result::is_ok)
    );
}

#[test]
fn classic_frame_is_read_whoever_it_names() {
    let parse = |frame: &str| classic::parse(frame.as_bytes());
    assert_eq!(parse("anyone#3"), Ok(Command::Dice(TurnRequest::OwnDie(Die::new(3).unwrap()))));
    assert_eq!(parse("rules#3"), Ok(Command::Dice(TurnRequest::OwnDie(Die::new(3).unwrap()))));
    assert_eq!(parse("here#3"), parse("rules#3"));
    assert_eq!(parse("anyone#quit"), Ok(Command::Quit));
    assert_eq!(parse("claim#3"), Ok(Command::Claim(ClaimTarget::Id(DropId(3)))));
    assert!(
        ["tom#100", "tom#0", "dice#7", "tom", "rooms", "ping#1"]
            .iter()
            .all(|frame| parse(frame).is_err())
    );
}

#[test]
fn log_never_shows_a_key_or_breaks_a_line() {
    let key = "0123456789abcdef".repeat(2);
    for frame in [
        format!("name#ann#{key}"),
        format!(" NAME #ann# {key}x"),
        format!("nmae#ann#{key}"),
        format!("name#{key}"),
        format!("qr#http://a/#key={key}"),
        "qr#0,89abcdef".into(),
    ] {
        assert!(!for_log(frame.as_bytes()).contains("89abcdef"), "{frame}");
    }
    assert_eq!(for_log(b"say#a\n\x1b[2J"), "say#a\\n\\u{1b}[2J");
}

#[test]
fn verify_names_the_first_line_that_is_not_true() {
    let text = export(&random_game(3));
    let lines: Vec<_> = text.lines().collect();
    let falsified = [
        ("moved", 2),
        ("moved", 4),
        ("drop", 3),
        ("drop", 6),
        ("drop", 8),
        ("claimed", 1),
        ("result", 4),
        ("over", 1),
        ("over", 2),
    ];
    for (word, field) in falsified {
        let at = lines.iter().position(|line| line.starts_with(word)).unwrap();
        let mut fields: Vec<String> = lines[at].split('#').map(String::from).collect();
        fields[field] = match (word, field, fields[field].parse::<u32>()) {
            ("over", 2, _) => "0".repeat(64),
            ("claimed", ..) => "9999".into(),
            (.., Ok(number)) => (number % 6 + 1).to_string(),
            _ => String::new(),
        };
        let text = [&lines[..at], &[&fields.join("#")], &lines[at + 1..]].concat().join("\n");
        assert_eq!(
            transcript::verify(&text).map(drop).map_err(|bad| bad.line),
            Err(at + 1),
            "{word} {field}"
        );
    }
    assert_eq!(transcript::verify(&lines[..5].join("\n")).unwrap_err().line, 6);
}

fn name() -> impl Strategy<Value = Name> {
    "[a-zA-Z가-힣😀=][a-z0-9가-힣]{0,15}"
        .prop_filter_map("reserved", |typed| choose_name(&typed).ok())
}

fn options() -> impl Strategy<Value = RoomOptions> {
    let choices = [
        "board=..J.CB.S..",
        "size=40",
        "catch=apply",
        "capacity=7",
        "seats=3",
        "turn=9",
        "public=yes",
    ];
    prop::sample::subsequence(choices.to_vec(), 0..=7).prop_map(|choices| {
        let mut options = RoomOptions::default();
        choices.iter().for_each(|choice| options.choose(choice).unwrap());
        options
    })
}

/// Frames that get past the first word, which random bytes seldom do.
fn near_frame() -> impl Strategy<Value = Vec<u8>> {
    let word = "start|moved|move|dice|tally|blocked|caught|drop|claimed|result|over|turn|said|left|room|rules|bag|standing|error|hello|name|create|join|claim|say";
    let field = "ann|bob|[0-9]{0,21}|1001|go|coin|tactics|chest|size=[0-9]{1,3}|[.JBSC]{9,12}|[0-9a-f]{32}|\\PC{0,4}|[\\x00-\\x1f\\x9b]";
    let text = prop::string::string_regex(&format!("({word})(#({field})){{0,9}}")).unwrap();
    prop_oneof![text.prop_map(String::into_bytes), any::<Vec<u8>>()]
}

proptest! {
    #![proptest_config(seeded_cases(192))]

    #[test]
    fn frames_do_not_depend_on_how_bytes_are_split(bytes in prop::collection::vec(prop::sample::select(&b"\0\n\r a#\xFF"[..]), 0..200), size in 1..40usize) {
        prop_assert_eq!(frames_of(bytes.chunks(size)), frames_of([&bytes[..]]));
    }

    #[test]
    fn commands_parse_back(name in name(), key: Option<[u8; 16]>, options in options(), id: u64, code in "[A-Z2-9]{6}", text in "[!-~가-힣]{1,200}") {
        let code = code.parse().unwrap();
        let commands = [
            Command::Name { name: name.clone(), key: key.map(PlayerKey), device: (id as u32 % 3).try_into().ok().map(Device), resume: id.is_multiple_of(2) }, Command::Create(options), Command::Join(JoinTarget::Code(code)),
            Command::Watch { code, next: id.is_multiple_of(2) }, Command::Ready(id.is_multiple_of(2)), Command::Defaults(Mode::Tactics), Command::Moves,
            Command::Dice(TurnRequest::Choose(Choice { steps: id as u8, item: Item::ALL.get(id as usize % 8).copied() })),
            Command::Kick(name), Command::Claim(ClaimTarget::Item(Item::Coin)), Command::Claim(ClaimTarget::Id(DropId(id))), Command::Replay(GameId(id)), Command::Report(text.replace('#', "")), Command::Say(text),
            Command::Hello(Language::ENGLISH), Command::Hello(Language::ENGLISH.next()), Command::Language(Language::ENGLISH.next()), Command::Join(JoinTarget::QuickMatch(Mode::Tactics)), Command::Rooms, Command::Rules, Command::Open, Command::Bot(BotLevel::Hard), Command::Dice(TurnRequest::Default),
            Command::Here, Command::Leave, Command::Quit, Command::Ping, Command::Stash, Command::Standings, Command::Games,
        ];
        for command in commands {
            prop_assert_eq!(Command::parse(&encoded(|out| command.encode(out))), Ok(command));
        }
    }

    #[test]
    fn replies_and_room_events_parse_back(name in name(), key: [u8; 16], options in options(), number: u32, flag: bool, text in "[ -~가-힣]{1,200}") {
        let (code, big) = ("K7QM2X".parse().unwrap(), u64::from(number));
        let mut bag = Bag::default();
        Item::ALL.into_iter().take(number as usize % 8).for_each(|item| bag.add(item, 2));
        let replies = [
            Reply::Hello { software: "lootrace 1".into(), public_url: "https://a.example".parse().ok().filter(|_| flag) }, Reply::Welcome { name: name.clone(), key: PlayerKey(key) },
            Reply::Room { code, watching: flag, seats: 4, quick: !flag }, Reply::Rules(RoomRules { options, opens_after_seconds: flag.then_some(big) }), Reply::Dismissed(Departure::Closed), Reply::Pong, Reply::End(ListKind::Games),
            Reply::Rejected { id: DropId(big), why: [Rejection::AlreadyClaimed(name.clone()), Rejection::OnePerMove, Rejection::Overweight][number as usize % 3].clone() },
            Reply::Move(MoveOffer { choice: Choice { steps: 7, item: flag.then_some(Item::Coin) }, to: Square(9), fired: Effect::Jump, victims: vec![name.clone(); number as usize % 3] }),
            Reply::Bag { bag, weight: number, capacity: 99, has_grab: [None, Some(true), Some(false)][number as usize % 3] },
            Reply::RoomSummary(RoomSummary { code, playing: flag, players: 2, seats: 8, host: name.clone(), mode: Mode::Tactics, turn_seconds: Some(number) }),
            Reply::Stash(Totals { gold: big, wins: 1, games: 2 }), Reply::Item { item: Item::Crown, quantity: big },
            Reply::Standing(Standing { rank: 1, name: name.clone(), tag: "0a1b".into(), totals: Totals { gold: big, wins: 3, games: 4 }, rating: 7, provisional: flag }), Reply::Notice(text.clone()),
            Reply::Reported(name.clone(), Tag::new(if flag { "0a1b" } else { "" })),
            Reply::Rank(flag.then(|| OwnStanding { standing: Standing { rank: big, name: name.clone(), tag: "0a1b".into(), totals: Totals::default(), rating: number, provisional: number.is_multiple_of(2) }, rating_change: -9 })),
            Reply::PastGame(PastGame { id: GameId(big), ended_unix_seconds: 17, winner: flag.then(|| name.clone()), gold: number, ranked: number.is_multiple_of(2), won: flag }),
            Reply::Error(ErrorReply { code: ErrorCode::NotYourTurn, sentence: text.clone().into() }),
        ];
        for reply in replies {
            prop_assert_eq!(decode(&encoded(|out| encode::reply(&reply, out)), None), Ok(Message::Reply(reply)));
        }
        let simple = [|name| RoomEvent::Left(name, Departure::Kicked), |name| RoomEvent::Auto(name, AutoReason::Away), RoomEvent::Host, RoomEvent::Away, RoomEvent::Returned].map(|event| event(name.clone()));
        let others = [RoomEvent::Joined { name: name.clone(), bot: BotLevel::ALL.get(number as usize % 4).copied(), tag: Tag::new(if number % 4 == 3 { "0a1b" } else { "" }) }, RoomEvent::Turn { name: name.clone(), milliseconds_left: big, roll: None },
            RoomEvent::Face(name.clone(), crate::room::Face::nth(number as usize)), RoomEvent::Opening { milliseconds_left: number.into() },
            RoomEvent::Tally(name.clone(), Tally { wins: 2, gold: number }), RoomEvent::Ready { name: name.clone(), ready: flag }, RoomEvent::Watchers(WatcherCount { watching: 3, wanting: 1 }), RoomEvent::Casual(CasualReason::NoClock), RoomEvent::Paused, RoomEvent::Said { name, text }];
        for event in simple.into_iter().chain(others) {
            prop_assert_eq!(decode(&encoded(|out| encode::room_event(&event, out)), None), Ok(Message::Room(event)));
        }
    }

    #[test]
    fn no_frame_panics_a_parser_or_gets_a_control_character_through(frame in near_frame()) {
        let mut setup = crate::game::tests::setup("..........", 2);
        setup.rules = if frame.len().is_multiple_of(2) { RuleSet::Tactics1 } else { RuleSet::Simple };
        for failure in [Command::parse(&frame), classic::parse(&frame)].into_iter().filter_map(Result::err) {
            prop_assert!(!failure.to_string().contains(|c| c == '#' || is_unprintable(c)));
        }
        let told = match decode(&frame, Some(&setup)) {
            Ok(Message::Room(event)) => encoded(|out| encode::room_event(&event, out)),
            Ok(Message::Reply(reply)) => encoded(|out| encode::reply(&reply, out)),
            Ok(Message::Start(setup)) => encoded(|out| encode::start(&setup, out)),
            Ok(Message::Game(event)) => encoded(|out| encode::event(&event, &setup, out)),
            Err(_) => Vec::new(),
        };
        prop_assert!(!String::from_utf8(told).unwrap().contains(is_unprintable));
    }

    #[test]
    fn notices_fit_one_read_and_lose_no_text(sentence in "[!-~가-힣😀][ -~가-힣😀]{0,220}") {
        let frames = classic::notice_frames(classic::NOTICE_MARK, &sentence, true);
        prop_assert!(frames.iter().all(|frame| frame.len() < 64 && frame.starts_with("* ") && !frame.contains('#')));
        let told: String = frames.iter().map(|frame| &frame[2..]).collect();
        prop_assert_eq!(told.replace(' ', ""), sentence.replace(' ', "").replace('#', "＃"));
    }
}

proptest! {
    #![proptest_config(seeded_cases(48))]

    #[test]
    fn export_reads_back_and_verifies_however_it_is_saved(seed: u64) {
        let game = random_game(seed);
        prop_assert_eq!(transcript::verify(&export(&game).replace('\n', " \r\n\r\n")), Ok(game.clone()));
        prop_assert_eq!(transcript::read(&export(&game)), Ok(game));
    }

    #[test]
    fn verify_refuses_a_missing_repeated_or_foreign_line(seed: u64, at: prop::sample::Index, foreign in near_frame()) {
        let text = export(&random_game(seed));
        let lines: Vec<_> = text.lines().collect();
        let at = at.index(lines.len());
        let verify_with = |middle: &[&str]| transcript::verify(&[&lines[..at], middle, &lines[at + 1..]].concat().join("\n"));
        // A game in which nobody took a drop, or a lone player never quit, can be true as well.
        let optional = ["claimed", "resigned", "rested"].iter().any(|word| lines[at].starts_with(word));
        prop_assert!(optional || verify_with(&[]).is_err());
        prop_assert!(lines[at].contains("#back") || verify_with(&[lines[at], lines[at]]).is_err());
        let foreign = format!("{}x", String::from_utf8_lossy(&foreign));
        prop_assert!(verify_with(&[&foreign]).is_err());
    }
}
