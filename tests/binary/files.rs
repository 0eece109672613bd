//! The files of the data folder: moved, damaged, replaced, locked, linked and read-only.

use std::fs;
use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use lootrace::store::database_in;
use rusqlite::Connection;
use tempfile::{TempDir, tempdir};

use crate::support::*;

const UNHURRIED: &str = "--command-rate 0";
const NOBODY: u32 = 65534;

fn log_in(data: &Path) -> PathBuf {
    data.join("lootrace.db-wal")
}

fn finish_games(server: &Server, games: usize) {
    Wire::named(server.address, "ann").ask(&"create\0open\0leave\0".repeat(games));
}

fn games_in(data: &Path) -> usize {
    let (code, rows, error) = run(lootrace("games --format csv --data").arg(data), b"");
    assert_eq!(code, 0, "{error}");
    rows.lines().count() - 1
}

/// The games in a copy of the database file alone, if that copy can be read.
fn games_in_database_alone(data: &Path) -> Option<i64> {
    let copy = tempdir().unwrap();
    fs::copy(database_in(data), database_in(copy.path())).unwrap();
    let db = Connection::open(database_in(copy.path())).unwrap();
    db.query_row("SELECT count(*) FROM games", [], |row| row.get(0)).ok()
}

/// The error of a server that refuses `data`, and leaves its database and log as they were.
fn refusal(data: &Path) -> String {
    let files = || [database_in(data), log_in(data)].map(|file| fs::read(file).ok());
    let before = files();
    let (code, _, error) = run(lootrace("serve --listen 127.0.0.1:0 --data").arg(data), b"");
    assert!(code == 1 && files() == before, "{error}");
    error
}

/// A folder whose server was killed with five games that are synced, but only in its log.
fn killed_with_games_in_the_log() -> TempDir {
    let data = tempdir().unwrap();
    let server = Server::start_in(data.path(), UNHURRIED);
    // An open read keeps the log from being copied, however slow this test is.
    let reader = Connection::open(database_in(data.path())).unwrap();
    reader.execute_batch("BEGIN; SELECT count(*) FROM games").unwrap();
    finish_games(&server, 5);
    eventually("a sync", || {
        (fs::read(data.path().join("lootrace.db-progress")).ok()?[0] > 0).then_some(())
    });
    drop(server);
    reader
        .set_db_config(rusqlite::config::DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true)
        .unwrap();
    data
}

fn flip_bit(file: &Path, at: usize) {
    let mut bytes = fs::read(file).unwrap();
    bytes[at] ^= 1;
    fs::write(file, bytes).unwrap();
}

#[test]
fn quiet_server_has_everything_in_the_database_file_and_an_empty_log() {
    let data = tempdir().unwrap();
    let server = Server::start_in(data.path(), UNHURRIED);
    for games in [30, 60] {
        finish_games(&server, 30);
        eventually("an empty log", || {
            (log_in(data.path()).metadata().ok()?.len() == 0).then_some(())
        });
        assert_eq!(games_in_database_alone(data.path()), Some(games));
    }
}

#[test]
fn database_file_follows_a_server_that_is_never_quiet() {
    let server = Server::start(UNHURRIED);
    eventually("a checkpoint", || {
        finish_games(&server, 1);
        std::thread::sleep(std::time::Duration::from_millis(200));
        games_in_database_alone(&server.data).filter(|&games| games > 0)
    });
}

#[test]
fn emptied_or_missing_database_is_refused() {
    let data = killed_with_games_in_the_log();
    for bytes in [&b""[..], b"\n"] {
        fs::write(database_in(data.path()), bytes).unwrap();
        assert!(refusal(data.path()).contains("has been emptied"));
    }
    fs::remove_file(database_in(data.path())).unwrap();
    assert!(refusal(data.path()).contains("the database is missing"));
    fs::remove_file(log_in(data.path())).unwrap();
    assert!(refusal(data.path()).contains("is missing, though a server has used it"));
    let stopped = tempdir().unwrap();
    fs::write(database_in(stopped.path()), "").unwrap();
    assert!(refusal(stopped.path()).contains("has been emptied"));
}

