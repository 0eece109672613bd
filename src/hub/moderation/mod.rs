//! What the server's operator can do.

mod admin;
pub mod bans;
mod renaming;
