//! Keys that were not meant, and typing while things change.

use super::client::{BOARD, TestClient};
use crate::client::Update;
use crate::protocol::Command;
use crate::room::TurnRequest;
use crate::terminal::state::KeyPress::{Char, Down, Enter, Escape};

const ROLL: [Command; 1] = [Command::Dice(TurnRequest::Default)];

fn start(names: &str) -> String {
    format!("start#7#{BOARD}#ignore#10#casual##{names}\nturn#ann#0")
}

#[test]
fn double_press_plays_one_turn_though_the_rival_rests() {
    let mut client = TestClient::in_game(BOARD, &["ann", "bob"]);
    assert_eq!(client.press(&[Char(' ')]), ROLL);
    client.hear("moved#ann#1#0#1#go\nrested#bob\nturn#ann#0");
    client.wait(300);
    assert_eq!(client.press(&[Char(' ')]), []);
    client.wait(300);
    assert_eq!(client.press(&[Char(' ')]), ROLL);
}

#[test]
fn second_press_does_not_land_on_what_the_first_brought() {
    let mut client = TestClient::in_lobby();
    assert!(matches!(client.press(&[Down, Enter, Enter])[..], [Command::Defaults(_)]));
    let mut client = TestClient::in_room(&["ann", "Bot1", "Bot2"]);
    assert_eq!(client.press(&[Down, Char('k')]).len(), 1);
    client.hear("left#Bot1#kicked");
    assert_eq!(client.press(&[Char('k')]), []);
    assert_eq!(client.press(&[Char(' ')]), [Command::Open]);
    client.hear(&start("ann,Bot2"));
    assert_eq!(client.press(&[Char(' ')]), []);
    let typed = client.press(&[Char('t'), Char('t'), Char('t'), Enter, Enter]);
    assert_eq!(typed, [Command::Say("tt".into())]);
}

#[test]
fn key_meant_for_ready_neither_starts_nor_rolls() {
    for (news, meant) in [("host#ann".into(), [Command::Open]), (start("ann,bob"), ROLL)] {
        let mut client = TestClient::in_room(&["ann", "bob"]);
        client.hear(&format!("host#bob\n{news}"));
        assert_eq!(client.press(&[Char(' ')]), []);
        client.wait(500);
        assert_eq!(client.press(&[Char(' ')]), meant);
    }
}

#[test]
fn question_closes_only_when_its_meaning_changes() {
    for (keys, news) in [
        (&[Escape][..], start("ann,bob")),
        (&[Escape], "left#bob#chose".into()),
        (&[Down, Char('k')], "left#bob#chose".into()),
        (&[Down, Char('k')], "host#bob".into()),
    ] {
        let mut client = TestClient::in_room(&["ann", "bob"]);
        client.press(keys);
        client.hear("said#bob#hi");
        assert!(client.shows("Are you sure?"));
        client.hear(&news);
        assert!(!client.shows("Are you sure?"), "{news}");
    }
    let mut client = TestClient::in_game(BOARD, &["ann", "bob"]);
    client.press(&[Char('q')]);
    client.hear("over#bob#");
    assert!(!client.shows("Are you sure?"));
}

#[test]
fn draft_outlasts_whatever_happens_to_the_room() {
    let mut client = TestClient::in_lobby();
    client.hear("room#K7QM2X#player#8#quick\njoined#bob#person\njoined#ann#person\nend#room");
    client.press(&[Char('t')]);
    let news = [&start("ann,bob"), "resigned#bob\nleft#bob", "over#ann#", "left#ann#closed"];
    for (news, key) in news.into_iter().zip("y rq".chars()) {
        client.hear(news);
        client.wait(1000);
        assert_eq!(client.press(&[Char(key)]), []);
    }
    assert!(client.shows("Say: y rq") && client.shows("The room has closed."));
}

#[test]
fn line_that_could_not_be_sent_is_kept() {
    let mut client = TestClient::in_room(&["ann"]);
    client.app.hear(Update::Lost, client.now);
    assert_eq!(client.press(&[Char('t'), Char('h'), Char('i'), Enter]), []);
    assert!(client.shows("Say: hi") && client.shows("Not sent"));
    client.app.hear(Update::Settled, client.now);
    client.wait(1000);
    assert_eq!(client.press(&[Enter]), [Command::Say("hi".into())]);
    client.hear("error#too_fast#Wait a second.");
    assert_eq!(client.press(&[Char('t'), Enter]), [Command::Say("hi".into())]);
    client.press(&[Char('t')]);
    assert!(!client.shows("Say: hi"));
}

#[test]
fn code_box_takes_a_link_and_keeps_a_mistyped_code() {
    let mut client = TestClient::in_lobby();
    client.press(&[Down, Down, Enter]);
    client.app.paste("https://host/64H gx");
    client.wait(1000);
    assert_eq!(client.press(&[Enter]), []);
    assert!(client.shows("six letters"));
    let code = "64HGXQ".parse().unwrap();
    assert_eq!(client.press(&[Char('q'), Char('.'), Enter]), [Command::Watch { code, next: true }]);
}
