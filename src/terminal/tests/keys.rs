//! What keys do.

use crate::game::{ClaimTarget, Item, Mode};
use crate::protocol::{Command, JoinTarget};
use crate::room::TurnRequest;
use crate::terminal::items;
use crate::terminal::state::KeyPress::{Char, Enter, Escape};
use crate::terminal::state::Screen;

use super::client::{BOARD, TestClient};

fn claim(item: Item) -> [Command; 1] {
    [Command::Claim(ClaimTarget::Item(item))]
}

#[test]
fn drop_can_be_claimed_while_its_roll_is_still_being_walked() {
    let mut client = TestClient::in_game(BOARD, &["ann", "bob"]);
    assert_eq!(client.press(&[Char(' '), Enter, Char(' ')]), [Command::Dice(TurnRequest::Default)]);
    client.hear("moved#ann#6#0#6#go");
    client.drop_loot(1..=2);
    assert_eq!(client.app.display.animation.squares[0].0, 0);
    assert_eq!(client.press(&[Char('2')]), claim(Item::Pearl));
}

#[test]
fn late_press_asks_for_the_same_item_and_is_told_who_was_faster() {
    let mut client = TestClient::in_game(BOARD, &["ann", "bob"]);
    client.drop_loot(1..=7);
    client.hear("claimed#3#bob");
    client.drop_loot(8..=8);
    assert_eq!(client.press(&[Char('3')]), claim(Item::Lantern));
    client.hear("rejected#3#already_claimed#bob");
    assert!(client.shows("bob was faster and claimed the lantern."));
}

#[test]
fn each_pile_has_the_key_that_it_shows_on_and_off_the_turn() {
    let mut client = TestClient::in_game(BOARD, &["ann", "bob"]);
    client.drop_loot(1..=7);
    for before in ["", "moved#ann#1#0#1#go\nturn#bob#0"] {
        client.hear(before);
        for (key, item) in ('1'..='7').zip(Item::ALL) {
            assert!(client.shows(&format!("[{key}]{}", items::symbol(item))));
            assert_eq!(client.press(&[Char(key)]), claim(item));
        }
    }
    assert!(client.press(&[Char('0'), Char('8')]).is_empty());
}

#[test]
fn pile_shows_its_count_and_the_largest_drop_that_fits() {
    let mut client = TestClient::in_game(BOARD, &["ann", "bob"]);
    client.drop_loot(1..=7);
    client.hear("drop#8#1001#coin#2#1#5#chest#3");
    assert!(client.shows("[1]¢ 3 coins ×2 3   15") && !client.shows("grab"));
    client.hear("claimed#7#ann\nclaimed#2#ann");
    assert!(client.shows("[1]¢ 2 coins ×2 2   10"));
    assert!(client.shows(" 6 Ш crown   ×1 5   80 full") && client.shows(" 7 π anvil\n"));
}

#[test]
fn leaving_a_game_asks_first_and_works_with_a_korean_input_method() {
    let mut client = TestClient::in_game(BOARD, &["ann"]);
    assert!(client.press(&[Escape, Enter, Char(' '), Char('n')]).is_empty());
    assert_eq!(client.press(&[Escape, Char('ㅛ')]), [Command::Leave]);
    assert_eq!(
        client.press(&[Char('ㅅ'), Char('ㅋ'), Char('1'), Enter]),
        [Command::Say("ㅋ1".into())]
    );
}

#[test]
fn late_roll_does_not_dismiss_the_result() {
    let mut client = TestClient::in_game("......J...", &["ann"]);
    client.hear("moved#ann#6#0#10#jump\nresult#ann#10#0#50\nover#ann#");
    for _ in 0..5 {
        client.wait(1000);
        assert!(client.press(&[Char(' '), Enter]).is_empty());
    }
    client.wait(3000);
    assert!(client.press(&[Char(' ')]).is_empty() && client.app.screen() == Screen::Result);
    assert_eq!(client.press(&[Enter]), [Command::Open]);
}

#[test]
fn absentee_is_told_how_to_return_and_a_quick_table_that_it_starts_itself() {
    let mut client = TestClient::in_game(BOARD, &["ann", "Bot1"]);
    client.hear("away#ann\nmoved#ann#1#0#1#go\nturn#Bot1#0");
    let picture = client.picture(80, 24);
    assert!(picture.contains("AWAY") && picture.contains("Space return "));
    assert_eq!(client.press(&[Char(' ')]), [Command::Here]);
    client.hear("moved#Bot1#2#0#2#go\nturn#ann#0");
    client.wait(500);
    assert_eq!(client.press(&[Char(' ')]), [Command::Here], "returning does not use up the turn");
    let mut client = TestClient::in_room(&["ann"]);
    client.hear("room#K7QM2X#player#8#quick\nend#room\nrules#size=25#opens=60");
    assert!(client.picture(80, 24).contains("starts by itself"));
}

