//! `rename`, `unrank` and `rekey`, and the tags that they go by.

use lootrace::room::PlayerKey;
use lootrace::store::database_in;
use tempfile::tempdir;

use super::club::*;
use crate::support::*;

fn welcome(club: &Club, name: &str) -> String {
    field(&club.log_in(name, &key_of(name)).1[0], 1)
}

fn rekey(club: &mut Club, state: State, tag: &str) -> String {
    club.admin(state, &format!("rekey {tag}")).lines().last().unwrap().into()
}

#[test]
fn rename_shows_everywhere_and_holds_until_it_is_lifted() {
    for state in STATES {
        let mut club = Club::start("");
        club.play(["ann", "Rude"]);
        let tag = club.tag("Rude");
        club.admin(state, &format!("rename {tag} Polite"));
        let told = club.ask_as("ann", "standings\0games\0replay#1").join("\n");
        let listed = ["standings", "games", "export 1", "replay 1"].map(|list| club.output(list));
        for text in listed.iter().chain([&told]) {
            assert!(text.contains("Polite") && !text.contains("Rude"), "{text}");
        }
        assert_eq!(welcome(&club, "Rude"), "Polite");
        club.restart();
        club.play(["ann", "Rude"]);
        assert!(!club.output("games").contains("Rude") && club.tag("Polite") == tag);

        club.admin(state, &format!("rename {tag} --lift"));
        assert_eq!(welcome(&club, "Rude"), "Rude");
        club.restart();
        assert_eq!(welcome(&club, "Rude"), "Rude");
        assert!(!club.output("games").contains("Rude"));
        club.assert_sound();
    }
}

#[test]
fn rename_to_an_opponents_name_leaves_their_games_sound() {
    let club = Club::start("");
    club.play(["Rude", "ann"]);
    club.output(&format!("admin rename {} ANN", club.tag("Rude")));
    assert_eq!(club.column("games", "name"), ["ANN2", "ann"]);
    club.assert_sound();
}

#[test]
fn rename_in_a_waiting_room_shows_there_at_once() {
    for state in [State::Running, State::Stopped] {
        let mut club = Club::start("");
        let (_, [mut ann, mut rude]) = Wire::room(club.address(), "", ["ann", "Rude"]);
        ann.ask("");
        club.admin(state, &format!("rename {} Polite", club.tag("Rude")));
        let heard = match state {
            State::Running => [ann.ask(""), rude.ask("")],
            _ => ["ann", "Rude"].map(|name| club.log_in(name, &key_of(name)).1),
        };
        assert!(has(&heard[0], "joined#Polite") && has(&heard[1], "welcome#Polite"), "{heard:?}");
        assert!(!heard.concat().concat().contains("Rude"), "{heard:?}");
    }
}

#[test]
fn rename_in_a_running_game_shows_when_it_ends() {
    for state in STATES {
        let mut club = Club::start("");
        let _before = club.begin(["ann", "Rude"]);
        club.admin(state, &format!("rename {} Polite", club.tag("Rude")));
        let mut wires = ["Rude", "ann"].map(|name| club.log_in(name, &key_of(name)).0);
        let heard = [finish(&mut wires), wires[0].ask("")].concat();
        assert!(has(&heard, "welcome#Polite") && has(&heard, "joined#Polite"), "{heard:?}");
        let afresh = heard.rsplit(|frame| frame.starts_with("welcome#")).next().unwrap();
        assert!(has(afresh, "result#Polite") && has(afresh, "over#"), "the result stays on show");
        assert_eq!(club.column("games", "name"), ["ann", "Polite"]);
        club.assert_sound();
    }
}

#[test]
fn renamed_player_who_gets_out_of_a_running_game_takes_the_new_name_along() {
    let club = Club::start("");
    let (_, [_ann, leaver]) = club.begin(["ann", "Rude1"]);
    let (_, [alone]) = club.begin(["Rude2"]);
    let (closed, [sent_off]) = club.begin(["Rude3"]);
    for name in ["Rude1", "Rude2", "Rude3"] {
        club.output(&format!("admin rename {} Polite", club.tag(name)));
    }
    club.output(&format!("admin close {closed}"));
    for mut wire in [leaver, alone, sent_off] {
        let heard = wire.ask("leave\0create");
        assert!(has(&heard, "welcome#Polite") && has(&heard, "host#Polite"), "{heard:?}");
    }
}

#[test]
fn newcomer_is_still_found_after_a_ban() {
    for state in STATES {
        let mut club = Club::start("");
        let _troll = Wire::named(club.address(), "Rude");
        let tag = club.tag("Rude");
        club.output(&format!("admin ban {tag} --for 1d"));
        club.admin(state, &format!("ban {tag}"));
        club.admin(state, &format!("rename {tag} Polite"));
        club.output(&format!("admin unban {tag}"));
        assert_eq!(welcome(&club, "Rude"), "Polite");
    }
}

