//! Korean through the real binary: on the wire, in a pipe, and in a pseudo-terminal.

use std::collections::BTreeSet;
use std::path::Path;
use std::process::Command;

use tempfile::tempdir;

use crate::CHESTS;
use crate::support::*;

const QUICK: &str = "--bot-beat-ms 0 --command-rate 0";

fn in_locale(home: &Path, arguments: &str, variables: &[(&str, &str)]) -> Terminal {
    Terminal::open_with(home, arguments, |command| {
        variables.iter().for_each(|(name, value)| command.env(name, value))
    })
}

/// By Unicode's own table, which the client does not use.
fn of_ambiguous_width(text: &str) -> String {
    let script = "import sys, unicodedata
text = sys.stdin.buffer.read().decode()
sys.stdout.buffer.write(''.join(c for c in text if unicodedata.east_asian_width(c) == 'A').encode())";
    let (code, found, errors) = run(Command::new("python3").args(["-c", script]), text.as_bytes());
    assert_eq!(code, 0, "{errors}");
    found
}

/// Words of three Latin letters or more, other than `known`.
fn latin_words<'a>(text: &'a str, known: &str) -> BTreeSet<&'a str> {
    let words = text.split(|c: char| !c.is_ascii_alphanumeric());
    let is_word = |word: &&str| word.len() > 2 && word[1..].chars().all(|c| c.is_ascii_lowercase());
    let is_new = |word: &&str| !known.split(' ').any(|known| known == *word);
    words
        .filter(is_word)
        .filter(|word| word.starts_with(char::is_alphabetic))
        .filter(is_new)
        .collect()
}

#[test]
fn language_changes_the_sentences_of_one_connections_errors_and_nothing_else() {
    let server = Server::start("");
    let mut korean = Wire::connect(server.address);
    korean.ask("hello#1");
    for (asked, given) in [("KO", "ko"), ("tlh", "en"), ("", "en"), (" ko_KR.UTF-8 ", "ko")] {
        assert_eq!(korean.ask(&format!("language#{asked}")), [format!("language#{given}")]);
    }
    assert_eq!(korean.ask("rooms"), ["error#no_name#먼저 이름을 보내세요."]);
    korean.ask("name#language");
    let mut english = Wire::named(server.address, "ann");
    for refused in ["create#size=5", "name#", "replay#9", "join#AAAAAA", "dice", "nonsense"] {
        let [own, other] = [&mut korean, &mut english].map(|wire| wire.ask(refused).remove(0));
        let ((code, sentence), other) =
            (own.rsplit_once('#').unwrap(), other.rsplit_once('#').unwrap());
        assert!(
            code == other.0
                && other.1.is_ascii()
                && sentence.ends_with(['.'])
                && !sentence.is_ascii(),
            "{own}"
        );
    }
}

#[test]
fn piped_client_is_english_unless_it_is_given_a_language() {
    let (server, home) = (Server::start(&format!("--board {CHESTS} {QUICK}")), tempdir().unwrap());
    let play = |flags: &str, input: &str| {
        let mut command =
            lootrace(&format!("play {} --name 민수 {flags} --config", server.address));
        run(command.arg(home.path()).env("LC_ALL", "ko_KR.UTF-8"), input.as_bytes()).1
    };
    assert!(
        play("", "language 한국어\nlanguage\n").ends_with("하나를 입력하세요: English, 한국어.\n")
    );
    assert!(play("", "").contains("Welcome, 민수."), "a script's switch is not remembered");
    assert!(play("--language xx", "").contains("Welcome, 민수."));

    let script = "dice\ncreate\nrules\nopen\n\nclaim 코인\nclaim 1\nlook\nleave\ngames\nstash\nstandings\nrooms\n";
    let said = play("--language ko-KR", script);
    assert!(said.contains("참가 중인 방이 없습니다.") && said.contains("를 주웠습니다."), "{said}");
    assert!(!said.contains("아이템 이름으로 지정"), "{said}");
    let typed = "help join create rooms open bot Enter lootrace play http";
    assert_eq!(latin_words(&said, typed), BTreeSet::new(), "{said}");
}

#[test]
fn whole_game_in_korean_has_no_english_and_no_character_of_ambiguous_width() {
    let home = tempdir().unwrap();
    let arguments = format!("--name Zoë가Ж①ℓ {QUICK}");
    let mut terminal = in_locale(home.path(), &arguments, &[("LANG", "ko_KR.UTF-8")]);
    let mut seen = terminal.shows("내 턴");
    terminal.press("?");
    seen += &terminal.shows("게임 방법");
    terminal.press("a");
    eventually("the result", || {
        terminal.press("1234567czx ");
        seen += &terminal.screen().contents();
        seen.contains("공정한 주사위").then_some(())
    });
    terminal.press_after_pause("w");
    seen += &terminal.shows("Space를 눌러 시작");
    assert_eq!(of_ambiguous_width(&(seen.clone() + "─")), "─");
    // Squares hold rows of single letters: pieces, and the keys of moves.
    let prose: String =
        seen.lines().filter(|line| !line.contains(['›', '‹'])).collect::<Vec<_>>().join("\n");
    assert_eq!(
        latin_words(&prose, "lootrace host Space Enter Esc Ctrl English Zoe Pip Gizmo"),
        BTreeSet::new()
    );
}

#[test]
fn failure_to_host_or_connect_is_explained_in_korean() {
    let (server, home) = (Server::start(""), tempdir().unwrap());
    let (address, data) = (server.address, server.data.display());
    for (command, explanation) in [
        (format!("host --listen {address}"), "이미 사용 중입니다."),
        (format!("host --listen 127.0.0.1:0 --data {data}"), "폴더를 쓰고 있습니다."),
        ("play 127.0.0.1:1".into(), "(연결 거부됨)"),
    ] {
        let mut command = lootrace(&format!("{command} --name ann --language ko"));
        let errors = run(command.env_clear().env("HOME", home.path()), b"").2;
        assert!(errors.contains(explanation), "{errors}");
    }
}

#[test]
fn first_locale_that_is_set_decides_and_a_switch_is_remembered() {
    let (server, home) = (Server::start(""), tempdir().unwrap());
    let arguments = format!("play {} --name ann", server.address);
    let lobby = |flags: &str, variables: &[(&str, &str)], title: &str| {
        let terminal = in_locale(home.path(), &format!("{arguments} {flags}"), variables);
        terminal.shows(title);
        terminal
    };
    lobby("", &[("LC_ALL", ""), ("LC_MESSAGES", "ko"), ("LANG", "en_US.UTF-8")], "로비");
    lobby("", &[("LC_ALL", "fr_FR"), ("LANG", "ko_KR")], "Lobby");

    let mut terminal = lobby("", &[], "Lobby");
    terminal.press("?l");
    terminal.shows("게임 방법");
    terminal.press("a\x1b[B\x1b[B\rAAAAAA\r");
    terminal.shows("방을 찾을 수 없습니다.");
    drop(terminal);
    lobby("", &[("LANG", "en_US.UTF-8")], "로비");
    lobby("--language en", &[], "Lobby");
}
