//! A user's program that answers in lines, and that never outlives this process.

use std::io;
use std::time::{Duration, Instant};

use super::child::Piped;
use super::{NoLine, signals};

const MAX_ANSWER_BYTES: usize = 1024;
const CHECK_FOR_STOP_EVERY: Duration = Duration::from_millis(50);

pub struct LineProcess(Piped);

impl LineProcess {
    /// Has the shell run `command`.
    pub fn start(command: &str) -> io::Result<Self> {
        Piped::start(command).map(Self)
    }

    /// Sends `question`, and waits for one line that is not blank.
    pub fn ask(&mut self, question: &[u8], patience: Duration) -> Result<String, NoLine> {
        let deadline = Instant::now() + patience;
        if !self.0.send(question) {
            return Err(NoLine::NotReading);
        }
        let (mut heard, mut length) = ([0; MAX_ANSWER_BYTES], 0);
        loop {
            let left = deadline.saturating_duration_since(Instant::now());
            match self.0.read(&mut heard[length..], left.min(CHECK_FOR_STOP_EVERY)) {
                Some(0) => return Err(NoLine::Ended(self.0.ending())),
                read => length += read.unwrap_or(0),
            }
            let text = String::from_utf8_lossy(&heard[..length]);
            match text.trim_start().split_once('\n') {
                _ if length == heard.len() => return Err(NoLine::TooMuch(text.into())),
                Some((line, rest)) if rest.trim().is_empty() => return Ok(line.trim().into()),
                Some(_) => return Err(NoLine::TooMuch(text.into())),
                None if signals::stop_was_asked() => return Err(NoLine::Interrupted),
                None if left.is_zero() => return Err(NoLine::Late(patience)),
                None => {}
            }
        }
    }

    /// The end of what it has written to standard error since the last call.
    pub fn take_stderr(&mut self) -> String {
        String::from_utf8_lossy(&self.0.take_stderr()).into()
    }
}
