//! What the screen makes of the server's news about a room.

use super::client::{BOARD, TestClient};
use crate::client::Update;
use crate::protocol::Command;
use crate::terminal::state::KeyPress::{Char, Down, Escape};

fn last_logged(client: &TestClient) -> String {
    client.app.display.log.back().unwrap().text.to_string()
}

#[test]
fn player_is_told_why_they_or_another_lost_the_seat() {
    for (why, other, own) in [
        ("kicked", "bob was removed from the room.", "You were removed"),
        ("absent", "bob was away, and lost the seat.", "you were away"),
        ("closed", "bob is out, because the room is closing.", "has closed"),
    ] {
        let mut client = TestClient::in_room(&["ann", "bob"]);
        client.hear(&format!("left#bob#{why}"));
        assert_eq!(last_logged(&client), other);
        client.hear(&format!("left#ann#{why}"));
        assert!(client.shows(own));
    }
    let mut client = TestClient::in_room(&["ann"]);
    client.hear("left#ann#chose");
    assert!(client.app.display.flash.is_none());
}

#[test]
fn move_by_the_server_is_told_as_such() {
    let mut client = TestClient::in_game(BOARD, &["ann", "bob"]);
    client.hear("auto#ann#timeout\nmoved#ann#1#0#1#go");
    assert!(client.shows("Your time ran out, so the server moved for you."));
    client.hear("auto#bob#away");
    assert_eq!(last_logged(&client), "The server moved for bob, who is away.");
}

#[test]
fn pause_holds_from_its_frame_until_someone_returns() {
    let mut client = TestClient::in_lobby();
    client.hear(&format!(
        "room#K7QM2X#watcher#8\njoined#bob#person\naway#bob\nstart#7#{BOARD}#ignore#10#casual##bob"
    ));
    assert!(!client.shows("Paused"));
    client.hear("paused\nend#room");
    assert!(client.shows("Paused"));
    client.hear("returned#bob");
    assert!(!client.shows("Paused"));
}

#[test]
fn game_that_turns_casual_claims_no_gold_and_no_rating() {
    for (news, counts) in [("", true), ("casual#no_clock#Why.\n", false)] {
        let mut client = TestClient::in_room(&["ann", "bob"]);
        client.hear(&format!(
            "start#7#{BOARD}#ignore#10#ranked##ann,bob#tactics\nturn#ann#0#1#2\nresigned#bob\n{news}\
             result#ann#0#0#50\nover#ann#\nrank#3#ann#5be0#90#0#12#1031#-12"
        ));
        client.wait(5000);
        assert_eq!(client.app.take_commands().contains(&Command::Rank), counts);
        for claim in ["ranked game 7", "gold with it", "(-12)", "your stash"] {
            assert_eq!(client.shows(claim), counts, "{claim}");
        }
        assert_eq!(client.shows("This game is casual, because"), !counts);
        client.hear("left#ann#closed");
        assert_eq!(client.shows("more than two minutes."), !counts);
    }
}

#[test]
fn lone_player_is_told_of_a_move_to_another_room() {
    for (code, moved) in [("K7QM2X", false), ("AAAAAA", true)] {
        let mut client = TestClient::in_room(&["ann"]);
        client.hear(&format!("room#{code}#player#8#quick\njoined#ann#person\nend#room"));
        assert!(client.shows(&format!("5001/{code}")));
        assert_eq!(client.shows("you were moved"), moved);
    }
}

#[test]
fn mute_follows_a_tag_and_otherwise_a_name() {
    let mut client = TestClient::in_room(&["ann"]);
    client.hear("joined#bob#person#0a1b\njoined#old#person\nsaid#bob#earlier");
    client.press(&[Char('m'), Char(' '), Down, Char(' '), Escape]);
    client.hear(
        "room#K7QM2X#player#8\njoined#ann#person#1111\njoined#rob#person#0a1b\n\
         joined#bob#person#2222\njoined#old#person\nend#room\n\
         said#rob#renamed\nsaid#bob#namesake\nsaid#old#classic",
    );
    let shown = ["earlier", "renamed", "namesake", "classic"].map(|text| client.shows(text));
    assert_eq!(shown, [false, false, true, false]);
}

