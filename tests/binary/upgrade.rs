//! Upgrading from release 0.1.0, with files that it wrote.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::Stdio;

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
    ["standings", "games", "export 1", "replay 1"].map(|command| {
        let (code, output, error) = run(lootrace(command).arg("--data").arg(data), b"");
        assert_eq!(code, 0, "{command}: {error}");
        output
    })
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