#[test]
fn damaged_log_is_refused_until_it_is_moved_away() {
    let data = killed_with_games_in_the_log();
    let (log, sound) = (log_in(data.path()), fs::read(log_in(data.path())).unwrap());
    for at in [17, 40, 200] {
        flip_bit(&log, at);
        assert!(refusal(data.path()).contains("lootrace.db-wal does not match"), "byte {at}");
        fs::write(&log, &sound).unwrap();
    }
    assert_eq!(games_in(data.path()), 5);
    fs::write(&log, "").unwrap();
    assert!(refusal(data.path()).contains("lootrace.db-wal does not match"));
    fs::remove_file(&log).unwrap();
    assert!(run(lootrace("games --data").arg(data.path()), b"").2.contains("the database lacks"));
    assert!(Server::start_in(data.path(), "").log().contains("the database lacks the last"));
}

#[test]
fn backup_or_older_copy_over_a_killed_servers_database_is_refused() {
    let (data, copies) = (tempdir().unwrap(), tempdir().unwrap());
    let server = Server::start_in(data.path(), UNHURRIED);
    let (backup, older) = (copies.path().join("backup"), copies.path().join("older"));
    let play_until_quiet = || {
        finish_games(&server, 3);
        eventually("quiet", || (log_in(data.path()).metadata().ok()?.len() == 0).then_some(()));
    };
    play_until_quiet();
    assert_eq!(run(server.command("backup").arg(&backup), b"").0, 0);
    fs::copy(database_in(data.path()), &older).unwrap();
    play_until_quiet();
    finish_games(&server, 3);
    drop(server);
    for copy in [older, backup] {
        fs::copy(copy, database_in(data.path())).unwrap();
        assert!(refusal(data.path()).contains("lootrace.db-wal does not match"));
        assert_eq!(run(lootrace("games --data").arg(data.path()), b"").0, 1);
    }
    fs::remove_file(log_in(data.path())).unwrap();
    assert_eq!(games_in(&Server::start_in(data.path(), "").data), 3);
}

#[test]
fn backup_of_a_damaged_database_fails_with_the_cause_and_leaves_nothing() {
    let sound = include_bytes!("../fixtures/format1.db");
    let ann: Vec<_> = (0..sound.len()).filter(|&at| sound[at..].starts_with(b"\x03ann")).collect();
    let key_hash = key_of("ann").parse::<lootrace::room::PlayerKey>().unwrap().hash().0;
    let in_index = sound.windows(16).rposition(|bytes| bytes == key_hash).unwrap();
    for at in [ann[0] + 1, ann[ann.len() - 1] + 1, in_index] {
        let (data, target) = (tempdir().unwrap(), tempdir().unwrap());
        fs::write(database_in(data.path()), sound).unwrap();
        flip_bit(&database_in(data.path()), at);
        let (code, _, error) =
            run(lootrace("backup copy --data").arg(data.path()).current_dir(&target), b"");
        assert!(code == 1 && error.contains("is damaged"), "byte {at}: {error}");
        assert_eq!(fs::read_dir(&target).unwrap().count(), 0);
    }
}

#[test]
fn backup_that_runs_out_of_space_leaves_nothing() {
    let (data, target) = (killed_with_games_in_the_log(), tempdir().unwrap());
    let server = Server::start_in(data.path(), UNHURRIED);
    finish_games(&server, 1000);
    let mut shell = Command::new("sh");
    shell.args(["-c", "ulimit -f 100; exec \"$0\" backup copy --data \"$1\"", BINARY]);
    let (code, _, error) = run(shell.arg(data.path()).current_dir(&target), b"");
    assert!(code == 1 && error.contains("cannot write the backup"), "{error}");
    assert_eq!(fs::read_dir(&target).unwrap().count(), 0);
}

#[test]
fn interrupted_backup_leaves_nothing_and_the_next_cleans_up_after_a_kill() {
    let (data, target) = (killed_with_games_in_the_log(), tempdir().unwrap());
    // Far more to copy than can be copied before a signal arrives.
    let padding = "CREATE TABLE padding AS WITH RECURSIVE n(i) AS
        (SELECT 1 UNION ALL SELECT i + 1 FROM n LIMIT 100000) SELECT randomblob(500) FROM n";
    Connection::open(database_in(data.path())).unwrap().execute_batch(padding).unwrap();
    let mut backup = lootrace("backup copy --data");
    backup.arg(data.path()).current_dir(&target).stderr(std::process::Stdio::null());
    let names =
        || -> Vec<_> { fs::read_dir(&target).unwrap().map(|e| e.unwrap().path()).collect() };
    for name in ["INT", "TERM", "HUP", "KILL"] {
        // A backup that finishes first shows nothing, and is tried again.
        eventually("an interruption", || {
            let mut child = backup.spawn().unwrap();
            eventually("the copy", || {
                names()
                    .iter()
                    .any(|path| path.join("copy").exists() || path.is_file())
                    .then_some(())
            });
            signal(child.id(), name);
            child.wait().unwrap();
            fs::remove_file(target.path().join("copy")).err()
        });
        assert_eq!(names().len(), usize::from(name == "KILL"), "{name}");
    }
    assert_eq!(run(&mut backup, b"").0, 0);
    assert_eq!(names(), [target.path().join("copy")]);
}

