//! The programs that a test runs, and the ways to talk to them.

mod balancer;
mod browser;
mod cluster;
mod fixtures;
mod node;
mod playing;
mod ports;
mod postgres;
mod recount;
mod relay;

use std::process::Command;
use std::time::Duration;

pub use balancer::Balancer;
pub use browser::Browser;
pub use cluster::Cluster;
pub use fixtures::{FIXTURES, copy_of};
pub use node::Node;
pub use playing::{arrive, begin, events, finish, has, play, redirect};
pub use postgres::Postgres;
pub use recount::{assert_standings_are, recount};
pub use relay::{Loss, Relay};

pub use crate::support::*;

/// As `eventually`, for a look that costs a process or a connection.
#[track_caller]
pub fn slowly<T>(what: &str, mut look: impl FnMut() -> Option<T>) -> T {
    eventually(what, || {
        look().or_else(|| {
            std::thread::sleep(Duration::from_millis(50));
            None
        })
    })
}

#[track_caller]
pub fn succeed(command: &mut Command) -> String {
    let (code, output, errors) = run(command, b"");
    assert_eq!(code, 0, "{command:?}: {errors}");
    output
}

/// What a command that must fail says.
#[track_caller]
pub fn refusal(command: &mut Command) -> String {
    let (code, output, errors) = run(command, b"");
    assert_ne!(code, 0, "{command:?}: {output}");
    errors
}
