//! The socket by which `lootrace admin` reaches a running server. A request and its reply are
//! each a line of JSON.

use std::fs;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::Duration;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::admin_queue::AdminHandle;
use crate::moderation::{AdminReply, AdminRequest};
use crate::os::local_socket::{self, Connection};
use crate::store::ADMIN_SOCKET;

const MAX_REQUEST_BYTES: u64 = 1 << 20;
const RETRY_ACCEPT_AFTER: Duration = Duration::from_millis(100);

/// The socket is removed when this is dropped.
#[derive(Debug)]
pub struct AdminListener(PathBuf);

impl AdminListener {
    pub fn start(data: &Path, admin: AdminHandle) -> io::Result<Self> {
        let listener = local_socket::listen(data, ADMIN_SOCKET)?;
        let accept = move || {
            for connection in listener.incoming() {
                let admin = admin.clone();
                // A thread each, so that a long prune does not hold up a ban.
                let served = connection
                    .and_then(|socket| thread::Builder::new().spawn(move || serve(socket, &admin)));
                if served.is_err() {
                    thread::sleep(RETRY_ACCEPT_AFTER);
                }
            }
        };
        thread::Builder::new().name("admin".into()).spawn(accept)?;
        Ok(Self(data.join(ADMIN_SOCKET)))
    }
}

impl Drop for AdminListener {
    fn drop(&mut self) {
        fs::remove_file(&self.0).ok();
    }
}

fn serve(socket: Connection, admin: &AdminHandle) -> io::Result<()> {
    loop {
        let request = read_line((&socket).take(MAX_REQUEST_BYTES))?;
        write_line(&socket, &admin.ask(&request)?)?;
    }
}

/// The command's end.
#[derive(Debug)]
pub struct AdminConnection(Connection);

impl AdminConnection {
    /// `None` if no server is listening in `data`.
    pub fn open(data: &Path) -> io::Result<Option<Self>> {
        match local_socket::connect(data, ADMIN_SOCKET) {
            Err(error)
                if matches!(
                    error.kind(),
                    io::ErrorKind::NotFound | io::ErrorKind::ConnectionRefused
                ) =>
            {
                Ok(None)
            }
            connected => connected.map(Self).map(Some),
        }
    }

    pub fn ask(&self, request: &AdminRequest) -> io::Result<AdminReply> {
        write_line(&self.0, request)?;
        read_line(&self.0)
    }
}

/// Each end waits for the other's line, so the buffer never reads past one.
fn read_line<T: DeserializeOwned>(source: impl Read) -> io::Result<T> {
    let mut line = String::new();
    BufReader::new(source).read_line(&mut line)?;
    Ok(serde_json::from_str(&line)?)
}

fn write_line(mut socket: &Connection, value: &impl Serialize) -> io::Result<()> {
    socket.write_all((serde_json::to_string(value)? + "\n").as_bytes())
}
