//! Reporting someone, and being silenced, in both terminal clients.

use std::path::Path;

use tempfile::tempdir;

use crate::support::*;

/// Ann is in cho's room, in a client that `flags` choose, and bob has come, spoken and gone.
fn insulted(server: &Server, home: &Path, flags: &str) -> (Terminal, Wire) {
    let (code, [cho]) = Wire::room(server.address, "", ["cho"]);
    let terminal =
        Terminal::open(home, &format!("play {} --name ann --join {code} {flags}", server.address));
    terminal.shows(&code);
    let mut bob = Wire::named(server.address, "bob");
    for frame in [&format!("join#{code}"), "say#rude words", "leave"] {
        bob.ask(frame);
    }
    terminal.shows("rude words");
    (terminal, cho)
}

fn admin(server: &Server, words: &str) -> String {
    let (code, said, errors) = run(&mut server.command(&format!("admin {words}")), b"");
    assert_eq!(code, 0, "{errors}");
    said
}

#[test]
fn screen_reports_from_the_lobby() {
    let (server, home) = (Server::start(""), tempdir().unwrap());
    let (mut terminal, _cho) = insulted(&server, home.path(), "");
    terminal.press_after_pause("\x1b");
    terminal.shows("Quick match");
    terminal.press("mr");
    terminal.shows("Report bob?");
    terminal.press("y");
    terminal.shows("Thank you. bob is reported");
    assert!(admin(&server, "reports").contains("bob"));
}

#[test]
fn line_client_asks_first_and_no_does_not_quit() {
    let (server, home) = (Server::start(""), tempdir().unwrap());
    let (mut terminal, mut cho) = insulted(&server, home.path(), "--plain");
    terminal.press("report BOB\r");
    terminal.shows("Report bob?");
    terminal.press("n\r");
    terminal.shows("No report was sent.");
    assert!(!admin(&server, "reports").contains("bob"));
    terminal.press("report bob\ry\r");
    terminal.shows("Thank you. bob is reported");
    terminal.press("report bob\rreport cho\ryes\r");
    terminal.shows("You have already reported bob.");
    terminal.shows("Thank you. cho is reported");
    cho.ask("say#muted words");
    terminal.press("say done\r");
    assert!(!terminal.shows("ann: done").contains("muted words"));
}

#[test]
fn line_client_reports_someone_from_before_it_was_started() {
    let (server, home) = (Server::start(""), tempdir().unwrap());
    let (code, _bob) = Wire::room(server.address, "", ["bob"]);
    let visit = |input: &str| {
        let mut client = lootrace(&format!("play --plain {} --name ann --config", server.address));
        run(client.arg(home.path()), input.as_bytes()).1
    };
    visit(&format!("join {code}\nleave\n"));
    let said = visit("report zed\nyes\nreport bob\nyes\n");
    assert!(said.contains("Nobody of that name") && said.contains("bob is reported"), "{said}");
}

#[test]
fn refused_report_leaves_a_watchers_wish_for_a_seat() {
    let (server, home) = (Server::start("--turn-seconds 0"), tempdir().unwrap());
    let (code, [mut bob]) = Wire::room(server.address, "", ["bob"]);
    bob.ask("open");
    let mut client = lootrace(&format!("play --plain {} --name ann --config", server.address));
    let input = format!("watch {code} next\nreport zed\nyes\nlook\n");
    let said = run(client.arg(home.path()), input.as_bytes()).1;
    let (_, after) = said.split_once("Nobody of that name").unwrap();
    assert!(after.contains("seat") && !after.contains(&format!("watch {code} next")), "{said}");
}

#[test]
fn silenced_player_is_told_so_and_keeps_the_seat() {
    for (flags, say, ready) in [("", "thello\r", " "), ("--plain", "say hello\r", "ready\r")] {
        let (server, home) = (Server::start(""), tempdir().unwrap());
        let (mut terminal, mut cho) = insulted(&server, home.path(), flags);
        admin(&server, &format!("silence {}", field(&cho.until("joined#ann"), 3)));
        terminal.press(say);
        terminal.shows("turned off your chat");
        terminal.press_after_pause(ready);
        cho.until("left#bob");
        assert_eq!(cho.frame().unwrap(), "ready#ann#yes");
    }
}
