//! Programs can play only on Unix, where they can be ended with all that they started.

use std::io;
use std::time::Duration;

use super::NoLine;

pub use Unsupported as LineProcess;

pub enum Unsupported {}

impl Unsupported {
    pub fn start(_: &str) -> io::Result<Self> {
        Err(io::Error::other("programs play only on Linux and macOS; on Windows, use WSL"))
    }

    pub fn ask(&mut self, _: &[u8], _: Duration) -> Result<String, NoLine> {
        match *self {}
    }

    pub fn take_stderr(&mut self) -> String {
        match *self {}
    }
}
