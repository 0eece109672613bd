//! What the arena costs: a question beside a bare pipe, and whole tournaments of programs.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use lootrace::arena::{Terms, Tournament};
use lootrace::game::Event;

use crate::measure::row;
use crate::support::lootrace;

const STARTER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/bots/starter.py");
/// Games whose questions are timed. The bare pipe is asked those of the first few, over and over.
const GAMES: u32 = 4000;
const SAMPLED_GAMES: u32 = 20;

pub fn run() {
    let traces: String =
        (1..=SAMPLED_GAMES).map(|game| arena(2, &format!("--only {}", 2 * game)).1).collect();
    let questions: Vec<_> = traces
        .split_inclusive("end#ask\n")
        .filter_map(|part| Some(&part[part.find("ask#")?..]))
        .collect();
    for _ in 0..3 {
        let (time, count) = time_questions();
        let bare = bare_pipe(questions.iter().copied().cycle().take(count));
        let [asked, bare] = [time, bare].map(|time| time / count as u32);
        row(
            "a question, and a bare round trip",
            format_args!("{asked:.1?}, {bare:.1?}: {:.2}", asked.div_duration_f64(bare)),
        );
    }
    for (what, programs, rest) in [
        ("the starter against hard, 1,000 games", 1, "hard"),
        ("  10,000 games", 1, "hard --games 10000"),
        ("30 programs, 43,500 games of two", 30, "--games 100"),
        ("30 programs, 7,500 games of four", 30, "--players 4"),
    ] {
        row(what, format_args!("{:.2?}", arena(programs, rest).0));
    }
}

fn arena(starters: usize, rest: &str) -> (Duration, String) {
    let mut command = lootrace("arena --seed 5");
    command.args(vec![r#"starter=python3 "$STARTER""#; starters]).args(rest.split(' '));
    let began = Instant::now();
    let output = command.env("STARTER", STARTER).output().unwrap();
    let errors = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success() && !errors.contains("forfeit"), "{errors}");
    (began.elapsed(), String::from_utf8(output.stdout).unwrap())
}

/// Two starters, one game at a time. They never pass, so each question is a move or a claim.
fn time_questions() -> (Duration, usize) {
    let entrants = vec![format!("starter=python3 '{STARTER}'").parse().unwrap(); 2];
    let terms =
        Terms { seats: 2, games: GAMES, seed: "5".into(), patience: Duration::from_secs(1) };
    let (began, mut questions) = (Instant::now(), 0);
    let played = Tournament::new(&entrants, terms).unwrap().play_all(1, |played| {
        let is_answer = |event: &&Event| matches!(event, Event::Moved(_) | Event::Claimed { .. });
        questions += played.game.events().iter().filter(is_answer).count();
        Ok(())
    });
    played.unwrap();
    (began.elapsed(), questions)
}

fn bare_pipe<'a>(questions: impl Iterator<Item = &'a str>) -> Duration {
    let began = Instant::now();
    let mut python = Command::new("python3");
    let mut child =
        python.arg(STARTER).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    let (mut output, mut answer) = (BufReader::new(child.stdout.take().unwrap()), String::new());
    for question in questions {
        input.write_all(question.as_bytes()).unwrap();
        answer.clear();
        assert!(output.read_line(&mut answer).unwrap() > 0);
    }
    drop(input);
    child.wait().unwrap();
    began.elapsed()
}
