//! A socket in a folder, which only the folder's owner can connect to.

use std::fs::{self, File};
use std::io;
use std::os::fd::AsRawFd;
use std::os::unix::net::UnixListener;
use std::path::{Path, PathBuf};

use socket2::{Domain, SockAddr, Socket, Type};

use super::private;

pub use std::os::unix::net::UnixStream as Connection;

/// Replaces a socket that was left behind, so the caller must hold the folder's lock.
pub fn listen(folder: &Path, name: &str) -> io::Result<UnixListener> {
    fs::remove_file(folder.join(name)).ok();
    let socket = Socket::new(Domain::UNIX, Type::STREAM, None)?;
    with_short_path(folder, name, |path| socket.bind(&SockAddr::unix(path)?))?;
    // Nobody can connect before it listens.
    private::restrict(&folder.join(name))?;
    socket.listen(64)?;
    Ok(socket.into())
}

pub fn connect(folder: &Path, name: &str) -> io::Result<Connection> {
    with_short_path(folder, name, Connection::connect)
}

/// A socket's path holds only about a hundred bytes. Linux can reach a deep folder by its descriptor,
/// but that needs `/proc`, which a `chroot` may lack.
fn with_short_path<T>(
    folder: &Path,
    name: &str,
    action: impl FnOnce(PathBuf) -> io::Result<T>,
) -> io::Result<T> {
    let path = folder.join(name);
    if SockAddr::unix(&path).is_ok() || !cfg!(target_os = "linux") {
        return action(path);
    }
    let folder = File::open(folder)?;
    action(format!("/proc/self/fd/{}/{name}", folder.as_raw_fd()).into())
}
