//! Running the real binary, for the tests and the benchmarks.

mod colour;
mod frames;
mod process;
mod pty;
#[allow(dead_code, reason = "the hub's tests use the rest")]
pub mod websocket;
mod wire;

use std::time::{Duration, Instant};

pub use colour::rgb_of;
pub use frames::{assert_says_all, field, greeting, is_game_event, key_of, stash_frames};
pub use process::{BINARY, Server, certificate, lootrace, run, signal};
pub use pty::Terminal;
pub use wire::{Wire, http_get};

/// Only a hang runs into this; nothing asserts how fast the machine is.
pub const PATIENCE: Duration = Duration::from_secs(60);

#[track_caller]
pub fn eventually<T>(what: &str, mut look: impl FnMut() -> Option<T>) -> T {
    let deadline = Instant::now() + PATIENCE;
    loop {
        if let Some(found) = look() {
            return found;
        }
        assert!(Instant::now() < deadline, "gave up waiting for {what}");
        std::thread::sleep(Duration::from_millis(2));
    }
}
