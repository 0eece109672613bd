//! Storage format 2, and what release 0.1.0 stored in format 1. Fixtures are never regenerated.

use std::fs;
use std::path::Path;

use lootrace::store::{Backup, StoreReader, database_in};
use rusqlite::Connection;
use rusqlite::types::Value;
use tempfile::{TempDir, tempdir};

use super::rig::Rig;
use super::*;

const IS_BOB: &str = "id IN (SELECT player FROM names WHERE instr(name, CAST('bob' AS BLOB)))";

fn format1() -> TempDir {
    let folder = tempdir().unwrap();
    fs::write(database_in(folder.path()), include_bytes!("../fixtures/format1.db")).unwrap();
    folder
}

/// A stopped server's folder, in which ann and bob have played three ranked games.
fn three_games() -> TempDir {
    let folder = tempdir().unwrap();
    let mut rig = Rig::stored_in(folder.path(), unhurried(), 1);
    let (_, [ann, bob]) = rig.room("", ["ann", "bob"]);
    for _ in 0..3 {
        rig.send(ann, "open");
        rig.finish(&[ann, bob]);
    }
    folder
}

fn execute(folder: &Path, sql: &str) {
    Connection::open(database_in(folder)).unwrap().execute_batch(sql).unwrap();
}

fn back_up(folder: &Path) -> Result<(), String> {
    let (target, source) = (tempdir().unwrap(), StoreReader::open(folder).unwrap());
    Backup::begin(&target.path().join("copy"))
        .unwrap()
        .finish(&source)
        .map_err(|error| error.to_string())
}

fn numbers(games: &[String]) -> Vec<String> {
    games[..games.len() - 1].iter().map(|game| field(game, 1)).collect()
}

#[test]
fn database_of_format_1_opens_whole() {
    let folder = format1();
    drop(Rig::stored_in(folder.path(), unhurried(), 1));
    let mut rig = Rig::stored_in(folder.path(), unhurried(), 1);
    let ann = rig.named("ann");
    rig.send(ann, "stash\0standings\0games\0leave\0replay#1");
    assert_says_all(&rig.heard(ann)[1..], include_str!("../fixtures/format1.txt"));
    assert_eq!(back_up(folder.path()), Ok(()));
}

#[test]
fn damaged_game_of_format_1_stays_damaged_and_the_rest_is_upgraded() {
    let folder = format1();
    execute(folder.path(), "UPDATE games SET story = zeroblob(9) WHERE number = 1");
    let mut rig = Rig::stored_in(folder.path(), unhurried(), 1);
    let ann = rig.named("ann");
    assert_eq!(words(&rig.ask(ann, "standings"))[0], "standing");
    assert!(back_up(folder.path()).unwrap_err().contains("game 1"));
}

#[test]
fn deleting_games_or_a_player_breaks_nothing_and_frees_no_number() {
    let folder = three_games();
    execute(
        folder.path(),
        &format!("DELETE FROM games WHERE number != 2; DELETE FROM players WHERE {IS_BOB}"),
    );
    let mut rig = Rig::stored_in(folder.path(), unhurried(), 2);
    let [ann, cho] = ["ann", "cho"].map(|name| rig.named(name));
    assert_eq!(numbers(&rig.ask(ann, "games")), ["2"]);
    assert_eq!(field(&rig.ask(ann, "stash")[0], 3), "3");
    assert_eq!(words(&rig.ask(ann, "leave\0replay#2"))[1], "start");
    rig.send(cho, "create\0open\0leave");
    assert_eq!(numbers(&rig.ask(cho, "games")), ["4"]);
    assert_eq!(rig.refusal(cho, "replay#2"), "not_found", "cho does not take over bob's games");
    assert_eq!(back_up(folder.path()), Ok(()));
}

#[test]
fn every_column_of_every_table_is_under_a_checksum() {
    let sound = fs::read(database_in(three_games().path())).unwrap();
    let mut columns = 0;
    for table in ["journal", "games", "players"] {
        let folder = tempdir().unwrap();
        for column in 0.. {
            fs::write(database_in(folder.path()), &sound).unwrap();
            let db = Connection::open(database_in(folder.path())).unwrap();
            let name = "SELECT name FROM pragma_table_info(?) WHERE cid = ?";
            let Ok(name) = db.query_row(name, (table, column), |row| row.get::<_, String>(0))
            else {
                break;
            };
            let last = format!("WHERE id = (SELECT max(id) FROM {table})");
            let flipped =
                match db
                    .query_row(&format!("SELECT {name} FROM {table} {last}"), [], |row| row.get(0))
                {
                    Ok(Value::Integer(number)) => Value::Integer(number ^ 4096),
                    Ok(Value::Text(text)) => Value::Text(text + "0"),
                    Ok(Value::Blob(bytes)) => Value::Blob([&[bytes[0] ^ 1], &bytes[1..]].concat()),
                    other => panic!("{other:?}"),
                };
            db.execute(&format!("UPDATE {table} SET {name} = ? {last}"), [flipped]).unwrap();
            drop(db);
            assert!(
                back_up(folder.path()).is_err_and(|error| error.contains("damaged")),
                "{table}.{name}"
            );
            columns += 1;
        }
    }
    assert!(columns >= 13);
}

#[test]
fn damaged_player_is_reported_and_stops_nobodys_game() {
    let folder = three_games();
    execute(folder.path(), &format!("UPDATE players SET gold = gold + 64 WHERE {IS_BOB}"));
    let mut rig = Rig::stored_in(folder.path(), unhurried(), 2);
    let (_, [ann, bob]) = rig.game("", ["ann", "bob"]);
    rig.finish(&[ann, bob]);
    assert_eq!(field(&rig.ask(ann, "stash")[0], 3), "4");
    for query in ["stash", "games", "standings"] {
        assert!(rig.ask(bob, query)[0].contains("damaged"), "{query}");
    }
}
