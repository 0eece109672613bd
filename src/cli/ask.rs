//! Asking before something that cannot be undone.

use std::io::{self, Write};

use anyhow::Result;

use crate::terminal::plain;

/// Anything but "y" or "yes" is a no, and so is the end of the input.
pub fn yes_or_no(question: &str) -> Result<bool> {
    write!(io::stdout(), "{question} (y/n) ")?;
    io::stdout().flush()?;
    let answer = plain::read_line().unwrap_or_default();
    Ok(["y", "yes"].contains(&&*answer.trim().to_lowercase()))
}
