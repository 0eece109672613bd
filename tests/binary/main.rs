//! The real binary, through sockets, pipes and a pseudo-terminal.

#![cfg(unix)]

mod admin;
mod archives;
mod arena;
mod certificates;
mod commands;
mod daily;
mod durability;
mod files;
mod keys;
mod languages;
mod line_client;
mod operating;
mod picture;
mod proxies;
mod redirect;
mod reporting;
mod server;
#[path = "../support/mod.rs"]
mod support;
mod terminal;
mod upgrade;
mod web;

/// Every roll opens a chest, and no game ends by accident.
const CHESTS: &str = ".CCCCCC.....................................................";