#[test]
fn games_and_their_clocks_wait_while_another_program_holds_the_lock() {
    let mut server = Server::start("--metrics 127.0.0.1:0 --turn-seconds 600");
    let metrics = server.announced("metrics at http://");
    let (code, [mut ann]) = Wire::room(server.address, "", ["ann"]);
    ann.ask("open");
    let shell = Connection::open(database_in(&server.data)).unwrap();
    shell.execute_batch("BEGIN IMMEDIATE").unwrap();
    let began = std::time::Instant::now();
    ann.send("dice");
    let health = eventually("the complaint", || {
        Some(http_get(metrics, "/healthz")).filter(|page| page.starts_with("HTTP/1.1 503"))
    });
    assert!(health.contains("write lock") && server.log().contains("write lock"));
    assert!(http_get(metrics, "/metrics").contains("lootrace_database_locked 1"));
    ann.0.get_ref().set_nonblocking(true).unwrap();
    assert!(ann.0.get_ref().peek(&mut [0]).is_err(), "told before it was stored");
    ann.0.get_ref().set_nonblocking(false).unwrap();
    let held = std::time::Duration::from_secs(1);
    std::thread::sleep(held);
    drop(shell);

    ann.until("moved#ann");
    let catch_up = Wire::named(server.address, "eye").ask(&format!("watch#{code}"));
    let left: u128 = field(&catch_up[catch_up.len() - 2], 2).parse().unwrap();
    assert!(600_000 - left <= (began.elapsed() - held).as_millis() + 1, "the clock ran on");
    assert!(http_get(metrics, "/healthz").starts_with("HTTP/1.1 200"));
}

#[test]
fn linked_database_keeps_its_log_and_its_lock_beside_the_target() {
    let [data, other, disk] = [(); 3].map(|()| tempdir().unwrap());
    let real = disk.path().join("club.sqlite");
    [&data, &other].iter().for_each(|folder| symlink(&real, database_in(folder.path())).unwrap());
    let server = Server::start_in(data.path(), UNHURRIED);
    finish_games(&server, 2);
    assert!(disk.path().join("club.sqlite-wal").exists() && !log_in(data.path()).exists());
    let (_, _, error) = run(lootrace("serve --listen 127.0.0.1:0 --data").arg(other.path()), b"");
    assert!(error.contains("another lootrace server"), "{error}");
    drop(server);
    assert_eq!(games_in(&Server::start_in(data.path(), "").data), 2);
    fs::read_dir(&disk).unwrap().for_each(|file| fs::remove_file(file.unwrap().path()).unwrap());
    assert!(refusal(data.path()).contains("is missing, though a server has used it"));
}

#[test]
fn solo_play_leaves_other_peoples_games_as_they_are() {
    let (data, config) = (tempdir().unwrap(), tempdir().unwrap());
    let play = |arguments: &str, input: &str| {
        let mut command = lootrace(&format!("{arguments} --plain --name ann --turn-seconds 0"));
        command.arg("--data").arg(data.path()).arg("--config").arg(config.path());
        run(&mut command, input.as_bytes()).1
    };
    play("", "quit\n");
    let key_file = fs::read_dir(config.path().join("keys")).unwrap().next().unwrap().unwrap();
    let key = fs::read_to_string(key_file.path()).unwrap();
    let server = Server::start_in(data.path(), "");
    let (code, [mut bob]) = Wire::room(server.address, "", ["bob"]);
    let mut ann = Wire::connect(server.address);
    ann.ask(&format!("hello#1\0name#ann#{key}\0join#{code}"));
    bob.ask("open");
    let mut cho = Wire::named(server.address, "cho");
    cho.ask("create\0open");
    drop(server);

    let mut solo = Terminal::open(
        config.path(),
        &format!("--name dee --abandon-seconds 1 --data {}", data.path().display()),
    );
    solo.shows("YOUR TURN");
    std::thread::sleep(std::time::Duration::from_millis(1500));
    solo.press("\x03");
    solo.exit_code();
    assert!(play("", "").contains("Pip"), "ann gets a game of her own");
    assert_eq!(games_in(data.path()), 3, "only the first solo game has ended");
    let back = play("host --listen 127.0.0.1:0", "");
    assert!(
        back.contains(&format!("in room {code}")) && back.contains("Game 2 is running"),
        "{back}"
    );
}

