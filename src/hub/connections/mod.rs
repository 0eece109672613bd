//! Each connection from its admission to its close: its dialect, input, output and key.

pub mod admission;
mod classic;
pub mod client;
pub mod clients;
mod closing;
mod dialect;
mod http;
mod http_connection;
mod input;
pub mod keys;
pub mod login;
