//! `reports`, `dismiss` and `silence`.

use std::process::Command;

use rusqlite::Connection;
use serde_json::json;

use super::club::*;
use super::forget::files_with;
use crate::support::*;

const TROLL: &str = "Zebediah";

/// The troll says `insult` to two others and quits, and each of them reports it. Returns the tag.
fn insult_and_report(club: &Club, insult: &str) -> String {
    let (_, [mut ann, mut bob, mut troll]) = Wire::room(club.address(), "", ["ann", "bob", TROLL]);
    let tag = club.tag(TROLL);
    ann.ask("say#welcome");
    troll.ask(&format!("say#{insult}"));
    quit(&mut troll);
    for reporter in [&mut ann, &mut bob] {
        assert!(has(&reporter.ask(&format!("report#{tag}")), "reported#"));
        quit(reporter);
    }
    tag
}

/// A player who joins from `address`, by the word of a proxy, and reports each of `names`.
fn report_from(club: &Club, address: &str, names: &[&str]) {
    let connect = |name: &str| {
        let mut wire = Wire::connect(club.address());
        wire.ask(&format!("PROXY TCP4 {address} 10.0.0.1 1 2\r\n{}", greeting(name)));
        wire
    };
    let mut reporter = connect(address);
    let code = field(&reporter.ask("create")[0], 1);
    for name in names {
        connect(name).ask(&format!("join#{code}\0leave"));
        assert!(has(&reporter.ask(&format!("report#{name}")), "reported#"));
    }
    quit(&mut reporter);
}

#[test]
fn someone_who_never_finished_a_game_is_listed_once_and_can_be_banned() {
    for state in STATES {
        let mut club = Club::start("");
        let tag = insult_and_report(&club, "=1+1 you fool");
        club.during(state, |club| {
            let [report] = &club.rows("admin reports")[..] else { panic!() };
            assert_eq!(
                ["id", "name", "tag", "address", "reporters", "said"].map(|key| &report[key]),
                [
                    2.into(),
                    TROLL.into(),
                    json!(tag),
                    "127.0.0.1".into(),
                    2.into(),
                    "=1+1 you fool".into()
                ]
                .each_ref()
            );
            assert_eq!(club.column("admin reports 1", "text"), ["welcome", "=1+1 you fool"]);
            assert!(club.output("admin reports 1 --format csv").ends_with(",'=1+1 you fool\n"));
            club.output(&format!("admin ban {tag}"));
            assert!(
                club.output("admin dismiss #1").contains("A newer one on that player, 2, is kept")
            );
            club.output("admin dismiss 2");
            assert_eq!(club.output("admin reports --format json"), "[]\n");
            assert!(club.refusal("dismiss 1").contains("no report has the id 1"));
        });
        assert!(has(&club.log_in(TROLL, &key_of(TROLL)).1, "error#banned"));
    }
}

#[test]
fn address_is_stored_for_a_classic_client_and_for_someone_whose_connection_is_lost() {
    let club = Club::start("--max-per-address 0");
    let [mut ann, mut away] = ["ann", "away"].map(|name| Wire::named(club.address(), name));
    ann.ask("join");
    away.ask("join");
    let mut old = Wire::connect(club.address());
    old.send("name#old\0say#you fool");
    ann.until("said#old");
    drop(old);
    ann.until("left#old");
    drop(away);
    ann.until("away#away");
    ann.ask("report#old\0report#away");
    assert_eq!(club.column("admin reports", "address"), ["127.0.0.1"; 2]);
    assert_eq!(club.column("admin reports", "said"), ["you fool", ""]);
}

#[test]
fn lines_from_two_rooms_are_stored_and_none_is_put_on_a_namesake() {
    let club = Club::start("--proxy-protocol 127.0.0.1");
    let connect = |address: &str, frames: &str| {
        let mut wire = Wire::connect(club.address());
        wire.send(&format!("PROXY TCP4 {address} 10.0.0.1 1 2\r\n{frames}"));
        wire
    };
    let mut ann = connect("10.0.0.2", &greeting("ann"));
    for line in ["you fool", "hello"] {
        ann.ask("leave\0join");
        connect("10.0.0.3", &format!("name#bob\0say#{line}\0quit")).rest();
    }
    let _namesake = connect("10.0.0.4", "name#bob\0say#good luck");
    ann.until("said#bob#good luck");
    ann.ask("report#bob");
    let rows = club.rows("admin reports");
    let said = |row: &serde_json::Value| {
        let lines = club.rows(&format!("admin reports {}", row["id"]));
        let own = lines.iter().filter(|line| line["reported"] == true);
        json!([row["address"], own.map(|line| &line["text"]).collect::<Vec<_>>()])
    };
    assert_eq!(
        rows.iter().map(said).collect::<Vec<_>>(),
        [json!(["10.0.0.4", ["good luck"]]), json!(["10.0.0.3", ["you fool", "hello"]])]
    );
}

