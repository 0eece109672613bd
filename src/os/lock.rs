//! Locking a file that others may still read.

use std::fs::File;
use std::io::{self, ErrorKind};

/// False if someone else has the lock. Closing the file releases it.
pub fn try_take(file: &File) -> io::Result<bool> {
    #[cfg(unix)]
    let taken = file.try_lock().map_err(io::Error::from);
    // Windows lets nobody else read locked bytes, so this locks one far beyond the end.
    #[cfg(windows)]
    let taken =
        file_guard::try_lock(file, file_guard::Lock::Exclusive, 1 << 30, 1).map(std::mem::forget);
    match taken {
        Err(error) if error.kind() == ErrorKind::WouldBlock => Ok(false),
        taken => taken.map(|()| true),
    }
}
