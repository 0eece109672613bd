//! Files and folders that only their owner can read.

use std::fs::{DirBuilder, File, OpenOptions};
use std::io;
#[cfg(unix)]
use std::os::unix::fs::{DirBuilderExt, OpenOptionsExt, PermissionsExt};
use std::path::Path;

#[cfg(windows)]
pub use super::access_list::restrict;

pub fn create_folder(path: &Path) -> io::Result<()> {
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    builder.mode(0o700);
    restricted_if_new(path, || builder.recursive(true).create(path))
}

/// Opens a file as it is, creating it if need be.
pub fn open_file(path: &Path) -> io::Result<File> {
    let mut options = OpenOptions::new();
    #[cfg(unix)]
    options.mode(0o600);
    options.read(true).write(true).create(true).truncate(false);
    restricted_if_new(path, || options.open(path))
}

/// Windows has no mode to create with, so there it takes a second step.
fn restricted_if_new<T>(path: &Path, create: impl FnOnce() -> io::Result<T>) -> io::Result<T> {
    let needs_step = cfg!(windows) && !path.exists();
    let created = create()?;
    if needs_step {
        restrict(path)?;
    }
    Ok(created)
}

/// Takes away whatever others may do with an existing file or folder.
#[cfg(unix)]
pub fn restrict(path: &Path) -> io::Result<()> {
    let mode = path.metadata()?.permissions().mode();
    std::fs::set_permissions(path, std::fs::Permissions::from_mode(mode & 0o700))
}

/// Makes the names in a folder survive a power cut. Windows needs no such step, and has none.
pub fn sync_folder(path: &Path) -> io::Result<()> {
    if cfg!(unix) { File::open(path)?.sync_all() } else { Ok(()) }
}
