//! `forget`, down to the bytes in the folder.

use std::fs;
use std::path::PathBuf;
use std::process::{Child, Stdio};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::SeqCst;
use std::time::Duration;

use lootrace::store::database_in;
use rusqlite::Connection;
use tempfile::tempdir;

use super::club::*;
use crate::support::*;

/// Too long to turn up in random bytes.
const NAME: &str = "Zebediah";

pub fn files_with(club: &Club, name: &str) -> Vec<PathBuf> {
    let files = fs::read_dir(club.data()).unwrap().map(|entry| entry.unwrap().path());
    let holds = |file: &PathBuf| {
        file.is_file() && memchr::memmem::find(&fs::read(file).unwrap(), name.as_bytes()).is_some()
    };
    files.filter(holds).collect()
}

#[track_caller]
fn assert_gone(club: &Club, name: &str) {
    assert_eq!(files_with(club, name), [] as [PathBuf; 0]);
    let mut games: Vec<_> = club.rows("games").iter().map(|row| row["game"].clone()).collect();
    games.dedup();
    let exports = games.iter().map(|game| format!("export {game}"));
    for listing in exports.chain(["games".into(), "standings".into()]) {
        assert!(!club.output(&listing).contains(name), "{listing}");
    }
}

fn forget(club: &mut Club, state: State, tag: &str) {
    club.during(state, |club| {
        assert!(!files_with(club, NAME).is_empty());
        club.output(&format!("admin forget {tag} --yes"));
        assert_gone(club, NAME);
    });
}

#[test]
fn name_leaves_every_file_and_the_others_keep_their_history() {
    for state in STATES {
        let mut club = Club::start("");
        club.play(["ann", NAME]);
        club.play([NAME, "bob", "ann"]);
        let (tag, history) = (club.tag(NAME), "stash\0games\0replay#1\0replay#2");
        let before = club.ask_as("ann", history).join("\n");
        forget(&mut club, state, &tag);
        assert_eq!(club.ask_as("ann", history).join("\n"), before.replace(NAME, "Forgotten"));
        assert_eq!(club.ask_as(NAME, "stash\0games"), ["stash#0#0#0", "end#stash", "end#games"]);
        assert!(club.refusal(&format!("forget {tag} --yes")).contains("no player has"));
        club.assert_sound();
        club.stop();
        assert_gone(&club, NAME);
    }
}

#[test]
fn every_name_that_a_player_has_used_goes() {
    let mut club = Club::start("--max-per-address 0");
    club.play(["ann", NAME]);
    let tag = club.tag(NAME);
    // Enough for their rows to fill many pages.
    let games = (0..300).map(|n| format!("name#{NAME}{n}#{}\0create\0open\0leave\0", key_of(NAME)));
    club.ask_as(NAME, &games.collect::<String>());
    club.output(&format!("admin rename {tag} {NAME}II"));
    club.output(&format!("admin rekey {tag}"));
    club.output(&format!("admin forget {tag} --yes"));
    assert_eq!(files_with(&club, NAME), [] as [PathBuf; 0]);
    let names = club.column("games", "name");
    assert_eq!(names.iter().filter(|name| *name == "Forgotten").count(), 301);
    club.stop();
    assert_eq!(files_with(&club, NAME), [] as [PathBuf; 0]);
}

#[test]
fn player_in_a_waiting_room_loses_the_seat_and_the_room_stays() {
    for state in STATES {
        let mut club = Club::start("");
        let (code, mut wires) = Wire::room(club.address(), "", ["ann", NAME]);
        Wire::play_out(&mut wires);
        let tag = club.tag(NAME);
        forget(&mut club, state, &tag);
        if state == State::Running {
            assert_closed_with(&mut wires[1], "replaced");
        }
        let heard = club.log_in("ann", &key_of("ann")).1;
        assert!(
            has(&heard, &format!("room#{code}")) && !heard.concat().contains(NAME),
            "{heard:?}"
        );
        club.stop();
        assert_gone(&club, NAME);
    }
}

#[test]
fn name_does_not_come_back_with_the_end_of_a_running_game() {
    for (state, has_left) in STATES.into_iter().flat_map(|state| [(state, false), (state, true)]) {
        let mut club = Club::start("");
        let (_, [_ann, mut player]) = club.begin(["ann", NAME]);
        let tag = club.tag(NAME);
        if has_left {
            quit(&mut player);
        }
        forget(&mut club, state, &tag);
        finish(&mut [club.log_in("ann", &key_of("ann")).0]);
        assert_eq!(club.column("games", "name"), ["ann", "Forgotten"]);
        assert_eq!(club.column("standings", "name"), ["ann"]);
        let heard = club.log_in("ann", &key_of("ann")).1;
        assert!(!heard.concat().contains(NAME), "{heard:?}");
        assert_gone(&club, NAME);
        club.assert_sound();
        club.stop();
        assert_gone(&club, NAME);
    }
}

#[test]
fn game_stays_sound_when_all_its_people_are_forgotten() {
    for state in STATES {
        let mut club = Club::start("");
        let names = [NAME, "Zebediah2", "Zebediah3"];
        let _wires = club.begin(names);
        for tag in names.map(|name| club.tag(name)) {
            club.admin(state, &format!("forget {tag}"));
        }
        assert!(club.rows("games").len() == 3 && club.rows("standings").is_empty());
        assert_gone(&club, NAME);
        club.assert_sound();
    }
}

