//! Keeping each pass short, and sharing the passes out when more is asked than one can do.
//!
//! The command rate bounds what a client costs over time, but many clients can spend their bursts
//! in the same moment. So a pass does a fixed amount of work, and whoever comes after that waits
//! here. Addresses take turns, and within an address the client that owes least goes first.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap, VecDeque};

use crate::hub::Hub;
use crate::hub::connections::client::Pause;
use crate::rate_limiter::RateLimiter;
use crate::room::{AddressId, ClientId};

/// A pass does this many commands' worth for new input, and as much again for those who wait.
const COMMANDS_PER_PASS: isize = 128;
/// Few, so that a crowd that owes nothing yet soon owes more than those who only play.
const COMMANDS_PER_TURN: isize = 4;

#[derive(Debug)]
pub struct Backlog {
    /// How many commands' worth may still be done. The last command may overdraw it.
    allowance: isize,
    /// The addresses in `waiting`, in the order of their turns.
    turns: VecDeque<AddressId>,
    waiting: HashMap<AddressId, BinaryHeap<Reverse<(RateLimiter, ClientId)>>>,
}

impl Backlog {
    pub fn new() -> Self {
        Self { allowance: COMMANDS_PER_PASS, turns: VecDeque::new(), waiting: HashMap::new() }
    }

    pub fn count_work(&mut self, commands: usize) {
        self.allowance -= commands as isize;
    }

    pub fn has_worked_enough(&self) -> bool {
        self.allowance <= 0
    }

    pub fn is_empty(&self) -> bool {
        self.turns.is_empty()
    }

    fn push(&mut self, address: AddressId, debt: RateLimiter, id: ClientId) {
        let clients = self.waiting.entry(address).or_default();
        if clients.is_empty() {
            self.turns.push_back(address);
        }
        clients.push(Reverse((debt, id)));
    }

    fn pop(&mut self) -> Option<ClientId> {
        let address = self.turns.pop_front()?;
        let clients = self.waiting.get_mut(&address)?;
        let Reverse((_, id)) = clients.pop()?;
        if clients.is_empty() {
            self.waiting.remove(&address);
        } else {
            self.turns.push_back(address);
        }
        Some(id)
    }
}

impl Hub {
    /// Makes a client's commands wait for their turn.
    #[cold]
    pub(in crate::hub) fn defer(&mut self, id: ClientId) {
        let client = &mut self.clients[id];
        if client.pause.is_none() {
            client.pause = Some(Pause::Deferred);
            self.backlog.push(client.address, client.debt, id);
        }
    }

    /// Ends a pass's work with a share for those who wait.
    #[inline]
    pub(in crate::hub) fn serve_backlog(&mut self) {
        let mut done = 0;
        while !self.backlog.is_empty() && done < COMMANDS_PER_PASS {
            self.backlog.allowance = COMMANDS_PER_TURN;
            // It may have gone while it waited.
            let next = self.backlog.pop().filter(|&id| {
                self.clients.get(id).is_some_and(|client| client.pause == Some(Pause::Deferred))
            });
            if let Some(id) = next {
                self.resume(id);
            }
            done += (COMMANDS_PER_TURN - self.backlog.allowance).max(1);
        }
        self.backlog.allowance = COMMANDS_PER_PASS;
    }
}
