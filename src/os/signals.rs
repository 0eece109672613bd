//! Hearing requests to stop or reload, on a thread of their own.

use std::io;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Signal {
    /// Ctrl-C, SIGTERM or SIGQUIT.
    Stop,
    HangUp,
    /// The process runs again after it was suspended.
    Continued,
}

static LISTENER: OnceLock<Box<dyn Fn(Signal) + Send + Sync>> = OnceLock::new();

static STOP_WAS_ASKED: AtomicBool = AtomicBool::new(false);

/// For work that cannot wait for the listener to be heard.
pub fn stop_was_asked() -> bool {
    STOP_WAS_ASKED.load(Ordering::Relaxed)
}

/// A process has one listener.
pub fn listen(heard: impl Fn(Signal) + Send + Sync + 'static) -> io::Result<()> {
    LISTENER
        .set(Box::new(heard))
        .map_err(|_| io::Error::other("signals have a listener already"))?;
    relay_from_system()
}

/// Tells the listener, as if the signal had come from outside.
pub fn raise(signal: Signal) {
    STOP_WAS_ASKED.fetch_or(signal == Signal::Stop, Ordering::Relaxed);
    if let Some(heard) = LISTENER.get() {
        heard(signal);
    }
}

#[cfg(unix)]
fn relay_from_system() -> io::Result<()> {
    use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ};

    // Catching SIGXFSZ turns a file that outgrows its limit into an error that can be reported.
    let mut signals =
        signal_hook::iterator::Signals::new([SIGINT, SIGTERM, SIGQUIT, SIGHUP, SIGCONT, SIGXFSZ])?;
    let relay = move || {
        signals.forever().for_each(|number| match number {
            SIGHUP => raise(Signal::HangUp),
            SIGCONT => raise(Signal::Continued),
            SIGXFSZ => {}
            _ => raise(Signal::Stop),
        })
    };
    std::thread::Builder::new().name("signals".into()).spawn(relay).map(drop)
}

#[cfg(windows)]
fn relay_from_system() -> io::Result<()> {
    ctrlc::set_handler(|| raise(Signal::Stop)).map_err(io::Error::other)
}
