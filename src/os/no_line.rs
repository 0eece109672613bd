//! Why a program gave no line.

use std::process::ExitStatus;
use std::time::Duration;

#[derive(Debug)]
pub enum NoLine {
    /// Without a status, it only closed its output or was killed.
    Ended(Option<ExitStatus>),
    /// It was silent for this long.
    Late(Duration),
    /// The beginning of a line that is too long, or of several.
    TooMuch(String),
    /// Its input is full of earlier questions.
    NotReading,
    /// This process has been asked to stop.
    Interrupted,
}
