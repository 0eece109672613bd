//! A server with its folder, as its operator handles them.

use std::net::SocketAddr;
use std::path::Path;
use std::process::Command;

use serde_json::Value;
use tempfile::{TempDir, tempdir};

use crate::support::*;

/// What the server is doing while a command runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum State {
    Running,
    Stopped,
    Killed,
}

pub const STATES: [State; 3] = [State::Running, State::Stopped, State::Killed];

pub struct Club {
    pub server: Server,
    flags: String,
    data: TempDir,
}

impl Club {
    pub fn start(flags: &str) -> Self {
        Self::start_in(tempdir().unwrap(), flags)
    }

    pub fn start_in(data: TempDir, flags: &str) -> Self {
        let flags = format!("--command-rate 0 --turn-seconds 0 --classic-gap-ms 0 {flags}");
        Self { server: Server::start_in(data.path(), &flags), flags, data }
    }

    pub fn address(&self) -> SocketAddr {
        self.server.address
    }

    pub fn data(&self) -> &Path {
        self.data.path()
    }

    pub fn stop(&mut self) {
        signal(self.server.child.id(), "TERM");
        assert!(self.server.exit_status().success(), "{}", self.server.log());
    }

    pub fn kill(&mut self) {
        self.server.child.kill().unwrap();
        self.server.exit_status();
    }

    pub fn start_again(&mut self) {
        self.server = Server::start_in(self.data.path(), &self.flags);
    }

    /// With a kill, so that only what was committed is left.
    pub fn restart(&mut self) {
        self.kill();
        self.start_again();
    }

    /// Does `work` with the server in `state`, and leaves it running.
    pub fn during<T>(&mut self, state: State, work: impl FnOnce(&Self) -> T) -> T {
        match state {
            State::Running => return work(self),
            State::Stopped => self.stop(),
            State::Killed => self.kill(),
        }
        let result = work(self);
        self.start_again();
        result
    }

    pub fn admin(&mut self, state: State, arguments: &str) -> String {
        self.during(state, |club| club.output(&format!("admin {arguments} --yes")))
    }

    #[track_caller]
    pub fn output(&self, arguments: &str) -> String {
        succeed(&mut self.server.command(arguments))
    }

    /// The error of an `admin` command that must fail.
    #[track_caller]
    pub fn refusal(&self, arguments: &str) -> String {
        let (code, _, error) = run(&mut self.server.command(&format!("admin {arguments}")), b"");
        assert_ne!(code, 0, "{arguments}");
        error
    }

    pub fn rows(&self, listing: &str) -> Vec<Value> {
        serde_json::from_str(&self.output(&format!("{listing} --format json"))).unwrap()
    }

    pub fn column(&self, listing: &str, column: &str) -> Vec<String> {
        self.rows(listing).iter().map(|row| row[column].as_str().unwrap().into()).collect()
    }

    /// Of someone who is in the standings or connected.
    pub fn tag(&self, name: &str) -> String {
        let mut rows = ["standings", "admin who"].into_iter().flat_map(|list| self.rows(list));
        rows.find(|row| row["name"] == name).unwrap()["tag"].as_str().unwrap().into()
    }

    /// Plays one ranked game, after which its players leave the room and the server.
    pub fn play<const N: usize>(&self, names: [&str; N]) {
        let (_, mut wires) = Wire::room(self.address(), "", names);
        Wire::play_out(&mut wires);
        wires.iter_mut().for_each(quit);
    }

    /// A running game, of which the players have heard all so far.
    pub fn begin<const N: usize>(&self, names: [&str; N]) -> (String, [Wire; N]) {
        let (code, mut wires) = Wire::room(self.address(), "", names);
        wires[0].ask("open");
        wires.iter_mut().for_each(|wire| drop(wire.ask("dice")));
        wires.iter_mut().for_each(|wire| drop(wire.ask("")));
        (code, wires)
    }

    /// A new connection with `key`, and all that it is told after `hello`.
    pub fn log_in(&self, name: &str, key: &str) -> (Wire, Vec<String>) {
        let mut wire = Wire::connect(self.address());
        let heard = wire.ask(&format!("hello#1\0name#{name}#{key}")).split_off(1);
        (wire, heard)
    }

    pub fn ask_as(&self, name: &str, frames: &str) -> Vec<String> {
        self.log_in(name, &key_of(name)).0.ask(frames)
    }

    /// Every stored game verifies, and the whole folder passes the checks of a backup.
    pub fn assert_sound(&self) {
        for game in self.rows("games") {
            let export = self.output(&format!("export {}", game["game"]));
            let (code, _, error) = run(&mut lootrace("verify -"), export.as_bytes());
            assert_eq!(code, 0, "{error}{export}");
        }
        succeed(self.server.command("backup").arg(tempdir().unwrap().path().join("copy")));
    }
}

#[track_caller]
pub fn succeed(command: &mut Command) -> String {
    let (code, output, errors) = run(command, b"");
    assert_eq!((code, errors.as_str()), (0, ""), "{command:?}");
    output
}

pub fn quit(wire: &mut Wire) {
    wire.send("quit");
    wire.rest();
}

/// Rolls until the running game is over. Returns what the first player heard.
pub fn finish(players: &mut [Wire]) -> Vec<String> {
    let mut heard = Vec::new();
    while !has(&heard, "over#") {
        heard.extend(players[0].ask("dice"));
        players[1..].iter_mut().for_each(|player| drop(player.ask("dice")));
    }
    heard
}

pub fn has(frames: &[String], prefix: &str) -> bool {
    frames.iter().any(|frame| frame.starts_with(prefix))
}

#[track_caller]
pub fn assert_closed_with(wire: &mut Wire, code: &str) {
    let frames = wire.rest();
    assert!(frames.last().unwrap().starts_with(&format!("error#{code}#")), "{frames:?}");
}
