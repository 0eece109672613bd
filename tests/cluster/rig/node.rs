//! One of several servers. It keeps its ports and its log when it is started again.

use std::fs::{self, File};
use std::net::SocketAddr;
use std::process::{Child, Command, ExitStatus};

use tempfile::NamedTempFile;

use super::ports::free_address;
use super::{Wire, eventually, http_get, lootrace, signal, slowly};

/// Killed when it is dropped.
pub struct Node {
    pub name: &'static str,
    pub address: SocketAddr,
    pub metrics: SocketAddr,
    pub command: Command,
    process: Option<Child>,
    log: NamedTempFile,
}

impl Node {
    /// It is not yet running.
    pub fn new(name: &'static str, flags: &str) -> Self {
        let (address, metrics) = (free_address(), free_address());
        let mut command = lootrace(&format!(
            "serve --server-name {name} --listen {address} --metrics {metrics} \
             --command-rate 0 --max-per-address 0 {flags}"
        ));
        let log = NamedTempFile::new().unwrap();
        let appender = || File::options().append(true).open(log.path()).unwrap();
        command.env_remove("LOOTRACE_DATABASE").stdout(appender()).stderr(appender());
        Self { name, address, metrics, command, process: None, log }
    }

    pub fn started(name: &'static str, url: &str) -> Self {
        let mut node = Self::new(name, &format!("--database {url}"));
        node.start();
        node
    }

    /// Does not wait for it to listen.
    pub fn spawn(&mut self) {
        assert!(self.process.is_none(), "{} is running", self.name);
        self.process = Some(self.command.spawn().unwrap());
    }

    pub fn start(&mut self) {
        let earlier = self.log().len();
        self.spawn();
        slowly("the server to listen", || {
            assert_eq!(self.process.as_mut().unwrap().try_wait().unwrap(), None);
            self.log()[earlier..].contains("listening on ").then_some(())
        });
    }

    pub fn signal(&self, name: &str) {
        signal(self.process.as_ref().unwrap().id(), name);
    }

    pub fn kill(&mut self) {
        self.signal("KILL");
        self.exit_status();
    }

    pub fn stop(&mut self) {
        self.signal("TERM");
        assert!(self.exit_status().success());
    }

    pub fn exit_status(&mut self) -> ExitStatus {
        let process = self.process.as_mut().unwrap();
        let status = eventually("the server to exit", || process.try_wait().unwrap());
        self.process = None;
        status
    }

    pub fn named(&self, name: &str) -> Wire {
        Wire::named(self.address, name)
    }

    /// Waiting and playing together.
    pub fn rooms(&self) -> usize {
        let metrics = http_get(self.metrics, "/metrics");
        let gauges = metrics.lines().filter(|line| line.starts_with("lootrace_rooms{"));
        gauges.map(|line| line.rsplit(' ').next().unwrap().parse::<usize>().unwrap()).sum()
    }

    pub fn is_healthy(&self) -> bool {
        http_get(self.metrics, "/healthz").starts_with("HTTP/1.1 200")
    }

    pub fn log(&self) -> String {
        fs::read_to_string(self.log.path()).unwrap()
    }
}

impl Drop for Node {
    fn drop(&mut self) {
        if let Some(process) = &mut self.process {
            process.kill().ok();
            process.wait().ok();
        }
        if std::thread::panicking() {
            eprintln!("--- server {}\n{}", self.name, self.log());
        }
    }
}
