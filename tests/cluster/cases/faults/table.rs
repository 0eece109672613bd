//! Two players who play game after game, in one room and then in a new one.

use std::net::SocketAddr;

use lootrace::game::Randomness;
use rand::RngExt;
use rand::rngs::StdRng;

use super::player::Player;
use crate::rig::*;

pub struct Table {
    pub players: [Player; 2],
    rng: StdRng,
    is_leaving: bool,
}

/// What came of one step.
#[derive(PartialEq, Eq)]
pub enum Step {
    Moved,
    Other,
    Done,
}

impl Table {
    pub fn new(number: usize, seed: u64, balancer: SocketAddr) -> Self {
        let players =
            ["host", "guest"].map(|role| Player::new(format!("{role}{number}"), balancer));
        Self { players, rng: Randomness::seeded(seed).rng, is_leaving: false }
    }

    /// Does the next thing that the table's state calls for, so no command is ever sent blindly
    /// a second time. After `is_closing` it starts no game.
    pub fn step(&mut self, is_closing: bool) -> Step {
        let [host, guest] = &mut self.players;
        let code = host.room.clone().filter(|_| !self.is_leaving);
        if !host.catch_up() {
            return Step::Other;
        }
        assert!(code.is_none() || host.room == code, "{} has lost the room {code:?}", host.name);
        if !guest.catch_up() {
            return Step::Other;
        }
        if let Some(name) = host.turn.clone() {
            return self.take_turn(&name);
        }
        self.is_leaving |= is_closing;
        match (host.room.clone(), &guest.room) {
            (_, Some(_)) if self.is_leaving => drop(guest.ask("leave")),
            (Some(_), _) if self.is_leaving => drop(host.ask("leave")),
            _ if is_closing => return Step::Done,
            _ if self.is_leaving => {
                self.is_leaving = false;
                host.hang_up();
            }
            (None, _) => drop(host.ask("create#mode=tactics#turn=0")),
            (Some(code), None) => {
                let answer = guest.ask(&format!("join#{code}")).unwrap_or_default();
                assert!(!has(&answer, "error#"), "{} at {code}: {answer:?}", guest.name);
            }
            (Some(_), Some(_)) => {
                self.is_leaving = host.ask("open").is_some() && self.rng.random_bool(0.5);
            }
        }
        Step::Other
    }

    fn take_turn(&mut self, name: &str) -> Step {
        let mover = self.players.iter_mut().find(|player| player.name == name).unwrap();
        let Some(answer) = mover.ask("dice") else { return Step::Other };
        if let Some(drop) = answer.iter().find(|frame| frame.starts_with("drop#")) {
            self.players[self.rng.random_range(0..2)].ask(&format!("claim#{}", field(drop, 1)));
        }
        if has(&answer, "moved#") { Step::Moved } else { Step::Other }
    }
}