#[test]
fn host_sees_that_a_watcher_wants_a_seat() {
    let mut client = TestClient::in_room(&["ann"]);
    client.hear("watchers#2#0");
    assert!(client.shows("2 watchers"));
    client.hear("watchers#2#1");
    assert!(client.shows("1 watcher wants a seat"));
}

#[test]
fn notices_that_come_together_are_each_shown_once() {
    let mut client = TestClient::in_lobby();
    client.hear(&"notice#First.\nnotice#Second.\n".repeat(2));
    for text in ["Second.", "First."] {
        client.press(&[Down]);
        assert!(client.shows(text));
        client.wait(8000);
        client.press(&[Down]);
    }
    assert!(!client.shows("NOTICE"));
}

#[test]
fn letter_and_colour_follow_the_face_on_every_screen() {
    let mut client = TestClient::in_room(&["ann", "bob"]);
    client.hear("face#ann#5\nface#bob#2");
    let colour_of_ann = |client: &mut TestClient| {
        let cells = client.buffer(80, 24).content;
        cells.windows(2).find(|pair| [pair[0].symbol(), pair[1].symbol()] == ["F", " "]).unwrap()[0]
            .fg
    };
    assert!(client.shows("F  ann") && client.shows("C  bob"));
    let colour = colour_of_ann(&mut client);
    client.hear(&format!("start#7#{BOARD}#ignore#10#casual##bob,ann\nturn#bob#0"));
    assert!(client.shows("F ann") && client.shows("C bob") && client.shows("C  F"));
    assert_eq!(colour_of_ann(&mut client), colour);
    client.hear("resigned#bob\nleft#bob\nover#ann#\njoined#cho#person\nface#cho#0");
    client.wait(5000);
    assert!(client.shows("1.  F  ann") && client.shows("2.  C  bob"));
    client.hear(&format!(
        "room#K7QM2X#player#8\njoined#ann#person\nface#ann#5\nface#bob#2\nface#dee#7\n\
         start#8#{BOARD}#ignore#10#casual##bob,ann,dee\nend#room"
    ));
    assert!(client.shows("C bob") && client.shows("H dee"));
}

#[test]
fn quick_match_counts_down_and_offers_to_kick_only_a_bot() {
    let mut client = TestClient::in_lobby();
    client.hear(
        "room#K7QM2X#player#8#quick\njoined#ann#person\njoined#bob#person\njoined#Bot1#bot\n\
         host#ann\nopening#42500\nend#room",
    );
    assert!(client.shows("starts by itself in 43 seconds."));
    assert_eq!((client.app.deadline(client.now).unwrap() - client.now).as_millis(), 500);
    client.wait(2000);
    assert!(client.shows("in 41 seconds."));
    client.hear("opening#0");
    assert!(!client.shows("starts by itself"));
    for is_bot in [false, true] {
        client.press(&[Down]);
        assert_eq!(client.shows("k kick"), is_bot);
    }
}

#[test]
fn tied_players_share_a_place_and_nobody_has_a_grab_after_the_end() {
    let mut client = TestClient::in_room(&["ann", "bob", "cho"]);
    client.hear("start#7#..........#ignore#10#casual##cho,ann,bob#tactics#2\nturn#cho#0#6#6");
    assert!(client.shows("You have your grab."));
    client.hear("moved#cho#6#4#10#go##6#6\nover#cho#");
    assert!(client.shows("Finished") && !client.shows("grab"));
    client.wait(5000);
    assert!(client.shows("2.  B  ann") && client.shows("2.  C  bob"));
}

#[test]
fn room_lost_while_offline_is_explained_in_the_servers_words() {
    let mut client = TestClient::in_room(&["ann"]);
    client.app.hear(Update::Lost, client.now);
    client.hear(&format!("welcome#ann#{}\nerror#not_found#Removed.", "0".repeat(32)));
    client.app.hear(Update::Settled, client.now);
    assert!(client.shows("no longer in your room. Removed."));
}
