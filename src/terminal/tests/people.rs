//! Muting and reporting, also when someone has left.

use insta::assert_snapshot;

use super::client::TestClient;
use crate::client::Update;
use crate::protocol::Command;
use crate::terminal::state::KeyPress::{Char, Enter, Escape};

/// Ann is with cho, and bob has come, spoken and gone.
fn insulted() -> TestClient {
    let mut client = TestClient::in_room(&["ann", "cho"]);
    client.hear("joined#bob#person#0a1b\nsaid#bob#🤬🤬\nleft#bob#chose");
    client
}

fn report(client: &mut TestClient) -> Vec<Command> {
    client.wait(1000);
    client.press(&[Char('m'), Char('r'), Char('y')])
}

fn report_of_bob() -> [Command; 1] {
    [Command::Report("0a1b".into())]
}

#[test]
fn report_asks_first_mutes_at_once_and_is_sent_once() {
    let mut client = insulted();
    assert_eq!(client.press(&[Char('m'), Char('r')]), []);
    assert_snapshot!("question", client.pictures(80, 24));
    assert_eq!(client.press(&[Char('n')]), []);
    assert!(client.shows("🤬"));
    assert_eq!(report(&mut client), report_of_bob());
    assert!(!client.shows("🤬") && !client.shows("Thank you"));
    assert_eq!(report(&mut client), []);
    client.hear("reported#bob#0a1b");
    assert_snapshot!("reported", client.pictures(80, 24));
    client.press(&[Escape]);
    assert_eq!(report(&mut client), []);
    assert!(client.shows("You have already reported bob."));
}

#[test]
fn lobby_offers_reports_for_ten_minutes_and_hints_at_them_only_after_chat() {
    let mut quiet = TestClient::in_room(&["ann", "cho"]);
    quiet.hear("left#ann#chose");
    assert!(!quiet.shows("m report"));
    assert_eq!(report(&mut quiet), [Command::Report("cho".into())]);

    let mut client = insulted();
    client.hear("left#ann#chose");
    client.wait(599_000);
    assert!(client.shows("m report"));
    client.wait(1000);
    assert_eq!(report(&mut client), []);
}

#[test]
fn report_that_is_refused_or_unanswered_can_be_made_again() {
    let mut client = insulted();
    client.press(&[Char('t'), Char('!'), Enter]);
    report(&mut client);
    client.hear("error#too_fast#Too many reports.");
    assert!(client.shows("Too many reports.") && !client.shows("🤬"));
    assert_eq!(client.press(&[Char('t'), Enter]), [], "the line was said, so it is not given back");
    assert_eq!(report(&mut client), report_of_bob());
    client.app.hear(Update::Lost, client.now);
    client.app.hear(Update::Settled, client.now);
    assert!(client.shows("may not have arrived"));
    assert_eq!(report(&mut client), report_of_bob());
}

#[test]
fn silent_crowd_and_a_namesake_do_not_hide_who_spoke() {
    let mut client = insulted();
    for number in 0..100 {
        client.wait(10);
        client.hear(&format!("joined#bob#person#{number}\nleft#bob#chose"));
    }
    client.hear("joined#bob#person");
    assert_eq!(report(&mut client), report_of_bob());
    assert_eq!(client.app.view.met.all().len(), 32);
}
