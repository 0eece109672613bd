//! `lootrace arena`, and the same programs in a live room.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

use serde_json::Value;
use tempfile::tempdir;

use crate::support::*;

const STARTERS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/bots");
const PYTHON_STARTER: &str = r#"python3 "$STARTERS/starter.py""#;

/// A program that runs `script` after each whole question, with `$kind` set to move or claim.
fn answering(script: &str) -> String {
    format!(
        "while IFS='#' read -r word second rest; do [ $word = ask ] && kind=$second; \
         if [ $word = end ]; then {script}; fi; done"
    )
}

/// Nothing here waits for the time limit, unless it gives a shorter one.
fn arena(program: &str, rest: &str) -> Command {
    let patience = if rest.contains("--move-ms") { "" } else { "--move-ms 60000" };
    let mut command = lootrace("arena");
    command.arg(format!("mine={program}")).env("STARTERS", STARTERS);
    command.args(rest.split_whitespace()).args(patience.split_whitespace());
    command
}

/// The rows by name, and standard error.
fn results(command: &mut Command) -> (BTreeMap<String, Value>, String) {
    let (code, out, errors) = run(command.args(["--format", "json"]), b"");
    assert_eq!(code, 0, "{errors}");
    let rows: Vec<Value> = serde_json::from_str(&out).unwrap();
    (rows.into_iter().map(|row| (row["name"].as_str().unwrap().into(), row)).collect(), errors)
}

fn saved(folder: &Path, number: usize) -> String {
    fs::read_to_string(folder.join(format!("{number}.txt"))).unwrap()
}

fn is_running(process: &str) -> bool {
    let stat = fs::read_to_string(format!("/proc/{process}/stat")).unwrap_or_default();
    !stat.is_empty() && !stat.contains(") Z ")
}

#[test]
fn levels_rank_as_named_and_the_table_shows_who_beat_whom() {
    let (_, table, _) =
        run(&mut lootrace("arena Easy random HARD normal --games 300 --seed 1"), b"");
    let rows: Vec<Vec<_>> = table.lines().map(|line| line.split_whitespace().collect()).collect();
    assert_eq!(rows[0], ["name", "games", "wins", "share", "low", "high", "forfeits"]);
    let order: Vec<_> = rows[1..5].iter().map(|row| (row[0], row[1])).collect();
    assert_eq!(order, ["hard", "normal", "easy", "random"].map(|name| (name, "900")));
    let percent = |row: usize, column: usize| rows[7 + row][1 + column].parse::<u8>().unwrap();
    assert!(
        percent(1, 4) > 80 && (100..=101).contains(&(percent(1, 4) + percent(4, 1))),
        "{table}"
    );
}

#[test]
fn seed_decides_every_game_whatever_the_jobs_and_each_one_verifies() {
    let [one, many, alone] = [(); 3].map(|()| tempdir().unwrap());
    let play = |flags: &str, folder: &Path| {
        let rest = format!("hard random random --players 3 --games 4 {flags}");
        results(arena(PYTHON_STARTER, &rest).arg("--save").arg(folder))
    };
    let (rows, errors) = play("--jobs 1", one.path());
    let seed = errors.trim().strip_prefix("Playing 12 games with ").unwrap();
    assert_eq!(Vec::from_iter(rows.keys()), ["hard", "mine", "random", "random2"]);
    assert!(rows.values().all(|row| row["games"] == 9 && row["forfeits"] == 0), "{errors}");
    assert_eq!(play(&format!("--jobs 3 {seed}"), many.path()).0, rows);
    for number in 1..=12 {
        let game = saved(one.path(), number);
        assert_eq!(game, saved(many.path(), number));
        let verdict = run(&mut lootrace("verify -"), game.as_bytes()).1;
        assert!(verdict.starts_with(&format!("Game {number} is true")), "{game}");
    }
    play(&format!("--only 8 {seed}"), alone.path());
    assert_eq!(saved(alone.path(), 8), saved(one.path(), 8));

    // One deal: the same board and dice, with everyone in every seat.
    let starts =
        [4, 5, 6].map(|number| saved(one.path(), number).lines().next().unwrap().to_owned());
    assert!(
        starts
            .iter()
            .all(|start| [2, 6].map(|at| field(start, at) == field(&starts[0], at)) == [true; 2])
    );
    let openers = starts.map(|start| field(&start, 7).split(',').next().unwrap().to_owned());
    assert!(itertools::Itertools::all_unique(&mut openers.iter()), "{openers:?}");
}

