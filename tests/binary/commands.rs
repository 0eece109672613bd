//! The subcommands that read results, and the command line itself.

use std::fs;
use std::io::Read;
use std::os::unix::fs::PermissionsExt;
use std::process::Stdio;

use serde_json::{Value, json};
use tempfile::tempdir;

use crate::support::*;

/// A running server with one finished ranked game, and that game's `result` frames.
fn played() -> (Server, Vec<String>) {
    let server = Server::start("--command-rate 0");
    let heard = Wire::play_out(&mut Wire::room(server.address, "", ["=1+2", "김민수"]).1);
    (server, heard.into_iter().filter(|frame| frame.starts_with("result#")).collect())
}

fn output(server: &Server, arguments: &str) -> String {
    let (code, output, errors) = run(&mut server.command(arguments), b"");
    assert_eq!((code, errors.as_str()), (0, ""), "{arguments}");
    output
}

#[test]
fn standings_and_games_come_in_three_formats() {
    let (server, results) = played();
    let number = |row: usize, index| field(&results[row], index).parse::<u64>().unwrap();
    let games: Value = serde_json::from_str(&output(&server, "games --format JSON")).unwrap();
    let (ended, room, won) = (&games[1]["ended"], &games[1]["room"], number(1, 2) == 25);
    let expected = json!({"game": 1, "ended": ended, "room": room, "name": "김민수", "square": number(1, 2), "haul": number(1, 3), "gold": number(1, 4), "won": won, "ranked": true});
    assert_eq!((&games[1], &games[0]["name"]), (&expected, &json!("=1+2")));
    let standings: Value =
        serde_json::from_str(&output(&server, "standings --format json")).unwrap();
    assert_eq!(
        (&standings[0]["rank"], &standings[0]["gold"]),
        (&json!(1), &json!(number(0, 4).max(number(1, 4))))
    );

    let csv = output(&server, "standings --format csv");
    assert!(
        csv.starts_with("\u{FEFF}rank,name,tag,gold,wins,games,rating,provisional\n")
            && csv.contains(",'=1+2,")
            && csv.contains(",김민수,"),
        "{csv}"
    );
    let widths: Vec<_> =
        output(&server, "standings").lines().map(unicode_width::UnicodeWidthStr::width).collect();
    assert_eq!(widths, [widths[0]; 3]);
    let ended = ended.as_str().unwrap();
    assert_eq!(output(&server, &format!("games --since {ended}")).lines().count(), 3);
    assert_eq!(output(&server, &format!("games --since {}", &ended[..10])).lines().count(), 3);
    assert_eq!(output(&server, "games --since 9000-01-01 --format json"), "[]\n");
}

#[test]
fn export_verifies_as_any_editor_saves_it_and_a_lie_does_not() {
    let (server, _) = played();
    let export = output(&server, "export 1");
    let windows = format!("\u{FEFF}{}", export.replace('\n', "\r\n\r\n"));
    let utf16: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for saved in
        [export.as_bytes(), export.replace('\n', "\r").as_bytes(), windows.as_bytes(), &utf16]
    {
        assert_eq!(run(&mut lootrace("verify -"), saved).0, 0);
    }
    let (code, _, error) =
        run(&mut lootrace("verify -"), export.replacen("moved#=1+2", "moved#김민수", 1).as_bytes());
    assert!(code == 1 && error.contains("line 2 "), "{error}");
    assert_eq!(output(&server, "replay 1").lines().count(), export.lines().count());
    assert!(run(&mut server.command("export 2"), b"").2.contains("no finished game"));
    assert!(run(&mut lootrace("verify /dev/zero"), b"").2.contains("larger than 8 MiB"));
}

#[test]
fn backup_is_private_never_overwrites_and_restores() {
    let (server, _) = played();
    let restored = tempdir().unwrap();
    let copy = restored.path().join("lootrace.db");
    assert_eq!(run(server.command("backup").arg(&copy), b"").0, 0);
    assert_eq!(copy.metadata().unwrap().permissions().mode() & 0o777, 0o600);
    assert!(run(server.command("backup").arg(&copy), b"").2.contains("already exists"));
    assert_eq!(output(&Server::start_in(restored.path(), ""), "games"), output(&server, "games"));
}

#[test]
fn read_command_on_a_folder_without_a_database_creates_nothing() {
    let empty = tempdir().unwrap();
    for command in ["standings", "games", "export 1", "replay 1", "backup copy.db"] {
        for data in [empty.path(), &empty.path().join("missing")] {
            let (code, _, error) =
                run(lootrace(command).arg("--data").arg(data).current_dir(&empty), b"");
            assert!(code == 1 && error.contains("no lootrace database"), "{error}");
        }
    }
    assert_eq!(fs::read_dir(&empty).unwrap().count(), 0);
}

#[test]
fn output_into_a_closed_pipe_ends_quietly() {
    let (server, _) = played();
    let commands =
        ["games", "games --format csv", "games --format json", "standings", "export 1", "replay 1"];
    for mut command in commands
        .map(|arguments| server.command(arguments))
        .into_iter()
        .chain([lootrace("completions bash")])
    {
        let (_, closed) = std::io::pipe().unwrap();
        let mut child = command.stdout(closed).stderr(Stdio::piped()).spawn().unwrap();
        let mut errors = String::new();
        child.stderr.take().unwrap().read_to_string(&mut errors).unwrap();
        assert!(child.wait().unwrap().success() && errors.is_empty(), "{command:?}: {errors}");
    }
}

#[test]
fn every_help_has_an_example() {
    for command in [
        "",
        "host",
        "play",
        "serve",
        "standings",
        "games",
        "export",
        "verify",
        "replay",
        "backup",
        "load",
        "completions",
    ] {
        let help = run(lootrace(command).arg("--help"), b"").1;
        assert!(
            help.split_once("\nExample").unwrap().1.contains(&format!("lootrace {command}")),
            "{help}"
        );
    }
    assert!(run(&mut lootrace("completions zsh"), b"").1.contains("--max-per-address"));
}

#[test]
fn bad_flag_names_its_cause() {
    let data = tempdir().unwrap();
    for (flags, cause) in [
        ("--board ..BBBBBB..", "from square 2"),
        ("--size 9", "10 to 100"),
        ("--turn-seconds 86401", "0 to 86400"),
        ("--size 11 --board ..........", "only one"),
    ] {
        let (code, _, error) =
            run(lootrace(&format!("serve {flags} --data")).arg(data.path()), b"");
        assert!(code != 0 && error.contains(cause), "{error}");
    }
}

#[test]
fn load_plays_races_and_reports() {
    let server = Server::start("--command-rate 0");
    for pace in ["", "--rate 200", "--mode tactics"] {
        let load = format!(
            "load {} --rooms 3 --players 3 --watchers 2 --chat 50 --claims 100 --json {pace} --seconds",
            server.address
        );
        // As long as it takes this machine to get some games played.
        let report = [1, 4, 16].into_iter().find_map(|seconds| {
            let report: Value =
                serde_json::from_str(&run(lootrace(&load).arg(seconds.to_string()), b"").1)
                    .unwrap();
            assert_eq!(
                (&report["errors"], &report["drops_with_two_owners"]),
                (&json!(0), &json!(0)),
                "{report}"
            );
            (report["games"] != 0).then_some(report)
        });
        let report = report.unwrap();
        assert!(
            report["connections"] == 15
                && report["claims_won"] != 0
                && report["claims_refused"] != 0,
            "{report}"
        );
    }
    assert_eq!(output(&server, "standings --format json"), "[]\n");
}
