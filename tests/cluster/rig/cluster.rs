//! Servers with their database, as their operator handles them.

use std::process::Command;

use itertools::Itertools;
use serde_json::Value;

use super::{Node, Postgres, Relay, lootrace, slowly, succeed};

/// The servers are `a`, `b` and so on, each behind its own relay.
pub struct Cluster {
    pub nodes: Vec<Node>,
    pub relays: Vec<Relay>,
    pub postgres: Postgres,
}

impl Cluster {
    /// No server is running yet.
    pub fn new(servers: usize, flags: &str) -> Self {
        let postgres = Postgres::start();
        let relays: Vec<_> = (0..servers).map(|_| Relay::to(postgres.address)).collect();
        let node = |(name, relay): (_, &Relay)| {
            Node::new(name, &format!("--database {} {flags}", relay.url()))
        };
        Self {
            nodes: ["a", "b", "c"].into_iter().zip(&relays).map(node).collect(),
            relays,
            postgres,
        }
    }

    pub fn start(servers: usize, flags: &str) -> Self {
        let mut cluster = Self::new(servers, flags);
        cluster.nodes.iter_mut().for_each(Node::start);
        cluster
    }

    pub fn command(&self, arguments: &str) -> Command {
        lootrace(&format!("{arguments} --database {}", self.postgres.url()))
    }

    #[track_caller]
    pub fn output(&self, arguments: &str) -> String {
        succeed(&mut self.command(arguments))
    }

    pub fn rows(&self, listing: &str) -> Vec<Value> {
        serde_json::from_str(&self.output(&format!("{listing} --format json"))).unwrap()
    }

    /// The rows of `games`, once there are at least `count`. A game is settled after it is told.
    pub fn results(&self, count: usize) -> Vec<Value> {
        slowly("games to be settled", || {
            Some(self.rows("games")).filter(|rows| rows.len() >= count)
        })
    }

    /// The stored events of the game that began with the frame `start`.
    pub fn export(&self, start: &str) -> Vec<String> {
        let mut export = self.command(&format!("export {}", super::field(start, 1)));
        let text = slowly("the game to be settled", || {
            let (code, text, _) = super::run(&mut export, b"");
            (code == 0).then_some(text)
        });
        lootrace::protocol::transcript::verify(&text).unwrap();
        text.lines().map(String::from).collect()
    }

    /// Whether the database still has that server down as the owner of its rooms.
    pub fn has_lease(&self, index: usize) -> bool {
        self.postgres.sql("SELECT name FROM servers").lines().contains(&self.nodes[index].name)
    }

    /// Of someone who is in the standings or connected.
    pub fn tag(&self, name: &str) -> String {
        let mut rows = ["standings", "admin who"].into_iter().flat_map(|list| self.rows(list));
        rows.find(|row| row["name"] == name).unwrap()["tag"].as_str().unwrap().into()
    }
}
