//! Choosing a move, and the evening around the games.

use insta::assert_snapshot;
use itertools::Itertools;
use jiff::tz::{Offset, TimeZone};

use super::client::{EIGHT, TestClient};
use crate::language::Language;
use crate::protocol::Command;
use crate::terminal::state::App;
use crate::terminal::state::KeyPress::{self, Char, Down, Enter, Escape, Left, Right};

const BOARD: &str = "...C.J.B.CS..J.C.B..CJ.C..B.C..SJ.C.B.C...J.C..B.S.C...";

fn sends(client: &mut TestClient, keys: &[KeyPress], frames: &[&str]) {
    let wanted: Vec<_> =
        frames.iter().map(|frame| Command::parse(frame.as_bytes()).unwrap()).collect();
    assert_eq!(client.press(keys), wanted);
}

/// Eight players on 55 squares, with ann on 12 holding coins, a lantern and a sword.
fn crowded() -> TestClient {
    let mut client = TestClient::in_room(&EIGHT);
    client.hear(&format!("start#7#{BOARD}#ignore#10#casual##{}#tactics#2", EIGHT.join(",")));
    client.drop_loot(1..=21);
    client.hear("claimed#3#ann\nclaimed#2#김민수\nmoved#ann#4#0#4#go##4#1\nclaimed#4#ann");
    for (name, to) in EIGHT.into_iter().zip([12, 14, 22, 4, 0, 0, 9, 20]) {
        client.hear(&format!("moved#{name}#4#{}#{to}#go##4#1", to.max(4) - 4));
    }
    for claim in ["1#ann", "5#김민수", "6#Bot1", "7#Zoë", "8#さくら"] {
        client.hear(&format!("claimed#{claim}"));
    }
    client.hear("watchers#2\nsaid#김민수#왕관은 내 거야\nturn#ann#30000#5#1");
    client.wait(5000);
    client.wait(2000);
    client
}

#[test]
fn eight_players_55_squares_the_piles_and_every_choice_fit_80_by_24() {
    let picture = crowded().picture(80, 24);
    for part in ["55─", "★", "H WWW", "Bag █", "7 π anvil", "No grab until you move.", " f  5"]
    {
        assert!(picture.contains(part), "{part}\n{picture}");
    }
    assert_snapshot!("choices", crowded().pictures(80, 24));
    assert_snapshot!("choices_in_large_window", crowded().pictures(140, 42));
}

#[test]
fn grab_comes_back_with_your_own_move_and_in_the_first_edition_with_anyones() {
    for (edition, until, refusal, after_rival) in [
        ("#2", "until you move.", "when you have moved.", false),
        ("", "until anyone moves.", "when someone has moved.", true),
    ] {
        let mut client = TestClient::in_room(&["ann", "bob"]);
        client.hear(&format!("start#7#{BOARD}#ignore#10#casual##bob,ann#tactics{edition}"));
        client.drop_loot(1..=2);
        assert!(client.shows("You have your grab.") && client.shows("[2]"));
        client.hear("claimed#1#ann\nrejected#2#one_per_move");
        assert!(client.shows(until) && client.shows(refusal) && !client.shows("[2]"));
        client.hear("moved#bob#1#0#1#go##1#1");
        assert_eq!(client.shows("You have your grab."), after_rival);
        client.hear("moved#ann#2#0#2#go##2#2");
        assert!(client.shows("You have your grab.") && client.shows("[2]"));
    }
}

#[test]
fn safe_squares_are_marked_in_games_replays_and_help_of_the_second_edition_only() {
    for (edition, size) in [("#2", 10), ("#2", 40), ("#2", 55), ("#2", 100), ("", 40)] {
        let mut client = TestClient::in_room(&["ann"]);
        let board = ".".repeat(size);
        client.hear(&format!("start#7#{board}#ignore#10#casual##ann#tactics{edition}"));
        let mut replay = TestClient::in_lobby();
        replay.app =
            App::replaying(client.app.view.game().unwrap().clone(), Language::ENGLISH, replay.now);
        let safe = if edition.is_empty() { Vec::new() } else { (1..=10).collect() };
        for mut client in [client, replay] {
            let picture = client.picture(80, 24);
            let marked = picture.split('⌂').filter_map(|before| {
                before.rsplit(|c: char| !c.is_ascii_digit()).next()?.parse::<u8>().ok()
            });
            assert_eq!(marked.sorted().collect::<Vec<_>>(), safe, "{picture}");
            assert_eq!(picture.contains("⌂ safe"), !safe.is_empty());
            client.press(&[Char('?')]);
            assert_eq!(client.shows("nobody is caught on squares 1 to 10"), !safe.is_empty());
            assert!(client.shows("keeps your seat."));
        }
    }
}

