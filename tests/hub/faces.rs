//! The number by which clients draw each member.

use super::*;

fn faces(frames: &[String]) -> Vec<&str> {
    frames.iter().filter_map(|frame| frame.strip_prefix("face#")).collect()
}

fn faces_seen_by_watcher(rig: &mut Rig, code: &str) -> Vec<String> {
    let watcher = rig.named("watcher");
    let catch_up = rig.ask(watcher, &format!("watch#{code}\0leave"));
    faces(&catch_up).into_iter().map(String::from).collect()
}

#[test]
fn face_follows_joined_and_a_newcomer_gets_the_lowest_free_one() {
    let mut rig = Rig::new(unhurried());
    let (code, [ann, bob, _]) = rig.room("", ["ann", "bob", "cho"]);
    rig.send(bob, "leave");
    assert_eq!(rig.ask(ann, "bot"), ["joined#Pip#bot", "face#Pip#1"]);
    let catch_up = rig.ask(bob, &format!("join#{code}"));
    assert_eq!(words(&catch_up)[1..9], ["joined", "face"].repeat(4));
    assert_eq!(faces(&catch_up), ["ann#0", "cho#2", "Pip#1", "bob#3"]);
}

#[test]
fn leaver_of_the_latest_game_keeps_a_face_until_no_other_is_free() {
    let mut rig = Rig::new(unhurried());
    let (code, [ann, bob, cho]) = rig.game("size=10", ["ann", "bob", "cho"]);
    rig.send(bob, "leave");
    rig.finish(&[ann, cho]);
    assert_eq!(faces(&rig.ask(ann, "bot")), ["Pip#3"]);
    assert_eq!(faces_seen_by_watcher(&mut rig, &code), ["ann#0", "cho#2", "Pip#3", "bob#1"]);
    assert_eq!(faces(&rig.ask(bob, &format!("join#{code}\0leave"))).last(), Some(&"bob#1"));
    let bots = rig.ask(ann, &["bot"; 5].join("\0"));
    assert_eq!(faces(&bots), ["Gizmo#4", "Bolt#5", "Dot#6", "Sprocket#7", "Widget#1"]);
}

#[test]
fn faces_outlast_a_rematch_and_a_restart() {
    let folder = tempfile::tempdir().unwrap();
    let mut rig = Rig::stored_in(folder.path(), unhurried(), 1);
    let (code, [ann, bob, cho, dee]) = rig.room("size=10", ["ann", "bob", "cho", "dee"]);
    rig.send(bob, "leave");
    rig.send(ann, "open");
    rig.finish(&[ann, cho, dee]);
    rig.send(ann, "open");
    rig.send(cho, "leave");
    drop(rig);
    let mut rig = Rig::stored_in(folder.path(), unhurried(), 2);
    assert_eq!(faces_seen_by_watcher(&mut rig, &code), ["ann#0", "dee#3", "cho#2"]);
}

#[test]
fn classic_client_hears_of_no_face_and_no_countdown_and_cannot_find() {
    let mut rig = Rig::new(unhurried());
    let (tom, ann) = (rig.connect(), rig.named("ann"));
    rig.write(tom, b"name#tom\n");
    let catch_up = rig.ask(ann, "join");
    assert_eq!(faces(&catch_up), ["tom#0", "ann#1"]);
    assert!(words(&catch_up).contains(&"opening"));
    assert_eq!(rig.heard(tom), ["ann is just logged in\n"]);
    rig.write(tom, format!("find#{}\n", field(&catch_up[0], 1)).as_bytes());
    assert!(rig.heard(tom)[0].starts_with("* "));
}
