//! A multiplayer dice race with loot: its rules, its server and its clients.
//!
//! This library is the `lootrace` command's own, and promises no stable interface. It exports
//! what the binary, the tests and the benchmarks need. A module imports only from those above it
//! in this file, and `docs/architecture.md` is the guided tour.

#![forbid(unsafe_code)]
#![warn(missing_docs)]

// Without I/O: time and randomness are arguments.
mod rate_limiter;

mod throttled_log;

pub mod language;

pub mod game;

pub mod bot;

pub mod room;

pub mod moderation;

pub mod records;

pub mod web;

pub mod protocol;

pub mod hub;

// What both ends need of the operating system.
mod os;

// The server's end.
pub mod store;

mod server;

// The players' end.
pub mod client;

pub mod load;

pub mod arena;

mod terminal;

pub mod cli;
