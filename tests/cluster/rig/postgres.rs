//! A PostgreSQL in a temporary folder.

use std::fs::{self, File};
use std::net::SocketAddr;
use std::os::unix::fs::{PermissionsExt, chown};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::sync::LazyLock;

use tempfile::{TempDir, tempdir};

use super::ports::free_address;
use super::{run, signal, slowly, succeed};

/// Only processes are killed here, so the system's cache is as good as the disk.
const SETTINGS: &str = "listen_addresses = '127.0.0.1'
    unix_socket_directories = ''
    shared_buffers = 16MB
    dynamic_shared_memory_type = mmap
    fsync = off";

/// The user and group to run it as, because it refuses to run as root.
static OWNER: LazyLock<Option<[u32; 2]>> = LazyLock::new(|| {
    let id = |flag| succeed(Command::new("id").args([flag, "postgres"])).trim().parse().unwrap();
    rustix::process::geteuid().is_root().then(|| ["-u", "-g"].map(id))
});

/// Stopped when it is dropped.
pub struct Postgres {
    pub address: SocketAddr,
    process: Option<Child>,
    folder: TempDir,
}

impl Postgres {
    pub fn start() -> Self {
        Self::start_with(&[])
    }

    /// With more files in its data folder, each a name and its text.
    pub fn start_with(files: &[(&str, &str)]) -> Self {
        let postgres = Self { address: free_address(), process: None, folder: tempdir().unwrap() };
        give_away(postgres.folder.path());
        let flags = "-D data -U lootrace -A trust -E UTF8 --no-locale --no-sync";
        succeed(postgres.program("initdb").args(flags.split(' ')));
        for (name, text) in [("postgresql.conf", SETTINGS)].iter().chain(files) {
            let path = postgres.folder.path().join("data").join(name);
            fs::write(&path, text).unwrap();
            fs::set_permissions(&path, fs::Permissions::from_mode(0o600)).unwrap();
            give_away(&path);
        }
        let mut postgres = postgres;
        postgres.start_again();
        postgres
    }

    pub fn url(&self) -> String {
        url_at(self.address)
    }

    pub fn start_again(&mut self) {
        let port = self.address.port().to_string();
        slowly("PostgreSQL to start", || {
            // It exits if the processes of a killed one have not all gone yet.
            if self.process.as_mut().is_none_or(|process| process.try_wait().unwrap().is_some()) {
                let log = File::create(self.folder.path().join("log")).unwrap();
                let mut command = self.program("postgres");
                self.process = command.args(["-D", "data", "-p", &port]).stderr(log).spawn().ok();
            }
            let mut check = self.program("pg_isready");
            (run(check.args(["-h", "127.0.0.1", "-p", &port]), b"").0 == 0).then_some(())
        });
    }

    /// Kills all of its processes, with no chance to write anything.
    pub fn kill(&mut self) {
        let mut process = self.process.take().unwrap();
        // Stopped, it starts no more children, and the ids of those it has stay theirs.
        signal(process.id(), "STOP");
        let children = succeed(Command::new("pgrep").args(["-P", &process.id().to_string()]));
        children.lines().for_each(|child| signal(child.parse().unwrap(), "KILL"));
        process.kill().unwrap();
        process.wait().unwrap();
    }

    /// The rows of the answer, one a line.
    #[track_caller]
    pub fn sql(&self, statement: &str) -> String {
        succeed(self.program("psql").args(["-XAtq", "-c", statement, &self.url()])).trim().into()
    }

    fn program(&self, name: &str) -> Command {
        let mut command = Command::new(programs().join(name));
        command.current_dir(&self.folder).env("HOME", self.folder.path());
        if let Some([user, group]) = *OWNER {
            command.uid(user).gid(group);
        }
        command
    }
}

impl Drop for Postgres {
    fn drop(&mut self) {
        if let Some(mut process) = self.process.take() {
            if process.try_wait().unwrap().is_none() {
                signal(process.id(), "QUIT");
            }
            process.wait().ok();
        }
        if std::thread::panicking() {
            let log = fs::read_to_string(self.folder.path().join("log")).unwrap_or_default();
            eprintln!("--- PostgreSQL\n{log}");
        }
    }
}

pub fn url_at(address: SocketAddr) -> String {
    format!("postgres://lootrace@{address}/postgres")
}

/// Debian keeps them off the path, and other systems do not.
fn programs() -> PathBuf {
    let versions = fs::read_dir("/usr/lib/postgresql").into_iter().flatten();
    versions.map(|version| version.unwrap().path().join("bin")).max().unwrap_or_default()
}

fn give_away(path: &Path) {
    if let Some([user, group]) = *OWNER {
        chown(path, Some(user), Some(group)).unwrap();
    }
}
