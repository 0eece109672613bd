//! The `lootrace` command.

#![forbid(unsafe_code)]

mod cli;

use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;

use lootrace::os::memory::Allocator;

#[global_allocator]
static ALLOCATOR: Allocator = Allocator;

fn main() -> ExitCode {
    match cli::run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            // Not `eprintln`, which panics if the terminal has gone.
            writeln!(io::stderr(), "lootrace: {error:#}").ok();
            ExitCode::FAILURE
        }
    }
}

/// Whoever was reading has seen enough, as with `lootrace games | head`.
fn is_closed_pipe(error: &anyhow::Error) -> bool {
    use lootrace::client::ClientError;

    let cause = match (
        error.downcast_ref::<ClientError>(),
        error.downcast_ref::<csv::Error>().map(csv::Error::kind),
    ) {
        (Some(ClientError::Io(cause)), _) | (_, Some(csv::ErrorKind::Io(cause))) => Some(cause),
        _ => error.downcast_ref::<io::Error>(),
    };
    cause.is_some_and(|cause| cause.kind() == ErrorKind::BrokenPipe)
}