#[test]
fn game_without_a_commitment_or_retold_with_other_dice_is_not_fair() {
    let ending = "moved#ann#6#0#10#jump\nresult#ann#10#0#50\nover#ann#";
    let retold = "moved#ann#1#0#1#go\nroom#K7QM2X#player#8\nstart#7#......J...#ignore#10#casual##ann\nend#room\n";
    for (before, verdict) in [("", "did not commit to the dice"), (retold, "changed the dice")] {
        let mut client = TestClient::in_game("......J...", &["ann"]);
        client.hear(&format!("{before}{ending}"));
        client.wait(5000);
        assert!(client.picture(80, 24).contains(verdict));
    }
}

#[test]
fn waiting_client_has_nothing_to_wake_for() {
    let client = TestClient::in_room(&["ann"]);
    assert_eq!(client.app.deadline(client.now), None);
}

#[test]
fn pasted_line_breaks_become_spaces() {
    let mut client = TestClient::in_room(&["ann"]);
    client.press(&[Char('t')]);
    client.app.paste("meet at\r\nnine\tor\nten\n");
    assert_eq!(client.press(&[Enter]), [Command::Say("meet at nine or ten".into())]);
}

#[test]
fn host_is_asked_before_closing_the_waiting_room() {
    let mut client = TestClient::in_room(&["ann"]);
    for key in [Escape, Char('q')] {
        assert!(client.press(&[key]).is_empty() && !client.app.has_quit());
        assert!(client.picture(80, 24).contains("The room closes"));
        client.press(&[Char('n')]);
    }
    assert_eq!(client.press(&[Escape, Char('y')]), [Command::Leave]);
}

#[test]
fn start_question_names_whoever_is_away_now() {
    let mut client = TestClient::in_room(&["ann", "bob", "cho"]);
    client.hear("away#bob");
    client.press(&[Char(' ')]);
    client.hear("away#cho");
    client.wait(500);
    assert!(client.press(&[Char('y'), Char(' ')]).is_empty(), "that yes was for bob alone");
    assert!(client.picture(80, 24).contains("bob, cho are away"));
    client.hear("returned#bob");
    client.wait(500);
    client.press(&[Char(' ')]);
    assert!(client.picture(80, 24).contains(" cho is away, and would"));
}

#[test]
fn player_left_alone_before_a_first_move_is_offered_another_table() {
    let start = format!(
        "joined#bob#person\njoined#ann#person\nend#room\nstart#7#{BOARD}#ignore#10#casual##bob,ann"
    );
    let moves = "moved#bob#1#0#1#go\nmoved#ann#2#0#2#go\n";
    for (kind, before, offered) in [("quick", "", true), ("quick", moves, false), ("", "", false)] {
        let mut client = TestClient::in_lobby();
        client
            .hear(&format!("room#K7QM2X#player#8#{kind}\n{start}\n{before}resigned#bob\nleft#bob"));
        let wanted = [Command::Leave, Command::Join(JoinTarget::QuickMatch(Mode::Simple))];
        assert!(client.press(&[Char('y')]).is_empty(), "it has only just appeared");
        client.wait(500);
        assert_eq!(client.press(&[Char('y')]) == wanted, offered);
    }
}

#[test]
fn game_number_that_a_restored_server_uses_again_is_a_new_game() {
    let stored =
        include_str!("../../../tests/fixtures/format1.txt").split_once("start#1#").unwrap().1;
    let fair_game = format!("start#1#{}", stored.replace("end#replay\n", ""));
    let earlier =
        format!("start#1#{BOARD}#ignore#10#casual#{}#ann\nmoved#ann#1#0#1#go", "0".repeat(64));
    for between in ["over##", "room#AAAAAA#player#8\nend#room"] {
        let mut client = TestClient::in_room(&["ann"]);
        client.hear(&format!(
            "{earlier}\n{between}\n{}",
            fair_game.replacen('\n', "\nturn#ann#0\n", 1)
        ));
        client.wait(5000);
        assert!(client.picture(80, 24).contains("Fair dice"));
    }
}