#[test]
fn name_goes_though_the_server_is_never_quiet() {
    let club = Club::start("--max-per-address 0");
    club.play(["ann", NAME]);
    let (tag, done) = (club.tag(NAME), AtomicBool::new(false));
    let (code, files) = std::thread::scope(|scope| {
        scope.spawn(|| {
            let mut busy = Wire::named(club.address(), "busy");
            while !done.load(SeqCst) {
                busy.ask("create\0open\0leave");
            }
        });
        let (code, ..) = run(&mut club.server.command(&format!("admin forget {tag} -y")), b"");
        let files = files_with(&club, NAME);
        done.store(true, SeqCst);
        (code, files)
    });
    assert_eq!((code, files), (0, vec![]));
}

/// Starts `forget` under a reader that keeps the old pages in use, and waits for its commit.
fn forget_under_a_reader(club: &Club, tag: &str) -> (Child, Connection) {
    let reader = Connection::open(database_in(club.data())).unwrap();
    reader.execute_batch("BEGIN; SELECT count(*) FROM names").unwrap();
    let mut command = club.server.command(&format!("admin forget {tag} --yes"));
    let command = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    eventually("the commit", || (club.rows("standings").len() == 1).then_some(()));
    (command, reader)
}

#[test]
fn forget_waits_for_a_reader_that_still_needs_the_name() {
    for state in [State::Running, State::Stopped] {
        let mut club = Club::start("");
        club.play(["ann", NAME]);
        let tag = club.tag(NAME);
        club.during(state, |club| {
            let (mut command, reader) = forget_under_a_reader(club, &tag);
            // Time for a command that does not wait to show it.
            std::thread::sleep(Duration::from_secs(1));
            assert_eq!(command.try_wait().unwrap(), None);
            reader.execute_batch("COMMIT").unwrap();
            assert!(command.wait().unwrap().success());
            assert_gone(club, NAME);
        });
    }
}

#[test]
fn erasure_that_a_kill_cut_short_is_finished_by_the_next_start() {
    let mut club = Club::start("");
    club.play(["ann", NAME]);
    let (mut command, reader) = forget_under_a_reader(&club, &club.tag(NAME));
    club.kill();
    assert!(!command.wait().unwrap().success());
    reader.execute_batch("COMMIT").unwrap();
    club.start_again();
    eventually("the erasure", || files_with(&club, NAME).is_empty().then_some(()));
}

#[test]
fn interrupted_forget_is_finished_by_running_it_again() {
    for state in STATES {
        let mut club = Club::start("");
        club.play(["ann", NAME]);
        let tag = club.tag(NAME);
        let (mut command, reader) = forget_under_a_reader(&club, &tag);
        command.kill().unwrap();
        command.wait().unwrap();
        club.during(state, |club| {
            assert!(!files_with(club, NAME).is_empty());
            reader.execute_batch("COMMIT").unwrap();
            assert!(club.output(&format!("admin forget {tag}")).contains("is now finished"));
            assert_gone(club, NAME);
            assert!(club.refusal(&format!("forget {tag} --yes")).contains("no player has"));
        });
    }
}

#[test]
fn forgetting_in_solo_play_removes_no_room_of_the_real_server() {
    let mut club = Club::start("");
    let (code, mut wires) = Wire::room(club.address(), "", ["ann", NAME]);
    Wire::play_out(&mut wires);
    let (tag, config) = (club.tag(NAME), tempdir().unwrap());
    club.during(State::Killed, |club| {
        let mut solo =
            Terminal::open(config.path(), &format!("--name dee --data {}", club.data().display()));
        solo.shows("YOUR TURN");
        club.output(&format!("admin forget {tag} --yes"));
        assert_gone(club, NAME);
        solo.press("\x03");
        solo.exit_code();
    });
    let heard = club.log_in("ann", &key_of("ann")).1;
    assert!(has(&heard, &format!("room#{code}")) && !has(&heard, "joined#Forgotten"), "{heard:?}");
}

#[test]
fn ban_stays() {
    for state in STATES {
        let mut club = Club::start("");
        club.play(["ann", NAME]);
        let tag = club.tag(NAME);
        club.output(&format!("admin ban {tag}"));
        forget(&mut club, state, &tag);
        club.restart();
        assert!(has(&club.log_in(NAME, &key_of(NAME)).1, "error#banned"));
        assert_eq!(club.column("admin bans", "name"), [""]);
        club.output(&format!("admin unban {tag}"));
        assert!(has(&club.log_in(NAME, &key_of(NAME)).1, "welcome"));
    }
}

#[test]
fn name_that_format_1_stored_goes_too() {
    let data = tempdir().unwrap();
    fs::write(database_in(data.path()), include_bytes!("../../fixtures/format1.db")).unwrap();
    let db = Connection::open(database_in(data.path())).unwrap();
    let in_free_pages = "UPDATE players SET name = 'NAME' WHERE name = 'ann';
        CREATE TABLE old AS SELECT replace(hex(zeroblob(9999)), '00', 'NAME'); DROP TABLE old";
    db.execute_batch(&in_free_pages.replace("NAME", NAME)).unwrap();
    drop(db);
    let mut club = Club::start_in(data, "");
    let tag = club.tag(NAME);
    forget(&mut club, State::Running, &tag);
    assert!(!has(&club.column("games", "name"), "ann"));
    club.assert_sound();
}
