//! Upgrading from releases 0.1.0 and 0.2.0, with files that they wrote.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::Stdio;

use itertools::Itertools;
use lootrace::store::database_in;
use tempfile::{TempDir, tempdir};

use crate::support::*;

/// A server that was killed in Ann and bob's second game, Ann's `--config`, and all that 0.1.0
/// told her when it was started again.
const KILLED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/format1-killed");
const ANNS_KEY: &str = "config/keys/7bc3fba9389aebbfbf83a7e9";

fn copy_of_killed() -> TempDir {
    let folder = tempdir().unwrap();
    fs::create_dir_all(folder.path().join("config/keys")).unwrap();
    for file in ["lootrace.db", "lootrace.db-wal", ANNS_KEY] {
        fs::copy(Path::new(KILLED).join(file), folder.path().join(file)).unwrap();
    }
    folder
}

fn assert_ann_is_told_the_same(data: &Path) {
    let server = Server::start_in(data, "");
    let read = |file| fs::read_to_string(Path::new(KILLED).join(file)).unwrap();
    let commands = "stash\0standings\0games\0leave\0replay#1";
    let told = Wire::connect(server.address)
        .ask(&format!("hello#1\0name#Ann#{}\0{commands}", read(ANNS_KEY)));
    assert_says_all(&told[1..], &read("told.txt"));
}

fn listings(data: &Path) -> [String; 4] {
    ["standings", "games", "export 1", "replay 1"].map(|command| output(data, command))
}

#[test]
fn killed_servers_folder_and_its_backup_read_the_same_before_and_after_the_upgrade() {
    let (data, restored) = (copy_of_killed(), tempdir().unwrap());
    let before = listings(data.path());
    assert_eq!(
        run(
            lootrace("backup").arg(database_in(restored.path())).arg("--data").arg(data.path()),
            b""
        )
        .0,
        0
    );
    assert!(
        fs::read(database_in(data.path())).unwrap()
            == fs::read(database_in(Path::new(KILLED))).unwrap()
    );
    for folder in [data.path(), restored.path()] {
        assert!(Server::start_in(folder, "").log().contains("new format: 100%"));
        assert_eq!(listings(folder), before);
        assert_ann_is_told_the_same(folder);
    }
}

#[test]
fn clients_key_file_is_still_found() {
    let folder = copy_of_killed();
    let keyring = lootrace::client::Keyring::new(folder.path().join("config"));
    let key = keyring.take("127.0.0.1:5991", &"ann".parse().unwrap()).unwrap().unwrap().key();
    assert_eq!(key, fs::read_to_string(folder.path().join(ANNS_KEY)).unwrap().trim().parse().ok());
}

#[test]
fn upgrade_survives_a_kill_at_each_step() {
    let data = copy_of_killed();
    // Copies of the finished game, without its players' links being right, give the upgrade work.
    let copies = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n LIMIT 20000)
        INSERT INTO games SELECT i, i + 100, ended, summary, story FROM n, games WHERE number = 1";
    rusqlite::Connection::open(database_in(data.path())).unwrap().execute(copies, []).unwrap();
    let before = listings(data.path());
    for percent in ["0%", "20%", "80%", "100%"] {
        let mut serve = lootrace("serve --listen 127.0.0.1:0 --data");
        let mut child =
            serve.arg(data.path()).stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
        let lines = BufReader::new(child.stderr.take().unwrap()).lines();
        lines
            .map(Result::unwrap)
            .find(|line| line.ends_with(percent) || line.contains("recovered"))
            .unwrap();
        child.kill().unwrap();
        child.wait().unwrap();
        assert!(listings(data.path()) == before, "killed at {percent}");
    }
    assert!(Server::start_in(data.path(), "").log().contains("running games recovered: 1"));
}

/// Each has the files of a server of 0.2.0, what `games --format csv` printed there, and all that
/// ann was told when it was started again.
const FORMAT_2: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/format2");

fn copy_of_format_2(kind: &str) -> TempDir {
    let folder = tempdir().unwrap();
    for file in fs::read_dir(format!("{FORMAT_2}-{kind}")).unwrap().map(Result::unwrap) {
        fs::copy(file.path(), folder.path().join(file.file_name())).unwrap();
    }
    folder
}

fn output(data: &Path, arguments: &str) -> String {
    let (code, output, error) = run(lootrace(arguments).arg("--data").arg(data), b"");
    assert_eq!(code, 0, "{arguments}: {error}");
    output
}

