//! A user's program as a player: its processes, and what counts as a forfeit.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use std::{fmt, io};

use crate::os::{LineProcess, NoLine};
use crate::protocol::{BotQuestion, Decision, printable};

/// What a process has for its first answer, on top of the usual time.
const TIME_TO_START: Duration = Duration::from_secs(5);
/// A program that has never answered is not waited for more often than this. Other failures are
/// quick, and must not count: the games would depend on the order in which they were played.
const MAX_FRUITLESS_WAITS: usize = 5;
const SHOWN_STDERR_LINES: usize = 10;
const SHOWN_ANSWER_CHARS: usize = 40;
const ONLY_ANSWERS: &str = "print all but the answer to standard error";

/// A command, and as many processes of it as have been needed at once.
pub struct Program {
    command: String,
    patience: Duration,
    idle: Mutex<Vec<LineProcess>>,
    has_answered: AtomicBool,
    fruitless_waits: AtomicUsize,
}

/// One process of a program, for as long as it is at a table.
pub struct SeatedProgram<'a> {
    program: &'a Program,
    /// `None` until it is first needed, and after a forfeit.
    process: Option<LineProcess>,
}

/// What a program did in place of answering.
#[derive(Clone, Debug)]
pub struct Forfeit {
    cause: String,
    stderr: Vec<String>,
}

impl Program {
    /// `patience` is the time for one answer.
    pub fn new(command: &str, patience: Duration) -> Self {
        let (idle, has_answered, fruitless_waits) = Default::default();
        Self { command: command.into(), patience, idle, has_answered, fruitless_waits }
    }

    pub fn seat(&self) -> SeatedProgram<'_> {
        SeatedProgram { program: self, process: self.idle().pop() }
    }

    fn idle(&self) -> MutexGuard<'_, Vec<LineProcess>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn is_hopeless(&self) -> bool {
        !self.has_answered.load(Relaxed)
            && self.fruitless_waits.load(Relaxed) >= MAX_FRUITLESS_WAITS
    }
}

impl SeatedProgram<'_> {
    /// The outer error is not the program's fault.
    pub fn ask(&mut self, question: &BotQuestion) -> io::Result<Result<Decision, Forfeit>> {
        let program = self.program;
        let (process, patience) = match &mut self.process {
            Some(process) => (process, program.patience),
            None if program.is_hopeless() => {
                let cause = "has never answered, and is not started again".into();
                return Ok(Err(Forfeit { cause, stderr: Vec::new() }));
            }
            none => {
                let started = LineProcess::start(&program.command).map_err(|cause| {
                    io::Error::other(format!("cannot start {}: {cause}", program.command))
                })?;
                (none.insert(started), program.patience + TIME_TO_START)
            }
        };
        let cause = match process.ask(&question.lines(), patience) {
            Ok(line) => match question.read_answer(&line) {
                Some(decision) => {
                    program.has_answered.store(true, Relaxed);
                    return Ok(Ok(decision));
                }
                None => format!(
                    "answered {}, and not {}; {ONLY_ANSWERS}",
                    quote(&line),
                    question.expected()
                ),
            },
            Err(NoLine::Ended(Some(status))) => format!("ended without an answer ({status})"),
            Err(NoLine::Ended(None)) => "closed its output, or was killed".into(),
            Err(NoLine::Late(time)) if program.has_answered.load(Relaxed) => {
                format!("gave no answer in {} ms", time.as_millis())
            }
            Err(NoLine::Late(time)) => {
                program.fruitless_waits.fetch_add(1, Relaxed);
                let hint = "does it stop reading at end#ask, end its line and flush its output?";
                format!("gave no answer in {} ms; {hint}", time.as_millis())
            }
            Err(NoLine::TooMuch(text)) => {
                format!("wrote more than one answer, {}; {ONLY_ANSWERS}", quote(&text))
            }
            Err(NoLine::NotReading) => "does not read its questions".into(),
            Err(NoLine::Interrupted) => return Err(io::ErrorKind::Interrupted.into()),
        };
        let mut stderr = self.take_stderr();
        stderr.drain(..stderr.len().saturating_sub(SHOWN_STDERR_LINES));
        self.process = None;
        Ok(Err(Forfeit { cause, stderr }))
    }

    /// The last lines of standard error that have not been taken yet, made harmless.
    pub fn take_stderr(&mut self) -> Vec<String> {
        let text = self.process.as_mut().map(LineProcess::take_stderr).unwrap_or_default();
        text.lines().map(|line| printable(&line.replace('\t', "    "))).collect()
    }
}

impl Drop for SeatedProgram<'_> {
    fn drop(&mut self) {
        self.program.idle().extend(self.process.take());
    }
}

/// A sentence about "it", and then the lines of standard error.
impl fmt::Display for Forfeit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "it {}", self.cause)?;
        self.stderr.iter().try_for_each(|line| write!(f, "\n  | {line}"))
    }
}

fn quote(text: &str) -> String {
    format!("{:?}", text.chars().take(SHOWN_ANSWER_CHARS).collect::<String>())
}
