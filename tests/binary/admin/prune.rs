//! `prune` and `serve --keep-days`.

use std::time::{Duration, SystemTime};

use jiff::Timestamp;
use lootrace::store::database_in;
use tempfile::tempdir;

use super::club::*;
use crate::support::*;

const DAY: Duration = Duration::from_secs(86_400);

/// A folder of format 1, where a date is under no checksum, with copies of one game: 600 from ten
/// days ago, numbered from 101, and game 1 from two days ago.
fn club_with_old_games(flags: &str) -> Club {
    let data = tempdir().unwrap();
    std::fs::write(database_in(data.path()), include_bytes!("../../fixtures/format1.db")).unwrap();
    let ago = |days: u32| Timestamp::try_from(SystemTime::now() - DAY * days).unwrap().as_second();
    let (old, recent) = (ago(10), ago(2));
    let backdate = format!(
        "DELETE FROM games WHERE number != 1;
         UPDATE games SET id = {recent}000000, ended = {recent};
         WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n LIMIT 600)
         INSERT INTO games SELECT {old}000000 + i, i + 100, {old}, summary, story FROM n, games"
    );
    rusqlite::Connection::open(database_in(data.path())).unwrap().execute_batch(&backdate).unwrap();
    Club::start_in(data, flags)
}

fn game_numbers(club: &Club) -> Vec<u64> {
    let mut numbers: Vec<_> =
        club.rows("games").iter().map(|row| row["game"].as_u64().unwrap()).collect();
    numbers.dedup();
    numbers
}

#[test]
fn prune_deletes_the_games_before_a_date_and_keeps_every_total() {
    for state in STATES {
        let mut club = club_with_old_games("");
        let totals = club.ask_as("ann", "stash\0standings");
        let prune = format!("prune --before {}", (Timestamp::now() - DAY * 5).strftime("%F"));
        assert!(club.admin(state, &prune).contains("Deleted 600 games"));
        assert_eq!(
            (game_numbers(&club), club.ask_as("ann", "stash\0standings")),
            (vec![1], totals)
        );
        let told = club.ask_as("ann", "games");
        assert!(told.len() == 2 && has(&told, "game#1#"), "{told:?}");
        assert!(club.output(&format!("admin {prune}")).contains("Deleted 0 games"));
        club.assert_sound();
    }
}

#[test]
fn pruned_space_is_used_again_but_no_games_number_is() {
    let mut club = Club::start("--max-per-address 0");
    let mut size_after_games = |prune: bool| {
        if prune {
            club.admin(State::Running, "prune --before 9000-01-01");
            club.restart();
        }
        club.ask_as("ann", &"create\0open\0leave\0".repeat(1000));
        let size =
            club.during(State::Stopped, |club| database_in(club.data()).metadata().unwrap().len());
        let db = rusqlite::Connection::open(database_in(club.data())).unwrap();
        let games = "SELECT sum(length(summary) + length(events)) FROM games";
        let journal = "SELECT sum(length(entries)) FROM journal";
        let [games, journal] =
            [games, journal].map(|sql| db.query_row(sql, [], |row| row.get::<_, i64>(0)).unwrap());
        // The journal grows whatever is pruned. These games are too few to have it swept.
        (size as i64 - journal, games)
    };
    let ((first, games), (second, _)) = (size_after_games(false), size_after_games(true));
    assert!(second - first < games / 2, "{first}, then {second}, for {games} of games");
    assert_eq!(game_numbers(&club), Vec::from_iter(1001..=2000));
}

#[test]
fn keep_days_deletes_only_what_is_older() {
    let standings = club_with_old_games("").output("standings");
    let club = club_with_old_games("--keep-days 3");
    eventually("the old games to go", || (game_numbers(&club).len() <= 1).then_some(()));
    assert_eq!((game_numbers(&club), club.output("standings")), (vec![1], standings));
    for days in ["0", "-1", "3d"] {
        let (code, _, error) =
            run(&mut club.server.command(&format!("serve --keep-days={days}")), b"");
        assert!(code == 2 && error.contains("1 to 100000"), "{error}");
    }
}

#[test]
fn room_outlasts_an_interrupted_prune_and_a_stop_and_a_start_under_a_lock() {
    let mut club = club_with_old_games("");
    let (code, _wires) = Wire::room(club.address(), "", ["cho", "dee"]);
    let shell = rusqlite::Connection::open(database_in(club.data())).unwrap();
    shell.execute_batch("BEGIN IMMEDIATE").unwrap();
    club.during(State::Stopped, |club| {
        // It cannot finish while the lock is held, and has started once it holds the folder.
        let progress = club.data().join("lootrace.db-progress");
        std::fs::remove_file(&progress).ok();
        let mut prune =
            club.server.command("admin prune --before 9000-01-01 --yes").spawn().unwrap();
        eventually("the prune", || progress.exists().then_some(()));
        signal(prune.id(), "INT");
        assert!(!prune.wait().unwrap().success());
    });
    drop(shell);
    assert!(has(&club.log_in("dee", &key_of("dee")).1, &format!("room#{code}")));
}