#[test]
fn chat_that_nobody_reports_is_in_no_file() {
    let mut club = Club::start("");
    let (_, [mut cho, _dan]) = Wire::room(club.address(), "", ["cho", "dan"]);
    cho.ask("say#between ourselves");
    insult_and_report(&club, "you fool");
    club.stop();
    assert!(!files_with(&club, "you fool").is_empty());
    assert!(files_with(&club, "between ourselves").is_empty());
}

#[test]
fn forget_reaches_reports_on_a_player_and_their_lines_in_others() {
    let mut club = Club::start("");
    let tag = insult_and_report(&club, "you fool");
    let (_, [mut ann, _bob, mut troll]) = Wire::room(club.address(), "", ["ann", "bob", TROLL]);
    troll.ask("say#you fool");
    ann.ask("say#enough\0report#bob");
    let key = club.output(&format!("admin rekey {tag}"));
    assert_eq!(key.lines().count(), 2);
    club.output(&format!("admin forget {tag} --yes"));
    assert!(has(&ann.ask(&format!("report#{tag}")), "error#not_found"));
    assert!(has(&ann.ask("report#bob"), "reported#"));
    assert_eq!(club.column("admin reports", "name"), ["bob"]);
    assert_eq!(club.column("admin reports 4", "text"), ["enough"]);
    club.kill();
    assert!(files_with(&club, TROLL).is_empty() && files_with(&club, "you fool").is_empty());
}

#[test]
fn address_that_reports_many_comes_last_and_is_first_to_lose_them() {
    let club = Club::start("--proxy-protocol 127.0.0.1 --max-per-address 0");
    report_from(&club, "10.0.0.2", &["a", "b", "c"]);
    report_from(&club, "10.0.0.3", &["rude"]);
    report_from(&club, "10.0.0.4", &["ruder"]);
    report_from(&club, "10.0.0.5", &["ruder"]);
    assert_eq!(club.column("admin reports", "name"), ["ruder", "rude", "a", "b", "c"]);
    report_from(&club, "10.0.0.2", &["d"; 2000]);
    assert_eq!(club.column("admin reports", "name"), ["ruder", "rude", "d"]);
    let db = Connection::open(lootrace::store::database_in(club.data())).unwrap();
    assert_eq!(db.query_row("SELECT count(*) FROM reports", [], |row| row.get(0)), Ok(2000));
}

#[test]
fn metric_counts_reported_players_and_a_damaged_report_hides_no_other() {
    let mut club = Club::start("--metrics 127.0.0.1:0");
    let metrics = club.server.announced("metrics at http://");
    assert!(http_get(metrics, "/metrics").contains("\nlootrace_reports_open 0\n"));
    let tag = insult_and_report(&club, "you fool");
    assert!(http_get(metrics, "/metrics").contains("\nlootrace_reports_open 1\n"));
    let db = Connection::open(lootrace::store::database_in(club.data())).unwrap();
    db.execute("UPDATE reports SET made_at = made_at + 1 WHERE id = 1", []).unwrap();
    let (_, listed, warning) = run(&mut club.server.command("admin reports"), b"");
    assert!(listed.contains(&tag) && warning.contains("report 1 is left out"), "{warning}");
}

#[test]
#[ignore = "needs faketime"]
fn reports_are_deleted_after_thirty_days_by_faketime() {
    let mut club = Club::start("");
    insult_and_report(&club, "you fool");
    club.stop();
    for (days, is_kept) in [(29, true), (31, false)] {
        let mut admin = Command::new("faketime");
        admin.args([&format!("+{days} days"), env!("CARGO_BIN_EXE_lootrace"), "admin", "reports"]);
        assert_eq!(succeed(admin.arg("--data").arg(club.data())).contains(TROLL), is_kept);
        assert_eq!(files_with(&club, "you fool").is_empty(), !is_kept);
    }
}

#[test]
fn silence_outlasts_a_restart_and_a_new_key_until_it_is_lifted() {
    for state in STATES {
        let mut club = Club::start("");
        let tag = insult_and_report(&club, "you fool");
        assert!(club.admin(state, &format!("silence {tag} --for 7d")).contains("silenced until"));
        let key = club.admin(state, &format!("rekey {tag}")).lines().last().unwrap().to_owned();
        let say = |club: &Club| club.log_in(TROLL, &key).0.ask("create\0say#hi").pop().unwrap();
        assert!(say(&club).starts_with("error#silenced#"));
        club.restart();
        assert!(say(&club).starts_with("error#silenced#"));
        assert_eq!(club.column("admin silences", "target"), [&*tag]);
        assert!(club.rows("admin bans").is_empty());
        club.admin(state, &format!("silence {tag} --lift"));
        assert_eq!(say(&club), format!("said#{TROLL}#hi"));
        assert!(club.refusal(&format!("silence {tag} --lift")).contains("is not silenced"));
    }
}
