//! Thin layers over the operating system, shared by the server and the client.

#[cfg(windows)]
#[path = "windows/access_list.rs"]
mod access_list;
#[cfg_attr(windows, path = "windows/child.rs")]
mod child;
mod line_process;
#[cfg_attr(windows, path = "windows/local_socket.rs")]
pub mod local_socket;
pub mod lock;
pub mod memory;
mod no_line;
mod orphans;
pub mod private;
pub mod signals;
mod stream;
mod tail;
pub mod text;
pub mod tls;

use std::io::{self, ErrorKind};
use std::time::Duration;

pub use line_process::LineProcess;
pub use no_line::NoLine;
pub use orphans::Orphans;
pub use stream::{Received, Stream};

/// Waits for events. A signal is just a wake-up without any.
pub fn poll(
    poll: &mut mio::Poll,
    events: &mut mio::Events,
    timeout: Option<Duration>,
) -> io::Result<()> {
    match poll.poll(events, timeout) {
        Err(error) if error.kind() == ErrorKind::Interrupted => Ok(()),
        result => result,
    }
}
