//! HAProxy with the manual's configuration, as it stands but for addresses and ports.

use std::net::{SocketAddr, TcpStream};
use std::process::{Child, Command, Stdio};

use tempfile::NamedTempFile;

use super::ports::free_address;
use super::{Node, slowly};

/// Killed when it is dropped.
pub struct Balancer {
    pub address: SocketAddr,
    process: Child,
    _file: NamedTempFile,
}

impl Balancer {
    /// What a server behind it needs.
    pub const FLAGS: &str = "--proxy-protocol 127.0.0.1";

    pub fn start(nodes: &[Node]) -> Self {
        let address = free_address();
        let mut text = include_str!("../../../docs/haproxy.cfg").to_owned();
        let mut replace = |old: &str, new: String| {
            assert!(text.contains(old), "{old}");
            text = text.replace(old, &new);
        };
        replace("bind :5001", format!("bind {address}"));
        for number in 1..=3 {
            let Node { address, metrics, .. } = &nodes[number - 1];
            let old = format!("10.0.0.{number}:5000 port 9100");
            replace(&old, format!("{address} port {}", metrics.port()));
        }
        let mut servers = text.lines().filter(|line| line.trim().starts_with("server "));
        assert!(servers.all(|line| line.contains(" 127.0.0.1:")), "{text}");

        let file = NamedTempFile::new().unwrap();
        std::fs::write(&file, text).unwrap();
        let mut command = Command::new("haproxy");
        command.arg("-f").arg(file.path()).stderr(Stdio::null());
        let process = command.spawn().expect("this test needs haproxy");
        let balancer = Self { address, process, _file: file };
        slowly("HAProxy to listen", || TcpStream::connect(address).ok());
        balancer
    }
}

impl Drop for Balancer {
    fn drop(&mut self) {
        self.process.kill().ok();
        self.process.wait().ok();
    }
}
