//! A multiplayer dice race with loot, played in the terminal.
//!
//! A module imports only from those above it, and `client` and what follows it never import
//! from `hub`, `store` or `server`. `docs/architecture.md` is the guided tour.

#![forbid(unsafe_code)]

// No I/O: time and randomness are arguments.
pub mod game;

pub mod room;

pub mod records;

pub mod protocol;

pub mod hub;

// What both ends need of the operating system.
pub mod os;

// The server's end.
pub mod store;

pub mod server;

// The players' end.
pub mod client;

pub mod load;

pub mod terminal;

pub mod cli;
