//! The binary as a server and as a command.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::SocketAddr;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus, Stdio};

use tempfile::{NamedTempFile, TempDir};

use super::eventually;

pub const BINARY: &str = env!("CARGO_BIN_EXE_lootrace");

pub fn lootrace(arguments: &str) -> Command {
    let mut command = Command::new(BINARY);
    command.args(arguments.split_whitespace()).env_remove("RUST_LOG").stdin(Stdio::null());
    command
}

/// Runs a command on `input`, and returns its exit code, output and errors.
pub fn run(command: &mut Command, input: &[u8]) -> (i32, String, String) {
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    // It may have exited without reading.
    child.stdin.take().unwrap().write_all(input).ok();
    let output = child.wait_with_output().unwrap();
    (
        output.status.code().unwrap(),
        String::from_utf8(output.stdout).unwrap(),
        String::from_utf8(output.stderr).unwrap(),
    )
}

pub fn signal(process: u32, name: &str) {
    assert!(
        Command::new("sh")
            .args(["-c", &format!("kill -{name} {process}")])
            .status()
            .unwrap()
            .success()
    );
}

/// Writes a self-signed certificate for 127.0.0.1 and its key, and returns the flags that serve them.
pub fn certificate(folder: &Path) -> (PathBuf, String) {
    let made = rcgen::generate_simple_self_signed(["127.0.0.1".to_owned()]).unwrap();
    let (certificate, key) = (folder.join("cert.pem"), folder.join("key.pem"));
    std::fs::write(&certificate, made.cert.pem()).unwrap();
    std::fs::write(&key, made.signing_key.serialize_pem()).unwrap();
    let flags = format!(
        "--tls-listen 127.0.0.1:0 --tls-cert {} --tls-key {}",
        certificate.display(),
        key.display()
    );
    (certificate, flags)
}

/// Killed when it is dropped.
pub struct Server {
    pub child: Child,
    pub address: SocketAddr,
    pub data: PathBuf,
    output: BufReader<std::process::ChildStdout>,
    log: NamedTempFile,
    _own_data: Option<TempDir>,
}

impl Server {
    pub fn start(flags: &str) -> Self {
        let data = tempfile::tempdir().unwrap();
        let mut server = Self::start_in(data.path(), flags);
        server._own_data = Some(data);
        server
    }

    pub fn start_in(data: &Path, flags: &str) -> Self {
        Self::spawn(lootrace(""), data, flags)
    }

    /// Starts it after a shell command, such as `ulimit` or `export`.
    pub fn start_after(setup: &str, data: &Path, flags: &str) -> Self {
        let mut shell = Command::new("sh");
        shell.args(["-c", &format!("{setup}; exec \"$@\""), "sh", BINARY]);
        Self::spawn(shell, data, flags)
    }

    pub fn spawn(command: Command, data: &Path, flags: &str) -> Self {
        Self::spawn_at(command, "127.0.0.1:0", data, flags)
    }

    pub fn spawn_at(mut command: Command, listen: &str, data: &Path, flags: &str) -> Self {
        let log = NamedTempFile::new().unwrap();
        command
            .args(["serve", "--listen", listen, "--data"])
            .arg(data)
            .args(flags.split_whitespace());
        let mut child =
            command.stdout(Stdio::piped()).stderr(log.reopen().unwrap()).spawn().unwrap();
        let output = BufReader::new(child.stdout.take().unwrap());
        let mut server = Self {
            child,
            address: ([0; 4], 0).into(),
            data: data.into(),
            output,
            log,
            _own_data: None,
        };
        server.address = server.announced("listening on ");
        server
    }

    /// The address on the next line of output that starts with `prefix`.
    pub fn announced(&mut self, prefix: &str) -> SocketAddr {
        let found = self.output.by_ref().lines().find_map(|line| {
            line.unwrap().strip_prefix(prefix)?.trim_end_matches("/metrics").parse().ok()
        });
        found.unwrap_or_else(|| panic!("the server did not start: {}", self.log()))
    }

    /// A command that reads this server's store.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = lootrace(arguments);
        command.arg("--data").arg(&self.data);
        command
    }

    pub fn log(&self) -> String {
        std::fs::read_to_string(self.log.path()).unwrap()
    }

    pub fn exit_status(&mut self) -> ExitStatus {
        eventually("the server to exit", || self.child.try_wait().unwrap())
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}
