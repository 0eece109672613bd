//! The whole server without sockets: stories told in virtual time, and a simulation.

mod absence;
mod classic;
mod daily;
mod evening;
mod faces;
mod formats;
#[path = "../support/frames.rs"]
mod frames;
mod league;
mod limits;
mod matches;
mod moderation;
mod reports;
mod reviews;
mod rig;
mod rooms;
mod simulation;
mod standings;
mod storage;
mod strangers;
mod tactics;
mod web;
#[path = "../support/websocket.rs"]
mod websocket;

use frames::{assert_says_all, field, greeting, is_game_event, key_of, stash_frames};
use lootrace::hub::Config;
use rig::{Peer, Rig};

/// Long enough that no story ends by accident.
const PLAIN: &str = "board=............................................................";
const CHESTS: &str = "board=.CCCCCC.....................................................";

fn unhurried() -> Config {
    Config { command_rate: 0, ..Config::default() }
}

/// The first field of each frame.
fn words(frames: &[String]) -> Vec<&str> {
    frames.iter().map(|frame| frame.split('#').next().unwrap()).collect()
}

/// A store makes its tags from a secret of its own, so no test can know them.
fn without_tags(frames: Vec<String>) -> Vec<String> {
    let cut = |frame: String| match frame.split_once("#person#") {
        Some((joined, _)) => format!("{joined}#person"),
        None => frame,
    };
    frames.into_iter().map(cut).collect()
}

impl Rig {
    fn named_at(&mut self, address: &str, name: &str) -> Peer {
        let peer = self.connect_from(address);
        self.send(peer, &greeting(name));
        peer
    }

    fn named(&mut self, name: &str) -> Peer {
        self.named_at("127.0.0.1", name)
    }

    /// A waiting room whose host is the first of `names`.
    fn room<const N: usize>(&mut self, options: &str, names: [&str; N]) -> (String, [Peer; N]) {
        let peers = names.map(|name| self.named(name));
        let code = field(&self.ask(peers[0], &format!("create#{options}"))[0], 1);
        peers[1..].iter().for_each(|&guest| self.send(guest, &format!("join#{code}")));
        self.forget();
        (code, peers)
    }

    fn game<const N: usize>(&mut self, options: &str, names: [&str; N]) -> (String, [Peer; N]) {
        let (code, peers) = self.room(options, names);
        self.send(peers[0], "open");
        self.forget();
        (code, peers)
    }

    /// The code of the error that `frame` gets, and nothing else.
    fn refusal(&mut self, peer: Peer, frame: &str) -> String {
        let answer = self.ask(peer, frame);
        assert_eq!(words(&answer), ["error"], "{frame} got {answer:?}");
        field(&answer[0], 1)
    }

    /// Rolls in turn until the game is over, claiming each drop for the roller.
    fn finish(&mut self, peers: &[Peer]) {
        let games = self.hub.counters().games;
        for &peer in peers.iter().cycle() {
            if self.hub.counters().games > games {
                return;
            }
            let seen = self.io.sockets[peer.0].received.len();
            self.send(peer, "dice");
            let news =
                String::from_utf8_lossy(&self.io.sockets[peer.0].received[seen..]).into_owned();
            for drop in news.split('\0').filter(|frame| frame.starts_with("drop#")) {
                self.send(peer, &format!("claim#{}", field(drop, 1)));
            }
        }
    }
}