#[test]
fn only_shows_each_question_and_answer_as_the_manual_does() {
    let manual = include_str!("../../docs/bots.md");
    let example = manual.split("```text\n").nth(1).unwrap().split("```").next().unwrap();
    let trace = run(&mut arena(PYTHON_STARTER, "hard --seed 7 --only 1"), b"").1;
    assert!(trace.contains(example), "{trace}");
    let talker = answering("echo thinking >&2; echo 0");
    let trace = run(&mut arena(&talker, "easy --seed 7 --only 1"), b"").1;
    assert!(trace.contains("end#ask\n  | thinking\nmine answers 0; hard would"), "{trace}");
}

#[test]
fn answers_may_be_written_as_people_write_them() {
    let loose = r#"[ $kind = move ] && printf '\r\n 0 \r\n' || printf ' Pass\r\n\n'"#;
    let [loose, clean] = [loose, "[ $kind = move ] && echo 0 || echo pass"]
        .map(|script| results(&mut arena(&answering(script), "easy --games 6 --seed 3")).0);
    assert!(loose == clean && clean["mine"]["forfeits"] == 0, "{loose:?}");
}

#[test]
fn failing_program_forfeits_with_its_cause_and_is_started_again() {
    let second_time =
        |script: &str| answering(&format!("[ -n \"$used\" ] && {{ {script}; }}; used=1; echo 0"));
    for (program, flags, cause) in [
        (second_time(r"printf 'oops\033[2J\n' >&2; exit 3"), "", "(exit status: 3)\n  | oops[2J\n"),
        (second_time("sleep 600"), "--move-ms 30", "gave no answer in 30 ms"),
        (second_time("yes >&2"), "--move-ms 30", "gave no answer in 30 ms"),
        (second_time("yes 0"), "", "wrote more than one answer"),
        (second_time("cat /dev/zero"), "", "wrote more than one answer"),
        (second_time("exec sleep 600 >&-"), "", "closed its output"),
        (second_time("echo 99; continue"), "", r#"answered "99", and not "#),
        (answering("[ $kind = move ] && echo pass || echo 0"), "", r#"answered "pass""#),
    ] {
        let (rows, errors) =
            results(&mut arena(&program, &format!("easy --games 4 --seed 1 {flags}")));
        assert!(rows["mine"]["forfeits"] == 4 && rows["easy"]["wins"] == 4, "{program}: {errors}");
        assert!(errors.contains("mine forfeits game 4: ") && errors.contains(cause), "{errors}");
    }
}

#[test]
fn others_play_on_after_a_forfeit_and_only_the_first_forfeits_are_explained() {
    let folder = tempdir().unwrap();
    let mut command =
        arena("echo >>starts; no-such-bot", "easy easy --players 3 --games 30 --jobs 1 --save .");
    let (rows, errors) = results(command.current_dir(folder.path()));
    assert!(rows["mine"]["forfeits"] == 30 && rows["easy2"]["wins"] != 0, "{errors}");
    assert_eq!(errors.matches("not found").count(), 5, "{errors}");
    assert_eq!(fs::read(folder.path().join("starts")).unwrap().len(), 30);
    let game = saved(folder.path(), 30);
    assert!(
        game.contains("resigned#mine") && run(&mut lootrace("verify -"), game.as_bytes()).0 == 0
    );
}

#[test]
fn program_that_never_answers_is_not_waited_for_in_every_game() {
    let (rows, errors) = results(&mut arena("cat >/dev/null", "easy --jobs 5 --move-ms 1"));
    assert!(rows["mine"]["forfeits"] == 1000 && errors.contains("flush its output"), "{errors}");
}

#[test]
fn built_in_bot_keeps_its_name() {
    let (rows, _) = results(&mut lootrace("arena easy=false easy easy2=false --games 2"));
    let forfeits = ["easy", "easy2", "easy3"].map(|name| rows[name]["forfeits"] != 0);
    assert_eq!(forfeits, [false, true, true]);
}

#[cfg(target_os = "linux")]
#[test]
fn no_process_outlives_the_arena_however_it_ends() {
    for (ending, escapes) in [(None, true), (Some("INT"), true), (Some("KILL"), false)] {
        let folder = tempdir().unwrap();
        let setsid = if escapes { "setsid" } else { "" };
        let then = if ending.is_some() { "wait".into() } else { answering("echo 0") };
        let program = format!(
            "trap '' INT TERM HUP; sleep 600 & a=$!; {setsid} sleep 600 & echo $$ $a $! >ids; {then}"
        );
        let mut command = arena(&program, "easy --games 2");
        command.current_dir(folder.path()).stdout(Stdio::null()).stderr(Stdio::null());
        let mut child = command.spawn().unwrap();
        let ids = eventually("the program to start", || {
            fs::read_to_string(folder.path().join("ids")).ok().filter(|ids| ids.ends_with('\n'))
        });
        ending.into_iter().for_each(|name| signal(child.id(), name));
        assert_eq!(child.wait().unwrap().success(), ending.is_none());
        let are_gone = || !ids.split_whitespace().any(is_running);
        assert!(ending == Some("KILL") || are_gone(), "{ending:?}");
        eventually("the processes to end", || are_gone().then_some(()));
    }
}

#[test]
fn mistakes_on_the_command_line_are_named() {
    for (arguments, cause) in [
        ("hard", "2 seats need 2 bots"),
        ("hard bot.py", "NAME=COMMAND"),
        ("hard a=", "a command must follow"),
        ("hard a#b=true", "no comma or number sign"),
        ("hard easy --players 9", "2 to 8"),
        ("hard easy --only 1", "--seed"),
        ("hard easy --only 1001 --seed 1", "games are 1 to 1000"),
        ("hard easy --save /dev/null/games", "cannot make /dev/null/games"),
    ] {
        let (code, _, errors) = run(&mut lootrace(&format!("arena {arguments}")), b"");
        assert!(code != 0 && errors.contains(cause), "{arguments}: {errors}");
    }
}

#[test]
#[ignore = "needs a JDK; .ci/run has one"]
fn java_starter_plays_as_the_python_one_does() {
    let classes = tempdir().unwrap();
    let mut javac = Command::new("javac");
    javac.args(["-Xlint:all", "-Werror", "-d"]).arg(classes.path());
    assert!(javac.arg(format!("{STARTERS}/Starter.java")).status().unwrap().success());
    let [java, python] = ["java Starter", PYTHON_STARTER].map(|program| {
        results(arena(program, "normal --games 200 --seed 1").current_dir(classes.path())).0
    });
    assert!(java == python && java["mine"]["forfeits"] == 0, "{java:?}");
}

#[test]
fn program_plays_a_live_game_and_its_failures_cost_only_the_choice() {
    let flaky = answering("[ -n \"$used\" ] && exit 7; used=1; echo 0");
    for (program, mode) in
        [(PYTHON_STARTER, "tactics"), (&flaky, "tactics"), (PYTHON_STARTER, "simple")]
    {
        let (server, home) =
            (Server::start("--bot-beat-ms 0 --command-rate 0"), tempdir().unwrap());
        let (code, [mut host]) = Wire::room(
            server.address,
            &format!("mode={mode}#board={}", ".CCCCCC".repeat(4)),
            ["ann"],
        );
        let mut command = lootrace(&format!("play {} --join {code} --name robo", server.address));
        command.args(["--bot", program, "--config"]).arg(home.path()).env("STARTERS", STARTERS);
        let client = std::thread::spawn(move || run(&mut command, b""));
        host.until("joined#robo");
        host.send("open");
        let mut frames: Vec<String> = Vec::new();
        while frames.last().is_none_or(|frame| !frame.starts_with("over#")) {
            frames.push(host.frame().unwrap());
            if frames.last().unwrap().starts_with("turn#ann#") {
                host.send("dice");
            }
        }
        host.send("kick#robo");
        let (code, said, _) = client.join().unwrap();
        assert!(code == 0 && !frames.iter().any(|frame| frame.starts_with("auto#")), "{said}");
        assert!(frames.iter().any(|frame| frame.starts_with("moved#robo#")), "{frames:?}");
        assert!(!said.to_lowercase().contains("press enter"), "{said}");
        assert!(program == flaky || said.contains("You claimed"), "{said}");
        assert_eq!(said.contains("(exit status: 7)"), program == flaky, "{said}");
    }
}