#[test]
fn unrank_clears_one_record_and_keeps_the_games() {
    for state in STATES {
        let mut club = Club::start("");
        club.play(["ann", "bob"]);
        let (standings, games) = (club.rows("standings"), club.output("games"));
        let (first, tag) =
            (standings[0]["name"].as_str().unwrap(), standings[0]["tag"].as_str().unwrap());
        club.admin(state, &format!("unrank {tag}"));
        let mut second = standings[1].clone();
        second["rank"] = 1.into();
        assert_eq!((club.rows("standings"), club.output("games")), (vec![second], games));
        assert_eq!(club.ask_as(first, "stash"), ["stash#0#0#0", "end#stash"]);
        club.play(["ann", "bob"]);
        assert_eq!(
            (club.tag(first), field(&club.ask_as(first, "stash")[0], 3)),
            (tag.into(), "1".into())
        );
        club.assert_sound();
    }
}

#[test]
fn rekey_moves_the_whole_record_and_the_old_key_starts_afresh() {
    for state in STATES {
        let mut club = Club::start("");
        club.play(["ann", "bob"]);
        let (tag, record) = (club.tag("ann"), "stash\0games\0replay#1\0standings");
        club.output(&format!("admin rename {tag} Anna"));
        let mut laptop = Wire::named(club.address(), "ann");
        let before = laptop.ask(record);
        let key = rekey(&mut club, state, &tag);
        if state == State::Running {
            assert_closed_with(&mut laptop, "replaced");
        }
        let (mut new, heard) = club.log_in("ann", &key);
        assert_eq!((field(&heard[0], 1), new.ask(record)), ("Anna".into(), before));
        assert_eq!(club.ask_as("ann", "stash\0games"), ["stash#0#0#0", "end#stash", "end#games"]);
        club.play(["ann", "bob"]);
        assert!(club.tag("Anna") == tag && club.tag("ann") != tag);
        club.assert_sound();
    }
}

#[test]
fn rekey_in_a_running_game_moves_the_seat_and_the_result() {
    for (state, restart) in STATES.into_iter().flat_map(|state| [(state, false), (state, true)]) {
        let mut club = Club::start("");
        let (_, [_ann, _bob, mut cho]) = club.begin(["ann", "bob", "cho"]);
        cho.ask("leave");
        let tags = ["ann", "cho"].map(|name| club.tag(name));
        quit(&mut cho);
        let keys = tags.each_ref().map(|tag| rekey(&mut club, state, tag));
        if restart {
            club.restart();
        }
        assert_eq!(club.log_in("ann", &key_of("ann")).1.len(), 1, "the old key has the seat");
        finish(&mut [club.log_in("ann", &keys[0]).0, club.log_in("bob", &key_of("bob")).0]);
        for (name, key) in ["ann", "cho"].into_iter().zip(keys) {
            assert!(has(&club.log_in(name, &key).0.ask("games"), "game#1#"));
            assert_eq!(club.ask_as(name, "games"), ["end#games"]);
        }
        assert_eq!(["ann", "cho"].map(|name| club.tag(name)), tags);
        club.assert_sound();
    }
}

#[test]
fn rekey_is_no_way_round_a_ban() {
    let mut club = Club::start("");
    club.play(["ann", "troll"]);
    let tag = club.tag("troll");
    club.output(&format!("admin ban {tag}"));
    for state in STATES {
        assert!(club.during(state, |club| club.refusal(&format!("rekey {tag}"))).contains("unban"));
    }
}

#[test]
fn one_key_has_another_tag_on_each_server() {
    let [one, other] = [(); 2].map(|()| {
        let club = Club::start("");
        let _ann = Wire::named(club.address(), "ann");
        club.tag("ann")
    });
    assert_ne!(one, other);
}

#[test]
fn upgrade_keeps_the_older_of_two_equal_tags_and_lengthens_the_newer() {
    let data = tempdir().unwrap();
    std::fs::write(database_in(data.path()), include_bytes!("../../fixtures/format1.db")).unwrap();
    let mut twin = key_of("ann").parse::<PlayerKey>().unwrap().hash().0;
    twin[2] ^= 0xF0;
    let copy = "CREATE TEMP TABLE twin AS SELECT * FROM players WHERE name = 'ann';
        UPDATE twin SET id = 99, name = 'twin', key_hash = x'KEY';
        INSERT INTO players SELECT * FROM twin";
    let db = rusqlite::Connection::open(database_in(data.path())).unwrap();
    db.execute_batch(&copy.replace("KEY", &hex::encode(twin))).unwrap();
    drop(db);
    let club = Club::start_in(data, "");
    let digits = hex::encode(twin);
    assert_eq!([club.tag("ann"), club.tag("twin")], [&digits[..4], &digits[..5]]);
    club.output(&format!("admin unrank {} --yes", &digits[..4]));
    let names = club.column("standings", "name");
    assert!(has(&names, "twin") && !has(&names, "ann"), "{names:?}");
}
