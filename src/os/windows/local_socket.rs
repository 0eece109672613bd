//! On Windows a named pipe stands in for the socket. Pipes lie in no folder, so each gets a random
//! name, which is written where the socket would be.

use std::fs::{self, File};
use std::io::{self, Write};
use std::os::windows::fs::OpenOptionsExt;
use std::path::Path;

use interprocess::os::windows::named_pipe::pipe_mode::Bytes;
use interprocess::os::windows::named_pipe::{DuplexPipeStream, PipeListener, PipeListenerOptions};
use interprocess::os::windows::security_descriptor::SecurityDescriptor;
use rand::RngExt;
use rand::rngs::StdRng;
use widestring::U16CString;

use super::access_list;

const FILE_FLAG_DELETE_ON_CLOSE: u32 = 0x0400_0000;

pub type Connection = DuplexPipeStream<Bytes>;

pub struct NamedPipe {
    listener: PipeListener<Bytes, Bytes>,
    /// Even a kill deletes it, so it never leads to a name that another user could have taken over.
    _name_file: File,
}

impl NamedPipe {
    pub fn incoming(&self) -> impl Iterator<Item = io::Result<Connection>> {
        self.listener.incoming()
    }
}

/// Replaces a file that was left behind, so the caller must hold the folder's lock.
pub fn listen(folder: &Path, name: &str) -> io::Result<NamedPipe> {
    let id = hex::encode(rand::make_rng::<StdRng>().random::<[u8; 16]>());
    let access = U16CString::from_str_truncate(access_list::owner_only()?);
    let listener = PipeListenerOptions::new()
        .path(pipe_path(&id))
        .accept_remote(false)
        .security_descriptor(Some(SecurityDescriptor::deserialize(&access)?))
        .create_duplex()?;
    fs::remove_file(folder.join(name)).ok();
    let mut name_file = File::options()
        .write(true)
        .create_new(true)
        .custom_flags(FILE_FLAG_DELETE_ON_CLOSE)
        .open(folder.join(name))?;
    name_file.write_all(id.as_bytes())?;
    Ok(NamedPipe { listener, _name_file: name_file })
}

pub fn connect(folder: &Path, name: &str) -> io::Result<Connection> {
    Connection::connect_by_path(pipe_path(&fs::read_to_string(folder.join(name))?))
}

fn pipe_path(id: &str) -> String {
    format!(r"\\.\pipe\lootrace-{id}")
}