#[test]
fn folders_of_format_2_and_their_backups_open_whole() {
    for kind in ["killed", "stopped"] {
        let (data, restored) = (copy_of_format_2(kind), tempdir().unwrap());
        let read = |file| fs::read_to_string(data.path().join(file)).unwrap();
        let before = listings(data.path());
        output(data.path(), &format!("backup {}", database_in(restored.path()).display()));
        for folder in [data.path(), restored.path()] {
            assert!(Server::start_in(folder, "").log().contains("new format: 100%"));
            // Games that were stored under a wrong date now stand in the order of their own.
            let sorted = |listing: &str| listing.lines().sorted().join("\n");
            assert_eq!(
                listings(folder).map(|one| sorted(&one)),
                before.each_ref().map(|one| sorted(one))
            );
            assert_eq!(sorted(&output(folder, "games --format csv")), sorted(&read("games.csv")));

            let server = Server::start_in(folder, "");
            let commands = "rules\0stash\0standings\0rank\0games\0leave\0replay#1";
            let told =
                Wire::connect(server.address).ask(&format!("{}\0{commands}", greeting("ann")));
            // A room of the standard size has the new edition's for its next game.
            let mut released = read("told.txt").replace("rules#size=40#", "rules#size=55#");
            if kind == "stopped" {
                // The leader is banned, and so no longer listed.
                released = released.lines().filter(|line| !line.contains("#1#dee#")).join("\n");
                for (old, new) in
                    [("#2#ann", "#1#ann"), ("#3#bob", "#2#bob"), ("#4#Guest", "#3#Guest")]
                {
                    for word in ["standing", "rank"] {
                        released =
                            released.replace(&format!("{word}{old}"), &format!("{word}{new}"));
                    }
                }
            }
            assert_says_all(&told[1..], &released);
            output(folder, &format!("backup {}", folder.join("copy").display()));
        }
    }
}

#[test]
fn format_2_gives_its_players_their_count_of_rated_games_and_its_rooms_their_tags() {
    let data = copy_of_format_2("killed");
    let server = Server::start_in(data.path(), "");
    let told = Wire::named(server.address, "ann").ask("standings");
    let rows: Vec<_> = told.iter().filter(|frame| frame.starts_with("standing#")).collect();
    let marks: Vec<_> =
        rows.iter().map(|row| (field(row, 2), row.ends_with("#provisional"))).collect();
    assert_eq!(
        marks,
        [("bob", false), ("ann", false), ("cho", true), ("dee", false)]
            .map(|(name, mark)| (name.to_owned(), mark))
    );
    assert!(told.contains(&format!("joined#bob#person#{}", field(rows[0], 3))));
}

#[test]
fn games_that_format_2_stored_after_a_wrong_clock_can_be_pruned() {
    let data = copy_of_format_2("stopped");
    // A prune reaches no further than the present, which a machine's clock may put before them.
    let db = || rusqlite::Connection::open(database_in(data.path())).unwrap();
    let before_2028 = "SELECT count(*) FROM games WHERE id < unixepoch('2028-01-01') * 1000000";
    let count = || db().query_row(before_2028, [], |row| row.get::<_, i64>(0)).unwrap();
    assert_eq!(count(), 0);
    assert!(output(data.path(), "admin bans").contains("192.0.2.0/24"));
    assert_eq!(count(), 2);
}

#[test]
fn running_game_of_the_first_edition_is_finished_by_its_rules_and_the_rematch_by_the_second() {
    let data = copy_of_format_2("killed");
    let server = Server::start_in(data.path(), "--command-rate 0");
    let mut wires = ["ann", "bob", "cho"].map(|name| Wire::named(server.address, name));
    let start = wires[0].until("start#");
    assert!(start.ends_with("#tactics") && field(&start, 2).len() == 40, "{start}");
    Wire::play_out(&mut wires);
    let export = output(data.path(), &format!("export {}", field(&start, 1)));
    assert!(export.starts_with(&format!("{start}\n")) && export.contains("\nover#"));
    assert_eq!(run(&mut lootrace("verify -"), export.as_bytes()).0, 0);
    let rematch =
        wires[0].ask("open").into_iter().find(|frame| frame.starts_with("start#")).unwrap();
    assert!(rematch.ends_with("#tactics#2") && field(&rematch, 2).len() == 55, "{rematch}");
}