#[test]
fn low_disk_refuses_new_games_and_lets_running_ones_finish() {
    let data = tempdir().unwrap();
    let server = Server::start_in(data.path(), "");
    let mut ann = Wire::named(server.address, "ann");
    ann.ask("create\0open");
    drop(server);
    let flags = format!("{UNHURRIED} --metrics 127.0.0.1:0 --min-free-mib {}", u32::MAX);
    let mut server = Server::start_in(data.path(), &flags);
    let mut ann = Wire::named(server.address, "ann");
    assert!(ann.ask(&"dice\0".repeat(500)).iter().any(|frame| frame.starts_with("over#ann")));
    assert!(ann.ask("open")[0].starts_with("error#server_full#The server's disk is nearly full"));
    let metrics = http_get(server.announced("metrics at http://"), "/metrics");
    assert!(
        metrics.contains("lootrace_disk_low 1") && server.log().contains("new games are refused")
    );
}

#[test]
fn read_only_folder_can_be_listed_and_backed_up() {
    let stopped = killed_with_games_in_the_log();
    let mut server = Server::start_in(stopped.path(), "");
    signal(server.child.id(), "TERM");
    server.exit_status();
    let [killed, without_index] = [(); 2].map(|()| killed_with_games_in_the_log());
    fs::remove_file(without_index.path().join("lootrace.db-shm")).unwrap();
    let set_mode = |path: &Path, mode| fs::set_permissions(path, fs::Permissions::from_mode(mode));
    let work = tempdir().unwrap();
    set_mode(work.path(), 0o777).unwrap();
    // Root may write anywhere, so it runs a copy of the binary as somebody else.
    let (is_root, binary) = (work.path().metadata().unwrap().uid() == 0, work.path().join("bin"));
    assert!(Command::new("cp").arg(BINARY).arg(&binary).status().unwrap().success());
    for (number, data) in [stopped, killed, without_index].iter().enumerate() {
        fs::read_dir(data)
            .unwrap()
            .for_each(|file| set_mode(&file.unwrap().path(), 0o444).unwrap());
        set_mode(data.path(), 0o555).unwrap();
        for (arguments, lines) in [("standings", 1), ("games", 6), (&format!("backup {number}"), 1)]
        {
            let mut command = Command::new(&binary);
            command.args(arguments.split(' ')).arg("--data").arg(data.path()).current_dir(&work);
            if is_root {
                command.uid(NOBODY).gid(NOBODY);
            }
            let (code, output, error) = run(&mut command, b"");
            assert_eq!((code, output.lines().count()), (0, lines), "folder {number}: {error}");
        }
        set_mode(data.path(), 0o700).unwrap();
    }
}

#[test]
fn sighup_during_start_up_is_survived_and_other_files_keep_their_mode() {
    let data = tempdir().unwrap();
    let (certificate, flags) = certificate(data.path());
    let foreign = data.path().join("lootrace.crt");
    fs::rename(&certificate, &foreign).unwrap();
    fs::set_permissions(&foreign, fs::Permissions::from_mode(0o644)).unwrap();
    // Reading the certificate from a pipe holds the server in its start-up.
    assert!(Command::new("mkfifo").arg(&certificate).status().unwrap().success());
    let feed =
        "exec 3>\"$0\"; kill -HUP $$; cat \"$1\" >&3; mv \"$0\" \"$0.pipe\"; cp \"$1\" \"$0\"";
    let feed =
        feed.replace("$0", certificate.to_str().unwrap()).replace("$1", foreign.to_str().unwrap());
    let server = Server::start_after(&format!("({feed}) & true"), data.path(), &flags);
    assert_eq!(Wire::named(server.address, "ann").ask("rooms"), ["end#rooms"]);
    assert_eq!(foreign.metadata().unwrap().permissions().mode() & 0o777, 0o644);
}