#[test]
fn one_key_takes_a_die_or_spends_an_item() {
    for (key, frame) in [('z', "dice#5"), ('X', "dice#1"), ('c', "dice#4#coin"), (' ', "dice")] {
        sends(&mut crowded(), &[Char(key), Char(key)], &[frame]);
    }
}

#[test]
fn second_dies_key_spends_nothing_on_a_double() {
    let mut client = crowded();
    client.hear("turn#ann#30000#3#3");
    sends(&mut client, &[Char('x')], &["dice#3"]);
}

#[test]
fn spending_spilling_and_a_breaking_shield_are_shown_on_the_board() {
    let mut client = crowded();
    client.hear("moved#ann#2#12#14#go#coin#5#1\nblocked#김민수#ann");
    client.wait(400);
    let picture = client.picture(80, 24);
    assert!(picture.contains("◊!") && picture.contains("김민수's shield broke"), "{picture}");
    assert!(picture.lines().take(10).any(|line| line.contains("coin")), "{picture}");
    client.hear("moved#Bot1#6#8#14#go##6#1\ncaught#ann#Bot1#14#4#sword");
    client.wait(400);
    let picture = client.picture(80, 24);
    assert!(picture.contains("POW!") && picture.contains("You fell back to 4 and spilled a sword"));
}

#[test]
fn chat_outlasts_any_number_of_moves_until_its_speaker_is_muted() {
    let mut client = crowded();
    client.hear(&"moved#ann#5#12#12#back##5#1\n".repeat(300));
    assert!(client.picture(80, 24).contains("왕관은"));
    client.press(&[Char('m'), Enter, Escape]);
    client.hear("said#김민수#again\nsaid#Zoë#hello");
    let picture = client.picture(80, 24);
    assert!(!picture.contains("왕관은") && !picture.contains("again") && picture.contains("hello"));
}

#[test]
fn standings_can_be_read_in_a_game() {
    let mut client = crowded();
    sends(&mut client, &[Char('s')], &["standings", "rank"]);
    client.hear("standing#1#zed#9f3a#48210#120#400\nend#standings");
    assert!(client.picture(80, 24).contains("48,210"));
    sends(&mut client, &[Escape, Char('z')], &["dice#5"]);
}

#[test]
fn result_is_in_order_of_place_with_the_tally_and_a_guest_can_be_ready() {
    let mut client = TestClient::in_room(&["ann", "bob", "cho"]);
    client
        .hear("host#bob\nstart#7#..........#ignore#10#casual##ann,bob,cho#tactics\nturn#ann#0#4#4");
    client.drop_loot(6..=6);
    client.hear("claimed#6#ann\nmoved#bob#4#0#4#go##4#4\nmoved#cho#6#6#10#go##6#6\nover#cho#");
    client.hear("tally#ann#2#380\ntally#bob#0#12\ntally#cho#1#50\nready#cho#yes");
    client.wait(5000);
    assert_snapshot!("result", client.pictures(80, 24));
    sends(&mut client, &[Char('r')], &["ready"]);
    client.hear("ready#ann#yes");
    sends(&mut client, &[Char('w'), Char(' ')], &["ready#no"]);
    assert_snapshot!("waiting_room", client.pictures(80, 24));
}

#[test]
fn host_changes_the_level_of_all_bots_with_one_key() {
    let mut client = TestClient::in_room(&["ann", "Bot1", "Bot2"]);
    client.hear("rules#mode=tactics");
    sends(&mut client, &[Char('l')], &["kick#Bot1", "kick#Bot2", "bot#hard", "bot#hard"]);
}

#[test]
fn create_form_leaves_out_what_is_the_servers_default() {
    let mut client = TestClient::in_lobby();
    sends(&mut client, &[Down, Enter, Right], &["defaults", "defaults#mode=tactics"]);
    client.hear("defaults#size=55#mode=tactics");
    sends(
        &mut client,
        &[Down, Down, Down, Down, Down, Down, Right, Left, Enter],
        &["create#mode=tactics#wins=3"],
    );
    sends(&mut client, &[Right, Enter], &["create#mode=tactics#size=80#wins=3"]);
}

#[test]
fn times_are_local() {
    let mut client = TestClient::in_lobby();
    client.app.preferences.time_zone = Some(TimeZone::fixed(Offset::constant(9)));
    client.press(&[Down; 7]);
    client.hear("game#7#1798761600##0\nend#games");
    assert!(client.picture(80, 24).contains("2027-01-01 09:00"));
}
