//! Sloppy input, second thoughts and bad timing.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Stdio};

use tempfile::tempdir;

use super::club::*;
use crate::support::*;

fn everything(club: &Club) -> [String; 3] {
    ["standings", "games", "admin bans"].map(|listing| club.output(listing))
}

/// An `admin` command that has asked its question.
fn asking(club: &Club, arguments: &str) -> Child {
    let mut command = club.server.command(&format!("admin {arguments}"));
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    BufReader::new(child.stdout.as_mut().unwrap()).skip_until(b'?').unwrap();
    child
}

#[test]
fn mistake_changes_nothing_and_says_why() {
    let mut club = Club::start("");
    club.play(["ann", "bob"]);
    let (tag, before) = (club.tag("ann"), everything(&club));
    let mistakes = [
        ("ban ann", "no player has the tag"),
        ("rename 0 Polite", "no player has the tag"),
        ("unrank 0", "no player has the tag"),
        ("forget 0", "no player has the tag"),
        ("rekey 0", "no player has the tag"),
        ("unban TAG", "is not banned"),
        ("ban 192.0.2", "write an address"),
        ("ban 192.0.2.0/33", "write an address"),
        ("ban TAG --for 7", "such as 30m"),
        ("ban TAG --for 0d", "such as 30m"),
        ("ban TAG --for=-1d", "such as 30m"),
        ("ban TAG --for 1month", "such as 30m"),
        ("rename TAG", "<NAME>"),
        ("rename TAG a#b", "number sign"),
        ("rename TAG dice", "part of the protocol"),
        ("rename TAG Polite --lift", "cannot be used with"),
        ("prune --before 2027-02-30", "year-month-day"),
        ("prune --before 31/01/2027", "year-month-day"),
    ];
    for state in [State::Running, State::Stopped] {
        club.during(state, |club| {
            for (command, why) in mistakes {
                let error = club.refusal(&format!("{} --yes", command.replace("TAG", &tag)));
                assert!(error.contains(why), "{command}: {error}");
            }
        });
        assert_eq!(everything(&club), before);
    }
}

#[test]
fn tag_is_taken_however_it_was_copied() {
    let club = Club::start("");
    let _ann = Wire::named(club.address(), "ann");
    let tag = club.tag("ann");
    for typed in [tag.to_uppercase(), format!(" {tag} "), format!("'{tag}"), format!("#{tag}")] {
        assert!(succeed(club.server.command("admin rename --lift").arg(typed)).contains(&tag));
    }
}

#[test]
fn what_cannot_be_undone_says_what_it_removes_and_takes_only_yes() {
    for state in [State::Running, State::Stopped] {
        let mut club = Club::start("");
        club.play(["ann", "bob"]);
        let commands = [
            (format!("admin unrank {}", club.tag("ann")), "rating of ann ("),
            (format!("admin forget {}", club.tag("bob")), "removes bob ("),
            ("admin prune --before 9000-01-01".into(), "deletes the 1 game that"),
        ];
        club.during(state, |club| {
            for (command, warning) in commands {
                let before = everything(club);
                for answer in ["", "\n", "n\n", "yesterday\n"] {
                    let (code, said, error) =
                        run(&mut club.server.command(&command), answer.as_bytes());
                    assert!(
                        code == 1 && said.contains(warning) && error.contains("--yes"),
                        "{said}{error}"
                    );
                }
                let (_, closed) = std::io::pipe().unwrap();
                let unasked = club.server.command(&command).stdout(closed).output().unwrap();
                assert_eq!((unasked.status.code(), everything(club)), (Some(1), before.clone()));
                assert_eq!(run(&mut club.server.command(&command), b" Y \r\n").0, 0);
                assert_ne!(everything(club), before);
            }
        });
    }
}

#[test]
fn command_fails_if_the_server_stops_while_it_asks() {
    let mut club = Club::start("");
    club.play(["ann", "bob"]);
    let mut command = asking(&club, &format!("forget {}", club.tag("ann")));
    club.stop();
    command.stdin.take().unwrap().write_all(b"y\n").unwrap();
    let output = command.wait_with_output().unwrap();
    let error = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.code() == Some(1) && error.contains("run the command again"), "{error}");
}

#[test]
fn second_command_on_a_stopped_server_is_told_of_the_first() {
    let mut club = Club::start("");
    club.play(["ann", "bob"]);
    let tag = club.tag("ann");
    club.stop();
    let mut first = asking(&club, &format!("forget {tag}"));
    assert!(club.refusal("bans").contains("another `lootrace admin`"));
    assert!(!first.wait().unwrap().success());
}

#[test]
fn folder_without_a_database_is_left_as_it_is() {
    let top = tempdir().unwrap();
    let file = top.path().join("file");
    std::fs::write(&file, "").unwrap();
    for command in ["who", "bans", "ban 192.0.2.7", "prune --before 2027-01-01"] {
        for data in [top.path(), &top.path().join("missing"), &file] {
            let (code, _, error) =
                run(lootrace("admin --data").arg(data).args(command.split(' ')), b"");
            assert!(code == 1 && error.contains("no lootrace database"), "{error}");
        }
    }
    assert_eq!(std::fs::read_dir(&top).unwrap().count(), 1);
}
