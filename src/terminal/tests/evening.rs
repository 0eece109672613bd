//! A match, a review and a daily race on the screen.

use insta::assert_snapshot;

use super::client::{EIGHT, TestClient};
use crate::client::SoloRecordFile;
use crate::protocol::Command;
use crate::terminal::state::KeyPress::{Char, Down, Enter, Escape, Right};

const REVIEW: &str = "reviewed#0#ann#-12#0#2#
reviewed#1#김민수#25#0#6#
reviewed#2#ann#-9#35#6#
reviewed#3#김민수#4#0#6#
end#review";

fn command(frame: &str) -> [Command; 1] {
    [Command::parse(frame.as_bytes()).unwrap()]
}

/// A short game that 김민수 wins. `news` follows its start.
fn lose(client: &mut TestClient, names: &[&str], news: &str) {
    client.hear(&format!("start#7#...B........#ignore#10#casual##{}#tactics#2", names.join(",")));
    client.hear(news);
    client.hear("turn#ann#0#2#1\nmoved#ann#2#0#2#go##2#1\nmoved#김민수#6#0#6#go##6#5");
    client.hear("moved#ann#1#2#2#back##1#6\nmoved#김민수#6#6#12#go##6#3\nover#김민수#");
    client.wait(5000);
}

#[test]
fn result_says_what_decided_the_game_and_each_line_opens_the_replay_there() {
    let mut client = TestClient::in_room(&EIGHT[..2]);
    lose(&mut client, &EIGHT[..2], "");
    assert!(client.app.take_commands().ends_with(&command("review#7")));
    client.hear(REVIEW);
    assert_snapshot!("review", client.pictures(80, 24));
    client.press(&[Char('3')]);
    client.wait(2000);
    assert_snapshot!("both_choices", client.pictures(80, 24));
    client.press(&[Char('1')]);
    assert!(client.shows("Move 3, ann: ✗ was played"));
    client.press(&[Char('2')]);
    assert!(client.shows("Move 1, ann: the dice were 1.2 squares worse"));
    client.press(&[Escape]);
    assert!(client.shows("won the race"));
    client.wait(600);
    client.press(&[Char('3')]);
    client.hear("start#8#...B........#ignore#10#casual##ann#tactics#2\nturn#ann#0#2#1");
    client.hear(REVIEW);
    assert!(client.shows("YOUR TURN"), "a new game ends the replay");
}

#[test]
fn podium_review_and_eight_players_fit() {
    let mut client = TestClient::in_room(&EIGHT);
    client.hear("room#K7QM2X#player#8");
    EIGHT.iter().for_each(|name| client.hear(&format!("joined#{name}#person")));
    client.hear("host#ann\nend#room\nrules#mode=tactics#wins=3");
    lose(&mut client, &EIGHT, "");
    client.hear("tally#ann#2#310\ntally#김민수#3#200\ntally#Zoë#1#90\nchampion#김민수");
    client.hear(REVIEW);
    assert_snapshot!("podium", client.pictures(80, 24));
    client.hear("champion#");
    assert!(!client.shows("is the champion!"));
}

#[test]
fn host_sends_only_what_was_changed_and_everyone_is_told() {
    let mut client = TestClient::in_room(&EIGHT[..2]);
    assert!(client.press(&[Char('o'), Enter]).is_empty());
    client.wait(600);
    assert_eq!(
        client.press(&[Char('o'), Right, Down, Right, Right, Enter]),
        command("set#mode=tactics#wins=2")
    );
    assert_snapshot!("change_rules", client.pictures(80, 24));
    client.hear("rules#size=55#seats=4#mode=tactics#wins=2");
    assert!(client.shows("The host has changed the rules.") && client.shows("Players 2/4"));
    assert!(!client.shows("Change the rules"));
}

#[test]
fn only_the_first_try_of_a_day_counts_and_days_in_a_row_make_a_streak() {
    let config = tempfile::tempdir().unwrap();
    let race = |date: &str, code: &str| {
        let mut client = TestClient::in_lobby();
        client.app.preferences.record_file = Some(SoloRecordFile::in_folder(config.path()));
        client.app.preferences.date = date.parse().ok();
        client.hear(&format!(
            "room#{code}#player#3\njoined#ann#person\njoined#김민수#bot#hard\nhost#ann\nend#room"
        ));
        lose(&mut client, &EIGHT[..2], &format!("daily#{date}#6"));
        client
    };
    assert!(race("2026-12-29", "AAAAAA").shows("Day 1 of your streak."));
    assert!(race("2026-12-31", "BBBBBB").shows("Day 1 of your streak."));
    let mut client = race("2027-01-01", "CCCCCC");
    assert_snapshot!("daily_result", client.pictures(80, 24));
    assert!(race("2026-12-30", "DDDDDD").shows("That was practice"));
    let mut client = race("2027-01-01", "EEEEEE");
    assert!(client.shows("That was practice"));
    client.press(&[Char('p')]);
    let shared = "🎲 lootrace daily race 2027-01-01\nBeaten after 2 turns, par 6.\n🟩🟨\n🔥 2 days in a row.\nhttp://192.168.1.20:5001/";
    assert_eq!(client.app.take_text_to_copy().unwrap(), shared);
    assert!(client.shows("2 days in a row."));
    assert_eq!(client.app.preferences.record.against(crate::bot::BotLevel::Hard).losses, 0);
}
