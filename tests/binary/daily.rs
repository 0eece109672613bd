//! A daily race, a match and a review through the real binary.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use tempfile::tempdir;

use crate::support::*;

const QUICK: &str = "--bot-beat-ms 0 --command-rate 0";

/// Plays in the line client until it has said `last`, always with the same choices.
fn play_until(command: &mut Command, first: &str, last: &str) -> Vec<String> {
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (mut input, mut said) = (child.stdin.take().unwrap(), Vec::new());
    input.write_all(first.as_bytes()).unwrap();
    for line in BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap) {
        if line.starts_with("Type a number") {
            input.write_all(b"claim coin\n\n").unwrap();
        }
        said.push(line);
        if said.last().unwrap().contains(last) {
            break;
        }
    }
    drop(input);
    child.wait().unwrap();
    said
}

#[test]
fn two_servers_and_the_offline_client_give_the_same_daily_game() {
    let servers =
        [QUICK, "--bot-beat-ms 3 --size 20 --capacity 3 --catch apply --turn-seconds 1 --seats 2"]
            .map(Server::start);
    let online =
        servers.iter().map(|server| (format!("play {}", server.address), "daily 2026-12-24\n"));
    let games =
        online.chain([(format!("daily 2026-12-24 {QUICK}"), "")]).map(|(command, first)| {
            let home = tempdir().unwrap();
            let mut command = lootrace(&format!("{command} --name ann"));
            command.env_clear().env("HOME", home.path());
            let said = play_until(&mut command, first, "That was practice");
            let start = said.iter().position(|line| line.starts_with("The board is")).unwrap();
            said[start..].to_vec()
        });
    let games: Vec<_> = games.collect();
    assert!(games[0].iter().any(|line| line.starts_with("You claimed")), "{games:?}");
    assert_eq!(games[0], games[1]);
    assert_eq!(games[0], games[2]);
}

#[test]
fn daily_race_on_the_screen_is_resumed_reviewed_and_shared() {
    let home = tempdir().unwrap();
    let start = || Terminal::open(home.path(), &format!("daily {QUICK}"));
    let mut terminal = start();
    terminal.shows("Turn 1, par");
    terminal.press(" ");
    terminal.shows("Turn 2, par");
    terminal.press("\x03");
    terminal.exit_code();

    let mut terminal = start();
    terminal.shows("Turn 2, par");
    eventually("the review", || {
        terminal.press("zx");
        terminal.screen().contents().contains("Turning point").then_some(())
    });
    terminal.shows("Day 1 of your streak.");
    terminal.press("p");
    terminal.shows("lootrace daily race 20");
    terminal.press("a");
    terminal.shows("Turning point");
    terminal.press("r");
    terminal.shows("Turn 1, par");
}

#[test]
fn day_that_has_not_begun_is_refused() {
    let home = tempdir().unwrap();
    let (code, _, errors) =
        run(lootrace("daily 9999-12-31").env_clear().env("HOME", home.path()), b"");
    assert!(code == 1 && errors.contains("That day has not begun anywhere yet."), "{errors}");
}

#[test]
fn line_client_plays_a_match_and_reviews_its_games() {
    let (server, home) = (Server::start(QUICK), tempdir().unwrap());
    let play = || {
        let mut command =
            lootrace(&format!("play {} --name ann --mode tactics --config", server.address));
        command.arg(home.path());
        command
    };
    let said =
        play_until(&mut play(), "create size=20\nset wins=1\nopen\n", "Turning point").join("\n");
    for sentence in
        ["The first to win a game is the champion.", "You are the champion!", "1. ann, 1 win."]
    {
        assert!(said.contains(sentence), "{said}");
    }
    let said = run(&mut play(), b"review 1\n").1;
    assert!(said.contains("Turning point, move") && !said.contains("Leave it first"), "{said}");
    let said = run(&mut play(), b"leave\nreview 1\nreview 2\n").1;
    assert!(!said.contains("The board"), "{said}");
    assert!(
        said.contains("Turning point, move") && said.contains("no finished game of tactics"),
        "{said}"
    );
}
