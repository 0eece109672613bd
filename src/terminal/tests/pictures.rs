//! Snapshots.

use crate::client::Update;
use crate::language::Language;
use crate::protocol::transcript;
use crate::terminal::state::App;
use crate::terminal::state::KeyPress::{self, Char, Down, Enter, Escape, Right};
use insta::assert_snapshot;

use ratatui::style::Color;

use super::client::{BOARD, EIGHT, TestClient};
use super::colour::rgb_of;

fn under_way() -> TestClient {
    let mut client = TestClient::in_game(BOARD, &["ann", "김민수", "Bot1"]);
    client.hear("moved#ann#4#0#4#go");
    client.drop_loot(1..=3);
    client.hear("claimed#2#ann\nmoved#김민수#5#0#10#jump");
    client.drop_loot(4..=7);
    client.hear("moved#Bot1#2#0#2#go\nturn#ann#30000");
    client.wait(5000);
    client
}

#[test]
fn lobby() {
    let mut client = TestClient::in_lobby();
    client.hear("table#ABC234#waiting#2#8#김민수#tactics#0\ntable#XYZ789#playing#4#4#bob#simple#30\nend#rooms");
    assert_snapshot!("lobby", client.pictures(80, 24));
    client.press(&[Down, Enter, Right, Down, Down, Down, Char('4')]);
    client.hear("defaults#size=55#catch=ignore#capacity=10#seats=8#turn=30#public=no#mode=tactics");
    assert_snapshot!("create", client.pictures(80, 24));
    client.press(&[Escape, Down, Down, Down, Down]);
    client.hear("stash#1250#4#11\nitem#1001#coin#31\nitem#1006#crown#2\nend#stash");
    assert_snapshot!("stash", client.pictures(80, 24));
    client.press(&[Down]);
    client.hear(&format!(
        "standing#1#{}#9f3a#48210#120#400#1512\nstanding#2#bob#00c1d2e3#1250#4#11#1204#provisional\nend#standings\nrank#73#ann#5be0#90#0#2#1031#-12#provisional",
        EIGHT[3]
    ));
    assert_snapshot!("standings", client.pictures(80, 24));
    client.hear("game#1204#1798900000#김민수#95#ranked#lost\ngame#9#1798850000#annie#80#casual#won\ngame#7#1798800000##0#ranked#lost\nend#games");
    client.press(&[Down, Enter]);
    assert_snapshot!("past_games", client.pictures(80, 24));
    client.press(&[KeyPress::Left, Down]);
    client.hear("notice#9시에 서버를 다시 시작합니다. 게임은 그 뒤에 그대로 이어지니 서두르지 않아도 됩니다.");
    assert_snapshot!("name_and_notice", client.pictures(80, 24));
    client.wait(9000);
    client.press(&[Char('s')]);
    assert_snapshot!("key", client.pictures(80, 24));
}

#[test]
fn waiting_room() {
    let mut client = TestClient::in_room(&EIGHT[..5]);
    client.hear("away#김민수\nsaid#🎲🎲 lucky#준비됐어요");
    assert_snapshot!("waiting_room", client.pictures(80, 24));
    assert!(client.press(&[Char(' ')]).is_empty());
    assert_snapshot!("start_without_someone", client.pictures(80, 24));
}

#[test]
fn game() {
    let mut client = under_way();
    assert_snapshot!("game", client.pictures(80, 24));
    assert_snapshot!("large_window", client.pictures(140, 42));
    assert_snapshot!("small_window", client.pictures(40, 6));
    client.hear("moved#ann#6#4#10#go\ncaught#김민수#ann#10\nturn#김민수#30000");
    client.wait(700);
    assert_snapshot!("catch", client.pictures(80, 24));
    client.app.hear(Update::Lost, client.now);
    client.press(&[Char('?')]);
    assert_snapshot!("help_while_reconnecting", client.pictures(80, 24));
}

#[test]
fn eight_players_on_100_squares_with_20_drops() {
    assert_snapshot!("crowded_game", TestClient::in_crowded_game().pictures(80, 24));
}

#[test]
fn result_and_replay() {
    let stored: Vec<_> = include_str!("../../../tests/fixtures/format1.txt")
        .lines()
        .skip_while(|line| !line.starts_with("start#1#"))
        .collect();
    let export = stored[..stored.len() - 1].join("\n");
    let seed = export.rsplit('#').next().unwrap();
    for (name, frames) in [
        ("result", export.clone()),
        ("result_with_false_seed", export.replace(seed, &"0".repeat(64))),
    ] {
        let mut client = TestClient::in_room(&["ann", "김민수", "Bot1"]);
        client.hear(&frames.replacen('\n', "\nturn#ann#0\n", 1));
        client.wait(5000);
        assert_snapshot!(name, client.pictures(80, 24));
    }
    let mut client = TestClient::in_lobby();
    client.app = App::replaying(transcript::read(&export).unwrap(), Language::ENGLISH, client.now);
    client.press(&[Right; 9]);
    client.wait(5000);
    assert_snapshot!("replay", client.pictures(80, 24));
}

#[test]
fn every_board_shows_every_square_in_every_window() {
    for (size, (columns, rows)) in
        (10..=100).zip([(80, 24), (80, 24), (81, 60), (200, 24), (113, 31)].into_iter().cycle())
    {
        let picture = TestClient::in_game(&".".repeat(size), &EIGHT).picture(columns, rows);
        let numbers: Vec<usize> = picture
            .split(|c: char| !c.is_ascii_digit())
            .filter_map(|digits| digits.parse().ok())
            .collect();
        assert!(
            (0..=size.min(99)).all(|square| numbers.contains(&square))
                && picture.contains("YOUR TURN"),
            "{picture}"
        );
    }
}

#[test]
fn every_colour_can_be_read_on_white_and_on_black() {
    let mut lobby = TestClient::in_lobby();
    lobby.press(&[Char('?')]);
    for mut client in
        [lobby, TestClient::in_room(&EIGHT), under_way(), TestClient::in_crowded_game()]
    {
        // The QR code brings its own background.
        for cell in client
            .buffer(80, 24)
            .content
            .iter()
            .filter(|cell| cell.fg != Color::Reset && cell.bg == Color::Reset)
        {
            let Color::Indexed(index) = cell.fg else { panic!("{:?} is not fixed", cell.fg) };
            let [red, green, blue] =
                rgb_of(index).map(|level| (f64::from(level) / 255.0).powf(2.2));
            let brightness = 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05;
            assert!((1.05 / brightness).min(brightness / 0.05) > 3.7, "colour {index}");
        }
    }
}
